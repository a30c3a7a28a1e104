//! A program's labels, for a program in another language to include.

use std::path::Path;

use dhr_host::Kind;
use dhr_program::{Program, Symbol, SymbolKind};

use crate::{SYMBOL_TABLE, operation::Operation, symbol_table};

const C_HEADING: &str = "/* Made by dhr asm. */\n";
const C_HEADER: Kind = Kind::text("a header from dhr asm", |text| text.starts_with(C_HEADING));

/// The labels in the form that `path`'s extension asks for: `.inc`, `.h`, or else a plain table.
pub fn symbol_file(program: &Program, path: &Path) -> (Kind, String) {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("inc") => (SYMBOL_TABLE, assembler_header(program)),
        Some("h") => (C_HEADER, C_HEADING.to_owned() + &c_defines(program)),
        _ => (SYMBOL_TABLE, symbol_table(program)),
    }
}

/// For ca65 and ACME. Labels that they would take for a register or an instruction are left out.
fn assembler_header(program: &Program) -> String {
    let is_reserved = |name: &str| {
        let is_instruction = matches!(
            Operation::named(name),
            Some(Operation::Instruction { .. } | Operation::OnAccumulator(_))
        );
        is_instruction || (name.len() == 1 && "AFSXYZ".contains(&name.to_uppercase()))
    };
    let lines = shared_labels(program)
        .filter(|symbol| !is_reserved(&symbol.name))
        .map(|Symbol { name, value, .. }| format!("{name:<16} = ${value:04X}\n"));
    lines.collect()
}

fn c_defines(program: &Program) -> String {
    let lines = shared_labels(program)
        .map(|Symbol { name, value, .. }| format!("#define {name:<16} 0x{value:04X}\n"));
    lines.collect()
}

/// The global labels whose names any language allows, by value.
fn shared_labels(program: &Program) -> impl Iterator<Item = &Symbol> {
    let mut symbols: Vec<_> = program.symbols.iter().collect();
    symbols.sort_by_key(|symbol| symbol.value);
    symbols.into_iter().filter(|symbol| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
        symbol.kind != SymbolKind::Local
            && symbol.name.chars().all(is_plain)
            && !symbol.name.starts_with(|c: char| c.is_ascii_digit())
    })
}
