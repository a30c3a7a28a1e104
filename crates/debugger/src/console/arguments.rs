//! The words after a command's name.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use dhr_disk::Drive;
use dhr_machine::{Page, Pixel};

use super::Entry;
use crate::{Address, Condition, Debugger, Error, Region, Spot, Symbols, refuse};

pub(super) struct Arguments<'a> {
    /// Everything after the name, exactly as it was typed.
    verbatim: &'a str,
    /// What has not been taken, without any comment.
    rest: &'a str,
    entry: &'static Entry,
    debugger: &'a Debugger,
}

impl<'a> Arguments<'a> {
    pub fn new(verbatim: &'a str, entry: &'static Entry, debugger: &'a Debugger) -> Self {
        let starts_comment =
            |&(at, _): &(usize, _)| at == 0 || verbatim[..at].ends_with(char::is_whitespace);
        let end = verbatim
            .match_indices(';')
            .find(starts_comment)
            .map_or(verbatim.len(), |(at, _)| at);
        Self {
            verbatim,
            rest: verbatim[..end].trim(),
            entry,
            debugger,
        }
    }

    pub fn symbols(&self) -> &'a Symbols {
        self.debugger.symbols()
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn count_words(&self) -> usize {
        self.rest.split_whitespace().count()
    }

    pub fn end(&self) -> Result<(), Error> {
        if self.is_empty() {
            Ok(())
        } else {
            Err(self.wrong(&format!("'{}' was not expected", self.rest)))
        }
    }

    pub fn wrong(&self, cause: &str) -> Error {
        Error::Refused(
            format!(
                "{cause}; the command is: {} {}",
                self.entry.name, self.entry.usage
            )
            .trim_end()
            .into(),
        )
    }

    pub fn word(&mut self) -> Result<&'a str, Error> {
        if self.is_empty() {
            return Err(self.wrong("something is missing"));
        }
        let quoted = self
            .rest
            .strip_prefix('"')
            .and_then(|rest| rest.split_once('"'));
        let (word, rest) = quoted
            .or_else(|| self.rest.split_once(char::is_whitespace))
            .unwrap_or((self.rest, ""));
        self.rest = rest.trim_start();
        Ok(word)
    }

    pub fn all(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    /// Takes the next word if it is this one.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        let is_next = self
            .rest
            .split_whitespace()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case(keyword));
        is_next && self.word().is_ok()
    }

    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T, Error> {
        let word = self.word()?;
        named(word, choices).ok_or_else(|| self.wrong(&format!("'{word}' was not expected")))
    }

    /// Takes the last word if it is one of these and a file name would be left.
    pub fn last_choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let (rest, word) = self.rest.rsplit_once(char::is_whitespace)?;
        named(word, choices).inspect(|_| self.rest = rest.trim_end())
    }

    pub fn optional<T>(
        &mut self,
        take: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        if self.is_empty() {
            Ok(None)
        } else {
            take(self).map(Some)
        }
    }

    pub fn one_or_more<T>(
        &mut self,
        take: impl Fn(&mut Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut all = vec![take(self)?];
        while !self.is_empty() {
            all.push(take(self)?);
        }
        Ok(all)
    }

    pub fn number(&mut self) -> Result<u64, Error> {
        let word = self.word()?;
        word.replace([',', '_'], "")
            .parse()
            .map_err(|_| self.wrong(&format!("'{word}' is not a decimal number")))
    }

    pub fn count(&mut self) -> Result<u64, Error> {
        Ok(self.optional(Self::number)?.unwrap_or(1))
    }

    pub fn within(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
        match self.number()? {
            number if range.contains(&number) => Ok(number),
            number => refuse!(
                "{what} goes from {} to {}, so it cannot be {number}",
                range.start(),
                range.end()
            ),
        }
    }

    pub fn id(&mut self) -> Result<u32, Error> {
        self.within("a breakpoint's number", 1..=u32::MAX.into())
            .map(|id| id as u32)
    }

    pub fn byte(&mut self) -> Result<u8, Error> {
        byte(self.word()?)
    }

    pub fn address(&mut self) -> Result<Address, Error> {
        self.symbols().address(self.word()?)
    }

    pub fn last_address(&mut self) -> Result<Address, Error> {
        let (rest, word) = self
            .rest
            .rsplit_once(char::is_whitespace)
            .ok_or_else(|| self.wrong("something is missing"))?;
        self.rest = rest.trim_end();
        self.symbols().address(word)
    }

    pub fn region(&mut self) -> Result<Region, Error> {
        self.symbols().region(self.word()?)
    }

    pub fn spot(&mut self) -> Result<Spot, Error> {
        self.symbols().spot(self.word()?)
    }

    /// The rest of the line, spaces and all, with or without quotes.
    pub fn path(&mut self) -> Result<PathBuf, Error> {
        let text = self.all();
        if let Some((name, extra)) = text.rsplit_once(char::is_whitespace)
            && Path::new(name.trim_end())
                .extension()
                .is_some_and(|extension| {
                    extension
                        .to_string_lossy()
                        .chars()
                        .all(char::is_alphanumeric)
                })
            && !extra.contains(['.', '/', '\\', '"', '\''])
            && !Path::new(text).exists()
        {
            return Err(self.wrong(&format!("'{extra}' was not expected after the file")));
        }
        match ['"', '\'']
            .into_iter()
            .find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
            .unwrap_or(text)
        {
            "" => Err(self.wrong("the file is missing")),
            name => Ok(name.into()),
        }
    }

    pub fn expectation(&mut self) -> Result<Condition, Error> {
        Condition::parse(self.all(), self.symbols(), Some(self.debugger.took()))
    }

    pub fn drive(&mut self) -> Result<Drive, Error> {
        self.choice(&[
            ("1", Drive::Floppy1),
            ("2", Drive::Floppy2),
            ("h1", Drive::Block1),
            ("h2", Drive::Block2),
        ])
    }

    /// A page at the end of the line, or else the one that is shown.
    pub fn last_page(&mut self) -> Page {
        self.last_choice(&[("1", Page::One), ("2", Page::Two)])
            .unwrap_or(self.debugger.machine().display().page)
    }

    pub fn pixel(&mut self) -> Result<Pixel, Error> {
        let page = if self.count_words() > 2 {
            self.last_page()
        } else {
            self.debugger.machine().display().page
        };
        Ok(Pixel::double_hi_res(
            self.within("X", 0..=139)? as u16,
            self.within("Y", 0..=191)? as u16,
            page,
        ))
    }

    /// The whole line as keys, with its escapes.
    pub fn keys(&mut self) -> Result<Vec<u8>, Error> {
        self.all();
        let (mut keys, mut letters) = (Vec::new(), self.verbatim.chars());
        while let Some(letter) = letters.next() {
            keys.push(match letter {
                '\\' => match letters.next() {
                    Some('r' | 'n') => b'\r',
                    Some('e') => 0x1B,
                    Some('t') => b'\t',
                    Some('\\') => b'\\',
                    Some('x') => byte(&letters.by_ref().take(2).collect::<String>())? & 0x7F,
                    _ => refuse!(r"the escapes are \r, \e, \t, \xNN and \\"),
                },
                _ if letter.is_ascii() => letter as u8,
                _ => refuse!("the Apple's keyboard has no '{letter}'"),
            });
        }
        Ok(keys)
    }
}

fn named<T: Copy>(word: &str, choices: &[(&str, T)]) -> Option<T> {
    choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word))
        .map(|&(_, choice)| choice)
}

/// Hex, or decimal after `#`.
pub(super) fn byte(word: &str) -> Result<u8, Error> {
    let digits = word
        .strip_prefix("#$")
        .or(word.strip_prefix('$'))
        .unwrap_or(word);
    let hex = u8::from_str_radix(digits, 16)
        .ok()
        .filter(|_| digits.len() <= 2 && !digits.starts_with('+'));
    match hex.or_else(|| word.strip_prefix('#')?.parse().ok()) {
        Some(byte) => Ok(byte),
        None => refuse!("'{word}' is not a byte: one or two hex digits, or #0 to #255"),
    }
}
