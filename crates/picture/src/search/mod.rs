//! Finding the dots that look most like a photograph on a composite monitor.
//!
//! The method is simulated annealing. A sweep goes along each line, works out what every pattern
//! of a few dots would do to the error, and takes a good one. Chance plays a large part in that
//! choice at first, and none at the end. The result does not depend on the number of threads.

mod blur;
mod error;
mod lanes;
mod line;
mod moves;

use dhr_ntsc::HEIGHT;
use multiversion::multiversion;
use rayon::prelude::*;

pub use blur::CELLS;
use blur::{Rows, ZERO};
use error::{Overlap, REACH, Target};
use line::{Line, Tables, Visit};
use moves::{DoubleMoves, Noise, SingleMoves};

use crate::{Picture, Resolution};

/// Lines in a band. Bands with another between them are out of [`REACH`], and are swept at once.
const BAND: usize = 12;
const FIRST_TEMPERATURE: f32 = 40.0;

pub struct Search {
    problem: Problem,
    lines: Vec<Line>,
    errors: Vec<Rows>,
    sweeps_done: usize,
}

/// All that stays the same during a search.
struct Problem {
    targets: Vec<Target>,
    overlap: Overlap,
    tables: Tables,
    moves: Moves,
    noise: Vec<f32>,
}

enum Moves {
    Single(SingleMoves),
    Double(Box<DoubleMoves>),
}

impl Search {
    /// `cells` is the photograph in linear light, [`CELLS`] across.
    pub fn new(cells: &[[f32; 3]], resolution: Resolution) -> Self {
        let overlap = Overlap::new();
        let tables = Tables::new(resolution == Resolution::Double, &overlap);
        let moves = match resolution {
            Resolution::Single => Moves::Single(SingleMoves::new(&tables)),
            Resolution::Double => Moves::Double(Box::new(DoubleMoves::new(&tables))),
        };
        Self {
            lines: vec![Line::black(&tables); HEIGHT],
            // Lines that have not been visited count as right, so that others do not make up for them.
            errors: vec![ZERO; HEIGHT],
            sweeps_done: 0,
            problem: Problem {
                targets: Target::lines(cells),
                overlap,
                tables,
                moves,
                noise: Noise::samples(),
            },
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.sweeps_done as f32 / self.problem.sweeps() as f32
    }

    pub fn sweep(&mut self) {
        for parity in 0..2 {
            let bands = self.lines.par_chunks_mut(BAND).enumerate();
            let swept: Vec<_> = bands
                .filter(|(band, _)| band % 2 == parity)
                .map(|(band, lines)| {
                    let top = band * BAND;
                    (
                        top,
                        sweep_band(&self.problem, self.sweeps_done, lines, top, &self.errors),
                    )
                })
                .collect();
            for (top, errors) in swept {
                self.errors[top..][..BAND].copy_from_slice(&errors);
            }
        }
        self.sweeps_done += 1;
    }

    pub fn picture(&self) -> Picture {
        let resolution = match self.problem.moves {
            Moves::Single(_) => Resolution::Single,
            Moves::Double(_) => Resolution::Double,
        };
        Picture::from_fn(resolution, |byte, y| self.lines[y].bytes[byte])
    }
}

impl Problem {
    /// A sweep of hi-res takes four times as long.
    fn sweeps(&self) -> usize {
        match self.moves {
            Moves::Single(_) => 16,
            Moves::Double(_) => 64,
        }
    }

    /// It falls evenly to zero. The first sweep is cold too, to give a clean preview.
    fn temperature(&self, sweep: usize) -> f32 {
        let warm_sweeps = self.sweeps() - 2;
        match sweep {
            0 => 0.0,
            _ => FIRST_TEMPERATURE * warm_sweeps.saturating_sub(sweep) as f32 / warm_sweeps as f32,
        }
    }
}

/// Improves the lines from `top`, and gives their new errors.
///
/// What this calls is inlined, so that it too is compiled for each kind of vector unit.
#[multiversion(targets("x86_64+avx512f", "x86_64+avx2"))]
fn sweep_band(
    problem: &Problem,
    sweep: usize,
    lines: &mut [Line],
    top: usize,
    all_errors: &[Rows],
) -> Vec<Rows> {
    let first = top.saturating_sub(REACH);
    let mut errors = all_errors[first..HEIGHT.min(top + BAND + REACH)].to_vec();
    let mut noise = Noise {
        samples: &problem.noise,
        temperature: problem.temperature(sweep),
        random: fastrand::Rng::with_seed((sweep * HEIGHT + top) as u64),
    };
    for (line, y) in lines.iter_mut().zip(top..) {
        let target = &problem.targets[y];
        errors[y - first] = target.errors(&line.light);
        let mut visit = Visit {
            line,
            target,
            tables: &problem.tables,
            slope: problem.overlap.slope(&errors, y - first),
        };
        match &problem.moves {
            Moves::Single(moves) => moves.improve(&mut visit, &mut noise),
            Moves::Double(moves) => moves.improve(&mut visit, &mut noise),
        }
        errors[y - first] = target.errors(&line.light);
    }
    errors[top - first..][..BAND].to_vec()
}
