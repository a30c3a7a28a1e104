//! The beam's position, which follows from the cycle count alone.

use super::LINES;
use crate::{CYCLES_PER_FRAME, CYCLES_PER_LINE};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Beam {
    /// 0 to 261, of which the first 192 are visible.
    pub line: u16,
    /// 0 to 64, of which the last 40 are visible.
    pub column: u16,
}

impl Beam {
    pub const FIRST_VISIBLE_COLUMN: u16 = 25;

    #[inline]
    pub const fn at(cycle: u64) -> Self {
        let position = (cycle % CYCLES_PER_FRAME) as u16;
        Self {
            line: position / CYCLES_PER_LINE as u16,
            column: position % CYCLES_PER_LINE as u16,
        }
    }

    #[inline]
    pub const fn is_in_vertical_blank(self) -> bool {
        self.line as usize >= LINES
    }
}
