//! An assembler for Merlin source: text in; bytes, symbols and a line map out. It never writes a
//! file.
//!
//! The source is assembled from top to bottom again and again, each pass taking the labels that lie
//! ahead from the pass before, until no label changes. Only that last pass's bytes and messages
//! count.

mod assembly;
mod conditions;
mod conversion;
mod diagnostic;
mod dialect;
mod expression;
mod files;
mod header;
mod highlight;
mod layout;
pub mod limits;
mod line;
mod listing;
mod macros;
mod operation;
mod output;
mod pass;
mod problem;
mod sources;
mod strings;
mod symbols;

use dhr_program::SourceFile;

pub use assembly::Assembly;
pub use conversion::{Conversion, Converter, ReadFile};
pub use diagnostic::{Diagnostic, Diagnostics, Link, Severity};
pub use dialect::{Dialect, foreign_dialect};
pub use files::{BinaryFile, Files, HostFiles, read_source};
pub use header::symbol_file;
pub use highlight::{Token, highlight};
pub use listing::{LISTING, SYMBOL_TABLE, listing, symbol_table};

use crate::{pass::Pass, sources::Sources};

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
