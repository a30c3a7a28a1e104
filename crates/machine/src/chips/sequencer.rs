//! The Disk II controller's data register, as its logic state sequencer drives it.
//!
//! Source: Jim Sather, *Understanding the Apple IIe*, chapter 9.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sequencer {
    /// The last whole nibble read, or what is left of the one being written.
    pub held: u8,
    /// The cells of the next nibble so far. Zeros before its first one fall away.
    pub gathered: u8,
}

impl Sequencer {
    /// A whole nibble stays in view until two cells of the next have arrived, so a seven-cycle loop cannot miss it.
    #[inline]
    pub fn register(self) -> u8 {
        if self.gathered < 2 {
            self.held
        } else {
            self.gathered
        }
    }

    /// The counts of cells from now for which no whole nibble is in view, if so many `zeros` come first.
    #[inline]
    pub fn next_gap(self, zeros: u32) -> Range<u32> {
        let dropped = if self.gathered == 0 { zeros } else { 0 };
        let end = dropped + self.gathered.leading_zeros();
        end.saturating_sub(6)..end
    }

    /// How many pulses are too few to complete two nibbles.
    #[inline]
    pub fn room(self) -> u8 {
        self.gathered.leading_zeros() as u8 + 7
    }

    /// Shifts in as many pulses as there is room for, or fewer.
    #[inline]
    pub fn read(&mut self, pulses: u16, count: u8) {
        let gathered = u32::from(self.gathered) << count | u32::from(pulses);
        self.gathered = gathered as u8;
        if let Some(spare) = (gathered >> 7).checked_ilog2() {
            (self.held, self.gathered) = (
                (gathered >> spare) as u8,
                (gathered & ((1 << spare) - 1)) as u8,
            );
        }
    }

    #[inline]
    pub fn load(&mut self, value: u8) {
        (self.held, self.gathered) = (value, 0);
    }

    pub fn write(&mut self) -> bool {
        let cell = self.held >= 0x80;
        self.held <<= 1;
        cell
    }
}
