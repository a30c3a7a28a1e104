//! A screenful of hi-res or double hi-res bytes.

use std::array;

use dhr_machine::{Display, Mode, Page, double_cell, hi_res_cell};
use dhr_ntsc::{Decoder, HEIGHT, Settings, WIDTH};
use image::RgbaImage;

use crate::Grid;

/// Colour pixels across a double hi-res screen.
pub const COLOUR_WIDTH: usize = WIDTH / 4;

const PAGE_SIZE: usize = 0x2000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Resolution {
    /// Hi-res: 40 bytes a line.
    Single,
    /// Double hi-res: 80 bytes a line, from auxiliary and main memory in turn.
    #[default]
    Double,
}

impl Resolution {
    pub const fn bytes_per_line(self) -> usize {
        40 * self.banks()
    }

    pub const fn file_size(self) -> usize {
        PAGE_SIZE * self.banks()
    }

    const fn banks(self) -> usize {
        match self {
            Self::Single => 1,
            Self::Double => 2,
        }
    }

    /// Where a byte of a line lies in a picture file.
    pub fn offset(self, byte: usize, y: usize) -> usize {
        let address = Display::new(Mode::HiRes, Page::One).line_address(y as u16);
        byte % self.banks() * PAGE_SIZE + usize::from(address) % PAGE_SIZE + byte / self.banks()
    }
}

/// A line's bytes in the order shown. Hi-res leaves the second half zero.
pub(crate) type LineBytes = [u8; 80];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    resolution: Resolution,
    /// As [`Self::file`] describes.
    file: Vec<u8>,
}

impl Picture {
    /// `byte` is given each place along a line, and the line.
    pub fn from_fn(resolution: Resolution, mut byte: impl FnMut(usize, usize) -> u8) -> Self {
        let mut file = vec![0; resolution.file_size()];
        for y in 0..HEIGHT {
            for at in 0..resolution.bytes_per_line() {
                file[resolution.offset(at, y)] = byte(at, y);
            }
        }
        Self { resolution, file }
    }

    /// Double hi-res, from whether each of the 560 x 192 dots is lit.
    pub fn from_dots(is_lit: impl Fn(usize, usize) -> bool) -> Self {
        Self::from_fn(Resolution::Double, |byte, y| {
            (0..7)
                .map(|bit| u8::from(is_lit(7 * byte + bit, y)) << bit)
                .sum()
        })
    }

    /// Double hi-res, from the top left 140 x 192 pixels of a grid. Transparent is black.
    pub fn from_grid(grid: &Grid) -> Self {
        Self::from_dots(|x, y| grid.get(x / 4, y).unwrap_or(0) << (x % 4) & 8 != 0)
    }

    /// The size tells the resolution. The last eight bytes are never shown, and may be missing.
    pub fn from_file(bytes: &[u8]) -> Option<Self> {
        let fits = |size: usize| (size - 8..=size).contains(&bytes.len());
        let resolution = [Resolution::Single, Resolution::Double]
            .into_iter()
            .find(|resolution| fits(resolution.file_size()))?;
        let mut file = bytes.to_vec();
        file.resize(resolution.file_size(), 0);
        Some(Self { resolution, file })
    }

    /// The colours of a double hi-res picture. They hold all its dots.
    pub fn to_grid(&self) -> Grid {
        Grid::from_fn(COLOUR_WIDTH, HEIGHT, |x, y| {
            let dot = |x: usize| self.file[self.resolution.offset(x / 7, y)] >> (x % 7) & 1;
            Some((4 * x..4 * x + 4).fold(0, |number, x| number << 1 | dot(x)))
        })
    }

    /// Gives a double hi-res picture a grid's colours, and keeps the bits that are never shown.
    pub fn draw(&mut self, grid: &Grid) {
        let (new, shown) = (Self::from_grid(grid), Self::from_dots(|_, _| true));
        for (byte, (new, shown)) in self.file.iter_mut().zip(new.file.iter().zip(shown.file)) {
            *byte = *byte & !shown | new;
        }
    }

    pub fn resolution(&self) -> Resolution {
        self.resolution
    }

    /// The page as it lies in memory. For double hi-res, the auxiliary half comes first.
    pub fn file(&self) -> &[u8] {
        &self.file
    }

    /// What a monitor shows: 560 x 384, with each line twice.
    pub fn render(&self, settings: Settings) -> RgbaImage {
        let mut decoder = Decoder::new(settings);
        for y in 0..HEIGHT {
            let byte = |at: usize| u16::from(self.file[self.resolution.offset(at, y)]);
            let cells = array::from_fn(|column| match self.resolution {
                Resolution::Single => {
                    hi_res_cell(byte(column), column.checked_sub(1).map_or(0, byte))
                }
                Resolution::Double => double_cell(byte(2 * column), byte(2 * column + 1)),
            });
            decoder.set_line(y, &cells, true);
        }
        let lines = decoder.rgba().chunks(4 * WIDTH);
        let doubled: Vec<_> = lines.flat_map(|line| [line, line]).collect();
        RgbaImage::from_raw(WIDTH as u32, 2 * HEIGHT as u32, doubled.concat())
            .expect("the size is right")
    }
}
