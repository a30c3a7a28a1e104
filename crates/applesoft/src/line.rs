//! One line of a program, between text and tokens.

use std::{fmt, ops::Range};

use crate::tokens::{self, KEYWORDS};

/// Unicode's pictures of the control characters, which stand for them in text: `␄` is Control-D.
pub(crate) const CONTROL_PICTURES: u32 = 0x2400;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub number: u16,
    /// Without the zero that ends them.
    pub tokens: Vec<u8>,
}

/// The tokens that the interpreter would store for these ASCII characters.
pub(crate) fn tokenise(mut text: &[u8]) -> Vec<u8> {
    let mut tokens = Vec::new();
    while let Some((&first, rest)) = text.split_first() {
        let (token, rest) = match first {
            b'?' => (tokens::PRINT, rest),
            b' ' => {
                text = rest;
                continue;
            }
            _ => split_keyword(text).unwrap_or((first.to_ascii_uppercase(), rest)),
        };
        tokens.push(token);
        let (verbatim, rest) = rest.split_at(verbatim_length(token, rest));
        tokens.extend(verbatim);
        text = rest;
    }
    tokens
}

/// A keyword is found even in the middle of a name, and may have spaces in it.
fn split_keyword(text: &[u8]) -> Option<(u8, &[u8])> {
    let first = text.first()?.to_ascii_uppercase();
    (tokens::FIRST..)
        .zip(KEYWORDS)
        .filter(|(_, keyword)| keyword.as_bytes()[0] == first)
        .find_map(|(token, keyword)| {
            let mut rest = text;
            for letter in keyword.bytes() {
                let at = rest.iter().position(|&byte| byte != b' ')?;
                if !rest[at].eq_ignore_ascii_case(&letter) {
                    return None;
                }
                rest = &rest[at + 1..];
            }
            let is_atn_or_a_to =
                token == tokens::AT && rest.first().is_some_and(|next| b"NOno".contains(next));
            (!is_atn_or_a_to).then_some((token, rest))
        })
}

/// How much of what follows a token is kept as it was typed: a string, a remark, or data up to a colon.
fn verbatim_length(token: u8, rest: &[u8]) -> usize {
    let mut is_quoted = false;
    let ends_data = |&byte: &u8| {
        is_quoted ^= byte == b'"';
        byte == b':' && !is_quoted
    };
    let length = match token {
        b'"' => rest
            .iter()
            .position(|&byte| byte == b'"')
            .map(|closing| closing + 1),
        tokens::DATA => rest.iter().position(ends_data),
        tokens::REM => None,
        _ => Some(0),
    };
    length.unwrap_or(rest.len())
}

/// A byte of a string as it is shown, with control characters as their pictures.
pub(crate) fn character(byte: u8) -> char {
    match byte & 0x7F {
        control @ ..b' ' => {
            char::from_u32(CONTROL_PICTURES + u32::from(control)).unwrap_or_default()
        }
        0x7F => '␡',
        printable => printable.into(),
    }
}

/// Spaced for reading, and in a form that gives the same tokens again.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = self.number.to_string();
        let mut wants_space = true;
        let mut rest = self.tokens.as_slice();
        while let Some((&token, after)) = rest.split_first() {
            let keyword = tokens::keyword(token);
            let is_function =
                token >= tokens::FIRST_FUNCTION || keyword.is_some_and(|word| word.ends_with('('));
            let is_word = keyword.is_some() && !is_function;
            if (wants_space || is_word) && token != b':' && !text.ends_with(['(', ',']) {
                text.push(' ');
            }
            match keyword {
                Some(keyword) => text += keyword,
                None => text.push(character(token)),
            }
            let verbatim;
            (verbatim, rest) = after.split_at(verbatim_length(token, after));
            text.extend(verbatim.iter().copied().map(character));
            wants_space = is_word || token == b':';
        }
        f.write_str(&text)
    }
}

impl Line {
    /// The tokens of the statement that holds the one at `offset`. A colon belongs to the statement before it.
    pub(crate) fn statement_at(&self, offset: usize) -> Option<Range<usize>> {
        let (mut start, mut at) = (0, 0);
        while let Some(&token) = self.tokens.get(at) {
            if token == b':' {
                if offset <= at {
                    break;
                }
                start = at + 1;
            }
            at += 1 + verbatim_length(token, &self.tokens[at + 1..]);
        }
        (offset <= at).then_some(start..at)
    }

    /// Whether it starts with a statement's keyword or an assignment, as a row of a hex dump does not.
    pub(crate) fn starts_with_statement(&self) -> bool {
        let first_token = self.tokens.iter().position(|&byte| byte >= tokens::FIRST);
        match first_token.map(|at| (at, self.tokens[at])) {
            Some((0, token)) => token <= tokens::LAST_STATEMENT,
            Some(_) => {
                self.tokens[0].is_ascii_alphabetic() && self.tokens.contains(&tokens::EQUALS)
            }
            None => false,
        }
    }
}
