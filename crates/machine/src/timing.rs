//! The clock rate and the length of a frame. The beam's position follows from the cycle count alone.
//!
//! Source: Jim Sather, *Understanding the Apple IIe*, chapter 3. A line is 65 cycles and 912 periods of the master
//! oscillator, which runs at 14.31818 MHz in a 60 Hz machine and at 14.25045 MHz in a 50 Hz one.

use serde::{Deserialize, Serialize};

pub const CYCLES_PER_LINE: u64 = 65;

/// The lines that show memory. Vertical blanking takes the rest of a frame.
pub const VISIBLE_LINES: u64 = 192;

/// A hundred thousand years of cycles. Sums of times below this cannot overflow.
pub(crate) const MAX_TIME: u64 = 1 << 62;

/// The television standard that the machine was built for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Timing {
    /// 60 Hz, as sold in America.
    #[default]
    Ntsc,
    /// 50 Hz, as sold in Europe.
    Pal,
}

impl Timing {
    pub const ALL: [Self; 2] = [Self::Ntsc, Self::Pal];

    /// The frame rate that it is known by.
    pub const fn hertz(self) -> u8 {
        match self {
            Self::Ntsc => 60,
            Self::Pal => 50,
        }
    }

    #[inline]
    pub const fn cycles_per_second(self) -> u64 {
        match self {
            Self::Ntsc => 1_020_484,
            Self::Pal => 1_015_657,
        }
    }

    #[inline]
    pub const fn lines(self) -> u64 {
        match self {
            Self::Ntsc => 262,
            Self::Pal => 312,
        }
    }

    #[inline]
    pub const fn cycles_per_frame(self) -> u64 {
        self.lines() * CYCLES_PER_LINE
    }

    pub fn seconds(self, cycles: u64) -> f64 {
        cycles as f64 / self.cycles_per_second() as f64
    }

    /// The number of the frame that a cycle is in.
    #[inline(always)]
    pub const fn frame_at(self, cycle: u64) -> u64 {
        // Each divisor is a constant, so that the compiler can multiply instead.
        match self {
            Self::Ntsc => cycle / Self::Ntsc.cycles_per_frame(),
            Self::Pal => cycle / Self::Pal.cycles_per_frame(),
        }
    }

    /// How far a cycle is into its frame.
    #[inline(always)]
    pub const fn cycle_in_frame(self, cycle: u64) -> u64 {
        match self {
            Self::Ntsc => cycle % Self::Ntsc.cycles_per_frame(),
            Self::Pal => cycle % Self::Pal.cycles_per_frame(),
        }
    }

    #[inline]
    pub const fn beam_at(self, cycle: u64) -> Beam {
        Beam::after(self.cycle_in_frame(cycle))
    }

    /// The first cycle after `cycle` at which vertical blanking starts or ends.
    pub(crate) fn next_blanking_edge(self, cycle: u64) -> u64 {
        let next_frame = (self.frame_at(cycle) + 1) * self.cycles_per_frame();
        next_frame.min(self.next_blanking(cycle))
    }

    /// The first cycle after `cycle` at which vertical blanking starts. The picture is then complete.
    pub const fn next_blanking(self, cycle: u64) -> u64 {
        let in_this_frame = cycle - self.cycle_in_frame(cycle) + VISIBLE_LINES * CYCLES_PER_LINE;
        if in_this_frame > cycle {
            in_this_frame
        } else {
            in_this_frame + self.cycles_per_frame()
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Beam {
    /// From 0 at the top of the picture. The first 192 are visible.
    pub line: u16,
    /// 0 to 64, of which the last 40 are visible.
    pub column: u16,
}

impl Beam {
    pub const FIRST_VISIBLE_COLUMN: u16 = 25;

    /// Where the beam is so many cycles after the start of a frame.
    #[inline]
    pub(crate) const fn after(cycles: u64) -> Self {
        Self {
            line: cycles as u16 / CYCLES_PER_LINE as u16,
            column: cycles as u16 % CYCLES_PER_LINE as u16,
        }
    }

    #[inline]
    pub const fn is_in_vertical_blank(self) -> bool {
        self.line as u64 >= VISIBLE_LINES
    }
}
