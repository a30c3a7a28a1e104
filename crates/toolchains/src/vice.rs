//! VICE labels, as ld65 (`al 006000 .start`) and ACME (`al C:6000 .start`) write them.

use std::{collections::HashSet, path::Path};

use dhr_program::{Program, Symbol, SymbolKind};

use crate::fault::Fault;

/// What ca65 calls a label that is local to a macro.
pub const MACRO_LOCAL: &str = "LOCAL-MACRO_SYMBOL";

pub fn recognises(text: &str) -> bool {
    let first = text
        .lines()
        .find(|line| !is_aside(line))
        .and_then(|line| line.split_whitespace().next());
    first.is_some_and(|word| word.eq_ignore_ascii_case("al"))
}

pub fn read(text: &str, _: &Path) -> Result<Program, Fault> {
    // ACME writes three groups with an empty line between them, and only the last is addresses.
    let gaps: Vec<_> = text
        .lines()
        .enumerate()
        .filter(|(_, line)| line.is_empty())
        .map(|(index, _)| index)
        .collect();
    let constants = if gaps.len() >= 2
        && gaps[1] < text.trim_end().lines().count()
        && text.trim_start().starts_with("al C:")
    {
        gaps[1]
    } else {
        0
    };
    let (mut symbols, mut seen) = (Vec::new(), HashSet::new());
    for (line, number) in text.lines().zip(1..).filter(|(line, _)| !is_aside(line)) {
        let (name, value) = label(line)
            .ok_or_else(|| Fault::new(number, "expected a label, as in `al 6000 .start`"))?;
        let kind = match name {
            _ if number <= constants || name.starts_with("__") => SymbolKind::Constant,
            _ if name.starts_with('@') => SymbolKind::Local,
            _ => SymbolKind::Label,
        };
        if let Ok(value) = u16::try_from(value)
            && !name.starts_with(MACRO_LOCAL)
            && seen.insert((name, value))
        {
            symbols.push(Symbol {
                name: name.into(),
                value,
                kind,
                defined: None,
            });
        }
    }
    Ok(Program {
        symbols,
        ..Program::default()
    })
}

/// Comments, and the breakpoints that people keep with their labels.
fn is_aside(line: &str) -> bool {
    line.split_whitespace()
        .next()
        .is_none_or(|word| word.starts_with([';', '#']) || matches!(word, "break" | "watch"))
}

fn label(line: &str) -> Option<(&str, u32)> {
    let mut words = line.split_whitespace();
    let (command, address, name) = (words.next()?, words.next()?, words.next()?);
    let digits = address.rsplit([':', '$']).next()?;
    let name = name.strip_prefix('.').unwrap_or(name);
    (command.eq_ignore_ascii_case("al") && !name.is_empty())
        .then_some((name, u32::from_str_radix(digits, 16).ok()?))
}
