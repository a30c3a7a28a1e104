//! The listing and the symbol table.

use dhr_host::Kind;
use dhr_opcodes::{Instruction, format_cycles};
use dhr_program::{Program, Span};

use crate::{assembly::Assembly, sources::Lines};

const BYTES_PER_ROW: usize = 4;

/// What [`listing`] may replace.
pub const LISTING: Kind = Kind::text("a listing", |text| {
    let last = text.lines().last().unwrap_or_default();
    (text.trim_start().starts_with("----- ") || text.trim() == last) && last.contains(" bytes at $")
});

/// What [`symbol_table`] may replace. A file of equates looks much the same, but is not padded and
/// sorted as ours is.
pub const SYMBOL_TABLE: Kind = Kind::text("a symbol table", |text| {
    let value = |row: &str| {
        let (name, digits) = row.split_once(" = $")?;
        let value = u16::from_str_radix(digits, 16).ok()?;
        (row == symbol_row(name.trim_end(), value)).then_some(value)
    };
    let values: Option<Vec<_>> = text.lines().map(value).collect();
    values.is_some_and(|values| values.is_sorted())
});

/// Every line that was assembled, with its address, bytes, cycles and number. Macros and loops are
/// written out.
pub fn listing(assembly: &Assembly) -> String {
    let program = &assembly.program;
    let texts: Vec<Lines> = program
        .files
        .iter()
        .map(|file| Lines::new(&file.text))
        .collect();
    let (mut listing, mut file) = (String::new(), None);
    let mut row = |margin: &str, cycles: &str, source: &str| {
        listing += format!("{margin:<18} {cycles:<3} {source}").trim_end();
        listing.push('\n');
    };
    for line in &assembly.lines {
        if file.replace(line.place.file) != Some(line.place.file) {
            let name = program.files[line.place.file]
                .path
                .file_name()
                .unwrap_or_default();
            row("", "", &format!("----- {}", name.display()));
        }
        let text = line
            .expanded
            .as_deref()
            .unwrap_or_else(|| texts[line.place.file].get(line.place.line));
        let source = format!("{:>5} {text}", line.place.line);
        let span = line
            .span
            .and_then(|span| program.spans.get(span))
            .filter(|span| span.place == line.place);
        let Some((span, bytes)) = span.and_then(|span| Some((span, program.bytes_of(span)?)))
        else {
            row(
                &line
                    .value
                    .map(|value| format!("    = {value:04X}"))
                    .unwrap_or_default(),
                "",
                &source,
            );
            continue;
        };
        let mut rows = byte_rows(span.address, bytes);
        row(
            &rows.next().unwrap_or_default(),
            &cycles(span, bytes),
            &source,
        );
        rows.for_each(|bytes| row(&bytes, "", ""));
    }
    listing
        + &format!(
            "\n{} bytes at ${:04X}\n",
            program.bytes.len(),
            assembly.origin
        )
}

/// A long run of one byte, as from `DS`, takes one row.
fn byte_rows(address: u16, bytes: &[u8]) -> impl Iterator<Item = String> {
    let is_fill = bytes.len() > BYTES_PER_ROW && bytes.iter().all(|byte| *byte == bytes[0]);
    let rows = if is_fill { &bytes[..1] } else { bytes }
        .chunks(BYTES_PER_ROW)
        .enumerate();
    rows.map(move |(index, row)| {
        let start = format!("{:04X}:", usize::from(address) + index * BYTES_PER_ROW);
        let row = row
            .iter()
            .fold(start, |row, byte| row + &format!(" {byte:02X}"));
        if is_fill {
            format!("{row} x {}", bytes.len())
        } else {
            row
        }
    })
}

fn cycles(span: &Span, bytes: &[u8]) -> String {
    let peek = |at: u16| {
        bytes
            .get(usize::from(at.wrapping_sub(span.address)))
            .copied()
            .unwrap_or(0)
    };
    if span.is_code {
        format_cycles(&Instruction::decode(span.address, peek).cycles())
    } else {
        String::new()
    }
}

/// `NAME = $1234` for each label and equate, by value.
pub fn symbol_table(program: &Program) -> String {
    let mut symbols: Vec<_> = program
        .symbols
        .iter()
        .map(|symbol| (symbol.value, &symbol.name))
        .collect();
    symbols.sort();
    let rows = symbols.into_iter();
    rows.map(|(value, name)| symbol_row(name, value) + "\n")
        .collect()
}

fn symbol_row(name: &str, value: u16) -> String {
    format!("{name:<16} = ${value:04X}")
}
