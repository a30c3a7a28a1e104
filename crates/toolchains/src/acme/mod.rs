//! The file that `acme --report` writes.

mod outline;
mod parts;
mod report;

use std::path::Path;

use dhr_program::{Program, Span};

use self::{
    outline::Outline,
    parts::Parts,
    report::{Output, Report, Row},
};
use crate::{
    fault::Fault,
    folders::{Folders, named_like},
    statement::quoted,
};

pub use report::SOURCE_HEADING;

/// The sizes of the headers of the formats `plain`, `cbm` and `apple`.
const HEADERS: [usize; 3] = [0, 2, 4];
const LARGEST_OUTPUT: u64 = 0x1_0004;

pub fn read(text: &str, path: &Path) -> Result<Program, Fault> {
    let (report, folders) = (Report::parse(text)?, Folders::around(path));
    let files = report.sources(&folders);
    if report.stops_short_of(&files[0], path) {
        return Err(Fault::cut_short(text));
    }
    let mut rows = report.rows_with_last_lines(&files);
    let binary = Binary::find(&rows, path, &folders);
    if let Some(binary) = &binary {
        binary.give_rest_to_last(&mut rows);
    }
    let program = lay_out(&rows, binary);
    Ok(Program {
        expansions: report.expansions,
        files,
        ..program
    })
}

fn lay_out(rows: &[Row], binary: Option<Binary>) -> Program {
    let (mut outline, mut spans, mut bytes) = (Outline::default(), Vec::new(), Vec::new());
    // The report shows only the first bytes of a long row, so its length is taken from the next
    // row's address.
    let stretches: Vec<_> = rows
        .split_inclusive(|row| Parts::of(row.source).moves_address())
        .collect();
    let last_with_bytes = stretches
        .iter()
        .rposition(|rows| outputs(rows).next().is_some());
    let mut at = None;
    for (index, rows) in stretches.into_iter().enumerate() {
        let end = binary
            .as_ref()
            .filter(|_| Some(index) == last_with_bytes)
            .map(Binary::end);
        let mut starts = outputs(rows).map(|output| output.address);
        at = starts.next().or(at);
        for row in rows {
            let meaning = outline.line(row.source, row.place, at, row.output.is_some());
            let Some(output) = &row.output else { continue };
            let (start, shown, next) = (
                usize::from(output.address),
                output.bytes.len(),
                starts.next(),
            );
            let end = if output.is_cut {
                next.map(usize::from).or(end)
            } else {
                Some(start + shown)
            };
            let size = end.map_or(0, |end| end.saturating_sub(start)).max(shown);
            let offset = binary
                .as_ref()
                .map(|binary| binary.offset(output))
                .or((size == shown).then_some(bytes.len()));
            bytes.extend(&output.bytes);
            at = next.or(end.and_then(|end| end.try_into().ok()));
            spans.extend(meaning.address.map(|address| {
                let size = size.min(0x1_0000 - usize::from(address));
                Span {
                    address,
                    size,
                    offset,
                    is_code: meaning.is_code,
                    place: meaning.place,
                    expansion: row.expansion,
                }
            }));
        }
        at = rows
            .last()
            .and_then(|row| outline.moved(Parts::of(row.source), at));
    }
    let bytes = binary.map_or(bytes, |binary| binary.bytes);
    Program {
        symbols: outline.symbols,
        spans,
        bytes,
        ..Program::default()
    }
}

fn outputs<'a>(rows: &'a [Row]) -> impl DoubleEndedIterator<Item = &'a Output> {
    rows.iter().filter_map(|row| row.output.as_ref())
}

/// The assembler's output, which has the bytes that the report cuts short.
struct Binary {
    bytes: Vec<u8>,
    header: usize,
    lowest: usize,
}

impl Binary {
    /// The file that `!to` names or one named like the report, if it has every byte that the report
    /// shows.
    fn find(rows: &[Row], report: &Path, folders: &Folders) -> Option<Self> {
        let lowest = outputs(rows)
            .map(|output| usize::from(output.address))
            .min()?;
        let named = rows
            .iter()
            .map(|row| Parts::of(row.source))
            .find(|parts| parts.is("!to"));
        let named = named.and_then(|parts| quoted(parts.operand));
        let named = named.into_iter().flat_map(|name| folders.possible(name));
        let namesakes = [report.with_extension("")]
            .into_iter()
            .chain(named_like(report, &["bin", "prg", "o", "obj"]));
        let files = named.chain(namesakes).filter(|path| path.is_file());
        let contents = files.filter_map(|path| dhr_host::read(&path, LARGEST_OUTPUT).ok());
        contents
            .flat_map(|bytes| {
                HEADERS.map(|header| Self {
                    bytes: bytes.clone(),
                    header,
                    lowest,
                })
            })
            .find(|binary| {
                let agrees = |output: &Output| {
                    binary
                        .bytes
                        .get(binary.offset(output)..)
                        .is_some_and(|rest| rest.starts_with(&output.bytes))
                };
                outputs(rows).all(agrees)
            })
    }

    /// No row follows the main source's last line to take its bytes, if the report has left that
    /// line out.
    fn give_rest_to_last(&self, rows: &mut [Row]) {
        let Some(before) = outputs(rows).next_back().filter(|output| !output.is_cut) else {
            return;
        };
        let rest = &self.bytes[self.offset(before) + before.bytes.len()..];
        let address = before.address.wrapping_add(before.bytes.len() as u16);
        let is_unfilled =
            |row: &&mut Row| row.output.is_none() && !Parts::of(row.source).operation.is_empty();
        if let Some(last) = rows
            .last_mut()
            .filter(is_unfilled)
            .filter(|_| !rest.is_empty() && address > 0)
        {
            last.output = Some(Output {
                address,
                bytes: rest.into(),
                is_cut: false,
            });
        }
    }

    fn offset(&self, output: &Output) -> usize {
        self.header + usize::from(output.address) - self.lowest
    }

    fn end(&self) -> usize {
        self.lowest + self.bytes.len() - self.header
    }
}
