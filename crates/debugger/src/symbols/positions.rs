//! Positions in the code, and the addresses that they stand for.

use std::sync::Arc;
use std::{
    ffi::OsStr,
    fmt,
    path::{Path, PathBuf},
};

use dhr_applesoft::interpreter::STATEMENT;
use dhr_machine::{Bank, Machine};
use dhr_program::{Place, SourceFile};

use super::{index::Index, source_line::SourceLine, table::Symbols};
use crate::{
    address::{Address, Region},
    basic,
    error::{Error, refuse},
};

/// A position in the code, as the user names it. Labels and lines follow their code when it is rebuilt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Position {
    Address(Address),
    /// An address as it was typed, with a label in it.
    Label(String),
    /// The first code at or after this line, in every expansion of it. A `PUT` line means the code that it brings in.
    Line {
        path: PathBuf,
        line: usize,
    },
    /// The start of the BASIC line with this number, in whichever program is running.
    BasicLine(u16),
}

/// One of the addresses that a position stands for.
#[derive(Clone, Debug)]
pub(crate) struct CodeAddress {
    address: Address,
    guard: Guard,
}

/// What must also be so for an arrival at an address to count.
#[derive(Clone, Debug)]
enum Guard {
    None,
    /// Memory holds one of these lines there, rather than another overlay or a loader.
    Lines {
        lines: Vec<SourceLine>,
        /// We loaded that line there and know of no other, so main memory needs no comparing.
        is_certain_in_main: bool,
    },
    /// The interpreter is at the first statement of this line.
    BasicLine(u16),
}

impl CodeAddress {
    fn basic_line(number: u16) -> Self {
        Self {
            address: STATEMENT.into(),
            guard: Guard::BasicLine(number),
        }
    }

    pub fn offset(&self) -> u16 {
        self.address.offset
    }

    pub fn is_same_place(&self, other: &Self) -> bool {
        match (&self.guard, &other.guard) {
            (Guard::BasicLine(own), Guard::BasicLine(other)) => own == other,
            _ => self.offset() == other.offset(),
        }
    }
}

impl Symbols {
    pub(crate) fn locate(&self, position: &Position) -> Vec<CodeAddress> {
        match position {
            Position::Address(address) => vec![self.guarded(*address, Vec::new())],
            Position::Label(text) => match self.address(text) {
                Ok(address) => {
                    vec![self.guarded(address, self.labelled_lines(text, address.offset))]
                }
                Err(_) => Vec::new(),
            },
            Position::BasicLine(number) => vec![CodeAddress::basic_line(*number)],
            Position::Line { path, line } => {
                if let Some(listing) = self
                    .listings()
                    .find(|listing| is_named(&listing.program.files[0], path))
                {
                    return Vec::from_iter(listing.number_from(*line).map(CodeAddress::basic_line));
                }
                let mut lines: Vec<_> = self
                    .user_indexes()
                    .flat_map(|index| lines_from(index, path, *line))
                    .collect();
                if lines.is_empty()
                    && let Some(firmware) = self.firmware_index()
                {
                    lines = lines_from(firmware, path, *line);
                }
                lines.into_iter().map(|line| self.start_of(line)).collect()
            }
        }
    }

    pub(crate) fn locate_or_refuse(&self, position: &Position) -> Result<Vec<CodeAddress>, Error> {
        let code = self.locate(position);
        if code.is_empty() {
            refuse!("the program has no code at or after {position}");
        }
        Ok(code)
    }

    /// The starts of a program's other lines, but for those in libraries whose source we do not have.
    pub(crate) fn lines_other_than(&self, line: &SourceLine) -> Vec<CodeAddress> {
        // A step that begins in the firmware can end in the program that called it.
        let is_its_own = |program| Arc::ptr_eq(program, &line.program);
        let others = self.user_indexes().map(|index| &index.program);
        let mut starts = Vec::new();
        for program in others.filter(|it| !is_its_own(it)).chain([&line.program]) {
            for (index, span) in program.spans.iter().enumerate() {
                if span.is_code
                    && !(is_its_own(program) && span.place == line.span().place)
                    && !program.files[span.place.file].text.is_empty()
                {
                    starts.push(self.start_of(SourceLine::new(program.clone(), index)));
                }
            }
        }
        starts
    }

    /// Where a position's code lies in memory. For BASIC that is the line's text, not the interpreter.
    pub(crate) fn shown_at(&self, code: &CodeAddress) -> Option<u16> {
        match code.guard {
            Guard::BasicLine(number) => Some(self.basic_line(number)?.span().address),
            _ => Some(code.offset()),
        }
    }

    /// Whether the instruction at `code` is the one that runs next.
    #[inline]
    pub(crate) fn is_at(&self, code: &CodeAddress, machine: &Machine) -> bool {
        let pc = machine.registers().pc;
        let at = machine.locate_read(pc);
        // After an interrupt's handler, the CPU arrives here again.
        if !Region::from(code.address).contains(pc, at) || machine.is_interrupt_due() {
            return false;
        }
        match &code.guard {
            Guard::None => true,
            Guard::BasicLine(number) => {
                basic::starting_statement(machine) == Some(*number)
                    && basic::memory(machine).is_at_start_of_line()
            }
            Guard::Lines {
                is_certain_in_main: true,
                ..
            } if at.bank() == Bank::Main => true,
            Guard::Lines { lines, .. } => self
                .lines_at(machine, pc)
                .iter()
                .any(|line| lines.contains(line)),
        }
    }

    fn start_of(&self, line: SourceLine) -> CodeAddress {
        self.guarded(line.span().address.into(), vec![line])
    }

    fn guarded(&self, address: Address, lines: Vec<SourceLine>) -> CodeAddress {
        if lines.is_empty() {
            return CodeAddress {
                address,
                guard: Guard::None,
            };
        }
        let offset = address.offset;
        let mut owners = self
            .user_indexes()
            .flat_map(|index| index.spans_at(offset).map(move |_| index));
        let is_certain_in_main = match (owners.next(), owners.next()) {
            (Some(only), None) => only.was_loaded_at(offset),
            _ => false,
        };
        CodeAddress {
            address,
            guard: Guard::Lines {
                lines,
                is_certain_in_main,
            },
        }
    }

    /// The code that a label stands on. Of several overlays at its address, that is the one that defines it.
    fn labelled_lines(&self, text: &str, address: u16) -> Vec<SourceLine> {
        let without_bank = text.rsplit('/').next().unwrap_or(text);
        let name = without_bank.split(['+', '-']).next().unwrap_or(text).trim();
        let Some((index, symbol)) = self
            .indexes_at(address)
            .find_map(|index| Some((index, index.find(name)?)))
        else {
            return Vec::new();
        };
        let lines = index.spans_at(address).map(|span| index.line(span));
        let lines: Vec<_> = lines.filter(|line| line.span().is_code).collect();
        let distance_from_label = |line: &SourceLine| {
            let label = symbol.defined?;
            let place = line
                .program
                .places_of(line.span())
                .find(|place| place.file == label.file)?;
            place.line.checked_sub(label.line)
        };
        let after_label = lines
            .iter()
            .filter(|line| distance_from_label(line).is_some());
        match after_label.min_by_key(|line| distance_from_label(line)) {
            Some(nearest) => vec![nearest.clone()],
            None => lines,
        }
    }
}

/// A name without a folder matches in any folder and either case, with or without its extension.
pub(super) fn is_named(file: &SourceFile, path: &Path) -> bool {
    let is_same = |name: Option<&OsStr>| name.is_some_and(|name| name.eq_ignore_ascii_case(path));
    file.path.ends_with(path) || is_same(file.path.file_name()) || is_same(file.path.file_stem())
}

fn lines_from(index: &Index, path: &Path, line: usize) -> Vec<SourceLine> {
    let Some(file) = index
        .program
        .files
        .iter()
        .position(|file| is_named(file, path))
    else {
        return Vec::new();
    };
    index
        .spans_from(Place { file, line })
        .iter()
        .map(|&span| index.line(span))
        .collect()
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Address(address) => address.fmt(f),
            Self::Label(text) => f.write_str(text),
            Self::BasicLine(number) => write!(f, "]{number}"),
            Self::Line { path, line } => write!(
                f,
                "{}:{line}",
                path.file_name().unwrap_or_default().display()
            ),
        }
    }
}
