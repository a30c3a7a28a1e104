//! Monitors that do not blur: monochrome and RGB.

use std::array;

use crate::{CELL_DOTS, Rgba};

const BLACK: Rgba = [0, 0, 0, 255];

/// Each dot lit or dark.
#[derive(Clone)]
pub struct Monochrome(Box<[[Rgba; 8]; 256]>);

impl Monochrome {
    pub fn new(lit: Rgba) -> Self {
        let pixels =
            |dots: usize| array::from_fn(|dot| if dots >> dot & 1 == 1 { lit } else { BLACK });
        Self(Box::new(array::from_fn(pixels)))
    }

    #[inline(always)]
    pub fn pixels(&self, dots: u8) -> [Rgba; 8] {
        self.0[usize::from(dots)]
    }

    pub fn draw_cell(&self, dots: u16, pixels: &mut [Rgba; CELL_DOTS]) {
        let [first, second] = dots.to_le_bytes().map(|dots| &self.0[usize::from(dots)]);
        pixels[..8].copy_from_slice(first);
        pixels[8..].copy_from_slice(&second[..CELL_DOTS - 8]);
    }
}

#[derive(Clone)]
pub struct Rgb {
    /// By the four dots of a double hi-res pixel, bit 0 first.
    colours: [Rgba; 16],
    /// The colours of two hi-res dots, by their place among four and by the ten dots of which they are the middle.
    hi_res: Box<[[[Rgba; 2]; 1024]; 2]>,
}

impl Rgb {
    pub fn new(colours: [Rgba; 16]) -> Self {
        let mut hi_res = Box::new([[[BLACK; 2]; 1024]; 2]);
        for (table, place) in hi_res.iter_mut().zip([0, 2]) {
            for (pixels, dots) in table.iter_mut().zip(0..) {
                *pixels =
                    [0, 1].map(|dot| colours[pattern_at(hi_res_pattern(dots >> dot), place + dot)]);
            }
        }
        Self { colours, hi_res }
    }

    /// Two pixels of double hi-res.
    #[inline(always)]
    pub fn double_hi_res(&self, dots: u8) -> [Rgba; 8] {
        array::from_fn(|x| self.colours[usize::from(dots >> (x & 4) & 15)])
    }

    /// A cell of lo-res or hi-res that starts at dot `x`. `dots` has four more on either side of its own.
    pub fn draw_cell(&self, dots: u32, x: usize, pixels: &mut [Rgba; CELL_DOTS]) {
        let own = dots >> 4 & 0x3FFF;
        // A block of lo-res repeats four dots, and keeps its colour right up to its edges.
        if own >> 4 == own & 0x3FF {
            return pixels.fill(self.colours[pattern_at(own & 15, x)]);
        }
        for (pair, pixels) in pixels.as_chunks_mut().0.iter_mut().enumerate() {
            *pixels = self.hi_res[(x / 2 + pair) % 2][(dots >> (2 * pair)) as usize % 1024];
        }
    }
}

/// The double hi-res pattern with the colour that four dots have when they start at `x` in a 40-column mode.
fn pattern_at(dots: u32, x: usize) -> usize {
    ((dots * 0x11) << ((x + 3) % 4) >> 4) as usize & 15
}

/// The four dots, starting with itself, whose colour the middle one of nine takes. A short run of lit dots has its own
/// colour and a long one is white; the gap between two runs of one colour is filled.
fn hi_res_pattern(dots: u32) -> u32 {
    let (before, after) = (
        ((dots & 15) << 28).leading_ones(),
        (dots >> 4 & 31).trailing_ones(),
    );
    match (after, dots & 0x1FF) {
        (0, 0b0_1100_1100) => 0b1100,
        (0, 0b0_0110_0110) => 0b0110,
        (0, _) => 0,
        _ if before + after >= 4 => 15,
        _ => ((1 << after) - 1) | (15 << (4 - before) & 15),
    }
}
