//! A program's labels, for a program in another language to include.

use dhr_program::{Program, Symbol, SymbolKind};

use crate::operation::Operation;

/// For ca65 and ACME. Labels that they would take for a register or an instruction are left out.
pub fn assembler_header(program: &Program) -> String {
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

pub fn c_header(program: &Program) -> String {
    let lines = shared_labels(program)
        .map(|Symbol { name, value, .. }| format!("#define {name:<16} 0x{value:04X}\n"));
    lines.collect()
}

/// The global labels whose names any language allows.
fn shared_labels(program: &Program) -> impl Iterator<Item = &Symbol> {
    program.symbols.iter().filter(|symbol| {
        let is_plain = |c: char| c.is_ascii_alphanumeric() || c == '_';
        symbol.kind != SymbolKind::Local
            && symbol.name.chars().all(is_plain)
            && !symbol.name.starts_with(|c: char| c.is_ascii_digit())
    })
}
