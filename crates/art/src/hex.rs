//! Art that is typed in a source, as `DH_PREPARE` takes it: a width and a height, then rows with a
//! hex digit for each pixel, padded to an even number.
//!
//! ```text
//! BALL     DB   3,2
//!          HEX  3F30
//!          HEX  3730
//! ```

use std::{iter::Peekable, ops::Range};

use dhr_merlin::{Token, highlight};
use dhr_picture::Grid;
use dhr_sprites::Size;

use crate::Sheet;

/// Pieces of art of one size that follow one another. They are drawn on as the frames of a sheet.
pub struct Run {
    /// The first one's.
    pub label: String,
    pub size: Size,
    /// For each frame, where its digits are in the text, padding included.
    digits: Vec<Vec<usize>>,
}

/// A line that has a label or an opcode.
struct Statement<'a> {
    label: &'a str,
    opcode: String,
    /// The operand's parts, as places in the text. `None` if it has anything but plain numbers.
    numbers: Option<Vec<Range<usize>>>,
}

pub fn runs(text: &str) -> Vec<Run> {
    let mut statements = statements(text).peekable();
    let mut runs: Vec<Run> = Vec::new();
    let (mut label, mut follows_art) = ("", false);
    while let Some(statement) = statements.next() {
        if !statement.label.is_empty() {
            label = statement.label;
        }
        if statement.opcode.is_empty() {
            continue;
        }
        let art = header(text, &statement)
            .and_then(|size| Some((size, digits(text, size, &mut statements)?)));
        follows_art = match (art, runs.last_mut()) {
            (Some((size, digits)), Some(run)) if follows_art && run.size == size => {
                run.digits.push(digits);
                true
            }
            // A run is found again by its label, so that must be the only one of its name.
            (Some((size, digits)), _) if !label.is_empty() && !label.starts_with([':', ']']) => {
                runs.push(Run {
                    label: label.into(),
                    size,
                    digits: vec![digits],
                });
                true
            }
            _ => false,
        };
        label = "";
    }
    runs
}

impl Run {
    pub fn read(&self, text: &str) -> Sheet {
        let frame = |digits: &Vec<usize>| {
            Grid::from_fn(self.size.width, self.size.height, |x, y| {
                u8::from_str_radix(&text[self.place(digits, x, y)], 16).ok()
            })
        };
        Sheet::in_a_row(self.digits.iter().map(frame).collect())
    }

    /// The text with only the digits of changed pixels rewritten, or `None` if the sheet has
    /// another size or number of frames.
    pub fn write(&self, text: &str, sheet: &Sheet) -> Option<String> {
        if (sheet.frame_size(), sheet.count()) != (self.size, self.digits.len()) {
            return None;
        }
        let mut all_digits = self.digits.iter().flatten();
        let is_lower_case = all_digits.any(|&at| text.as_bytes()[at].is_ascii_lowercase());
        let mut text = text.to_owned();
        for (index, digits) in self.digits.iter().enumerate() {
            for (y, row) in sheet.frame(index).rows().enumerate() {
                for (x, pixel) in row.iter().enumerate() {
                    let (place, mut digit) = (
                        self.place(digits, x, y),
                        format!("{:X}", pixel.unwrap_or(0)),
                    );
                    if is_lower_case {
                        digit.make_ascii_lowercase();
                    }
                    if !text[place.clone()].eq_ignore_ascii_case(&digit) {
                        text.replace_range(place, &digit);
                    }
                }
            }
        }
        Some(text)
    }

    fn place(&self, digits: &[usize], x: usize, y: usize) -> Range<usize> {
        let at = digits[y * self.size.width.next_multiple_of(2) + x];
        at..at + 1
    }
}

fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut next_start = 0;
    text.split('\n').filter_map(move |line| {
        let start = next_start;
        next_start += line.len() + 1;
        let mut statement = Statement {
            label: "",
            opcode: String::new(),
            numbers: Some(Vec::new()),
        };
        for (part, token) in highlight(line) {
            match (token, &mut statement.numbers) {
                (Token::Label, _) => statement.label = &line[part],
                (Token::Directive | Token::Mnemonic | Token::Macro, _) => {
                    statement.opcode = line[part].to_ascii_uppercase();
                }
                (Token::Number, Some(numbers)) => {
                    numbers.push(start + part.start..start + part.end);
                }
                (Token::Comment, _) => {}
                _ => statement.numbers = None,
            }
        }
        (!statement.label.is_empty() || !statement.opcode.is_empty()).then_some(statement)
    })
}

fn header(text: &str, statement: &Statement) -> Option<Size> {
    let number = |place: &Range<usize>| {
        let written = text[place.clone()].trim_start_matches('#');
        let value = match written.strip_prefix('$') {
            Some(hex) => u8::from_str_radix(hex, 16),
            None => written.parse(),
        };
        value.ok().filter(|&value| value > 0).map(usize::from)
    };
    match (statement.opcode.as_str(), statement.numbers.as_deref()?) {
        ("DB" | "DFB", [width, height]) => Some(Size::new(number(width)?, number(height)?)),
        _ => None,
    }
}

/// Takes the `HEX` lines that follow a header. They are art only if they have just enough digits,
/// and nothing that the assembler would refuse.
fn digits<'a>(
    text: &str,
    size: Size,
    statements: &mut Peekable<impl Iterator<Item = Statement<'a>>>,
) -> Option<Vec<usize>> {
    let wanted = size.width.next_multiple_of(2) * size.height;
    let mut digits = Vec::new();
    while digits.len() < wanted {
        let line = statements.next_if(|next| next.opcode == "HEX")?;
        for at in line.numbers?.into_iter().flatten() {
            match text.as_bytes()[at] {
                b',' | b'$' => {}
                digit if digit.is_ascii_hexdigit() => digits.push(at),
                _ => return None,
            }
        }
    }
    (digits.len() == wanted).then_some(digits)
}
