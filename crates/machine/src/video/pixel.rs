//! The one mapping between what is on the screen and the bits that hold it.

use std::ops::Range;

use super::{COLUMNS, Display, LINES, Mode, Page};
use crate::{Bank, Location};

/// By double hi-res number, which has the pixel's first dot in bit 3.
#[rustfmt::skip]
pub const COLOUR_NAMES: [&str; 16] = [
    "black", "magenta", "brown", "orange", "dark green", "grey", "green", "yellow",
    "dark blue", "violet", "grey", "pink", "medium blue", "light blue", "aqua", "white",
];

const DOTS_PER_COLUMN: u16 = 14;

/// A double hi-res pixel, a hi-res dot, a lo-res block or a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pixel {
    mode: Mode,
    x: u16,
    y: u16,
    line_address: u16,
    alternate_characters: bool,
}

impl Pixel {
    /// What covers a dot (0-559) of a line (0-191). A position off the screen gives the nearest pixel.
    pub fn at(display: Display, dot: u16, line: u16) -> Self {
        let (dot, line) = (
            dot.min(COLUMNS as u16 * DOTS_PER_COLUMN - 1),
            line.min(LINES as u16 - 1),
        );
        let mode = display.mode_on(line);
        let (width, height) = size(mode);
        Self {
            mode,
            x: dot / width,
            y: line / height,
            line_address: display.line_address(line),
            alternate_characters: display.alternate_characters && mode.is_text(),
        }
    }

    /// X is 0-139.
    pub fn double_hi_res(x: u16, y: u16, page: Page) -> Self {
        Self::at(
            Display::new(Mode::DoubleHiRes, page),
            x.saturating_mul(4),
            y,
        )
    }

    pub fn mode(self) -> Mode {
        self.mode
    }

    /// Its position, counted in pixels of its own mode.
    pub fn x(self) -> u16 {
        self.x
    }

    pub fn y(self) -> u16 {
        self.y
    }

    pub fn dots(self) -> Range<u16> {
        let width = size(self.mode).0;
        self.x * width..(self.x + 1) * width
    }

    pub fn lines(self) -> Range<u16> {
        let height = size(self.mode).1;
        self.y * height..(self.y + 1) * height
    }

    /// The one or two bytes that hold it, from left to right, each with a mask of its bits.
    pub fn parts(self) -> impl Iterator<Item = (Location, u8)> {
        let dots = self.dots();
        let dots_per_byte = if self.mode.is_double() {
            DOTS_PER_COLUMN / 2
        } else {
            DOTS_PER_COLUMN
        };
        (dots.start / dots_per_byte..dots.end.div_ceil(dots_per_byte)).map(move |byte| {
            let first_dot = byte * dots_per_byte;
            let bank = if self.mode.is_double() && byte % 2 == 0 {
                Bank::Aux
            } else {
                Bank::Main
            };
            let mask = match self.mode {
                Mode::Text40 | Mode::Text80 => 0xFF,
                Mode::LoRes | Mode::SlowLoRes | Mode::DoubleLoRes => 0x0F << (self.y % 2 * 4),
                Mode::HiRes | Mode::UndelayedHiRes => 1 << (self.x % 7),
                Mode::DoubleHiRes => (0..7)
                    .filter(|bit| dots.contains(&(first_dot + bit)))
                    .map(|bit| 1 << bit)
                    .sum(),
            };
            (
                Location::new(bank, self.line_address + first_dot / DOTS_PER_COLUMN),
                mask,
            )
        })
    }

    /// A double hi-res colour number, 1 for a lit hi-res dot, the lo-res number of the colour shown, or a screen code.
    pub fn value(self, peek: impl Fn(Location) -> u8) -> u8 {
        let (bits, _) = self.parts().fold((0, 0), |(bits, count), (at, mask)| {
            (
                bits | (peek(at) & mask) >> mask.trailing_zeros() << count,
                count + mask.count_ones(),
            )
        });
        match self.mode {
            Mode::DoubleHiRes => reverse_nibble(bits),
            Mode::DoubleLoRes if self.x.is_multiple_of(2) => rotate_nibble(bits, 1),
            _ => bits,
        }
    }

    /// A value in words.
    pub fn describe(self, value: u8) -> String {
        let colour = |number: u8| COLOUR_NAMES[usize::from(number & 0xF)].to_owned();
        match self.mode {
            Mode::DoubleHiRes => colour(value),
            Mode::LoRes | Mode::SlowLoRes | Mode::DoubleLoRes => {
                colour(reverse_nibble(rotate_nibble(value & 0xF, 3)))
            }
            Mode::HiRes | Mode::UndelayedHiRes => if value == 0 { "off" } else { "on" }.to_owned(),
            Mode::Text40 | Mode::Text80 => {
                let style = match value {
                    0x80.. => "",
                    0x40..0x60 if self.alternate_characters => "MouseText ",
                    0x40.. if !self.alternate_characters => "flashing ",
                    _ => "inverse ",
                };
                format!("{style}'{}'", character(value, self.alternate_characters))
            }
        }
    }
}

/// A pixel's width in dots and height in lines.
fn size(mode: Mode) -> (u16, u16) {
    match mode {
        Mode::Text40 => (14, 8),
        Mode::Text80 => (7, 8),
        Mode::LoRes | Mode::SlowLoRes => (14, 4),
        Mode::DoubleLoRes => (7, 4),
        Mode::HiRes | Mode::UndelayedHiRes => (2, 1),
        Mode::DoubleHiRes => (4, 1),
    }
}

fn reverse_nibble(nibble: u8) -> u8 {
    nibble.reverse_bits() >> 4
}

/// Rotates a colour's four bits to the left. Dots that start seven sooner are a quarter of a colour cycle later.
fn rotate_nibble(nibble: u8, by: u32) -> u8 {
    (nibble * 0x11).rotate_left(by) & 0xF
}

/// The ASCII character behind a screen code. A MouseText picture gives the capital that selects it.
pub(super) fn character(code: u8, alternate_characters: bool) -> char {
    match if code < 0x80 && !alternate_characters {
        code & 0x3F
    } else {
        code & 0x7F
    } {
        control @ ..0x20 => char::from(control + 0x40),
        0x7F => '▒',
        ascii => char::from(ascii),
    }
}
