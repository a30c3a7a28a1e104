//! The Mockingboard: two 6522s, at `$Cn00` and `$Cn80`, each of which drives an AY-3-8913 sound chip.
//!
//! Port A is the sound chip's data bus. Bits 0 and 1 of port B say what it should do, and bit 2 resets it while low.
//! Both 6522s are wired to the interrupt line. The card has no ROM and no speech chip.
//! Source: the tests of real cards in Tom Charlesworth's mb-audit.

use serde::{Deserialize, Serialize};

use super::device::{Access, Device, Motherboard, Select, Setup};
use crate::{
    Sound, SoundRegisters,
    chips::{sound_chip::SoundChip, via::Via},
};

/// Port B's three bits. 4 leaves the sound chip idle, and anything less resets it.
const CONTROL: u8 = 0b111;
const IDLE: u8 = 4;
const READ: u8 = 5;
const WRITE: u8 = 6;
const LATCH_ADDRESS: u8 = 7;

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mockingboard {
    /// The left and the right.
    pub sides: [Side; 2],
}

/// Half of the card.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub via: Via,
    pub sound_chip: SoundChip,
}

impl Mockingboard {
    pub(super) const NAME: &str = "Mockingboard";

    pub(super) fn new(_: Setup) -> Self {
        Self::default()
    }
}

impl Device for Mockingboard {
    fn access(&mut self, access: Access, board: &mut dyn Motherboard) -> Option<u8> {
        let (side, register) = decode(access.select)?;
        let Some(value) = access.written else {
            return Some(self.sides[side].read(register, access.now));
        };
        if let Some(written) = self.sides[side].write(register, value, access.now) {
            board.sound(Sound::Chip {
                slot: access.slot,
                side: side as u8,
                registers: self.sides[side].sound_chip.registers(),
                restarts_envelope: written.restarts_envelope,
            });
        }
        None
    }

    fn peek(&self, select: Select, now: u64) -> Option<u8> {
        let (side, register) = decode(select)?;
        let mut copy = self.sides[side];
        Some(copy.read(register, now))
    }

    fn power_on(&mut self) {
        *self = Self::default();
    }

    fn reset(&mut self, now: u64) {
        for side in &mut self.sides {
            side.via.reset(now);
            side.sound_chip = SoundChip::default();
        }
    }

    fn interrupt_at(&self) -> Option<u64> {
        self.sides
            .iter()
            .filter_map(|side| side.via.interrupt_at())
            .min()
    }

    fn is_valid(&self) -> bool {
        self.sides.iter().all(|side| side.via.is_valid())
    }
}

/// A write has reached the sound chip's registers.
struct ChipWritten {
    restarts_envelope: bool,
}

impl Side {
    /// The sound chip's data bus and its control lines, as the 6522 drives them.
    fn lines(&self) -> (u8, u8) {
        let [data, port_b] = self.via.outputs();
        (data, port_b & CONTROL)
    }

    fn read(&mut self, register: u8, now: u64) -> u8 {
        let from_chip = match self.lines() {
            (_, READ) => self.sound_chip.read(),
            _ => None,
        };
        self.via.read(register, from_chip.unwrap_or(0xFF), now)
    }

    fn write(&mut self, register: u8, value: u8, now: u64) -> Option<ChipWritten> {
        let before = self.lines();
        self.via.write(register, value, now);
        match self.lines() {
            lines if lines == before => None,
            (_, ..IDLE) => {
                self.sound_chip = SoundChip::default();
                Some(ChipWritten {
                    restarts_envelope: true,
                })
            }
            (data, WRITE) => Some(ChipWritten {
                restarts_envelope: self.sound_chip.write(data)? == SoundRegisters::ENVELOPE_SHAPE,
            }),
            (data, LATCH_ADDRESS) => {
                self.sound_chip.latch_address(data);
                None
            }
            _ => None,
        }
    }
}

/// The side and its 6522's register. Address bits 4 to 6 are not decoded.
fn decode(select: Select) -> Option<(usize, u8)> {
    match select {
        Select::Page(offset) => Some((usize::from(offset >> 7), offset & 0xF)),
        Select::Register(_) => None,
    }
}
