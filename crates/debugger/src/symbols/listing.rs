//! A BASIC program as source: each line of it is one span.

use std::{path::Path, sync::Arc};

use dhr_applesoft::{Line, Listed, interpreter::TXTTAB, to_text};
use dhr_machine::Machine;
use dhr_program::{Place, Program, SourceFile, Span};

use super::source_line::SourceLine;
use crate::basic;

/// The name of a program that was typed in or loaded from a disk.
const NAME_IN_MEMORY: &str = "PROGRAM.bas";

pub(super) struct Listing {
    pub program: Arc<Program>,
    /// One for each span.
    pub lines: Vec<Line>,
}

impl Listing {
    /// For a program that lies where the machine's does.
    pub fn new(file: SourceFile, listed: Vec<Listed>, machine: &Machine) -> Self {
        let mut address = basic::memory(machine).word(TXTTAB);
        let mut spans = Vec::new();
        for Listed { row, line, .. } in &listed {
            let place = Place {
                file: 0,
                line: *row,
            };
            spans.push(Span {
                address,
                size: line.size(),
                offset: None,
                is_code: true,
                place,
                expansion: None,
            });
            address = address.wrapping_add(line.size() as u16);
        }
        Self {
            program: Arc::new(Program {
                files: vec![file],
                spans,
                ..Program::default()
            }),
            lines: listed.into_iter().map(|listed| listed.line).collect(),
        }
    }

    /// For a program that has no file.
    pub fn of_memory(lines: Vec<Line>, machine: &Machine) -> Self {
        let file = SourceFile {
            path: Path::new(NAME_IN_MEMORY).into(),
            built_in: true,
            text: to_text(&lines).into(),
        };
        let listed = (1..).zip(lines).map(|(row, line)| Listed {
            row,
            line,
            replaces: None,
        });
        Self::new(file, listed.collect(), machine)
    }

    pub fn line(&self, number: u16) -> Option<SourceLine> {
        let span = self
            .lines
            .binary_search_by_key(&number, |line| line.number)
            .ok()?;
        Some(SourceLine {
            program: self.program.clone(),
            span,
            basic_number: Some(number),
        })
    }

    /// The number of the first line at or after a row of the text.
    pub fn number_from(&self, row: usize) -> Option<u16> {
        let later = self
            .program
            .spans
            .iter()
            .zip(&self.lines)
            .filter(|(span, _)| span.place.line >= row);
        later
            .min_by_key(|(span, _)| span.place.line)
            .map(|(_, line)| line.number)
    }
}
