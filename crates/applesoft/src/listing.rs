//! A whole program as text, as people save and publish it.

use std::{collections::BTreeMap, ops::Range};

use crate::line::{CONTROL_PICTURES, Line, tokenise};

const HIGHEST_NUMBER: u16 = 63_999;
/// A stored line has five more bytes, and the interpreter counts them all in one register.
const MOST_TOKENS: usize = 250;
/// Commands that come before or after a listing that was meant for typing in, and change nothing here.
const HARMLESS_COMMANDS: [&str; 4] = ["NEW", "RUN", "LIST", "FP"];

/// A line that cannot be entered.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{row}: {message}")]
pub struct Mistake {
    /// Counted from 1.
    pub row: usize,
    pub message: String,
}

/// A line, and the row of the text that it came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub row: usize,
    pub line: Line,
    /// The row of an earlier line with the same number, which this one has replaced.
    pub replaces: Option<usize>,
}

/// The program that typing the text would leave, in order of line number.
pub fn parse(text: &str) -> Result<Vec<Listed>, Mistake> {
    let mut program = BTreeMap::<u16, Listed>::new();
    for (row, text) in (1..).zip(text.lines()) {
        let Some(line) = parse_line(text).map_err(|message| Mistake { row, message })? else {
            continue;
        };
        let replaces = program.remove(&line.number).map(|earlier| earlier.row);
        if !line.tokens.is_empty() {
            program.insert(
                line.number,
                Listed {
                    row,
                    line,
                    replaces,
                },
            );
        }
    }
    Ok(program.into_values().collect())
}

/// `None` for a row that is no part of the program.
fn parse_line(text: &str) -> Result<Option<Line>, String> {
    let text = text.trim_start().trim_start_matches(']').trim_start();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    if digits == 0 {
        let command = text.trim_end().to_ascii_uppercase();
        let is_remark = command.starts_with("REM") || command.starts_with('#');
        if command.is_empty() || is_remark || HARMLESS_COMMANDS.contains(&command.as_str()) {
            return Ok(None);
        }
        return Err(
            "this line has no number; if it is the rest of the line above, join the two".into(),
        );
    }
    let number = match text[..digits].parse() {
        Ok(number) if number <= HIGHEST_NUMBER => number,
        _ => return Err(format!("line numbers go up to {HIGHEST_NUMBER}")),
    };
    let keys = text[digits..].chars().map(|letter| {
        key(letter).ok_or_else(|| format!("line {number}: the Apple has no {letter:?}"))
    });
    let tokens = tokenise(&keys.collect::<Result<Vec<_>, _>>()?);
    if tokens.len() > MOST_TOKENS {
        return Err(format!(
            "line {number} takes {} bytes, and the most is {MOST_TOKENS}",
            tokens.len()
        ));
    }
    Ok(Some(Line { number, tokens }))
}

/// The key that types a character. Web pages and word processors replace quotes, dashes and spaces with their own.
pub fn key(letter: char) -> Option<u8> {
    Some(match letter {
        '\t' => b' ',
        '“' | '”' | '„' => b'"',
        '‘' | '’' => b'\'',
        '‐'..='—' | '−' => b'-',
        '␁'..='␟' => (u32::from(letter) - CONTROL_PICTURES) as u8,
        '␡' => 0x7F,
        '\u{1}'..='\u{7F}' => letter as u8,
        _ if letter.is_whitespace() => b' ',
        _ => return None,
    })
}

/// The part of a line's text that is the statement with the token at `offset`. `None` if the line has no other.
pub fn statement_in(text: &str, offset: usize) -> Option<Range<usize>> {
    let line = parse_line(text).ok()??;
    let tokens = line.statement_at(offset)?;
    if tokens.len() == line.tokens.len() {
        return None;
    }
    // Every colon of the text is among the tokens, in strings and remarks too.
    let colons: Vec<_> = text.match_indices(':').map(|(at, _)| at).collect();
    let colons_before = |end| line.tokens[..end].split(|&token| token == b':').count() - 1;
    let start = match colons_before(tokens.start) {
        0 => {
            text.find(|letter: char| !matches!(letter, ']' | '0'..='9') && !letter.is_whitespace())?
        }
        count => colons[count - 1] + 1,
    };
    let end = colons.get(colons_before(tokens.end));
    let statement = text[start..*end.unwrap_or(&text.len())].trim_end();
    let end = start + statement.len();
    Some(end - statement.trim_start().len()..end)
}

pub fn to_text(lines: &[Line]) -> String {
    lines.iter().map(|line| line.to_string() + "\n").collect()
}

/// Whether most rows of a text are a line number and then a statement.
pub fn is_listing(text: &str) -> bool {
    let rows: Vec<_> = text
        .lines()
        .filter(|row| !row.trim().is_empty())
        .take(200)
        .collect();
    let is_statement = |row: &&&str| {
        let first_statement = row.split(':').next().unwrap_or(row);
        matches!(parse_line(first_statement), Ok(Some(line)) if line.starts_with_statement())
    };
    2 * rows.iter().filter(is_statement).count() > rows.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_traced_to_the_text_of_its_statement() {
        // The tokens are PRINT " a : " : DATA a : : REM (space) x : y
        let text = "]10  print “a:” : DATAa:: rem x:y";
        let statements = [0, 3, 5, 6, 9, 10, 12, 15, 16]
            .map(|offset| statement_in(text, offset).map(|range| &text[range]));
        let (print, remark) = (Some("print “a:”"), Some("rem x:y"));
        assert_eq!(
            statements,
            [
                print,
                print,
                print,
                Some("DATAa"),
                Some(""),
                remark,
                remark,
                remark,
                None
            ]
        );
        assert_eq!(statement_in("10 PRINT 1", 0), None);
    }
}
