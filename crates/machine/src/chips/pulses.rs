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
            let start = (cell + QUIET_CELLS * (track.len() - 1)) % track.len();
            (0..8).fold(0, |cells, byte| {
                cells << 8 | u64::from(track.byte_at(start + 8 * byte))
            })
        });
        let weak = !(cells | cells >> 1 | cells >> 2 | cells >> 3);
        Self {
            bits: (cells | weak & noise(moment)) << QUIET_CELLS,
            count: Self::COUNT,
        }
    }

    /// From one to eight pulses, as a number.
    #[inline]
    pub fn take(&mut self, count: u8) -> u8 {
        let taken = self.bits >> (64 - count);
        (self.bits, self.count) = (self.bits << count, self.count - count);
        taken as u8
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
