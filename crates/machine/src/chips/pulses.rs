//! What the drive sends to the controller: the cells of a track, with noise where they are weak.
//!
//! Source: the WOZ disk image reference, on the drive's MC3470 read amplifier.

use dhr_disk::Bits;
use serde::{Deserialize, Serialize};

/// After so many empty cells, the drive's amplifier has turned itself up so far that it reports noise.
const QUIET_CELLS: usize = 3;

/// The next pulses to come, worked out together because a program asks for only two or three at a time.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pulses {
    /// The first is the top bit.
    pub bits: u64,
    pub count: u8,
}

impl Pulses {
    /// How many are worked out at a time.
    pub const COUNT: u8 = 64 - QUIET_CELLS as u8;

    /// The pulses from `cell` on. The noise depends on `moment`.
    pub fn ahead(track: Option<&Bits>, cell: usize, moment: u64) -> Self {
        let cells = track.map_or(0, |track| {
            track.word_at((cell + QUIET_CELLS * (track.len() - 1)) % track.len())
        });
        let weak = !(cells | cells >> 1 | cells >> 2 | cells >> 3);
        Self {
            bits: (cells | weak & noise(moment)) << QUIET_CELLS,
            count: Self::COUNT,
        }
    }

    /// The empty cells before the next pulse, if that is near and known.
    #[inline]
    pub fn leading_zeros(self) -> Option<u32> {
        Some(self.bits.leading_zeros()).filter(|&zeros| zeros < self.count.min(8).into())
    }

    /// Up to sixteen pulses, as a number.
    #[inline]
    pub fn take(&mut self, count: u8) -> u16 {
        let taken = self.bits >> 48 << count >> 16;
        (self.bits, self.count) = (self.bits << count, self.count - count);
        taken as u16
    }
}

/// About three bits in ten are ones.
fn noise(moment: u64) -> u64 {
    let random = random(moment);
    random & (random.rotate_left(17) | random.rotate_left(29) & random.rotate_left(43))
}

/// Bits that look random but depend only on the time, so that a replay meets the same.
pub fn random(moment: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    let mixed = moment.wrapping_mul(GOLDEN_RATIO);
    (mixed ^ mixed >> 32).wrapping_mul(GOLDEN_RATIO)
}
