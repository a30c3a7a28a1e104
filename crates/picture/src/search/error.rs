//! How different a picture looks from the photograph.
//!
//! The eye mixes neighbouring dots as light, and judges the mixture much as CIELAB does. So each
//! cell's error in linear light is turned into CIELAB by the slopes at the photograph's colour
//! there, blurred, squared and summed. Three widths of blur stand for three viewing distances.
//! That sum is quadratic in the errors, which makes the effect of changing a few of them cheap to
//! work out. A last term counts each cell's own error in brightness, which is seen as grain.

use std::{array, f32::consts::SQRT_2};

use rayon::prelude::*;

use super::blur::{Blur, CELLS, INSIDE, Row, Rows, ZERO};
use crate::colour::{dot, lab_slopes, level};

/// A viewing distance: the width of its blur in cells, and its weights for L*, a* and b*.
struct View {
    width: f32,
    weights: [f32; 3],
}

/// From close by, errors of lightness show far more than errors of colour.
const VIEWS: [View; 3] = [
    View {
        width: 0.55,
        weights: [0.8, 0.15, 0.18],
    },
    View {
        width: 1.0,
        weights: [0.15, 0.25, 0.3],
    },
    View {
        width: 2.0,
        weights: [0.25, 0.15, 0.18],
    },
];
pub const GRAIN_WEIGHT: f32 = 800.0;
/// The shares of red, green and blue levels in brightness (ITU-R BT.601).
pub const LUMA: [f32; 3] = [0.299, 0.587, 0.114];
/// Errors further apart than this many cells or lines do not affect each other.
pub const REACH: usize = 8;

/// One line of the photograph.
pub struct Target {
    light: Rows,
    pub luma: Row,
    /// For each of L*, a* and b*, its slope with red, green and blue light. Zero in the margins.
    pub to_lab: [Rows; 3],
}

impl Target {
    /// `cells` is the photograph in linear light.
    pub fn lines(cells: &[[f32; 3]]) -> Vec<Self> {
        let light: Vec<Rows> = cells.chunks(CELLS).map(by_channel).collect();
        let white = vec![by_channel(&[[1.0; 3]; CELLS]); light.len()];
        let blur = Blur::new(1.0);
        let line = |y: usize| {
            // Dividing by blurred white makes up for the part of the blur that is off the picture.
            let (mut blurred, mut share) = (ZERO, ZERO);
            blur.add_line(&light, y, [1.0; 3], &mut blurred);
            blur.add_line(&white, y, [1.0; 3], &mut share);
            let mut target = Self {
                light: light[y],
                luma: ZERO[0],
                to_lab: [ZERO; 3],
            };
            for (x, cell) in INSIDE.zip(&cells[y * CELLS..]) {
                target.luma[x] = dot(LUMA, cell.map(level));
                let slopes = lab_slopes(array::from_fn(|c| blurred[c][x] / share[c][x]));
                for (channel, slopes) in slopes.into_iter().enumerate() {
                    for (to_lab, slope) in target.to_lab.iter_mut().zip(slopes) {
                        to_lab[channel][x] = slope;
                    }
                }
            }
            target
        };
        (0..light.len()).into_par_iter().map(line).collect()
    }

    /// The errors in L*, a* and b* of a line that has this light.
    #[inline(always)]
    pub fn errors(&self, light: &Rows) -> Rows {
        let mut errors = ZERO;
        for (errors, to_lab) in errors.iter_mut().zip(&self.to_lab) {
            for channel in 0..3 {
                for x in INSIDE {
                    errors[x] += to_lab[channel][x] * (light[channel][x] - self.light[channel][x]);
                }
            }
        }
        errors
    }
}

fn by_channel(cells: &[[f32; 3]]) -> Rows {
    let mut rows = ZERO;
    for (x, &cell) in INSIDE.zip(cells) {
        [rows[0][x], rows[1][x], rows[2][x]] = cell;
    }
    rows
}

/// How much the errors of two cells count together: each view's blur applied twice.
pub struct Overlap([Blur; VIEWS.len()]);

impl Overlap {
    pub fn new() -> Self {
        Self(VIEWS.map(|view| Blur::new(view.width * SQRT_2)))
    }

    /// For two cells of one line, in one of L*, a* and b*.
    pub fn along_line(&self, axis: usize, distance: usize) -> f32 {
        let views = VIEWS.iter().zip(&self.0);
        views
            .map(|(view, blur)| view.weights[axis] * blur.weight(0) * blur.weight(distance))
            .sum()
    }

    /// How fast the whole error grows with each of the errors of line `y`.
    #[inline(always)]
    pub fn slope(&self, errors: &[Rows], y: usize) -> Rows {
        let mut slope = ZERO;
        for (view, blur) in VIEWS.iter().zip(&self.0) {
            blur.add_line(errors, y, view.weights, &mut slope);
        }
        slope
    }
}
