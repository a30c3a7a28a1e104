//! Colouring a line as the assembler reads it.

use std::ops::Range;

use crate::{
    line::{Fields, Syntax, character_constant, continues_label},
    operation::Operation,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Token {
    /// A label where it is defined.
    Label,
    Mnemonic,
    Directive,
    /// Any other word in the opcode field.
    Macro,
    /// A label where it is used.
    Symbol,
    Number,
    /// A string, a character or a file's name.
    String,
    Comment,
}

/// The coloured parts of a line, in order, as byte ranges. Spaces, operators and index registers
/// lie between them.
pub fn highlight(line: &str) -> impl Iterator<Item = (Range<usize>, Token)> {
    let fields = Fields::of(line);
    let operation = Operation::named(fields.opcode);
    let syntax = operation.map_or(Syntax::Arguments, Operation::syntax);
    let (operand, comment) = fields.operand(syntax);
    let opcode = match operation {
        Some(Operation::Instruction { .. } | Operation::OnAccumulator(_)) => Token::Mnemonic,
        Some(_) => Token::Directive,
        None => Token::Macro,
    };
    let mut parts = vec![(fields.label, Token::Label), (fields.opcode, opcode)];
    match operation {
        Some(
            Operation::Text(_)
            | Operation::Put
            | Operation::PutBinary
            | Operation::Convert
            | Operation::Save,
        ) => {
            parts.push((operand, Token::String));
        }
        Some(Operation::Hex) => parts.push((operand, Token::Number)),
        _ => parts.extend(terms(operand, syntax, opcode == Token::Mnemonic)),
    }
    parts.push((comment, Token::Comment));
    parts
        .into_iter()
        .filter(|(part, _)| !part.is_empty())
        .map(|(part, token)| {
            let start = part.as_ptr().addr() - line.as_ptr().addr();
            (start..start + part.len(), token)
        })
}

fn terms(operand: &str, syntax: Syntax, has_registers: bool) -> Vec<(&str, Token)> {
    let (mut terms, mut rest) = (Vec::new(), operand);
    while let Some(first) = rest.chars().next() {
        let after_first = &rest[first.len_utf8()..];
        let after_word = after_first.trim_start_matches(continues_label);
        let (after, token) = match first {
            '"' | '\'' => {
                let string = after_first
                    .split_once(first)
                    .filter(|_| syntax == Syntax::Arguments);
                let after = string
                    .map(|(_, after)| after)
                    .or(character_constant(rest).map(|(_, after)| after));
                (after.unwrap_or(after_first), Some(Token::String))
            }
            ',' if has_registers => (after_word, None),
            '$' | '%' | '0'..='9' => (after_word, Some(Token::Number)),
            _ if continues_label(first) => (after_word, Some(Token::Symbol)),
            _ => (after_first, None),
        };
        terms.extend(token.map(|token| (&rest[..rest.len() - after.len()], token)));
        rest = after;
    }
    terms
}
