//! Splits a tune's text into words, and reads the ones that are notes.

use std::iter::Peekable;

use super::{Problem, WHOLE, sounds::Sound};

#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
}

pub struct Words<'a>(Peekable<Box<dyn Iterator<Item = Word<'a>> + 'a>>);

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        let words = (1..).zip(text.lines()).flat_map(|(line, text)| {
            let code = text.split(';').next().unwrap_or_default();
            let runs = code.split_whitespace();
            runs.take_while(|run| !run.starts_with('#'))
                .flat_map(split_at_signs)
                .map(move |text| Word { text, line })
        });
        let words: Box<dyn Iterator<Item = _>> = Box::new(words);
        Self(words.peekable())
    }

    pub fn next(&mut self) -> Option<Word<'a>> {
        self.0.next()
    }

    /// The next word, if it is on this line.
    pub fn next_on(&mut self, line: usize) -> Option<&'a str> {
        let word = self.0.next_if(|word| word.line == line)?;
        Some(word.text)
    }
}

/// Bar lines and brackets need no spaces around them. A closing bracket keeps its count.
fn split_at_signs(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let first = rest.chars().next()?;
        let start = first.len_utf8();
        let end = match (first, rest[start..].find(['|', '[', ']'])) {
            ('|' | '[', _) => start,
            (_, Some(sign)) => start + sign,
            (_, None) => rest.len(),
        };
        let word;
        (word, rest) = rest.split_at(end);
        Some(word)
    })
}

#[derive(Clone, Copy)]
pub struct Note {
    pub kind: Kind,
    /// In ticks; `None` for the same as the note before.
    pub length: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Rest,
    /// The note before goes on.
    Tie,
    Drum(Sound),
    Pitch {
        /// Above the octave's C.
        semitones: i32,
        /// `None` for the same as the note before.
        octave: Option<i32>,
    },
}

pub fn note(word: &str) -> Result<Note, Problem> {
    let (name, written_length) = match word.split_once('/') {
        Some((name, length)) => (name, Some(length)),
        None => (word, None),
    };
    let kind = match name {
        "r" | "R" => Some(Kind::Rest),
        "~" => Some(Kind::Tie),
        _ => Sound::drum(name).map(Kind::Drum).or_else(|| pitch(name)),
    };
    let read_length = |text| length(text).ok_or_else(|| Problem::BadLength(text.into()));
    Ok(Note {
        kind: kind.ok_or_else(|| Problem::UnknownWord(word.into()))?,
        length: written_length.map(read_length).transpose()?,
    })
}

fn pitch(name: &str) -> Option<Kind> {
    let mut letters = name.chars().peekable();
    // The letters are at their distances from C.
    let natural = "C D EF G A B".find(letters.next()?.to_ascii_uppercase())? as i32;
    let sharp = letters.next_if(|sign| "#♯".contains(*sign)).is_some();
    let flat = !sharp && letters.next_if(|sign| "bB♭".contains(*sign)).is_some();
    let octave = letters.next_if(|digit| ('0'..='8').contains(digit));
    letters.next().is_none().then(|| Kind::Pitch {
        semitones: natural + i32::from(sharp) - i32::from(flat),
        octave: octave.map(|digit| digit as i32 - '0' as i32),
    })
}

/// The ticks in a length such as `4`, `4.` or `8t`.
pub fn length(text: &str) -> Option<u64> {
    let digits = text.trim_end_matches(['.', 't', 'T']);
    let sixths = match &text[digits.len()..] {
        "" => 6,
        "." => 9,
        "t" | "T" => 4,
        _ => return None,
    };
    let part: u64 = digits.parse().ok()?;
    let is_known = [1, 2, 4, 8, 16, 32].contains(&part);
    (is_known && (WHOLE * sixths).is_multiple_of(part * 6)).then(|| WHOLE * sixths / (part * 6))
}
