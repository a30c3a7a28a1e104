//! Expressions: 32 bits wide, strictly left to right, and by precedence only inside braces.

use crate::{
    limits,
    line::{character_constant, continues_label, is_label},
    problem::Problem,
    strings,
};

/// The operators by their precedence in braces, loosest first.
const OPERATORS: [&str; 4] = ["<=>#", "+-", "*/", "&.!"];

/// The value of `text`. A leading `<`, `>` (or `/`) or `^` shifts the whole result to its first,
/// second or third byte.
pub fn evaluate(
    text: &str,
    here: i32,
    label: &dyn Fn(&str) -> Result<i32, Problem>,
) -> Result<i32, Problem> {
    if text.is_empty() {
        return Err(Problem::NoOperand);
    }
    let text = text.trim_start_matches('#');
    let (rest, shift) = match text.split_at_checked(1) {
        Some(("<", rest)) => (rest, 0),
        Some((">" | "/", rest)) => (rest, 8),
        Some(("^", rest)) => (rest, 16),
        _ => (text, 0),
    };
    let mut parser = Parser {
        rest,
        here,
        label,
        braces: 0,
    };
    let value = parser.operations(0)?;
    if parser.rest.is_empty() {
        Ok(value >> shift)
    } else {
        Err(Problem::Unexpected(parser.rest.into()))
    }
}

/// The value of a decimal, `$` hex or `%` binary number.
pub fn number(text: &str) -> Option<i32> {
    let (digits, radix) = match text.split_at_checked(1)? {
        ("$", digits) => (digits, 16),
        ("%", digits) => (digits, 2),
        _ => (text, 10),
    };
    digits.chars().next()?.to_digit(radix)?;
    let mut digits = digits.chars().filter(|&digit| digit != '_');
    let value = digits.try_fold(0u32, |value, digit| {
        value
            .checked_mul(radix)?
            .checked_add(digit.to_digit(radix)?)
    })?;
    Some(value as i32)
}

struct Parser<'a> {
    rest: &'a str,
    here: i32,
    label: &'a dyn Fn(&str) -> Result<i32, Problem>,
    braces: usize,
}

impl<'a> Parser<'a> {
    /// A term and the operators of at least this precedence that follow it.
    fn operations(&mut self, loosest: usize) -> Result<i32, Problem> {
        let mut value = self.signed_term()?;
        while let Some(operator) = self.rest.chars().next()
            && let Some(precedence) = OPERATORS.iter().position(|level| level.contains(operator))
            && precedence >= loosest
        {
            self.rest = &self.rest[1..];
            let right = if self.braces == 0 {
                self.signed_term()?
            } else {
                self.operations(precedence + 1)?
            };
            value = apply(operator, value, right)?;
        }
        Ok(value)
    }

    fn signed_term(&mut self) -> Result<i32, Problem> {
        // A macro's argument brings its `#` along to wherever it is put.
        let signs = self.take(0, |c| matches!(c, '+' | '-' | '#'));
        let term = self.term()?;
        Ok(if signs.matches('-').count() % 2 == 1 {
            term.wrapping_neg()
        } else {
            term
        })
    }

    fn term(&mut self) -> Result<i32, Problem> {
        match self.rest.chars().next() {
            Some('*') => {
                self.rest = &self.rest[1..];
                Ok(self.here)
            }
            Some('{') => self.braced(),
            Some(quote @ ('"' | '\'')) => {
                let (characters, rest) =
                    character_constant(self.rest).ok_or(Problem::OpenString(quote))?;
                if rest.starts_with(char::is_alphanumeric) {
                    return Err(Problem::LongConstant);
                }
                self.rest = rest;
                characters.chars().try_rfold(0, |value, c| {
                    Ok(value << 8 | i32::from(strings::character(c, quote)?))
                })
            }
            Some('$' | '%' | '0'..='9') => {
                let text = self.take(1, continues_label);
                match number(text)
                    .map(Ok)
                    .or_else(|| is_label(text).then(|| (self.label)(text)))
                {
                    None | Some(Err(Problem::UnknownLabel(_))) => {
                        Err(Problem::BadNumber(text.into()))
                    }
                    Some(value) => value,
                }
            }
            Some(first) if continues_label(first) => (self.label)(self.take(0, continues_label)),
            Some(_) => Err(Problem::ExpectedValue(self.rest.into())),
            None => Err(Problem::ExpectedValue("the end of the operand".into())),
        }
    }

    fn braced(&mut self) -> Result<i32, Problem> {
        if self.braces == limits::NESTING {
            return Err(Problem::TooManyBraces);
        }
        self.rest = &self.rest[1..];
        self.braces += 1;
        let value = self.operations(0)?;
        self.braces -= 1;
        self.rest = self
            .rest
            .strip_prefix('}')
            .ok_or(Problem::Unmatched("{", "}"))?;
        Ok(value)
    }

    /// Takes `skip` bytes and the wanted characters after them.
    fn take(&mut self, skip: usize, wanted: impl Fn(char) -> bool) -> &'a str {
        let after = self.rest[skip..].trim_start_matches(wanted);
        let taken = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        taken
    }
}

fn apply(operator: char, left: i32, right: i32) -> Result<i32, Problem> {
    Ok(match operator {
        '+' => left.wrapping_add(right),
        '-' => left.wrapping_sub(right),
        '*' => left.wrapping_mul(right),
        // Merlin 8 has no signs, so `-5/$100` is the high byte of -5, and `X/-1` asks whether X is
        // -1.
        '/' if right > 0 => left.div_euclid(right),
        '/' => (left as u32)
            .checked_div(right as u32)
            .ok_or(Problem::DivisionByZero)? as i32,
        '&' => left & right,
        '.' => left | right,
        '!' => left ^ right,
        '<' => (left < right).into(),
        '>' => (left > right).into(),
        '=' => (left == right).into(),
        _ => (left != right).into(),
    })
}
