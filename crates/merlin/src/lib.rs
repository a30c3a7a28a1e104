//! An assembler for Merlin source: text in; bytes, symbols and a line map out. It never writes a file.
//!
//! The source is assembled from top to bottom again and again, each pass taking the labels that lie ahead from the
//! pass before, until no label moves. Only that last pass's bytes and messages count.

pub mod apple_single;
mod conversion;
mod diagnostic;
mod dialect;
mod expression;
mod files;
mod highlight;
mod layout;
pub mod limits;
mod line;
mod listing;
mod operation;
mod output;
mod pass;
mod problem;
mod sources;
mod strings;
mod symbols;

use std::path::PathBuf;

use dhr_program::{Program, SourceFile};

pub use conversion::{Conversion, Converter, ReadFile};
pub use diagnostic::{Diagnostic, Diagnostics, Link, Severity};
pub use dialect::{Dialect, foreign_dialect};
pub use files::{BinaryFile, Files, HostFiles, read_source};
pub use highlight::{Token, highlight};
pub use listing::{LISTING, SYMBOL_TABLE, listing, symbol_table};

use crate::{listing::ListedLine, pass::Pass, sources::Sources};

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
    lines: Vec<ListedLine>,
}

/// Assembles `main`, asking `files` for whatever it `PUT`s.
pub fn assemble(main: &SourceFile, files: &dyn Files) -> Result<Assembly, Diagnostics> {
    assemble_with(main, files, Converter::NONE)
}

/// The same for a program that may `CONVERT` files.
pub fn assemble_with(
    main: &SourceFile,
    files: &dyn Files,
    converter: Converter,
) -> Result<Assembly, Diagnostics> {
    let mut pass = Pass::first(Sources::new(main, files, converter));
    while pass.run_needs_another() {
        pass = pass.next();
    }
    pass.finish()
}
