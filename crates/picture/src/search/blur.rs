//! The grid on which error is measured, and Gaussian blurs of it.
//!
//! A cell is two dots of one line, which is square on a monitor.

use std::ops::Range;

use super::lanes::LANES;

pub const CELLS: usize = dhr_ntsc::WIDTH / 2;
/// Where a row's cells are. The margins let a run of lanes reach past either end.
pub const INSIDE: Range<usize> = LANES..LANES + CELLS;

pub type Row = [f32; 320];
/// A row of each of three channels.
pub type Rows = [Row; 3];
pub const ZERO: Rows = [[0.0; 320]; 3];

/// The weights of a symmetric filter, from its centre outwards.
pub struct Blur(Vec<f32>);

impl Blur {
    /// A Gaussian whose standard deviation is `width` cells.
    pub fn new(width: f32) -> Self {
        let reach = (2.8 * width).ceil() as usize;
        let bell = (0..=reach).map(|at| (-0.5 * (at as f32 / width).powi(2)).exp());
        let total = 2.0 * bell.clone().sum::<f32>() - 1.0;
        Self(bell.map(|weight| weight / total).collect())
    }

    pub fn weight(&self, distance: usize) -> f32 {
        self.0.get(distance).copied().unwrap_or(0.0)
    }

    /// Adds line `y` of the blurred picture to `sum`, with a scale for each channel. Beyond the
    /// picture is zero.
    #[inline(always)]
    pub fn add_line(&self, picture: &[Rows], y: usize, scale: [f32; 3], sum: &mut Rows) {
        let reach = self.0.len() - 1;
        let near = y.saturating_sub(reach)..picture.len().min(y + reach + 1);
        for (channel, sum) in sum.iter_mut().enumerate() {
            let mut down = ZERO[0];
            for other in near.clone() {
                let weight = self.0[other.abs_diff(y)] * scale[channel];
                add(&mut down, &picture[other][channel][INSIDE.start..], weight);
            }
            for start in INSIDE.start - reach..=INSIDE.start + reach {
                add(sum, &down[start..], self.0[start.abs_diff(INSIDE.start)]);
            }
        }
    }
}

#[inline(always)]
fn add(sum: &mut Row, cells: &[f32], weight: f32) {
    for (sum, cell) in sum[INSIDE].iter_mut().zip(&cells[..CELLS]) {
        *sum += cell * weight;
    }
}
