//! Lines that start with an address, and the bytes in those of a dump.

use crate::{
    address::Number,
    characters,
    line::{Word, is_hex, leading_bytes},
    step::Mistake,
};

/// An address and its bytes, of which there may be none.
pub struct Row {
    /// `None` goes on from the row before.
    pub at: Option<Number>,
    pub bytes: Vec<u8>,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Dump,
    Instruction,
    /// From a listing, which may have had room for only some of the bytes.
    Data,
}

/// A line split after its address.
pub struct Head<'a> {
    pub at: Number,
    /// Whether `:` or `-` follows the address. If not, the line may only be addresses to examine.
    pub is_marked: bool,
    pub rest: Vec<Word<'a>>,
}

impl<'a> Head<'a> {
    pub fn of(words: &[Word<'a>]) -> Option<Self> {
        let (first, following) = words.split_first()?;
        let (at, end) = Number::split(first.text)?;
        let rest = first.ending(end, following);
        // `20-13` is a sum to the Monitor.
        let marks: &[char] = if at.digits >= 3 { &[':', '-'] } else { &[':'] };
        if let Some((mark, following)) = rest.split_first()
            && let Some(end) = mark.text.strip_prefix(marks)
        {
            return Some(Self {
                at,
                is_marked: true,
                rest: mark.ending(end, following),
            });
        }
        // Seven digits are an offset of `od`, which is octal, or of `hexdump`, which swaps bytes.
        (end.is_empty() && matches!(at.digits, 4 | 6 | 8)).then_some(Self {
            at,
            is_marked: false,
            rest,
        })
    }

    pub fn row(&self, bytes: &[Word], kind: Kind) -> Row {
        Row {
            at: Some(self.at),
            bytes: leading_bytes(bytes),
            kind,
        }
    }

    pub fn has_bytes(&self) -> bool {
        self.rest
            .first()
            .is_some_and(|word| word.is_pair() || self.is_marked && word.byte().is_some())
    }

    fn is_from_xxd(&self) -> bool {
        self.is_marked && self.at.digits >= 7
    }

    /// The row, if it ends in a character column.
    pub fn row_with_characters(&self) -> Option<Row> {
        let before_column = |words: &[Word]| {
            characters::bytes_before_column(words, self.is_from_xxd())
                .map(|count| self.row(&words[..count], Kind::Dump))
        };
        if self.is_from_xxd() {
            return before_column(&ungrouped(&self.rest));
        }
        before_column(&self.rest).or_else(|| before_column(&split_at_dash(&self.rest)?))
    }

    /// The row, if nothing follows its bytes but a remark.
    pub fn plain_row(&self) -> Result<Option<Row>, Mistake> {
        if self.is_from_xxd() && self.rest.first().is_some_and(|group| !group.is_pair()) {
            return self.grouped_row().map(Some);
        }
        let (bytes, tail) = self.rest.split_at(leading_bytes(&self.rest).len());
        let is_plain = self.has_bytes() && (tail.is_empty() || is_remark(bytes, tail));
        Ok(is_plain.then(|| self.row(bytes, Kind::Dump)))
    }

    /// With no characters to confirm them, groups of more than two bytes could be in either order.
    fn grouped_row(&self) -> Result<Row, Mistake> {
        let groups = &self.rest[..column_width(&self.rest)];
        match groups
            .iter()
            .find(|group| group.text.len() > 4 || group.pairs().is_none())
        {
            Some(group) => Err(group.is_not("a group of one or two bytes")),
            None => Ok(self.row(&ungrouped(groups), Kind::Dump)),
        }
    }
}

/// How many words come before the first wide gap.
pub fn column_width(words: &[Word]) -> usize {
    words
        .iter()
        .skip(1)
        .position(|word| word.is_set_apart())
        .map_or(words.len(), |at| at + 1)
}

/// The IIGS's Monitor joins the last byte and the characters with a dash.
fn split_at_dash<'a>(words: &[Word<'a>]) -> Option<Vec<Word<'a>>> {
    let (bytes, [joined, following @ ..]) = words.split_at(leading_bytes(words).len()) else {
        return None;
    };
    let (last, characters) = joined.text.split_once('-')?;
    Some(
        [
            bytes,
            &[Word {
                text: last,
                ..*joined
            }],
            &joined.ending(characters, following),
        ]
        .concat(),
    )
}

fn ungrouped<'a>(words: &[Word<'a>]) -> Vec<Word<'a>> {
    let mut pairs = Vec::new();
    for &word in words {
        match word.pairs() {
            Some(group) => pairs.extend(group),
            None => pairs.push(word),
        }
    }
    pairs
}

/// Whether the words after the bytes are surely not more bytes, mistyped, nor commands.
fn is_remark(bytes: &[Word], tail: &[Word]) -> bool {
    let first = tail[0];
    let is_checksum =
        tail.len() == 1 && bytes.iter().all(|byte| byte.is_pair()) && is_checksum(first.text);
    let in_own_column = first.is_set_apart()
        && (bytes.len().is_multiple_of(8) || bytes[1..].iter().all(|byte| byte.gap < first.gap));
    // AppleCommander fills its last row with `..`.
    let padding = tail.iter().take_while(|word| word.is("..")).count();
    let is_padded = padding > 0 && bytes.len() + padding >= 16;
    first.starts_comment()
        || is_padded
        || is_checksum
        || is_prose(tail)
        || in_own_column && !could_be_input(first)
}

/// Whether the words are set off by a gap or a sign, and hold a plain word but nothing like a byte
/// or a command.
fn is_prose(words: &[Word]) -> bool {
    let is_set_off =
        words[0].is_set_apart() || words[0].text.starts_with(['(', '*', '<', '-', '!', '=']);
    let is_plain = |word: &Word| {
        word.text
            .chars()
            .filter(|&c| c.is_alphabetic() && !is_like_hex(c))
            .count()
            >= 2
    };
    let is_mistyped = words[0].text.len() <= 2 && words[0].text.contains(char::is_alphanumeric);
    let has_input = words.iter().any(|word| {
        word.is_pair()
            || word.text.contains(|c: char| c.is_ascii_digit())
                && !word.text.starts_with(['#', '$'])
    });
    is_set_off && words.iter().any(is_plain) && !is_mistyped && !has_input
}

fn is_like_hex(c: char) -> bool {
    c.is_ascii_hexdigit() || "OoIl,".contains(c)
}

/// `$3F2A`, `[3F]`, `(3F)` or `<3F>`, as magazines print them.
fn is_checksum(text: &str) -> bool {
    let bracketed = text
        .strip_prefix(['[', '(', '<'])
        .and_then(|text| text.strip_suffix([']', ')', '>']));
    bracketed
        .or(text.strip_prefix('$').filter(|digits| digits.len() == 4))
        .is_some_and(is_hex)
}

/// Whether a word may be hex as a typist or a scanner damages it, or the start of a command.
fn could_be_input(word: Word) -> bool {
    let is_short = word.text.len() <= 2 && word.text.contains(char::is_alphanumeric);
    let is_command = Number::split(word.text).is_some_and(|(number, end)| {
        number.bank.is_some()
            || number.digits >= 3 && (matches!(end, "G" | "g") || end.starts_with([':', '<']))
    });
    is_short
        || is_command
        || word
            .text
            .starts_with(|c: char| c.is_ascii_digit() || c == '#')
        || word.text.chars().all(is_like_hex)
}
