//! Assembling one line, to go in place of what is at an address.

use std::{collections::BTreeSet, fmt::Write};

use dhr_debugger::Symbols;
use dhr_program::SourceFile;

use crate::error::{Error, refuse};

const LONGEST: usize = 500;

/// The line is Merlin's, without a label. Its operand may use any label that the debugger knows.
pub fn assemble_line(line: &str, address: u16, symbols: &Symbols) -> Result<Vec<u8>, Error> {
    let line = line.trim();
    if line.len() > LONGEST || line.contains(['\n', '\r']) {
        refuse!("only one line, of up to {LONGEST} characters, can be assembled in place");
    }
    let (opcode, operand) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (operand, equates) = with_labels(operand, address, symbols);
    let source = SourceFile {
        path: "line".into(),
        built_in: true,
        text: format!("{equates} ORG ${address:04X}\n {opcode} {operand}\n").into(),
    };
    let no_files: &[(&str, &str)] = &[];
    let (bytes, messages) = match dhr_merlin::assemble(&source, &no_files) {
        Ok(assembly) => (assembly.program.bytes, assembly.warnings),
        Err(errors) => (Vec::new(), errors.iter().cloned().collect()),
    };
    match messages.first() {
        // There is no source to come back to, so a doubtful line is refused too.
        Some(first) => refuse!("{}", first.message),
        None if bytes.is_empty() => refuse!("that line gives no bytes"),
        None => Ok(bytes),
    }
}

/// The operand with its local labels as numbers, and equates for the others.
fn with_labels(operand: &str, address: u16, symbols: &Symbols) -> (String, String) {
    let is_in_word = |letter: char| letter.is_ascii_alphanumeric() || "_:$".contains(letter);
    let (mut text, mut globals) = (String::new(), BTreeSet::new());
    for piece in operand.split_inclusive(|letter| !is_in_word(letter)) {
        let word = piece.trim_end_matches(|letter| !is_in_word(letter));
        let is_quoted = text.contains(['"', '\'']);
        let value = match symbols.routine_at(address) {
            Some(routine) if word.starts_with(':') => {
                symbols.value_of(&format!("{}{word}", routine.name))
            }
            _ => None,
        };
        match value.or_else(|| symbols.value_of(word)) {
            Some(value) if word.contains(':') && !is_quoted => {
                _ = write!(text, "${value:04X}{}", &piece[word.len()..]);
                continue;
            }
            Some(value) if !word.is_empty() && !word.contains(':') => {
                globals.insert((word, value));
            }
            _ => {}
        }
        text += piece;
    }
    let mut equates = String::new();
    for (name, value) in globals {
        _ = writeln!(equates, "{name} EQU ${value:04X}");
    }
    (text, equates)
}
