//! Buttons and paddles. A paddle's position is the time that its timer takes to run out.
//!
//! Source: Jim Sather, *Understanding the Apple IIe*, chapter 7.

use serde::{Deserialize, Serialize};

/// The Monitor's PREAD counts one for every 11 cycles; half a count more centres each position in its step.
const CYCLES_PER_STEP: u64 = 11;

/// A real stick goes on past the 255 that PREAD can count, and some games need that (AppleWin's issue 1128).
const CYCLES_AT_FULL_DEFLECTION: u64 = 3160;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GamePort {
    pub buttons: [bool; 3],
    pub paddles: [u8; 4],
    /// When each paddle's timer runs out, in the devices' time.
    pub deadlines: [u64; 4],
}

impl Default for GamePort {
    fn default() -> Self {
        Self {
            buttons: [false; 3],
            paddles: [128; 4],
            deadlines: [0; 4],
        }
    }
}

impl GamePort {
    /// A timer that is still running ignores the trigger.
    pub(crate) fn trigger(&mut self, now: u64) {
        for (deadline, position) in self.deadlines.iter_mut().zip(self.paddles) {
            if *deadline <= now {
                *deadline = now + cycles_at(position);
            }
        }
    }

    /// Bit 7 of an address in `$C060-$C06F`. The first input is the cassette's, which is high with no tape playing.
    pub(crate) fn input(&self, address: u16, now: u64) -> bool {
        match usize::from(address & 7) {
            0 => true,
            input @ 1..4 => self.buttons[input - 1],
            input => now < self.deadlines[input - 4],
        }
    }
}

fn cycles_at(position: u8) -> u64 {
    match position {
        u8::MAX => CYCLES_AT_FULL_DEFLECTION,
        _ => u64::from(position) * CYCLES_PER_STEP + CYCLES_PER_STEP / 2,
    }
}
