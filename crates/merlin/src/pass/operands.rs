//! Reading operands. An error is noted and the line goes on, so that it keeps its size and later
//! labels their places.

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
    /// A comment needs no semicolon in Merlin, so the end of `LDA TABLE +1` or `HEX 01 02` could be
    /// either. Whichever it is taken for, the user is told.
    pub(super) fn operand<'a>(&mut self, fields: Fields<'a>, syntax: Syntax) -> Cow<'a, str> {
        let ends = fields.operand_ends(syntax);
        let (operand, after) = fields.rest.split_at(ends.certain);
        let comment = after.split(';').next().unwrap_or(after).trim();
        if comment.is_empty() {
            return squeeze(operand, syntax);
        }
        let operation = Operation::named(fields.opcode);
        let is_close = after
            .strip_prefix(' ')
            .is_some_and(|rest| rest.starts_with(comment));
        if self.could_be_operand(comment, operation, syntax) {
            if ends.possible > ends.certain {
                self.warn(Problem::JoinedToOperand(comment.into()));
                return squeeze(&fields.rest[..ends.possible], syntax);
            }
            self.fail(Problem::SpaceInOperand(comment.into()));
        } else if self.could_be_data(comment, operation, is_close) {
            self.warn(Problem::DataInComment(comment.into()));
        }
        squeeze(operand, syntax)
    }

    fn could_be_operand(
        &self,
        comment: &str,
        operation: Option<Operation>,
        syntax: Syntax,
    ) -> bool {
        match operation {
            Some(Operation::Hex) => {
                strings::hex(&comment.replace(char::is_whitespace, ",")).is_ok()
            }
            Some(Operation::Ignored | Operation::Put | Operation::Save) => false,
            Some(operation) if takes_no_operand(operation) => false,
            _ => comment
                .strip_prefix(|c| syntax.operators().contains(c))
                .is_some_and(|after| self.starts_with_value(after.trim_start())),
        }
    }

    fn starts_with_value(&self, text: &str) -> bool {
        let term = text
            .split(|c| !continues_label(c) && c != '%')
            .next()
            .unwrap_or(text);
        expression::number(term).is_some() || self.symbols.value(term).is_ok()
    }

    /// Old sources number their tables in bare comments, so `DB 1 2 3` cannot be an error. A
    /// comment that `is_close` follows the operand after one space, not in a column of its own.
    fn could_be_data(&self, comment: &str, operation: Option<Operation>, is_close: bool) -> bool {
        let words: Vec<_> = comment
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .collect();
        let is_number = |word: &&str| expression::number(word.trim_start_matches('#')).is_some();
        let is_value = |word: &&str| is_number(word) || self.symbols.value(word).is_ok();
        let is_hex = |word: &&str| {
            strings::hex(word).is_ok()
                && (word.len() == 2 || word.contains(|c: char| c.is_ascii_digit()))
        };
        let is_string =
            comment.len() > 1 && comment.starts_with(['"', '\'']) && comment.ends_with(['"', '\'']);
        match (operation, &words[..]) {
            (Some(Operation::Ignored | Operation::Put | Operation::Save), _) => false,
            (Some(Operation::Numbers { .. }), [_, _, ..]) if words.iter().all(is_number) => true,
            _ if comment.starts_with(',') => true,
            _ if !is_close => false,
            (Some(Operation::Numbers { .. } | Operation::Storage), _) => {
                is_string || words.iter().all(is_value)
            }
            (Some(Operation::Text(_)), _) => is_string || words.iter().all(is_hex),
            (Some(Operation::Hex), [first, ..]) => is_hex(first),
            (Some(operation), _) if takes_no_operand(operation) => false,
            (_, [word]) => {
                let is_byte =
                    word.len() == 2 && word.contains(|c: char| c.is_ascii_digit()) && is_hex(word);
                let is_offset = word.starts_with('+')
                    || word.len() > 1 && word.starts_with('-') && !word.ends_with('-');
                is_number(word) || is_byte || is_offset || matches!(*word, "X" | "Y" | "x" | "y")
            }
            _ => false,
        }
    }

    pub(super) fn evaluate(&mut self, text: &str) -> Value {
        let value = expression::evaluate(text, self.output.address, &|label| {
            self.symbols.value(label)
        });
        value.map_err(|problem| self.fail(problem)).ok()
    }

    pub(super) fn byte(&mut self, text: &str) -> u8 {
        self.sized(text, 1) as u8
    }

    /// A value of which `size` bytes are kept. Labels are cut down to a byte on purpose; anything
    /// else that does not fit is likelier a slip.
    pub(super) fn sized(&mut self, text: &str, size: usize) -> i32 {
        let value = self.evaluate(text).unwrap_or(0);
        let written = text.trim_start_matches('#');
        let largest = (1_i64 << (8 * size)) - 1;
        let fits = match expression::number(written) {
            Some(number) => i64::from(number as u32) <= largest,
            None => i64::from(value).abs() <= largest || value == -0x100,
        };
        if fits || written.starts_with(['<', '>', '/', '^']) {
            return value;
        }
        // A macro takes the low byte of a 16-bit argument this way.
        let is_from_argument = self
            .listed
            .last()
            .is_none_or(|line| line.expanded.is_some());
        if size > 1 || !is_from_argument && is_constant(written) {
            self.warn(Problem::Truncated {
                literal: written.into(),
                size,
                kept: (i64::from(value) & largest) as u32,
            });
        }
        value
    }

    /// A 16-bit address. Applesoft's negative ones, such as -151, count from the top.
    pub(super) fn address(&mut self, text: &str) -> Option<u16> {
        let value = self.evaluate(text)?;
        let is_written_large = value < 0 && expression::number(text).is_some();
        if !(-0xFFFF..=0xFFFF).contains(&value) || is_written_large {
            self.fail(Problem::NotAnAddress(value));
        }
        Some(value as u16)
    }
}

fn takes_no_operand(operation: Operation) -> bool {
    matches!(operation, Operation::Instruction { mnemonic, .. } if encode(mnemonic, Mode::Implied).is_some())
}

/// Whether an expression is a pair of characters, or has only numbers. `"A"+$80` is meant to lose
/// its carry.
fn is_constant(text: &str) -> bool {
    if text.starts_with(['"', '\'']) {
        return character_constant(text).is_some_and(|(_, rest)| rest.is_empty());
    }
    let evaluate = |here| expression::evaluate(text, here, &|_| Err(Problem::Inherited)).ok();
    !text.contains(['"', '\'']) && evaluate(0).is_some() && evaluate(0) == evaluate(1)
}
