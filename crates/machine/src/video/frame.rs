//! The bytes that the scanner fetched, and the dots that they become.
//!
//! Source: Jim Sather, *Understanding the Apple IIe*, chapter 8.

use std::ops::Range;

use super::{COLUMNS, Display, LINES, Mode, RgbMode};
use crate::{Roms, Timing, location::AUX, memory::Memory};

const DOTS: u16 = 0x3FFF;
/// Flags above a cell's dots: it comes from an 80-column mode, which starts seven dots sooner; it is text.
const EARLY: u16 = 1 << 14;
const TEXT: u16 = 1 << 15;

/// Flashing characters change their look this often.
const FRAMES_PER_FLASH: u64 = 16;

/// All that decides what a fetch gives.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub memory: &'a Memory,
    pub display: Display,
    pub timing: Timing,
    pub rgb_mode: RgbMode,
}

/// One line, as it was fetched. Equal rows give equal dots.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// Flashing characters are held as the codes that they look like at the moment.
    main: [u8; COLUMNS],
    aux: [u8; COLUMNS],
    /// Each column's [`Mode`], as a byte so that rows compare quickly.
    modes: [u8; COLUMNS],
    line: u8,
    burst: bool,
    rgb_mode: RgbMode,
}

impl Row {
    /// Whether the line has a colour burst. Only full-screen text has none.
    pub fn burst(&self) -> bool {
        self.burst
    }

    /// A bit for each seven dots, from the left, that an RGB card shows in black and white.
    pub fn monochrome_bytes(&self) -> u128 {
        if self.rgb_mode == RgbMode::Colour {
            return 0;
        }
        let mut mask = 0;
        for column in (0..COLUMNS).filter(|&column| self.modes[column] == Mode::DoubleHiRes as u8) {
            for (half, byte) in [self.aux[column], self.main[column]]
                .into_iter()
                .enumerate()
            {
                mask |= u128::from(self.rgb_mode.is_monochrome(byte)) << (2 * column + half);
            }
        }
        mask
    }

    /// Forty cells: 14 dots from bit 0 up, then bit 14 for the 80-column modes and bit 15 for text.
    pub fn dots(&self, roms: &Roms) -> [u16; COLUMNS] {
        let mut cells = self.all_in(self.modes[0], roms);
        if self.modes != [self.modes[0]; COLUMNS] {
            let mut column = 0;
            for stretch in self.modes.chunk_by(u8::eq) {
                let columns = column..column + stretch.len();
                column = columns.end;
                cells[columns.clone()].copy_from_slice(&self.all_in(stretch[0], roms)[columns]);
            }
        }
        cells
    }

    /// The whole row in one mode, by loops simple enough to be vectorised.
    fn all_in(&self, mode: u8, roms: &Roms) -> [u16; COLUMNS] {
        let (main, aux) = (&self.main, &self.aux);
        let glyph =
            |code: u8| roms.video[usize::from(code) * 8 + usize::from(self.line % 8)].into();
        let block = |bytes: &[u8; COLUMNS], column: usize| {
            // A block repeats its four bits, and 14 dots leave odd columns half way through them.
            let pattern = u16::from(bytes[column] >> (self.line & 4) & 0xF) * 0x1111;
            if column.is_multiple_of(2) {
                pattern
            } else {
                pattern >> 2
            }
        };
        match Mode::ALL[usize::from(mode)] {
            Mode::Text40 => cells(|column| half_speed(glyph(main[column])) | TEXT),
            Mode::Text80 => {
                cells(|column| double_cell(glyph(aux[column]), glyph(main[column])) | TEXT)
            }
            Mode::LoRes => cells(|column| block(main, column) & DOTS),
            Mode::SlowLoRes => cells(|column| half_speed(block(main, column))),
            Mode::DoubleLoRes => {
                cells(|column| double_cell(block(aux, column), block(main, column)))
            }
            Mode::HiRes => {
                let mut before = [0; COLUMNS];
                before[1..].copy_from_slice(&main[..COLUMNS - 1]);
                cells(|column| hi_res_cell(main[column].into(), before[column].into()))
            }
            Mode::UndelayedHiRes => cells(|column| half_speed(main[column].into())),
            Mode::DoubleHiRes => {
                cells(|column| double_cell(aux[column].into(), main[column].into()))
            }
        }
    }

    #[inline(always)]
    pub(super) fn fetch(&mut self, source: Source, columns: Range<usize>, now: u64) {
        let Source {
            memory,
            display,
            timing,
            rgb_mode,
        } = source;
        let mode = display.mode_on(self.line.into());
        if columns.start == 0 {
            self.burst = !display.mode.is_text();
            self.rgb_mode = rgb_mode;
        }
        self.modes[columns.clone()].fill(mode as u8);
        let start = usize::from(display.line_address(self.line.into()));
        for (bytes, side) in [(&mut self.main, 0), (&mut self.aux, AUX)] {
            let bytes = &mut bytes[columns.clone()];
            bytes.copy_from_slice(&memory.bytes[side + start..][columns.clone()]);
            if mode.is_text() && !display.alternate_characters {
                flash(bytes, timing, now);
            }
        }
    }
}

#[inline(always)]
fn cells(cell: impl Fn(usize) -> u16) -> [u16; COLUMNS] {
    let mut cells = [0; COLUMNS];
    cells
        .iter_mut()
        .enumerate()
        .for_each(|(column, dots)| *dots = cell(column));
    cells
}

/// Seven dots from each bank.
#[inline(always)]
pub fn double_cell(aux: u16, main: u16) -> u16 {
    aux & 0x7F | (main & 0x7F) << 7 | EARLY
}

/// Seven bits, each two dots wide.
#[inline(always)]
fn half_speed(bits: u16) -> u16 {
    let bits = bits & 0x0F | (bits & 0x70) << 4;
    let bits = (bits | bits << 2) & 0x3333;
    ((bits | bits << 1) & 0x5555) * 3
}

/// Bit 7 delays a byte by one dot, and the last dot of the byte before fills the gap.
#[inline(always)]
pub fn hi_res_cell(byte: u16, before: u16) -> u16 {
    if byte & 0x80 == 0 {
        half_speed(byte)
    } else {
        half_speed(byte) << 1 & DOTS | before >> 6 & 1
    }
}

/// Codes `$40-$7F` take turns as the inverse characters at `$00` and the normal ones at `$80`.
#[inline(always)]
fn flash(codes: &mut [u8], timing: Timing, now: u64) {
    let look = if (timing.frame_at(now) / FRAMES_PER_FLASH).is_multiple_of(2) {
        0x00
    } else {
        0x80
    };
    for code in codes {
        *code = if *code & 0xC0 == 0x40 {
            *code & 0x3F | look
        } else {
            *code
        };
    }
}

/// A screenful of rows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    pub(super) rows: Box<[Row]>,
}

impl Frame {
    /// Every line fetched at once.
    pub(super) fn whole(source: Source, now: u64) -> Self {
        let row = |line| {
            let mut row = Row {
                main: [0; COLUMNS],
                aux: [0; COLUMNS],
                modes: [0; COLUMNS],
                line,
                burst: false,
                rgb_mode: source.rgb_mode,
            };
            row.fetch(source, 0..COLUMNS, now);
            row
        };
        Self {
            rows: (0..LINES as u8).map(row).collect(),
        }
    }

    #[inline]
    pub fn row(&self, y: usize) -> &Row {
        &self.rows[y]
    }
}
