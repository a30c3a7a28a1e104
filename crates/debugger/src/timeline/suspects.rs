//! The lines behind the glitches.

use std::{cmp::Reverse, collections::HashMap, iter, sync::Arc};

use super::{
    calls::{Instruction, Span},
    glitches::Glitch,
    screen::Fault,
};
use crate::{debugger::Debugger, language::Language, symbols::SourceLine};

/// A line of the user's program that made glitches, or called a built-in routine that did.
#[derive(Clone, Debug)]
pub struct Suspect {
    pub fault: Fault,
    pub pc: u16,
    pub source: Option<SourceLine>,
    /// The subroutine that made the latest.
    pub routine: Option<u16>,
    pub count: usize,
    pub latest: Glitch,
}

pub(super) fn gather(glitches: &[Glitch], spans: &[Span], debugger: &Debugger) -> Vec<Suspect> {
    let mut lines = Lines {
        debugger,
        is_basic: debugger.language() == Language::Basic,
        own: HashMap::new(),
    };
    let mut suspects = HashMap::new();
    for &glitch in glitches {
        let Glitch { fault, by, .. } = glitch;
        let place = lines.place_of(by, spans);
        let suspect = suspects.entry((fault, place)).or_insert_with(|| Suspect {
            fault,
            pc: place.pc().unwrap_or(by.pc),
            source: lines.source_of(place),
            routine: None,
            count: 0,
            latest: glitch,
        });
        suspect.count += 1;
        suspect.latest = glitch;
        suspect.routine = by.span.map(|span| spans[span as usize].routine);
    }
    let mut suspects: Vec<_> = suspects.into_values().collect();
    suspects.sort_by_key(|it| (it.fault, Reverse(it.count), it.latest.by.start));
    suspects
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Instruction(u16),
    BasicLine(u16),
}

impl Place {
    fn pc(self) -> Option<u16> {
        match self {
            Self::Instruction(pc) => Some(pc),
            Self::BasicLine(_) => None,
        }
    }
}

struct Lines<'a> {
    debugger: &'a Debugger,
    is_basic: bool,
    /// Whether each address that has been asked about is in the user's own source.
    own: HashMap<u16, bool>,
}

impl Lines<'_> {
    /// The innermost of the user's lines on the way to an instruction, or else the instruction.
    fn place_of(&mut self, by: Instruction, spans: &[Span]) -> Place {
        let calls = iter::successors(by.span, |&span| spans[span as usize].parent);
        let mut outwards = iter::once(by.pc).chain(calls.map(|span| spans[span as usize].from));
        match outwards.find(|&pc| self.is_own(pc)) {
            Some(pc) => Place::Instruction(pc),
            None if self.is_basic => Place::BasicLine(by.basic_line),
            None => Place::Instruction(by.pc),
        }
    }

    fn source_of(&self, place: Place) -> Option<SourceLine> {
        let symbols = self.debugger.symbols();
        match place {
            Place::Instruction(pc) => symbols.source_at(self.debugger.machine(), pc),
            Place::BasicLine(number) => symbols.basic_line(number),
        }
    }

    /// A demo is built in, but its main file stands for the user's program.
    fn is_own(&mut self, pc: u16) -> bool {
        let (symbols, machine) = (self.debugger.symbols(), self.debugger.machine());
        *self.own.entry(pc).or_insert_with(|| {
            symbols.source_at(machine, pc).is_some_and(|line| {
                let is_open = symbols.programs().any(|it| Arc::ptr_eq(it, &line.program));
                is_open && (line.span().place.file == 0 || !line.file().built_in)
            })
        })
    }
}
