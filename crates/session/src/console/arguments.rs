//! The words after a command's name.

use std::{
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use dhr_debugger::{Address, BreakOptions, Debugger, Expression, Position, Region, Symbols};
use dhr_disk::Drive;
use dhr_machine::{Page, Pixel};

use crate::{
    command::Destination,
    error::{Error, refuse},
};

const QUOTES: [char; 2] = ['"', '\''];

pub(super) struct Arguments<'a> {
    /// Everything after the name, exactly as it was typed.
    verbatim: &'a str,
    /// What has not been taken, without any comment.
    rest: &'a str,
    /// Whether the line ended in `--force`, and nothing has yet made use of that.
    force: bool,
    name: &'static str,
    usage: &'static str,
    debugger: &'a Debugger,
}

impl<'a> Arguments<'a> {
    pub fn new(
        verbatim: &'a str,
        name: &'static str,
        usage: &'static str,
        debugger: &'a Debugger,
    ) -> Self {
        let rest = without_comment(verbatim).trim();
        let mut arguments = Self {
            verbatim,
            rest,
            force: false,
            name,
            usage,
            debugger,
        };
        arguments.force = arguments.last_choice(&[("--force", ())]).is_some();
        arguments
    }

    pub fn symbols(&self) -> &'a Symbols {
        self.debugger.symbols()
    }

    pub fn debugger(&self) -> &'a Debugger {
        self.debugger
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub fn is_quoted(&self) -> bool {
        self.rest.starts_with(QUOTES)
    }

    pub fn count_words(&self) -> usize {
        self.rest.split_whitespace().count()
    }

    pub fn end(&self) -> Result<(), Error> {
        match self.rest {
            "" if self.force => Err(self.wrong("'--force' was not expected")),
            "" => Ok(()),
            extra => Err(self.wrong(&format!("'{extra}' was not expected"))),
        }
    }

    pub fn wrong(&self, cause: &str) -> Error {
        let message = format!("{cause}; the command is: {} {}", self.name, self.usage);
        Error::Refused(message.trim_end().into())
    }

    pub fn word(&mut self) -> Result<&'a str, Error> {
        if self.is_empty() {
            return Err(self.wrong("something is missing"));
        }
        let (word, rest) = match self.rest.strip_prefix('"') {
            Some(quoted) => quoted
                .split_once('"')
                .ok_or_else(|| self.wrong("a closing quote is missing"))?,
            None => self
                .rest
                .split_once(char::is_whitespace)
                .unwrap_or((self.rest, "")),
        };
        self.rest = rest.trim_start();
        Ok(word)
    }

    pub fn all(&mut self) -> &'a str {
        std::mem::take(&mut self.rest)
    }

    fn is_next(&self, keyword: &str) -> bool {
        self.rest
            .split_whitespace()
            .next()
            .is_some_and(|word| word.eq_ignore_ascii_case(keyword))
    }

    /// Takes the next word if it is this one.
    pub fn keyword(&mut self, keyword: &str) -> bool {
        self.is_next(keyword) && self.word().is_ok()
    }

    pub fn choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Result<T, Error> {
        let word = self.word()?;
        named(word, choices).ok_or_else(|| self.wrong(&format!("'{word}' was not expected")))
    }

    /// Takes the last word if it is one of these and something would be left.
    pub fn last_choice<T: Copy>(&mut self, choices: &[(&str, T)]) -> Option<T> {
        let (rest, word) = self.rest.rsplit_once(char::is_whitespace)?;
        let choice = named(word, choices)?;
        self.rest = rest.trim_end();
        Some(choice)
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
        let number = word.replace([',', '_'], "").parse();
        number.map_err(|_| self.wrong(&format!("'{word}' is not a decimal number")))
    }

    pub fn number_or(&mut self, default: u64) -> Result<u64, Error> {
        Ok(self.optional(Self::number)?.unwrap_or(default))
    }

    pub fn within(&mut self, what: &str, range: RangeInclusive<u64>) -> Result<u64, Error> {
        let number = self.number()?;
        if !range.contains(&number) {
            refuse!(
                "{what} goes from {} to {}, so it cannot be {number}",
                range.start(),
                range.end()
            );
        }
        Ok(number)
    }

    pub fn id(&mut self) -> Result<u32, Error> {
        Ok(self.within("a breakpoint's number", 1..=u32::MAX.into())? as u32)
    }

    pub fn byte(&mut self) -> Result<u8, Error> {
        byte(self.word()?)
    }

    pub fn address(&mut self) -> Result<Address, Error> {
        Ok(self.symbols().address(self.word()?)?)
    }

    pub fn last_address(&mut self) -> Result<Address, Error> {
        let Some((rest, word)) = self.rest.rsplit_once(char::is_whitespace) else {
            return Err(self.wrong("something is missing"));
        };
        self.rest = rest.trim_end();
        Ok(self.symbols().address(word)?)
    }

    pub fn region(&mut self) -> Result<Region, Error> {
        Ok(self.symbols().region(self.word()?)?)
    }

    pub fn position(&mut self) -> Result<Position, Error> {
        Ok(self.symbols().position(self.word()?)?)
    }

    /// Takes any `if`, `hits` and `log` from the end of the line.
    pub fn last_break_options(&mut self) -> Result<BreakOptions, Error> {
        let options;
        (self.rest, options) = BreakOptions::split(self.rest);
        Ok(BreakOptions::parse(options, self.symbols())?)
    }

    /// Takes the next argument only if it is of this kind.
    pub fn attempt<T>(&mut self, take: impl FnOnce(&mut Self) -> Result<T, Error>) -> Option<T> {
        let before = self.rest;
        take(self).inspect_err(|_| self.rest = before).ok()
    }

    /// The rest of the line, to be worked out now.
    pub fn expression(&mut self) -> Result<Expression, Error> {
        Ok(self.debugger.expression(self.all())?)
    }

    /// The rest of the line, spaces and all, with or without quotes.
    pub fn path(&mut self) -> Result<PathBuf, Error> {
        let text = self.all();
        let (name, extra) = match text.chars().next() {
            Some(quote) if QUOTES.contains(&quote) => text[1..]
                .rsplit_once(quote)
                .ok_or_else(|| self.wrong("a closing quote is missing"))?,
            _ => split_off_stray_word(text),
        };
        match (name, extra.trim()) {
            ("", _) => Err(self.wrong("the file is missing")),
            (name, "") => Ok(name.into()),
            (_, extra) => Err(self.wrong(&format!("'{extra}' was not expected after the file"))),
        }
    }

    pub fn destination(&mut self) -> Result<Destination, Error> {
        Ok(Destination {
            path: self.path()?,
            force: std::mem::take(&mut self.force),
        })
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
        self.last_choice(PAGES)
            .unwrap_or(self.debugger.machine().display().page)
    }

    pub fn pixel(&mut self) -> Result<Pixel, Error> {
        let x = self.within("X", 0..=139)? as u16;
        let y = self.within("Y", 0..=191)? as u16;
        let page = if self.count_words() > 0 {
            self.choice(PAGES)?
        } else {
            self.debugger.machine().display().page
        };
        Ok(Pixel::double_hi_res(x, y, page))
    }

    /// The whole line as keys, with its escapes.
    pub fn keys(&mut self) -> Result<Vec<u8>, Error> {
        (self.rest, self.force) = ("", false);
        let mut keys = Vec::new();
        let mut letters = self.verbatim.chars();
        while let Some(letter) = letters.next() {
            keys.push(match letter {
                '\\' => match letters.next() {
                    Some('r' | 'n') => b'\r',
                    Some('e') => 0x1B,
                    Some('t') => b'\t',
                    Some('\\') => b'\\',
                    // Apple's manuals give keys with bit 7 set.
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

const PAGES: &[(&str, Page)] = &[("1", Page::One), ("2", Page::Two)];

/// A comment starts at a `;` that begins a word outside quotes.
fn without_comment(line: &str) -> &str {
    let (mut open_quote, mut starts_word) = (None, true);
    for (at, letter) in line.char_indices() {
        match open_quote {
            Some(quote) if letter == quote => open_quote = None,
            None if starts_word && letter == ';' => return &line[..at],
            None if starts_word && QUOTES.contains(&letter) => open_quote = Some(letter),
            _ => {}
        }
        starts_word = letter.is_whitespace();
    }
    line
}

/// A plain word after a name with an extension, as in `shot.png sepia`, is a mistaken option, unless that file exists.
fn split_off_stray_word(text: &str) -> (&str, &str) {
    if let Some((name, word)) = text.rsplit_once(char::is_whitespace)
        && let Some(extension) = Path::new(name.trim_end()).extension()
        && extension
            .to_string_lossy()
            .chars()
            .all(char::is_alphanumeric)
        && !word.contains(['.', '/', '\\'])
        && !Path::new(text).exists()
    {
        return (name, word);
    }
    (text, "")
}

fn named<T: Copy>(word: &str, choices: &[(&str, T)]) -> Option<T> {
    let (_, choice) = choices
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Some(*choice)
}

/// Hex, or decimal after `#`.
pub(super) fn byte(word: &str) -> Result<u8, Error> {
    let digits = word
        .strip_prefix("#$")
        .or(word.strip_prefix('$'))
        .unwrap_or(word);
    let value = match digits.strip_prefix('#') {
        Some(decimal) => decimal.parse().ok(),
        None if digits.len() > 2 || digits.starts_with('+') => None,
        None => u8::from_str_radix(digits, 16).ok(),
    };
    match value {
        Some(byte) => Ok(byte),
        None => refuse!("'{word}' is not a byte: one or two hex digits, or #0 to #255"),
    }
}
