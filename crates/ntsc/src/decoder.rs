//! The picture, kept up to date line by line.

use std::array;

use crate::{
    CELL_DOTS, CELLS, EARLY, HEIGHT, Look, Rgba, Settings, TEXT, WIDTH,
    composite::Composite,
    sharp::{Monochrome, Rgb},
};

/// Four cells are a whole number of bytes and of colour cycles, so a line is drawn in spans of that size.
const SPAN_CELLS: usize = 4;
const SPAN_DOTS: usize = SPAN_CELLS * CELL_DOTS;
const SPAN_BYTES: usize = SPAN_DOTS / 8;
const SPANS: usize = CELLS / SPAN_CELLS;
/// A byte of double hi-res is half a cell.
const BYTE_DOTS: usize = CELL_DOTS / 2;
const DOTS: u16 = (1 << CELL_DOTS) - 1;

/// A picture of 560 x 192 pixels, black at first.
#[derive(Clone)]
pub struct Decoder {
    screen: Screen,
    lines: Vec<Line>,
    pixels: Vec<Rgba>,
}

#[derive(Clone, Copy)]
struct Line {
    cells: [u16; CELLS],
    has_colour: bool,
    monochrome_bytes: u128,
}

/// Neighbouring spans: their cells, and all the dots that their pixels depend on.
struct Run<'a> {
    cells: &'a [u16],
    /// A byte of those before, and then their own and the rest of the line.
    dots: &'a [u8],
}

#[derive(Clone)]
struct Screen {
    monochrome: Monochrome,
    colour: Option<Colour>,
    /// By the four dots of a double hi-res pixel, bit 0 first.
    solids: [Rgba; 16],
}

#[derive(Clone)]
enum Colour {
    Composite { early: Composite, late: Composite },
    Rgb(Rgb),
}

impl Decoder {
    pub fn new(settings: Settings) -> Self {
        let dark = Line {
            cells: [0; CELLS],
            has_colour: false,
            monochrome_bytes: 0,
        };
        Self {
            screen: Screen::new(settings),
            lines: vec![dark; HEIGHT],
            pixels: vec![[0, 0, 0, 255]; WIDTH * HEIGHT],
        }
    }

    /// Draws the spans of a line that have changed. Without the colour burst, a line has no colour.
    pub fn set_line(&mut self, y: usize, cells: &[u16; CELLS], burst: bool) {
        self.set_rgb_card_line(y, cells, burst, 0);
    }

    /// `monochrome_bytes` has a bit for each seven dots, from the left, that an RGB monitor shows in black and white.
    pub fn set_rgb_card_line(
        &mut self,
        y: usize,
        cells: &[u16; CELLS],
        burst: bool,
        monochrome_bytes: u128,
    ) {
        let has_colour = burst && self.screen.colour.is_some();
        let old = &mut self.lines[y];
        let mut stale = if has_colour == old.has_colour && monochrome_bytes == old.monochrome_bytes
        {
            stale_spans(&old.cells, cells)
        } else {
            (1 << SPANS) - 1
        };
        if stale == 0 {
            return;
        }
        let (dots, pixels) = (packed(cells), &mut self.pixels[y * WIDTH..][..WIDTH]);
        while stale != 0 {
            let first = stale.trailing_zeros() as usize;
            let end = first + (stale >> first).trailing_ones() as usize;
            let scaled = |size: usize| first * size..end * size;
            let run = Run {
                cells: &cells[scaled(SPAN_CELLS)],
                dots: &dots[first * SPAN_BYTES..],
            };
            self.screen
                .draw(&run, has_colour, &mut pixels[scaled(SPAN_DOTS)]);
            stale &= u32::MAX << end;
        }
        if monochrome_bytes != 0 && matches!(self.screen.colour, Some(Colour::Rgb(_))) {
            self.screen
                .redraw_in_monochrome(cells, monochrome_bytes, pixels);
        }
        *old = Line {
            cells: *cells,
            has_colour,
            monochrome_bytes,
        };
    }

    /// Rows of red, green, blue and alpha bytes, from the top.
    pub fn rgba(&self) -> &[u8] {
        self.pixels.as_flattened()
    }

    /// The sixteen colours, whatever the look, numbered with a double hi-res pixel's first dot in bit 3.
    pub fn palette(&self) -> [[u8; 3]; 16] {
        array::from_fn(|number| {
            let [red, green, blue, _] =
                self.screen.solids[usize::from((number as u8).reverse_bits() >> 4)];
            [red, green, blue]
        })
    }
}

impl Screen {
    fn new(settings: Settings) -> Self {
        let early = Composite::new(settings, 0);
        let solids: [_; 16] = array::from_fn(|dots| early.solid(dots as u8));
        let (lit, colour) = match settings.look {
            Look::Composite => (
                solids[15],
                Some(Colour::Composite {
                    early,
                    late: Composite::new(settings, 7),
                }),
            ),
            Look::Rgb => (solids[15], Some(Colour::Rgb(Rgb::new(solids)))),
            Look::White => ([255; 4], None),
            Look::Green => ([0x33, 0xFF, 0x44, 255], None),
            Look::Amber => ([0xFF, 0xB0, 0x10, 255], None),
        };
        Self {
            monochrome: Monochrome::new(lit),
            colour,
            solids,
        }
    }

    fn redraw_in_monochrome(&self, cells: &[u16; CELLS], bytes: u128, line: &mut [Rgba]) {
        for (byte, pixels) in line.chunks_exact_mut(BYTE_DOTS).enumerate() {
            if bytes >> byte & 1 == 1 {
                let dots = cells[byte / 2] >> (byte % 2 * BYTE_DOTS);
                pixels.copy_from_slice(&self.monochrome.pixels(dots as u8)[..BYTE_DOTS]);
            }
        }
    }

    fn draw(&self, run: &Run, has_colour: bool, pixels: &mut [Rgba]) {
        let (any, all) = run
            .cells
            .iter()
            .fold((0, u16::MAX), |(any, all), cell| (any | cell, all & cell));
        match self.colour.as_ref().filter(|_| has_colour) {
            None => run.draw_sharp(pixels, |dots| self.monochrome.pixels(dots)),
            Some(Colour::Composite { early, late }) => {
                if all & EARLY == 0 { late } else { early }
                    .draw(run.dots, pixels.as_chunks_mut().0);
                if (any ^ all) & EARLY != 0 {
                    run.redraw_early_cells(pixels, early);
                }
            }
            Some(Colour::Rgb(rgb)) => {
                if any & EARLY != 0 {
                    run.draw_sharp(pixels, |dots| rgb.double_hi_res(dots));
                }
                for ((pixels, &cell), x) in pixels
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(run.cells)
                    .zip((0..).step_by(CELL_DOTS))
                {
                    if cell & TEXT != 0 {
                        self.monochrome.draw_cell(cell, pixels);
                    } else if cell & EARLY == 0 {
                        rgb.draw_cell(run.dots_around(x), x, pixels);
                    }
                }
            }
        }
    }
}

impl Run<'_> {
    /// Draws eight pixels at a time, from the dots under them alone.
    #[inline(always)]
    fn draw_sharp(&self, pixels: &mut [Rgba], eight: impl Fn(u8) -> [Rgba; 8]) {
        pixels
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(&self.dots[1..])
            .for_each(|(pixels, &dots)| *pixels = eight(dots));
    }

    /// The cell that starts at dot `x`, with four more dots on either side.
    fn dots_around(&self, x: usize) -> u32 {
        let first = x + 4;
        u32::from_le_bytes(array::from_fn(|byte| self.dots[first / 8 + byte])) >> (first % 8)
    }

    /// For a program that switches between 40 and 80 columns within the line.
    #[cold]
    fn redraw_early_cells(&self, pixels: &mut [Rgba], early: &Composite) {
        let mut other = pixels.to_vec();
        early.draw(self.dots, other.as_chunks_mut().0);
        for x in (0..pixels.len()).filter(|x| self.cells[x / CELL_DOTS] & EARLY != 0) {
            pixels[x] = other[x];
        }
    }
}

/// A bit for each span that must be drawn again: its own cells have changed, or the nearest cell of a neighbour has.
fn stale_spans(old: &[u16; CELLS], new: &[u16; CELLS]) -> u32 {
    let spans = old.as_chunks().0.iter().zip(new.as_chunks().0).enumerate();
    let reached = spans.fold(0, |reached, (span, (&old, &new))| {
        let change = joined(old, 16) ^ joined(new, 16);
        reached
            | (u32::from(change << 48 != 0)
                | u32::from(change != 0) << 1
                | u32::from(change >> 48 != 0) << 2)
                << span
    });
    reached >> 1 & ((1 << SPANS) - 1)
}

/// A line's dots, eight to a byte, after a dark byte and before two.
fn packed(cells: &[u16; CELLS]) -> [u8; WIDTH / 8 + 3] {
    let mut dots = [0; _];
    for (span, cells) in cells.as_chunks().0.iter().enumerate() {
        let own = joined(cells.map(|cell| cell & DOTS), CELL_DOTS);
        dots[1 + span * SPAN_BYTES..][..8].copy_from_slice(&own.to_le_bytes());
    }
    dots
}

/// Four cells as one number, each `bits` above the one before.
fn joined(cells: [u16; SPAN_CELLS], bits: usize) -> u64 {
    cells
        .iter()
        .rev()
        .fold(0, |joined, &cell| joined << bits | u64::from(cell))
}
