//! The registers of the AY-3-8913 sound chip. Nothing that it plays can be read back, so the sound is made elsewhere.
//!
//! Source: General Instrument's AY-3-8910/8912/8913 data sheet.

use serde::{Deserialize, Serialize};

/// The bits that each register has. The 8913 lacks the ports at 14 and 15 that its larger relatives have.
const MASKS: [u8; SoundRegisters::COUNT] = [
    0xFF, 0x0F, 0xFF, 0x0F, 0xFF, 0x0F, 0x1F, 0x3F, 0x1F, 0x1F, 0x1F, 0xFF, 0xFF, 0x0F,
];

const NOISE_PERIOD: usize = 6;
const MIXER: usize = 7;
const VOLUMES: usize = 8;
const ENVELOPE_PERIOD: usize = 11;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct SoundRegisters(pub [u8; Self::COUNT]);

/// What one of the three channels is set to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Channel {
    /// The tone's wave takes 16 cycles for each.
    pub period: u16,
    pub has_tone: bool,
    pub has_noise: bool,
    /// From 0 to 15, or `None` to follow the envelope.
    pub volume: Option<u8>,
}

impl SoundRegisters {
    pub const COUNT: usize = 14;

    /// Writing this register starts the envelope again, even with the same value.
    pub const ENVELOPE_SHAPE: usize = 13;

    pub fn channel(&self, channel: usize) -> Channel {
        let (mixer, volume) = (self.0[MIXER] >> channel, self.0[VOLUMES + channel]);
        Channel {
            period: self.period_at(2 * channel),
            has_tone: mixer & 1 == 0,
            has_noise: mixer & 8 == 0,
            volume: (volume < 16).then_some(volume),
        }
    }

    /// The noise changes once in 16 cycles for each.
    pub fn noise_period(&self) -> u16 {
        self.0[NOISE_PERIOD].max(1).into()
    }

    /// Each of a ramp's 16 steps takes 16 cycles for each.
    pub fn envelope_period(&self) -> u16 {
        self.period_at(ENVELOPE_PERIOD)
    }

    /// The envelope's level, from 0 to 15, so many steps after it was started.
    pub fn envelope_level(&self, steps: u64) -> u8 {
        let shape = self.0[Self::ENVELOPE_SHAPE];
        let [continues, attacks, alternates, holds] = [8, 4, 2, 1].map(|bit| shape & bit != 0);
        let (ramp, step) = (steps / 16, (steps % 16) as u8);
        if ramp > 0 && !continues {
            0
        } else if ramp > 0 && holds {
            if attacks == alternates { 0 } else { 15 }
        } else if attacks == (alternates && ramp % 2 == 1) {
            15 - step
        } else {
            step
        }
    }

    /// Whether the envelope goes on changing after its first ramp.
    pub fn envelope_repeats(&self) -> bool {
        self.0[Self::ENVELOPE_SHAPE] & 0b1001 == 0b1000
    }

    /// A period of 0 acts as 1.
    fn period_at(&self, register: usize) -> u16 {
        u16::from_le_bytes([self.0[register], self.0[register + 1]]).max(1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundChip {
    registers: SoundRegisters,
    /// The last address latched. There is none after a reset.
    address: Option<u8>,
}

impl SoundChip {
    pub fn registers(&self) -> SoundRegisters {
        self.registers
    }

    pub(crate) fn latch_address(&mut self, address: u8) {
        self.address = Some(address);
    }

    /// `None` if no register is selected, which leaves the chip's bus undriven.
    pub(crate) fn read(&self) -> Option<u8> {
        Some(self.registers.0[self.selected()?])
    }

    /// Gives the register that took the value, if any did.
    pub(crate) fn write(&mut self, value: u8) -> Option<usize> {
        let register = self.selected()?;
        self.registers.0[register] = value & MASKS[register];
        Some(register)
    }

    fn selected(&self) -> Option<usize> {
        let register = usize::from(self.address?);
        (register < SoundRegisters::COUNT).then_some(register)
    }
}
