//! The file that `ld65 --dbgfile` writes.

mod pieces;
mod records;
mod sources;

use std::{
    collections::{HashMap, HashSet},
    iter::successors,
    path::Path,
};

use dhr_program::{Program, Span, Symbol, SymbolKind};

use self::{
    pieces::{Piece, pieces},
    records::Records,
    sources::{Kind, Sources},
};
use crate::{
    fault::Fault,
    folders::SIZE_LIMIT,
    folders::{Folders, size_of},
    vice::MACRO_LOCAL,
};

/// More than any program nests. It stops the search in a damaged file whose scopes form a loop.
const MOST_NESTED_SCOPES: usize = 16;

pub fn read(text: &str, path: &Path) -> Result<Program, Fault> {
    let (records, folders) = (Records::parse(text)?, Folders::around(path));
    let mut sources = Sources::read(&records, &folders);
    let Outputs { bytes, offsets } = outputs(&records, &folders);
    let pieces = pieces(&records, &mut sources);
    let in_output = pieces
        .iter()
        .filter(|piece| records.segments[piece.span.segment].output.is_some());
    let spans: Vec<_> = in_output
        .filter_map(|piece| span(piece, offsets[piece.span.segment], &sources))
        .collect();
    let symbols = symbols(&records, &sources, &spans);
    Ok(Program {
        files: sources.files,
        symbols,
        spans,
        expansions: sources.expansions,
        bytes,
        ..Program::default()
    })
}

struct Outputs {
    /// The linker's output files, one after another.
    bytes: Vec<u8>,
    /// Where each segment starts in them.
    offsets: Vec<Option<usize>>,
}

fn outputs(records: &Records, folders: &Folders) -> Outputs {
    let mut least_sizes = HashMap::<_, usize>::new();
    for segment in &records.segments {
        if let Some((name, offset)) = segment.output {
            let size = least_sizes.entry(name).or_default();
            *size = (offset + segment.size).max(*size);
        }
    }
    let (mut bytes, mut starts) = (Vec::new(), HashMap::new());
    let mut append = |name| {
        let is_whole = |path: &std::path::PathBuf| size_of(path) >= least_sizes[name];
        // Nothing confirms an output file, so one that has moved is looked for only beside the
        // debug file.
        let moved = folders.expected(Path::new(name).file_name()?.to_str()?);
        let path = folders
            .likely(name)
            .chain([moved])
            .find(|path| path.is_file() && is_whole(path))?;
        let start = bytes.len();
        bytes.extend(dhr_host::read(&path, SIZE_LIMIT.saturating_sub(start as u64)).ok()?);
        Some(start)
    };
    let offsets = records.segments.iter().map(|segment| {
        let (name, offset) = segment.output?;
        Some((*starts.entry(name).or_insert_with(|| append(name)))? + offset)
    });
    let offsets = offsets.collect();
    Outputs { bytes, offsets }
}

fn span(piece: &Piece, segment_offset: Option<usize>, sources: &Sources) -> Option<Span> {
    let address = u16::try_from(piece.address).ok()?;
    let is_directive = sources
        .statement(piece.place)
        .is_some_and(|statement| statement.kind == Kind::Directive);
    Some(Span {
        address,
        size: piece.span.size.min(0x1_0000 - piece.address),
        offset: segment_offset.map(|offset| offset + piece.span.start),
        is_code: piece.is_c || !piece.span.is_data && !is_directive && piece.span.size <= 3,
        place: piece.place,
        expansion: piece.expansion,
    })
}

fn symbols(records: &Records, sources: &Sources, spans: &[Span]) -> Vec<Symbol> {
    let procedures: HashSet<_> = records
        .scopes
        .iter()
        .filter_map(|scope| scope.symbol)
        .collect();
    let code_at: HashMap<_, _> = spans
        .iter()
        .filter(|span| span.is_code)
        .map(|span| (span.address, span.place))
        .collect();
    let mut seen = HashSet::new();
    let convert = |(id, symbol): (usize, &records::Symbol)| {
        let value = symbol
            .value
            .filter(|_| !symbol.name.starts_with(MACRO_LOCAL))?;
        let name = full_name(records, symbol);
        let line = symbol
            .defined
            .iter()
            .copied()
            .min_by_key(|&line| records.lines[line].depth);
        let defined = line.and_then(|line| sources.place(records, line));
        let is_assigned = defined
            .and_then(|place| sources.statement(place))
            .is_some_and(|s| s.kind == Kind::Assignment);
        let kind = match symbol {
            _ if !symbol.is_label || is_assigned => SymbolKind::Constant,
            _ if name == symbol.name || procedures.contains(&id) => SymbolKind::Label,
            _ => SymbolKind::Local,
        };
        // A label with no source line comes from the compiler or a library. The compiler's own are
        // left out.
        if defined.is_none() && (kind != SymbolKind::Label || is_made_by_compiler(symbol.name)) {
            return None;
        }
        let defined = defined.or_else(|| code_at.get(&value).copied());
        seen.insert((name.clone(), value)).then_some(Symbol {
            name,
            value,
            kind,
            defined,
        })
    };
    let mut symbols: Vec<_> = records
        .symbols
        .iter()
        .enumerate()
        .filter_map(convert)
        .collect();
    symbols.sort_by_key(|symbol| (symbol.defined.is_none(), symbol.defined));
    symbols
}

/// `L001A`
fn is_made_by_compiler(name: &str) -> bool {
    name.len() == 5
        && name
            .strip_prefix(['L', 'M', 'S'])
            .is_some_and(|digits| u16::from_str_radix(digits, 16).is_ok())
}

/// `draw::loop`, and `draw::loop::@next` for a cheap local.
fn full_name(records: &Records, symbol: &records::Symbol) -> String {
    let parent = symbol.parent.map(|parent| &records.symbols[parent]);
    let scopes = successors(parent.unwrap_or(symbol).scope, |&scope| {
        records.scopes[scope].parent
    });
    let scopes = scopes
        .take(MOST_NESTED_SCOPES)
        .map(|scope| records.scopes[scope].name);
    let outwards = [symbol.name]
        .into_iter()
        .chain(parent.map(|parent| parent.name))
        .chain(scopes);
    let mut names: Vec<_> = outwards.filter(|name| !name.is_empty()).collect();
    names.reverse();
    names.join("::")
}
