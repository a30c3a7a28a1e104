//! Searching memory for bytes or text.

use dhr_machine::{Bank, Location, Machine};

use crate::error::{Error, refuse};

const LONGEST: usize = 256;

/// `A9 ?? 8D`, or `"TEXT"` in either case and with either high bit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// Each byte, and the bits of it that must match.
    bytes: Vec<(u8, u8)>,
}

impl Pattern {
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let bytes = if let Some(quoted) = text.strip_prefix('"') {
            match quoted.strip_suffix('"') {
                Some(text) => text.chars().map(character).collect::<Result<_, _>>()?,
                None => refuse!("a closing quote is missing"),
            }
        } else {
            let words = text.split(',').flat_map(str::split_whitespace);
            words.map(bytes).collect::<Result<Vec<_>, _>>()?.concat()
        };
        match bytes.len() {
            0 => refuse!("there is nothing to look for"),
            1..=LONGEST => Ok(Self { bytes }),
            _ => refuse!("at most {LONGEST} bytes can be looked for"),
        }
    }

    pub fn size(&self) -> u16 {
        self.bytes.len() as u16
    }

    /// Where it starts, in every bank of RAM.
    pub fn find(&self, machine: &Machine) -> Vec<Location> {
        let is_at = |start: &Location| {
            let places = (start.address()..=u16::MAX).map(|at| Location::new(start.bank(), at));
            let alike = places.zip(&self.bytes).take_while(|&(at, &(byte, mask))| {
                at.is_ram() && (machine.peek_at(at) ^ byte) & mask == 0
            });
            alike.count() == self.bytes.len()
        };
        let in_bank = |bank| {
            let all = (0..=u16::MAX).map(move |address| Location::new(bank, address));
            all.filter(move |at| at.bank() == bank)
        };
        Bank::RAM
            .into_iter()
            .flat_map(in_bank)
            .filter(is_at)
            .collect()
    }
}

fn character(letter: char) -> Result<(u8, u8), Error> {
    match letter {
        'A'..='Z' | 'a'..='z' => Ok((letter as u8, 0x5F)),
        _ if letter.is_ascii() => Ok((letter as u8, 0x7F)),
        _ => refuse!("the Apple has no '{letter}'"),
    }
}

/// One byte, or several with no spaces between.
fn bytes(word: &str) -> Result<Vec<(u8, u8)>, Error> {
    if let Some(Ok(decimal)) = word.strip_prefix('#').map(str::parse) {
        return Ok(vec![(decimal, 0xFF)]);
    }
    let byte = |digits: &[u8]| {
        if digits.iter().all(|&digit| digit == b'?') {
            return Some((0, 0));
        }
        let digits = digits.iter().map(|&digit| char::from(digit).to_digit(16));
        let value = digits
            .into_iter()
            .try_fold(0, |sum, digit| Some(sum * 16 + digit?))?;
        Some((value as u8, 0xFF))
    };
    let digits = word.trim_start_matches(['#', '$']);
    // `$C030` could mean either order of its bytes.
    let is_whole = match digits.len() {
        1 | 2 => !word.starts_with('#') || word.starts_with("#$"),
        length => digits == word && length.is_multiple_of(2),
    };
    match digits.as_bytes().chunks(2).map(byte).collect() {
        Some(bytes) if is_whole => Ok(bytes),
        _ => refuse!(r#"'{word}' is not a byte; look for A9 ?? 8D, or for "TEXT" in quotes"#),
    }
}
