//! One scan line under search: what the monitor shows for it, and what other dots would cost.

use std::array;

use dhr_ntsc::{Response, Settings};

use super::{
    blur::{INSIDE, Rows, ZERO},
    error::{GRAIN_WEIGHT, LUMA, Overlap, REACH, Target},
    lanes::{LANES, Lanes},
};
use crate::picture::LineBytes;

/// A dot colours the eight pixels on its left, which are four cells.
const CELLS_BEFORE: usize = 4;
/// The most dots that are tried together: a byte of hi-res, and the dot that it may stretch into.
const MAX_DOTS: usize = 15;

/// Unclipped levels of sixteen cells, by a cell's first and second pixel and then by channel.
pub type Window = [[Lanes; 3]; 2];

/// What the search needs to know of the monitor and the measure of error, laid out in lanes.
pub struct Tables {
    black: f32,
    /// What a lit dot adds to a window: by whether the group starts half way through the colour
    /// cycle, then by the dot's place in the group.
    added: [[Window; MAX_DOTS]; 2],
    /// [`Overlap::along_line`], by axis and distance.
    overlap: [[f32; LANES]; 3],
    /// The same from each cell of a window to the 32 cells centred on that window.
    spread: [[[Lanes; 2]; LANES]; 3],
}

impl Tables {
    pub fn new(early: bool, overlap: &Overlap) -> Self {
        let response = Response::new(Settings::default(), early);
        let window = |phase: usize, dot: usize| -> Window {
            let pixels = &response.added[(2 * phase + dot) % 4];
            let level = |pixel: usize, channel: usize| {
                let reached = pixel.checked_sub(dot).and_then(|at| pixels.get(at));
                reached.map_or(0.0, |levels| levels[channel])
            };
            array::from_fn(|half| {
                array::from_fn(|channel| Lanes(array::from_fn(|at| level(2 * at + half, channel))))
            })
        };
        let spread = |axis: usize, from: usize, first: usize| {
            Lanes(array::from_fn(|lane| {
                overlap.along_line(axis, (first + lane).abs_diff(from + LANES / 2))
            }))
        };
        Self {
            black: response.black,
            added: array::from_fn(|phase| array::from_fn(|dot| window(phase, dot))),
            overlap: array::from_fn(|axis| {
                array::from_fn(|distance| overlap.along_line(axis, distance))
            }),
            spread: array::from_fn(|axis| {
                array::from_fn(|from| [spread(axis, from, 0), spread(axis, from, LANES)])
            }),
        }
    }

    /// Adds `sign` times the lit dots of a group that starts at dot `x`.
    #[inline(always)]
    fn add(&self, window: &mut Window, x: usize, mut dots: u16, sign: f32) {
        while dots != 0 {
            let added = &self.added[x / 2 % 2][dots.trailing_zeros() as usize];
            for (sum, added) in window
                .as_flattened_mut()
                .iter_mut()
                .zip(added.as_flattened())
            {
                *sum += *added * sign;
            }
            dots &= dots - 1;
        }
    }
}

/// Sixteen patterns for a group of dots that colours `CELLS` cells. Each pattern has a lane.
pub struct Patterns<const CELLS: usize>([Window; CELLS]);

impl<const CELLS: usize> Patterns<CELLS> {
    /// They serve for any group with the same place in the colour cycle as dot `x`.
    pub fn new(tables: &Tables, x: usize, dots: impl Fn(usize) -> u16) -> Self {
        let windows: [Window; LANES] = array::from_fn(|lane| {
            let mut window = Window::default();
            tables.add(&mut window, x, dots(lane), 1.0);
            window
        });
        Self(array::from_fn(|cell| {
            array::from_fn(|half| {
                array::from_fn(|channel| Lanes(windows.map(|window| window[half][channel].0[cell])))
            })
        }))
    }
}

#[derive(Clone)]
pub struct Line {
    pub bytes: LineBytes,
    /// Each cell's linear light.
    pub light: Rows,
    /// The monitor's levels before it clips them, for each cell's first and second pixel.
    levels: [Rows; 2],
}

impl Line {
    pub fn black(tables: &Tables) -> Self {
        Self {
            bytes: [0; 80],
            light: ZERO,
            levels: [ZERO.map(|row| row.map(|_| tables.black)); 2],
        }
    }
}

/// A line being changed while the others stand still. Groups start at even dots.
pub struct Visit<'a> {
    pub line: &'a mut Line,
    pub target: &'a Target,
    pub tables: &'a Tables,
    /// [`Overlap::slope`], kept up to date as dots change.
    pub slope: Rows,
}

impl Visit<'_> {
    /// The levels around the group at dot `x`, as they would be with its `dots` dark.
    #[inline(always)]
    pub fn without(&self, x: usize, dots: u16) -> Window {
        let mut window = Window::default();
        for (window, levels) in window.iter_mut().zip(&self.line.levels) {
            for (window, levels) in window.iter_mut().zip(levels) {
                *window = Lanes::load(levels, first_cell(x));
            }
        }
        self.tables.add(&mut window, x, dots, -1.0);
        window
    }

    /// The error that each pattern would leave, less an amount that is the same for all of them.
    /// `dark` is from [`Self::without`].
    #[inline(always)]
    pub fn costs<const CELLS: usize>(
        &self,
        x: usize,
        dark: &Window,
        patterns: &Patterns<CELLS>,
    ) -> Lanes {
        let first = first_cell(x);
        // This spares a check at each use of `first` below.
        assert!(first <= ZERO[0].len() - LANES);
        let mut changes = [[Lanes::default(); CELLS]; 3];
        let mut grain = Lanes::default();
        for (cell, added) in patterns.0.iter().enumerate() {
            let at = first + cell;
            let mut more_light = [Lanes::default(); 3];
            let mut luma_error = Lanes::splat(-self.target.luma[at]);
            for channel in 0..3 {
                let left = (added[0][channel] + dark[0][channel].0[cell]).clipped();
                let right = (added[1][channel] + dark[1][channel].0[cell]).clipped();
                more_light[channel] = light(left, right) - self.line.light[channel][at];
                luma_error += (left + right) * (LUMA[channel] / 2.0);
            }
            grain += luma_error * luma_error;
            for (changes, [red, green, blue]) in changes.iter_mut().zip(&self.target.to_lab) {
                changes[cell] =
                    more_light[0] * red[at] + more_light[1] * green[at] + more_light[2] * blue[at];
            }
        }
        let mut costs = grain * GRAIN_WEIGHT;
        for (axis, changes) in changes.iter().enumerate() {
            let overlap = &self.tables.overlap[axis];
            for cell in 0..CELLS {
                let mut slope = changes[cell] * (overlap[0] / 2.0) + self.slope[axis][first + cell];
                for other in cell.saturating_sub(REACH)..cell {
                    slope += changes[other] * overlap[cell - other];
                }
                costs += changes[cell] * slope;
            }
        }
        costs
    }

    /// Gives the group at dot `x` these dots. `dark` is from [`Self::without`].
    #[inline(always)]
    pub fn set<const CELLS: usize>(&mut self, x: usize, dark: &Window, dots: u16) {
        let first = first_cell(x);
        let mut window = *dark;
        self.tables.add(&mut window, x, dots, 1.0);
        let mut more_light = [Lanes::default(); 3];
        for channel in 0..3 {
            let (left, right) = (window[0][channel], window[1][channel]);
            left.store(&mut self.line.levels[0][channel], first);
            right.store(&mut self.line.levels[1][channel], first);
            let new = light(left.clipped(), right.clipped());
            more_light[channel] = new - Lanes::load(&self.line.light[channel], first);
            new.store(&mut self.line.light[channel], first);
        }
        for axis in 0..3 {
            let mut change = Lanes::default();
            for (&more, to_lab) in more_light.iter().zip(&self.target.to_lab[axis]) {
                change += more * Lanes::load(to_lab, first);
            }
            for half in 0..2 {
                let at = first - LANES / 2 + half * LANES;
                let mut slope = Lanes::load(&self.slope[axis], at);
                for cell in 0..CELLS {
                    slope += self.tables.spread[axis][cell][half] * change.0[cell];
                }
                slope.store(&mut self.slope[axis], at);
            }
        }
    }
}

/// Where the window of the group at dot `x` starts in a row.
#[inline(always)]
fn first_cell(x: usize) -> usize {
    INSIDE.start + x / 2 - CELLS_BEFORE
}

/// The mean linear light of a cell's two pixels. The cubic is within 0.35 L* of sRGB's curve.
#[inline(always)]
fn light(left: Lanes, right: Lanes) -> Lanes {
    ((left * 0.179_793 + 0.308_454) * left + 0.014_685) * left
        + ((right * 0.179_793 + 0.308_454) * right + 0.014_685) * right
}
