//! Display modes, and the addresses that each fetches.
//!
//! Source: Jim Sather, *Understanding the Apple IIe*, chapter 5 for the addresses and chapter 8 for the modes.

use std::ops::Range;

use crate::{Beam, CYCLES_PER_LINE, Switch, Switches, Timing};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Mode {
    #[default]
    Text40,
    Text80,
    LoRes,
    /// Lo-res with DHIRES on and 80COL off: its patterns are shifted out at half speed.
    SlowLoRes,
    DoubleLoRes,
    HiRes,
    /// Hi-res with DHIRES on and 80COL off: bit 7 delays nothing.
    UndelayedHiRes,
    DoubleHiRes,
}

impl Mode {
    pub const ALL: [Self; 8] = [
        Self::Text40,
        Self::Text80,
        Self::LoRes,
        Self::SlowLoRes,
        Self::DoubleLoRes,
        Self::HiRes,
        Self::UndelayedHiRes,
        Self::DoubleHiRes,
    ];

    /// The modes that programs choose on purpose.
    pub const COMMON: [Self; 6] = [
        Self::Text40,
        Self::Text80,
        Self::LoRes,
        Self::DoubleLoRes,
        Self::HiRes,
        Self::DoubleHiRes,
    ];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Text40 => "40-column text",
            Self::Text80 => "80-column text",
            Self::LoRes => "lo-res",
            Self::SlowLoRes => "half-speed lo-res",
            Self::DoubleLoRes => "double lo-res",
            Self::HiRes => "hi-res",
            Self::UndelayedHiRes => "hi-res without delay",
            Self::DoubleHiRes => "double hi-res",
        }
    }

    #[inline]
    pub const fn is_text(self) -> bool {
        matches!(self, Self::Text40 | Self::Text80)
    }

    #[inline]
    pub const fn is_hires(self) -> bool {
        matches!(self, Self::HiRes | Self::UndelayedHiRes | Self::DoubleHiRes)
    }

    /// Whether an auxiliary byte is shown before each main one.
    #[inline]
    pub const fn is_double(self) -> bool {
        matches!(self, Self::Text80 | Self::DoubleLoRes | Self::DoubleHiRes)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Page {
    #[default]
    One = 1,
    Two,
}

impl Page {
    /// Where the page lies in the hi-res modes, or else in text and lo-res.
    #[inline]
    pub const fn addresses(self, hires: bool) -> Range<u16> {
        let size = if hires { 0x2000 } else { 0x400 };
        size * self as u16..size * (self as u16 + 1)
    }
}

/// A way to show memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Display {
    pub mode: Mode,
    pub page: Page,
    /// Four lines of text below the graphics.
    pub mixed: bool,
    /// Whether those four lines have 80 columns.
    pub wide_text: bool,
    /// MouseText and inverse lower case in place of flashing characters.
    pub alternate_characters: bool,
}

impl Display {
    /// A whole screen in one mode.
    pub const fn new(mode: Mode, page: Page) -> Self {
        Self {
            mode,
            page,
            mixed: false,
            wide_text: mode.is_double(),
            alternate_characters: false,
        }
    }

    #[inline(always)]
    pub const fn of(switches: Switches) -> Self {
        let wide_text = switches.get(Switch::Col80);
        let mode = match (
            switches.get(Switch::Hires),
            switches.get(Switch::Dhires),
            wide_text,
        ) {
            _ if switches.get(Switch::Text) => text_mode(wide_text),
            (false, false, _) => Mode::LoRes,
            (false, true, false) => Mode::SlowLoRes,
            (false, true, true) => Mode::DoubleLoRes,
            (true, false, _) => Mode::HiRes,
            (true, true, false) => Mode::UndelayedHiRes,
            (true, true, true) => Mode::DoubleHiRes,
        };
        Self {
            mode,
            page: if switches.get(Switch::Page2) && !switches.get(Switch::Store80) {
                Page::Two
            } else {
                Page::One
            },
            mixed: switches.get(Switch::Mixed),
            wide_text,
            alternate_characters: switches.get(Switch::AltCharSet),
        }
    }

    #[inline]
    pub const fn mode_on(self, line: u16) -> Mode {
        if self.is_mixed_on(line) && !self.mode.is_text() {
            text_mode(self.wide_text)
        } else {
            self.mode
        }
    }

    /// The hardware knows the mixed lines by two bits of their number, so some blanked lines are among them.
    #[inline]
    const fn is_mixed_on(self, line: u16) -> bool {
        self.mixed && line & 0xA0 == 0xA0
    }

    /// The address of a line's first visible byte.
    #[inline]
    pub const fn line_address(self, line: u16) -> u16 {
        self.address_of(Counters::at(Beam {
            line,
            column: Beam::FIRST_VISIBLE_COLUMN,
        }))
    }

    /// What the scanner fetches in any cycle, blanked or not.
    #[inline(always)]
    pub(crate) const fn address_at(self, timing: Timing, cycle: u64) -> u16 {
        const DISTINCT_CYCLES: u64 = 256 * CYCLES_PER_LINE;
        // Every read of a soft switch needs this, so it is worked out at compile time.
        static TABLE: [Counters; DISTINCT_CYCLES as usize] = {
            let (mut all, mut cycle) = ([Counters { line: 0, offset: 0 }; _], 0);
            while cycle < all.len() {
                all[cycle] = Counters::at(Beam::after(cycle as u64));
                cycle += 1;
            }
            all
        };
        let mut position = timing.cycle_in_frame(cycle);
        // The addresses use eight bits of the line counter, so the lines after 255 repeat those just before it.
        if position >= DISTINCT_CYCLES {
            position -= timing.cycles_per_frame() - DISTINCT_CYCLES;
        }
        self.address_of(TABLE[position as usize])
    }

    #[inline(always)]
    const fn address_of(self, Counters { line, offset }: Counters) -> u16 {
        let Range { start, end } = self
            .page
            .addresses(self.mode.is_hires() && !self.is_mixed_on(line));
        start | offset & (end - start - 1)
    }
}

/// What the video counters contribute to an address.
#[derive(Clone, Copy)]
struct Counters {
    line: u16,
    /// From the start of a hi-res page. Text and lo-res drop its top bits.
    offset: u16,
}

impl Counters {
    /// For lines up to 255.
    #[inline]
    const fn at(Beam { line, column }: Beam) -> Self {
        // The horizontal counter spends two cycles at zero.
        let across = column.saturating_sub(1);
        let in_block = (across + 104 + (line >> 6) * 40) % 128;
        Self {
            line,
            offset: in_block + (line >> 3 & 7) * 0x80 + (line & 7) * 0x400,
        }
    }
}

const fn text_mode(wide: bool) -> Mode {
    if wide { Mode::Text80 } else { Mode::Text40 }
}
