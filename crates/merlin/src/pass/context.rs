//! Filling a macro's arguments and a loop's letter into a line.

use crate::{
    highlight::{Token, highlight},
    limits,
    problem::Problem,
};

/// What is put into a line's text before it is read.
#[derive(Clone, Copy, Default)]
pub struct Context<'a> {
    /// Inside a macro, what stands for `]1` and so on.
    pub arguments: Option<&'a [&'a str]>,
    /// Inside a loop, its turn, counted from 0.
    pub turn: Option<usize>,
}

impl Context<'_> {
    pub fn is_in_macro(self) -> bool {
        self.arguments.is_some()
    }

    /// The line with its parameters and `@` filled in, if it has any.
    pub fn substitute(self, line: &str) -> Result<Option<String>, Problem> {
        let with_arguments = match self.arguments {
            Some(arguments) if line.contains(']') => Some(with_arguments(line, arguments)?),
            _ => None,
        };
        let line = with_arguments.as_deref().unwrap_or(line);
        Ok(self
            .turn
            .filter(|_| line.contains('@'))
            .map(|turn| with_turn(line, turn))
            .or(with_arguments))
    }
}

fn with_arguments(line: &str, arguments: &[&str]) -> Result<String, Problem> {
    let mut pieces = line.split(']');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece
            .chars()
            .next()
            .and_then(|digit| digit.to_digit(10))
            .map(|number| number as usize)
        {
            Some(0) => text.extend([&arguments.len().to_string(), &piece[1..]]),
            Some(number) if number <= arguments.len() => {
                text.extend([arguments[number - 1], &piece[1..]]);
            }
            _ => text.extend(["]", piece]),
        }
        if text.len() > limits::EXPANDED_SIZE {
            return Err(Problem::TooMuchSource);
        }
    }
    Ok(text)
}

/// In a label, `@` becomes A in the first turn, B in the second, and AA after Z.
fn with_turn(line: &str, turn: usize) -> String {
    fn letters(turn: usize) -> String {
        let last = char::from(b'A' + (turn % 26) as u8);
        if turn < 26 {
            last.into()
        } else {
            format!("{}{last}", letters(turn / 26 - 1))
        }
    }
    let (mut text, mut done) = (String::new(), 0);
    for (range, token) in highlight(line) {
        if matches!(token, Token::Label | Token::Symbol) {
            text.extend([
                &line[done..range.start],
                &line[range.clone()].replace('@', &letters(turn)),
            ]);
            done = range.end;
        }
    }
    text + &line[done..]
}
