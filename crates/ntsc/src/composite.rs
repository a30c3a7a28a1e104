//! A composite monitor: brightness is the signal filtered, and colour is the signal demodulated and filtered harder.
//!
//! All of that is linear until the result is clipped, so eight pixels are the sum of three rows of a table: one for
//! their own dots, one for the eight before and one for the eight after.
//!
//! Sources: the YUV matrix is ITU-R BT.470's. The levels and filter widths are fitted to OpenEmulator's pictures.

use std::{array, f32::consts::FRAC_PI_2};

use wide::{bytemuck::cast, i16x8, u8x16};

use crate::{Rgba, Settings};

/// The standard deviations of the two Gaussian filters, in dots. With the notch they pass about 1.5 MHz and 0.6 MHz.
const LUMA_WIDTH: f32 = 0.5;
const CHROMA_WIDTH: f32 = 3.4;
/// How many dots a filter reaches to either side.
const REACH: i32 = 6;

/// The monitor's own adjustments, set so that photographs come out as they do in OpenEmulator.
const BLACK_LEVEL: f32 = -0.02;
const WHITE_LEVEL: f32 = 0.96;
const HUE: f32 = 11.7;
const SATURATION: f32 = 0.94;

/// Red, green and blue from U and V.
const YUV_TO_RGB: [[f32; 2]; 3] = [[0.0, 1.140], [-0.395, -0.581], [2.032, 0.0]];

/// Sums are in fixed point, with room for the overshoot at full saturation.
const FRACTION_BITS: u32 = 5;
const FULL: f32 = (255 << FRACTION_BITS) as f32;

/// Eight pixels: the red and green of each in turn, then their blues. Leaving out alpha lets a table fit the L1 cache.
#[derive(Clone, Copy, Debug, Default)]
struct Levels([i16x8; 3]);

impl Levels {
    fn of(pixel: impl Fn(i32) -> [i16; 3]) -> Self {
        let red_and_green = |first| array::from_fn(|lane| pixel(first + lane as i32 / 2)[lane % 2]);
        Self(
            [
                red_and_green(0),
                red_and_green(4),
                array::from_fn(|x| pixel(x as i32)[2]),
            ]
            .map(i16x8::from_array),
        )
    }

    #[inline(always)]
    fn plus(&self, other: &Self) -> Self {
        Self(array::from_fn(|part| self.0[part] + other.0[part]))
    }

    #[inline(always)]
    fn clipped(self) -> [Rgba; 8] {
        let [left, right, blue] = self.0.map(|levels| levels >> FRACTION_BITS);
        let red_and_green: i16x8 = cast(u8x16::narrow_i16x8(left, right));
        let blue_and_alpha: i16x8 =
            cast(u8x16::narrow_i16x8(blue, blue).interleave_low(u8x16::splat(255)));
        cast([
            red_and_green.interleave_low(blue_and_alpha),
            red_and_green.interleave_high(blue_and_alpha),
        ])
    }
}

/// What each pattern of dots adds to eight pixels, when it comes before them, under them and after them.
#[derive(Clone)]
pub struct Composite(Box<[[Levels; 3]; 256]>);

impl Composite {
    /// `first_phase` is where dot 0 falls in the carrier's cycle, in dots.
    pub fn new(settings: Settings, first_phase: i32) -> Self {
        let filters = Filters::new(settings);
        let black = (BLACK_LEVEL * FULL) as i16;
        let mut table = vec![[Levels::default(); 3]; 256];
        table[0][1] = Levels::of(|_| [black; 3]);
        for bit in 0..8 {
            let added = [bit - 8, bit, bit + 8]
                .map(|dot| Levels::of(|pixel| filters.response(dot + first_phase, pixel - dot)));
            for without in 0..1 << bit {
                table[without | 1 << bit] =
                    array::from_fn(|place| table[without][place].plus(&added[place]));
            }
        }
        Self(table.try_into().expect("the length is right"))
    }

    /// Eight pixels for each byte of `dots` from the second. The bytes on either side blur into them.
    #[inline]
    pub fn draw(&self, dots: &[u8], pixels: &mut [[Rgba; 8]]) {
        let row = |dots: u8| &self.0[usize::from(dots)];
        let (mut before, mut under) = (row(dots[0]), row(dots[1]));
        for (pixels, &dots) in pixels.iter_mut().zip(&dots[2..]) {
            let after = row(dots);
            *pixels = before[0].plus(&under[1]).plus(&after[2]).clipped();
            (before, under) = (under, after);
        }
    }

    /// The colour of four dots repeated; bit 0 is the first.
    pub fn solid(&self, dots: u8) -> Rgba {
        let mut pixels = [[Rgba::default(); 8]];
        self.draw(&[dots * 0x11; 3], &mut pixels);
        pixels[0][0]
    }
}

/// A composite monitor before it clips: a pixel's red, green and blue, from 0 to 1, are `black` plus
/// what each lit dot near it adds.
#[derive(Clone, Debug)]
pub struct Response {
    pub black: f32,
    /// By a dot's place among four, then by pixel: from the eighth on its left to the seventh on its right.
    pub added: [[[f32; 3]; 16]; 4],
}

impl Response {
    /// `early` is for the 80-column modes (see [`crate::EARLY`]).
    pub fn new(settings: Settings, early: bool) -> Self {
        let filters = Filters::new(settings);
        let first_phase = if early { 0 } else { 7 };
        let added = |dot: usize, pixel: usize| {
            let levels = filters.response(dot as i32 + first_phase, pixel as i32 - 8);
            levels.map(|level| f32::from(level) / FULL)
        };
        Self {
            // Levels are rounded down, which loses half of one on average.
            black: BLACK_LEVEL - 0.5 / 255.0,
            added: array::from_fn(|dot| array::from_fn(|pixel| added(dot, pixel))),
        }
    }
}

struct Filters {
    luma: Gaussian,
    chroma: Gaussian,
    hue: f32,
    saturation: f32,
}

impl Filters {
    fn new(settings: Settings) -> Self {
        Self {
            luma: Gaussian::new(LUMA_WIDTH),
            chroma: Gaussian::new(CHROMA_WIDTH),
            hue: (HUE + settings.hue).to_radians(),
            saturation: SATURATION * settings.saturation.clamp(0.0, 2.0),
        }
    }

    /// What a lit dot adds to the pixel `distance` to its right.
    ///
    /// Each filter is a Gaussian and then the mean of four dots, which is a notch at the carrier and at twice the carrier.
    /// Taking that mean as the difference of two rounded running totals leaves solid colours exactly flat.
    fn response(&self, phase: i32, distance: i32) -> [i16; 3] {
        let (sin, cos) = (phase.rem_euclid(4) as f32 * FRAC_PI_2 + self.hue).sin_cos();
        YUV_TO_RGB.map(|[u, v]| {
            let colour = 2.0 * self.saturation * (u * cos - v * sin);
            let total = |to| {
                (WHITE_LEVEL - BLACK_LEVEL) * self.luma.up_to(to) + colour * self.chroma.up_to(to)
            };
            let [now, a_cycle_ago] =
                [distance + 2, distance - 2].map(|to| (total(to) * FULL / 4.0).round() as i16);
            now - a_cycle_ago
        })
    }
}

/// The weights of a Gaussian filter, from `-REACH` to `REACH`.
struct Gaussian(Vec<f32>);

impl Gaussian {
    fn new(width: f32) -> Self {
        Self(
            (-REACH..=REACH)
                .map(|at| (-0.5 * (at as f32 / width).powi(2)).exp())
                .collect(),
        )
    }

    /// The share of the weight that lies at or before a place.
    fn up_to(&self, place: i32) -> f32 {
        self.0
            .iter()
            .take((place + REACH + 1).max(0) as usize)
            .sum::<f32>()
            / self.0.iter().sum::<f32>()
    }
}
