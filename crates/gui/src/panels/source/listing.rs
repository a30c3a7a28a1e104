//! A program looked up by line: what each line gave, and what that has cost.

use std::{collections::HashMap, ops::Range, sync::Arc};

use dhr_debugger::{Cost, ProfileReport};
use dhr_program::{Place, Program, Span};

use super::syntax::Language;

/// What a line gave one of the times that it was assembled. A `PUT` or a macro's name gives many spans.
#[derive(Clone)]
pub struct Piece {
    pub spans: Range<usize>,
    /// The include or macro use that the line was in.
    expansion: Option<usize>,
}

pub struct Listing {
    pub program: Arc<Program>,
    /// Whether its main file is not Merlin source.
    pub is_foreign: bool,
    pieces: HashMap<Place, Vec<Piece>>,
}

impl Listing {
    pub fn new(program: Arc<Program>) -> Self {
        let mut pieces = HashMap::<_, Vec<Piece>>::with_capacity(program.spans.len());
        for (index, span) in program.spans.iter().enumerate() {
            for (place, expansion) in program.places_of(span).zip(expansions(&program, span)) {
                let pieces = pieces.entry(place).or_default();
                match pieces.last_mut() {
                    Some(last) if last.spans.end == index && last.expansion == expansion => {
                        last.spans.end += 1;
                    }
                    _ => pieces.push(Piece {
                        spans: index..index + 1,
                        expansion,
                    }),
                }
            }
        }
        let is_foreign = program
            .files
            .first()
            .is_some_and(|main| Language::of(&main.path, &main.text) != Language::Merlin);
        Self {
            program,
            is_foreign,
            pieces,
        }
    }

    pub fn pieces(&self, place: Place) -> &[Piece] {
        self.pieces.get(&place).map_or(&[], Vec::as_slice)
    }

    /// Of a line that was assembled more than once, the piece that belongs with the span `focus`.
    pub fn piece(&self, place: Place, focus: usize) -> Option<&Piece> {
        let around: Vec<_> = expansions(&self.program, self.program.spans.get(focus)?).collect();
        self.pieces(place).iter().min_by_key(|piece| {
            let distance = focus.abs_diff(focus.clamp(piece.spans.start, piece.spans.end - 1));
            (!around.contains(&piece.expansion), distance)
        })
    }

    /// All that a line gave in the same copy of its file or macro as `piece`. A loop or a line of C gives several.
    pub fn same_copy(&self, place: Place, piece: &Piece) -> impl Iterator<Item = &Piece> {
        self.pieces(place)
            .iter()
            .filter(move |other| other.expansion == piece.expansion)
    }

    pub fn spans(&self, piece: &Piece) -> &[Span] {
        &self.program.spans[piece.spans.clone()]
    }
}

/// The expansion that each of [`Program::places_of`] lies in.
fn expansions(program: &Program, span: &Span) -> impl Iterator<Item = Option<usize>> {
    std::iter::successors(Some(span.expansion), |inner| {
        Some(program.expansions.get((*inner)?)?.parent)
    })
}

/// A profile, by span.
pub struct Heat {
    report: Arc<ProfileReport>,
    spans: Vec<Tally>,
    hottest: u64,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub count: u64,
    pub cycles: u64,
    pub penalties: u64,
    pub crossings: u64,
}

impl Tally {
    /// Of several instructions, the count is that of the one that ran most.
    fn and(self, other: Self) -> Self {
        Self {
            count: self.count.max(other.count),
            cycles: self.cycles + other.cycles,
            penalties: self.penalties + other.penalties,
            crossings: self.crossings + other.crossings,
        }
    }
}

impl Heat {
    pub fn new(report: Arc<ProfileReport>, program: &Arc<Program>) -> Self {
        let mut spans = vec![Tally::default(); program.spans.len()];
        let costs = if report.is_basic {
            &report.lines
        } else {
            &report.instructions
        };
        for cost in costs {
            if let Some(source) = cost
                .source
                .as_ref()
                .filter(|source| Arc::ptr_eq(&source.program, program))
            {
                let &Cost {
                    count,
                    cycles,
                    penalties,
                    crossings,
                    ..
                } = cost;
                spans[source.span] = spans[source.span].and(Tally {
                    count,
                    cycles,
                    penalties,
                    crossings,
                });
            }
        }
        let hottest = spans.iter().map(|tally| tally.cycles).max().unwrap_or(0);
        Self {
            report,
            spans,
            hottest,
        }
    }

    pub fn is_of(&self, report: &Arc<ProfileReport>) -> bool {
        Arc::ptr_eq(&self.report, report)
    }

    pub fn tally(&self, pieces: &[Piece]) -> Tally {
        let of_piece = |piece: &Piece| {
            self.spans[piece.spans.clone()]
                .iter()
                .copied()
                .fold(Tally::default(), Tally::and)
        };
        pieces
            .iter()
            .map(of_piece)
            .fold(Tally::default(), |sum, next| Tally {
                count: sum.count + next.count,
                ..sum.and(next)
            })
    }

    /// From 0 to 1, where 1 is the costliest span.
    pub fn share_of_hottest(&self, tally: Tally) -> f32 {
        tally.cycles as f32 / self.hottest.max(1) as f32
    }

    pub fn percent(&self, tally: Tally) -> f32 {
        100.0 * tally.cycles as f32 / self.report.total.max(1) as f32
    }
}
