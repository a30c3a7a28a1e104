//! Text as lines of words, with what web pages and word processors substitute put back.

use crate::step::Mistake;

pub struct Line {
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    pub text: &'a str,
    pub line: usize,
    pub column: usize,
    /// The spaces before it. A tab counts as two.
    pub gap: usize,
}

pub fn lines(text: &str) -> impl Iterator<Item = Line> {
    let lines = text
        .lines()
        .flat_map(|line| line.split(['\r', '\u{85}', '\u{2028}', '\u{2029}']));
    lines.zip(1..).map(|(text, number)| Line {
        number,
        text: text.chars().filter_map(plain).collect(),
    })
}

fn plain(c: char) -> Option<char> {
    match c {
        // The bell, the end-of-file mark of DOS, and characters of no width.
        '\x07' | '\x1A' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(c as u32 - 0xFEE0),
        _ if c.is_whitespace() && c != '\t' => Some(' '),
        _ => Some(c),
    }
}

impl Line {
    /// Four characters for each byte of memory.
    pub fn is_too_long(&self) -> bool {
        self.text.len() > 4 * 0x1_0000
    }

    /// Words end at spaces, and where a comment starts.
    pub fn words(&self) -> Vec<Word<'_>> {
        let (mut words, mut rest, mut column) = (Vec::new(), self.text.as_str(), 1);
        loop {
            let (spaces, text) = rest.split_at(rest.len() - rest.trim_start().len());
            let ends = |&(at, c): &(usize, char)| {
                c.is_whitespace() || c == ';' || c == '/' && text[at..].starts_with("//")
            };
            let size = text
                .char_indices()
                .skip(1)
                .find(ends)
                .map_or(text.len(), |(at, _)| at);
            if size == 0 {
                return words;
            }
            column += spaces.len();
            let gap = spaces.len() + spaces.matches('\t').count();
            words.push(Word {
                text: &text[..size],
                line: self.number,
                column,
                gap,
            });
            column += text[..size].chars().count();
            rest = &text[size..];
        }
    }
}

/// The words between any prompt, or the `>` of a quoted message, and any reminder to press Return.
pub fn without_prompt<'a>(words: &[Word<'a>]) -> Vec<Word<'a>> {
    let is_return = |word: &Word| {
        ["<RETURN>", "[RETURN]", "(RETURN)", "<CR>", "<ENTER>"]
            .iter()
            .any(|key| word.is(key))
    };
    let quotes = words
        .iter()
        .take_while(|word| word.text.bytes().all(|c| c == b'>'))
        .count();
    match &words[quotes..words.len() - usize::from(words.last().is_some_and(is_return))] {
        [first, rest @ ..] => {
            let text = first.text.trim_start_matches('>');
            first.ending(text.strip_prefix(['*', ']']).unwrap_or(text), rest)
        }
        [] => Vec::new(),
    }
}

impl<'a> Word<'a> {
    /// The end of this word, if any is left, and then the words that follow it.
    pub fn ending(self, end: &'a str, following: &[Self]) -> Vec<Self> {
        let first = (!end.is_empty()).then(|| self.tail(end));
        first.into_iter().chain(following.iter().copied()).collect()
    }

    /// The end of this word, after some ASCII.
    pub fn tail(self, end: &'a str) -> Self {
        Self {
            text: end,
            column: self.column + self.text.len() - end.len(),
            gap: 0,
            ..self
        }
    }

    /// One or two hex digits, perhaps after `$`.
    pub fn byte(self) -> Option<u8> {
        let digits = self.text.strip_prefix('$').unwrap_or(self.text);
        u8::from_str_radix(digits, 16)
            .ok()
            .filter(|_| digits.len() <= 2 && is_hex(digits))
    }

    /// A byte as programs print it.
    pub fn is_pair(self) -> bool {
        self.text.len() == 2 && is_hex(self.text)
    }

    /// `A90A` as `A9` and `0A`.
    pub fn pairs(self) -> Option<impl Iterator<Item = Self>> {
        let pair = move |at: usize| {
            let gap = if at == 0 { self.gap } else { 0 };
            Self {
                text: &self.text[at..at + 2],
                column: self.column + at,
                gap,
                ..self
            }
        };
        (is_hex(self.text) && self.text.len().is_multiple_of(2))
            .then(|| (0..self.text.len()).step_by(2).map(pair))
    }

    /// Merlin marks the lines of included files with `>`.
    pub fn is_line_number(self) -> bool {
        let digits = self.text.trim_start_matches('>');
        !digits.is_empty() && digits.bytes().all(|c| c.is_ascii_digit())
    }

    pub fn is_set_apart(self) -> bool {
        self.gap > 1
    }

    pub fn starts_comment(self) -> bool {
        // `#$8D` and `#00` are bytes that were written as operands.
        let is_hash_comment = self
            .text
            .strip_prefix('#')
            .is_some_and(|rest| self.tail(rest).byte().is_none());
        self.text.starts_with(';')
            || is_hash_comment
            || self.text.starts_with("//")
            || self.is("REM")
    }

    pub fn is(self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub fn mistake(self, message: impl Into<String>) -> Mistake {
        Mistake {
            line: self.line,
            column: self.column,
            message: message.into(),
        }
    }

    /// The mistake of a word that is not what belongs in its place.
    pub fn is_not(self, wanted: &str) -> Mistake {
        if self
            .text
            .contains(|c: char| c.is_control() || c == char::REPLACEMENT_CHARACTER)
        {
            return self.mistake("this is not text: a dump must be plain text");
        }
        self.mistake(format!("`{:.24}` is not {wanted}", self.text))
    }

    pub fn is_not_a_byte(self) -> Mistake {
        self.is_not("a byte, which is one or two hex digits (0-9, A-F)")
    }
}

pub fn is_hex(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|c| c.is_ascii_hexdigit())
}

/// The bytes of the leading words that are bytes.
pub fn leading_bytes(words: &[Word]) -> Vec<u8> {
    words.iter().map_while(|word| word.byte()).collect()
}
