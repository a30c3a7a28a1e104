//! What a slot connects a card to, and what every card does.
//!
//! No card ticks. Each access tells a card the time, and it works out what has happened since the last one.
//! Source for the select lines: *Apple IIe Technical Reference Manual*, chapter 6.

use std::array;

use chrono::NaiveDateTime;

use crate::{Roms, Sound, Timing};

/// What a new card is told about the machine.
#[derive(Clone, Copy)]
pub(crate) struct Setup {
    pub timing: Timing,
    pub date: NaiveDateTime,
}

/// Which of a slot's two ranges of addresses is selected, and where in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Select {
    /// One of the 16 addresses from `$C080` + 16 × slot.
    Register(u8),
    /// One of the 256 addresses from `$Cn00`, where most cards have their ROM.
    Page(u8),
}

/// One bus cycle, as a card sees it.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    pub slot: u8,
    pub select: Select,
    /// `None` for a read.
    pub written: Option<u8>,
    pub now: u64,
}

/// What a card can reach during an access.
pub trait Motherboard {
    /// Reads memory as the CPU sees it, but flips no switch.
    fn read(&mut self, address: u16) -> u8;
    /// Writes to RAM as the CPU sees it.
    fn write(&mut self, address: u16, value: u8);
    /// Reports a change in what can be heard.
    fn sound(&mut self, _: Sound) {}
}

impl dyn Motherboard + '_ {
    pub(super) fn read_bytes<const N: usize>(&mut self, start: u16) -> [u8; N] {
        array::from_fn(|offset| self.read(start.wrapping_add(offset as u16)))
    }

    pub(super) fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes(self.read_bytes(address))
    }

    pub(super) fn write_bytes(&mut self, start: u16, bytes: &[u8]) {
        for (offset, &byte) in (0..).zip(bytes) {
            self.write(start.wrapping_add(offset), byte);
        }
    }
}

/// What every card does. All times are by [`Machine::device_time`](crate::Machine::device_time).
#[allow(unused_variables)]
pub(crate) trait Device {
    /// Gives the byte that the card's registers put on the bus, if they answer.
    fn access(&mut self, access: Access, board: &mut dyn Motherboard) -> Option<u8>;

    /// What a read of the card's registers would give, with no side effect.
    fn peek(&self, select: Select, now: u64) -> Option<u8> {
        None
    }

    /// The firmware at `$Cn00`. Reading it does not call [`Self::access`].
    fn rom<'a>(&self, roms: &'a Roms) -> Option<&'a [u8; 256]> {
        None
    }

    /// Forgets what a reset would keep. A reset follows.
    fn power_on(&mut self) {}

    /// The reset line.
    fn reset(&mut self, now: u64);

    /// The card's next event: the cycle from which it holds the interrupt line low, unless it is accessed first.
    /// While the line is low, this is in the past.
    fn interrupt_at(&self) -> Option<u64> {
        None
    }

    /// Whether a state that was read from a file is one that the card can run from.
    fn is_valid(&self) -> bool {
        true
    }
}
