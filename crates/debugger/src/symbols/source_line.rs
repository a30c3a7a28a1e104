//! A line of source, as the place that an address came from.

use std::{fmt, sync::Arc};

use dhr_program::{Place, Program, SourceFile, Span};

const USES_SHOWN: usize = 3;

/// A line of a program, in one of its expansions.
#[derive(Clone)]
pub struct SourceLine {
    pub program: Arc<Program>,
    /// An index into the program's spans.
    pub span: usize,
    /// A BASIC line is known by its own number, rather than by its row in the file.
    pub basic_number: Option<u16>,
}

impl SourceLine {
    pub fn new(program: Arc<Program>, span: usize) -> Self {
        Self {
            program,
            span,
            basic_number: None,
        }
    }

    pub fn span(&self) -> &Span {
        &self.program.spans[self.span]
    }

    pub fn file(&self) -> &SourceFile {
        &self.program.files[self.span().place.file]
    }

    pub fn line(&self) -> usize {
        self.span().place.line
    }

    pub fn text(&self) -> &str {
        let mut lines = self.file().text.lines();
        lines.nth(self.line().saturating_sub(1)).unwrap_or_default()
    }

    /// The line, then each `PUT` or macro use that it came through: `DH.PLOT.S:6 from DEMO.S:48`.
    pub fn with_uses(&self) -> String {
        let places = self.program.places_of(self.span()).take(USES_SHOWN);
        let names: Vec<_> = places.map(|place| self.name(place)).collect();
        names.join(" from ")
    }

    /// The name of this line, or of a `PUT` or macro use that it came through.
    pub fn name(&self, place: Place) -> String {
        if let Some(number) = self.basic_number {
            return format!("line {number}");
        }
        let file = self.program.files[place.file]
            .path
            .file_name()
            .unwrap_or_default();
        format!("{}:{}", file.display(), place.line)
    }
}

impl PartialEq for SourceLine {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.program, &other.program) && self.span == other.span
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.name(self.span().place))
    }
}

impl fmt::Debug for SourceLine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
