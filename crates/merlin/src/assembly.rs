//! What a successful build gives.

use std::path::PathBuf;

use dhr_program::{Place, Program};

use crate::diagnostic::Diagnostic;

/// A program that assembled.
#[derive(Clone, Debug)]
pub struct Assembly {
    /// Its `bytes` are the output file.
    pub program: Program,
    /// Where the first byte loads and the program starts.
    pub origin: u16,
    /// Every file that was read, with those of `PUTBIN` and without the built-in ones.
    pub inputs: Vec<PathBuf>,
    pub warnings: Vec<Diagnostic>,
    pub(crate) lines: Vec<ListedLine>,
}

/// A line in the order it was assembled.
#[derive(Clone, Debug)]
pub struct ListedLine {
    pub place: Place,
    /// Its text, if a macro's arguments or a loop's letter were put into it.
    pub expanded: Option<Box<str>>,
    /// What its label stands for.
    pub value: Option<u16>,
    /// An index into the program's spans.
    pub span: Option<usize>,
}
