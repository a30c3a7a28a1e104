//! Labels and source lines of programs built elsewhere: ld65's debug file, ACME's report, VICE
//! labels and symbol tables.

mod acme;
mod build;
mod fault;
mod folders;
mod ld65;
mod statement;
mod table;
mod vice;

use std::path::{Path, PathBuf};

use dhr_host::FileError;
use dhr_program::{Program, Symbol, SymbolKind};

pub use build::{Build, BuildMessage, build_folder, build_messages};
use fault::Fault;
pub use folders::named_like;
use folders::read_text;

/// The endings of symbol files, in lower case. The formats with source lines come first.
pub const EXTENSIONS: [&str; 11] = [
    "dbg", "report", "rpt", "rep", "lst", "lbl", "vs", "vice", "labels", "label", "sym",
];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: not a debug file of ld65 (--dbgfile), a report of ACME (--report), VICE labels or a symbol table", .0.display())]
    Unrecognised(PathBuf),
    /// Also a file that is still being written.
    #[error("{}:{line}: {message}", path.display())]
    Damaged {
        path: PathBuf,
        line: usize,
        message: String,
    },
}

type Reader = fn(&str, &Path) -> Result<Program, Fault>;

/// Reads a symbol file of any kind, with the sources and the output that it names, where they can
/// be found.
pub fn load(path: &Path) -> Result<Program, Error> {
    parse(&read_text(path)?, path)
}

/// As [`load`], for a text that came from `path`.
pub fn parse(text: &str, path: &Path) -> Result<Program, Error> {
    let read = reader_for(text).ok_or_else(|| Error::Unrecognised(path.into()))?;
    let damaged = |Fault { line, message }| Error::Damaged {
        path: path.into(),
        line,
        message,
    };
    let mut program = read(text, path).map_err(damaged)?;
    add_c_names(&mut program.symbols);
    Ok(program)
}

/// The symbol files beside a program or a disk under the same name, best first: `GAME.dbg` for
/// `GAME@6000`.
pub fn beside(path: &Path) -> Vec<PathBuf> {
    let mut files = named_like(path, &EXTENSIONS);
    files.retain(|file| read_text(file).is_ok_and(|text| reader_for(&text).is_some()));
    files
}

fn reader_for(text: &str) -> Option<Reader> {
    let text = text.trim_start();
    match text.split_whitespace().next()? {
        "version" if text["version".len()..].trim_start().starts_with("major=") => Some(ld65::read),
        _ if text.starts_with(acme::SOURCE_HEADING) => Some(acme::read),
        _ if vice::recognises(text) => Some(vice::read),
        _ if table::recognises(text) => Some(table::read),
        _ => None,
    }
}

/// cc65 puts `_` before each name of a C program. The plain names go first, so that they are the
/// ones shown.
fn add_c_names(symbols: &mut Vec<Symbol>) {
    let names: std::collections::HashSet<_> =
        symbols.iter().map(|symbol| symbol.name.as_str()).collect();
    let plain = |symbol: &Symbol| {
        let name = symbol
            .name
            .strip_prefix('_')
            .filter(|name| !name.starts_with('_') && !names.contains(name))?;
        (symbol.kind == SymbolKind::Label).then(|| Symbol {
            name: name.into(),
            ..symbol.clone()
        })
    };
    if names.contains("_main") {
        let plain: Vec<_> = symbols.iter().filter_map(plain).collect();
        symbols.splice(..0, plain);
    }
}
