//! Symbol tables with one name to a line: `START = $6000` as `dhr asm --symbols` and ACME write it,
//! `START EQU $6000`, and AppleWin's `6000 START`.

use std::path::Path;

use dhr_program::{Program, Symbol, SymbolKind};

use crate::fault::Fault;

/// A table does not say which names are addresses. Most below this are counts, masks or zero-page
/// variables.
const FIRST_LIKELY_ADDRESS: u16 = 0x0200;

pub fn recognises(text: &str) -> bool {
    rows(text)
        .next()
        .is_some_and(|(row, _)| entry(row).is_some())
}

pub fn read(text: &str, _: &Path) -> Result<Program, Fault> {
    let mut symbols = Vec::new();
    for (row, number) in rows(text) {
        let (name, value) = entry(row).ok_or_else(|| {
            Fault::new(
                number,
                "expected a name and its value, as in `START = $6000`",
            )
        })?;
        // A wider constant names no address.
        let Ok(value) = u16::try_from(value) else {
            continue;
        };
        let kind = if value < FIRST_LIKELY_ADDRESS {
            SymbolKind::Constant
        } else if name.contains(':') || name.starts_with([']', '@']) {
            SymbolKind::Local
        } else {
            SymbolKind::Label
        };
        symbols.push(Symbol {
            name: name.into(),
            value,
            kind,
            defined: None,
        });
    }
    Ok(Program {
        symbols,
        ..Program::default()
    })
}

/// The lines that are more than a comment, each with its number.
fn rows(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let rows = text
        .lines()
        .map(|line| line.split(';').next().unwrap_or(line).trim());
    rows.zip(1..)
        .filter(|(row, _)| !row.is_empty() && !row.starts_with(['*', '#']))
}

fn entry(row: &str) -> Option<(&str, i64)> {
    let words = row.split(|c: char| c.is_whitespace() || c == '=');
    match words.filter(|word| !word.is_empty()).collect::<Vec<_>>()[..] {
        [name, value] if row.contains('=') => Some((name, number(value)?)),
        [name, equ, value] if equ.eq_ignore_ascii_case("EQU") => Some((name, number(value)?)),
        [address, name] if address.len() == 4 => {
            Some((name, i64::from_str_radix(address, 16).ok()?))
        }
        _ => None,
    }
}

fn number(text: &str) -> Option<i64> {
    match text.strip_prefix('$').or(text.strip_prefix("0x")) {
        Some(digits) => i64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}
