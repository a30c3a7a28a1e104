//! Splitting a line into its fields: label, opcode, operand and comment.

use std::{borrow::Cow, iter};

/// A line as far as it can be split before the opcode's meaning is known.
#[derive(Clone, Copy)]
pub struct Fields<'a> {
    pub label: &'a str,
    pub opcode: &'a str,
    /// The operand and the comment.
    pub rest: &'a str,
}

/// What an operand is made of, which decides where spaces and semicolons are part of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    /// A quote takes one character, and may be closed.
    Expressions,
    /// An expression that may compare.
    Condition,
    /// Hex bytes, and strings between any delimiter.
    Strings,
    /// Expressions or quoted strings, with semicolons between.
    Arguments,
}

impl Syntax {
    /// The operators that are more likely to continue an operand than to begin a comment.
    pub fn operators(self) -> &'static str {
        if self == Self::Condition {
            "+-*/&.!<=>#"
        } else {
            "+-*/&.!"
        }
    }
}

impl<'a> Fields<'a> {
    pub fn of(line: &'a str) -> Self {
        if line.trim_start().starts_with(['*', ';']) {
            return Self {
                label: "",
                opcode: "",
                rest: line.trim_start(),
            };
        }
        let (label, rest) = word(line);
        // `SIZE=4` and `SIZE =4` need no spaces.
        let (label, rest) = label
            .find('=')
            .map_or((label, rest), |at| line.split_at(at));
        let (opcode, rest) = if rest.starts_with('=') {
            rest.split_at(1)
        } else {
            word(rest)
        };
        Self {
            label,
            opcode,
            rest: rest.trim_start(),
        }
    }

    /// The operand and the comment. A space ends the operand, unless what follows can only be more
    /// of it.
    pub fn operand(self, syntax: Syntax) -> (&'a str, &'a str) {
        let operand = &self.rest[..self.operand_ends(syntax).certain];
        (operand, self.rest[operand.len()..].trim_start())
    }

    pub fn operand_ends(self, syntax: Syntax) -> OperandEnds {
        if self.opcode.is_empty() || self.rest.starts_with(';') {
            return OperandEnds::default();
        }
        let ends = |c: char| c.is_whitespace() || c == ';' && syntax != Syntax::Arguments;
        let next_word = |text: &'a str| text.split_at(find_unquoted(text, syntax, ends));
        let end_before = |after: &str| self.rest.len() - after.len();
        let (mut word, mut after) = next_word(self.rest);
        let mut certain = end_before(after);
        let (mut has_operator, mut follows_operator, mut is_doubtful) = (false, false, false);
        while !after.trim_start().is_empty() && !after.trim_start().starts_with(';') {
            let (next, rest) = next_word(after.trim_start());
            let is_joined =
                follows_operator || is_unfinished(word) || next.starts_with([',', '}', ')']);
            if !is_joined && !next.starts_with(|c| syntax.operators().contains(c)) {
                return OperandEnds {
                    certain,
                    possible: certain,
                };
            }
            // A comma by itself may begin a comment.
            has_operator |= !is_joined || next == ",";
            // `-1` might be a comment, unless a real one follows.
            is_doubtful |= !is_joined && next.len() > 1;
            (word, after, follows_operator) = (next, rest, !is_joined && next.len() == 1);
            if !has_operator {
                certain = end_before(after);
            }
        }
        let possible = if follows_operator {
            certain
        } else {
            end_before(after)
        };
        if !is_doubtful || after.contains(';') {
            certain = possible;
        }
        OperandEnds { certain, possible }
    }
}

/// How far into a line's `rest` its operand goes.
#[derive(Clone, Copy, Default)]
pub struct OperandEnds {
    pub certain: usize,
    /// Further, if the line ends in something like `+3`, which is more of the operand to Merlin32
    /// and a comment to Merlin 8.
    pub possible: usize,
}

/// Whether a word ends in a sign that needs something after it.
fn is_unfinished(word: &str) -> bool {
    let is_prefix = matches!(word, "#" | "#<" | "#>" | "#^");
    is_prefix
        || word
            .strip_suffix([',', '{', '(', '+', '-'])
            .is_some_and(|start| {
                let is_character =
                    start.ends_with(['"', '\'']) && start.matches(['"', '\'']).count() % 2 == 1;
                !is_character
            })
}

/// An operand with no spaces outside its quotes.
pub fn squeeze(operand: &str, syntax: Syntax) -> Cow<'_, str> {
    if operand.contains(char::is_whitespace) {
        split(operand, syntax, char::is_whitespace).collect()
    } else {
        operand.into()
    }
}

fn word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_at(
        text.find(|c: char| c.is_whitespace() || c == ';')
            .unwrap_or(text.len()),
    );
    (word, rest.trim_start())
}

/// The parts of an operand between separators that are not in quotes.
pub fn split_list(operand: &str, syntax: Syntax, separator: char) -> impl Iterator<Item = &str> {
    split(operand, syntax, move |c| c == separator)
}

fn split(
    text: &str,
    syntax: Syntax,
    separates: impl Fn(char) -> bool + Copy,
) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    iter::from_fn(move || {
        let (item, after) = rest?.split_at(find_unquoted(rest?, syntax, separates));
        rest = after.strip_prefix(separates);
        Some(item)
    })
}

/// Where the first wanted character outside quotes is, or else the end.
fn find_unquoted(text: &str, syntax: Syntax, wanted: impl Fn(char) -> bool) -> usize {
    let mut rest = text;
    while let Some(c) = rest.chars().next().filter(|&c| !wanted(c)) {
        let (before, after) = (&text[..text.len() - rest.len()], &rest[c.len_utf8()..]);
        let after_string = || after.split_once(c).map(|(_, after)| after);
        let after_character = || character_constant(rest).map(|(_, after)| after);
        rest = match (syntax, c) {
            (Syntax::Strings, _) if opens_string(rest) && !is_merlin32_sign(before, rest) => {
                after_string().unwrap_or("")
            }
            (Syntax::Arguments, '"' | '\'') if !before.ends_with('#') => {
                after_string().or_else(after_character).unwrap_or(after)
            }
            (_, '"' | '\'') => after_character().unwrap_or(after),
            _ => after,
        };
    }
    text.len() - rest.len()
}

/// Whether a string directive's operand has a delimiter here, rather than hex. A `$` may be either.
pub fn opens_string(text: &str) -> bool {
    let ends_byte = |c: &u8| matches!(c, b',' | b';' | b'+') || c.is_ascii_whitespace();
    match text.as_bytes() {
        [b'$', high, low, rest @ ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
            !rest.first().is_none_or(ends_byte)
        }
        [first, ..] => !first.is_ascii_hexdigit() && *first != b',',
        [] => false,
    }
}

/// Whether `rest` starts with a sign of `"HI"+#$8D`, as Merlin32 lets a string go on, rather than
/// with a delimiter.
pub fn is_merlin32_sign(before: &str, rest: &str) -> bool {
    match rest.as_bytes() {
        [b'+', b'#' | b'$' | b'"' | b'\'', ..] => {
            before.ends_with(['"', '\'']) || before.contains('$')
        }
        [b'#', b'$', ..] => before.ends_with(['+', ',']) && !opens_string(&rest[1..]),
        _ => false,
    }
}

/// Given text that starts with a quote: the one or two characters after it, and what follows any
/// closing quote.
pub fn character_constant(text: &str) -> Option<(&str, &str)> {
    let (quote, inside) = text.split_at_checked(1)?;
    let is_pair = matches!(inside.as_bytes(), [_, second, end, ..] if second.is_ascii_alphanumeric() && [*end] == quote.as_bytes());
    let (characters, rest) = inside.split_at(
        inside
            .chars()
            .next()?
            .len_utf8()
            .max(1 + usize::from(is_pair)),
    );
    Some((characters, rest.strip_prefix(quote).unwrap_or(rest)))
}

/// Merlin32 lets a label start with a digit, as `80STORE` does.
pub fn is_label(word: &str) -> bool {
    word.chars().all(continues_label)
        && !word.starts_with('$')
        && !word.chars().all(|c| c.is_ascii_digit())
}

pub fn continues_label(c: char) -> bool {
    c.is_alphanumeric()
        || matches!(
            c,
            '_' | '$' | ':' | '?' | '@' | '~' | '`' | ']' | '\\' | '^' | '|'
        )
}
