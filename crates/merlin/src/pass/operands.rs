//! Reading operands. An error is noted and the line goes on, so that it keeps its size and later labels their places.

use std::borrow::Cow;

use dhr_opcodes::{Mode, encode};

use super::Pass;
use crate::{
    expression,
    line::{Fields, Syntax, character_constant, continues_label, squeeze},
    operation::Operation,
    problem::Problem,
    strings,
    symbols::Value,
};

impl Pass<'_> {
    pub(super) fn operand<'a>(&mut self, fields: Fields<'a>, syntax: Syntax) -> Cow<'a, str> {
        let (operand, comment) = fields.operand(syntax);
        let comment = comment.split(';').next().unwrap_or(comment).trim_end();
        let is_close = !comment.is_empty()
            && fields.rest[operand.len()..]
                .strip_prefix(' ')
                .is_some_and(|rest| rest.starts_with(comment));
        if !comment.is_empty() && self.could_be_operand(comment, fields.opcode, syntax) {
            self.fail(Problem::SpaceInOperand(comment.into()));
        } else if is_close && could_be_data(comment, fields.opcode) {
            self.warn(Problem::DataInComment(comment.into()));
        }
        squeeze(operand, syntax)
    }

    /// A comment needs no semicolon in Merlin, so the end of `LDA TABLE +1` or `HEX 01 02` could be either.
    fn could_be_operand(&self, comment: &str, opcode: &str, syntax: Syntax) -> bool {
        match Operation::named(opcode) {
            Some(Operation::Hex) => {
                strings::hex(&comment.replace(char::is_whitespace, ",")).is_ok()
            }
            Some(Operation::Instruction { mnemonic, .. })
                if encode(mnemonic, Mode::Implied).is_some() =>
            {
                false
            }
            Some(Operation::Ignored | Operation::Put | Operation::Save) => false,
            _ => comment
                .strip_prefix(|c| syntax.operators().contains(c))
                .is_some_and(|after| {
                    let term = after
                        .trim_start()
                        .split(|c| !continues_label(c) && c != '%')
                        .next();
                    term.is_some_and(|term| {
                        expression::number(term).is_some() || self.symbols.value(term).is_ok()
                    })
                }),
        }
    }

    pub(super) fn evaluate(&mut self, text: &str) -> Value {
        let value = expression::evaluate(text, self.output.address, &|label| {
            self.symbols.value(label)
        });
        value.map_err(|problem| self.fail(problem)).ok()
    }

    /// The low byte. Labels are cut down on purpose; a number that needs it is likelier a slip.
    pub(super) fn byte(&mut self, text: &str) -> u8 {
        let (kept, literal) = (
            self.evaluate(text).unwrap_or(0) as u8,
            text.trim_start_matches('#'),
        );
        // A macro takes the low byte of a 16-bit argument this way.
        let is_as_written = self
            .listed
            .last()
            .is_some_and(|line| line.expanded.is_none());
        let is_pair = literal.starts_with(['"', '\''])
            && character_constant(literal)
                .is_some_and(|(characters, rest)| characters.len() > 1 && rest.is_empty());
        if (is_pair || expression::number(literal).is_some_and(|value| value as u32 > 0xFF))
            && is_as_written
        {
            self.warn(Problem::Truncated {
                literal: literal.into(),
                kept,
            });
        }
        kept
    }

    /// A 16-bit address. Applesoft's negative ones, such as -151, count from the top.
    pub(super) fn address(&mut self, text: &str) -> Option<u16> {
        let value = self.evaluate(text)?;
        if !(-0xFFFF..=0xFFFF).contains(&value) {
            self.fail(Problem::NotAnAddress(value));
        }
        Some(value as u16)
    }
}

/// Old sources number their tables in bare comments, so `DB 1 2 3` cannot be an error.
fn could_be_data(comment: &str, opcode: &str) -> bool {
    let mut words = comment
        .split([' ', '\t', ','])
        .filter(|word| !word.is_empty());
    match Operation::named(opcode) {
        Some(Operation::Numbers { .. }) => words.all(|word| expression::number(word).is_some()),
        Some(Operation::Text(_)) => words.all(|word| word.len() == 2 && strings::hex(word).is_ok()),
        _ => false,
    }
}
