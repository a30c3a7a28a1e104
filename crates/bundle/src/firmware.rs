//! The firmware's source, labels and lines, from tables that the build script wrote.

use dhr_program::{
    Expansion, Place, Program, SourceFile, Span, Symbol,
    SymbolKind::{self, Constant, Label, Local},
};

/// A file's index and a line's number.
type PlaceRow = [u16; 2];
/// The address, the size, whether it is code, the line, and the expansion.
type SpanRow = (u16, u16, bool, PlaceRow, Option<u16>);

static FILES: &[(&str, &str)] = &built!("program/files");
/// A line for each symbol. A table of separate strings would have to be relocated at every start.
static NAMES: &str = built!("program/names");
static SYMBOLS: &[(u16, SymbolKind, Option<PlaceRow>)] = &built!("program/symbols");
static SPANS: &[SpanRow] = &built!("program/spans");
static EXPANSIONS: &[(PlaceRow, Option<u16>)] = &built!("program/expansions");
/// The bytes of each span in turn.
static BYTES: &[u8] = &built!("program/bytes");

/// The system ROM and the cards' ROMs, as one program.
pub fn firmware() -> Program {
    let place = |[file, line]: PlaceRow| Place {
        file: file.into(),
        line: line.into(),
    };
    let files = FILES.iter().map(|&(path, text)| SourceFile {
        path: path.into(),
        built_in: true,
        text: text.into(),
    });
    let symbols = NAMES
        .lines()
        .zip(SYMBOLS)
        .map(|(name, &(value, kind, at))| Symbol {
            name: name.into(),
            value,
            kind,
            defined: at.map(place),
        });
    let mut end = 0;
    let spans = SPANS.iter().map(|&(address, size, is_code, at, within)| {
        let offset = end;
        end += usize::from(size);
        Span {
            address,
            size: size.into(),
            offset: Some(offset),
            is_code,
            place: place(at),
            expansion: within.map(usize::from),
        }
    });
    let expansions = EXPANSIONS.iter().map(|&(at, parent)| Expansion {
        place: place(at),
        parent: parent.map(usize::from),
    });
    Program {
        files: files.collect(),
        symbols: symbols.collect(),
        spans: spans.collect(),
        expansions: expansions.collect(),
        bytes: BYTES.into(),
        ..Program::default()
    }
}
