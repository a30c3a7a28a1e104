//! How a file stores its characters. Apple's text is recognised here; `chardetng` tells all the
//! others apart.

use std::{borrow::Cow, iter, ops::Range};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_16BE, UTF_16LE};

const HIGH_BIT: u8 = 0x80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Standard(&'static encoding_rs::Encoding),
    /// ASCII with the high bit set. Merlin clears it in the spaces of comments and strings.
    Apple {
        low_spaces: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: this file's encoding has no {character}")]
pub struct Unencodable {
    pub line: usize,
    pub character: char,
}

/// Where a file's text lies in its bytes.
pub struct Layout {
    /// For each byte of the text with `\n` line ends, and for its end, the offset in the file.
    pub offsets: Vec<usize>,
    /// The commonest in the file.
    pub line_end: &'static str,
}

impl Encoding {
    pub const UTF_8: Self = Self::Standard(encoding_rs::UTF_8);

    pub fn of(bytes: &[u8]) -> Self {
        if let Some((marked, _)) = encoding_rs::Encoding::for_bom(bytes) {
            return Self::Standard(marked);
        }
        if is_apple_text(bytes) {
            let low_spaces = bytes.contains(&b' ');
            return Self::Apple { low_spaces };
        }
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        Self::Standard(detector.guess(None, Utf8Detection::Allow))
    }

    pub fn decode(self, bytes: &[u8]) -> Cow<'_, str> {
        match self {
            Self::Standard(encoding) => encoding.decode_with_bom_removal(bytes).0,
            Self::Apple { .. } => bytes.iter().map(|&byte| apple_character(byte)).collect(),
        }
    }

    pub fn layout(self, bytes: &[u8]) -> Layout {
        let mut offsets = Vec::with_capacity(bytes.len() + 1);
        let (mut returns, mut feeds, mut pairs) = (0, 0, 0);
        let mut previous = None;
        self.for_each_character(bytes, |character, offset| {
            if (previous, character) == (Some('\r'), '\n') {
                returns -= 1;
                pairs += 1;
            } else {
                returns += usize::from(character == '\r');
                feeds += usize::from(character == '\n');
                offsets.extend(iter::repeat_n(offset, character.len_utf8()));
            }
            previous = Some(character);
        });
        offsets.push(bytes.len());
        let line_end = if pairs > feeds.max(returns) {
            "\r\n"
        } else if returns > feeds || feeds == 0 && matches!(self, Self::Apple { .. }) {
            "\r"
        } else {
            "\n"
        };
        Layout { offsets, line_end }
    }

    /// Visits each character with the offset at which it starts.
    fn for_each_character(self, bytes: &[u8], mut visit: impl FnMut(char, usize)) {
        let Self::Standard(encoding) = self else {
            for (offset, &byte) in bytes.iter().enumerate() {
                visit(apple_character(byte), offset);
            }
            return;
        };
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let mut decoded = String::with_capacity(32);
        let mark = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let mut start = mark;
        for offset in mark..bytes.len() {
            let is_last = offset + 1 == bytes.len();
            let _ = decoder.decode_to_string(&bytes[offset..=offset], &mut decoded, is_last);
            if !decoded.is_empty() {
                // Several come at once when this byte shows that those before it were not a
                // character.
                for character in decoded.drain(..) {
                    visit(character, start);
                    start = offset;
                }
                start = offset + 1;
            }
        }
    }

    /// The bytes for a part of `text`.
    pub fn encode(
        self,
        text: &str,
        part: Range<usize>,
        line_end: &str,
    ) -> Result<Vec<u8>, Unencodable> {
        let mut bytes = Vec::new();
        let line_start = text[..part.start].rfind('\n').map_or(0, |at| at + 1);
        let mut field = Field::LineStart;
        for (offset, character) in text[line_start..part.end].char_indices() {
            let at = line_start + offset;
            field = field.after(character);
            if at < part.start {
                continue;
            }
            let is_in_comment_or_string = matches!(field, Field::Comment | Field::String(_));
            match (self, character) {
                (Self::Apple { low_spaces: true }, ' ') if is_in_comment_or_string => {
                    bytes.push(b' ');
                }
                (_, '\n') => bytes.extend(self.bytes_of(line_end).into_iter().flatten()),
                _ => bytes.extend(
                    self.bytes_of(character.encode_utf8(&mut [0; 4]))
                        .ok_or_else(|| Unencodable {
                            line: text[..at].matches('\n').count() + 1,
                            character,
                        })?,
                ),
            }
        }
        Ok(bytes)
    }

    fn bytes_of(self, text: &str) -> Option<Vec<u8>> {
        match self {
            Self::Apple { .. } => text
                .is_ascii()
                .then(|| text.bytes().map(|byte| byte | HIGH_BIT).collect()),
            // encoding_rs follows the web's standard, which never writes UTF-16.
            Self::Standard(encoding) if encoding == UTF_16LE => {
                Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
            }
            Self::Standard(encoding) if encoding == UTF_16BE => {
                Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
            }
            Self::Standard(encoding) => {
                let (bytes, _, is_unmappable) = encoding.encode(text);
                (!is_unmappable).then(|| bytes.into_owned())
            }
        }
    }

    /// Joins two parts of a file. Where a CR would meet an LF and make two line ends into one, the
    /// LF becomes CR LF.
    pub fn append(self, bytes: &mut Vec<u8>, more: &[u8]) {
        if let (Some(carriage_return), Some(line_feed)) = (self.bytes_of("\r"), self.bytes_of("\n"))
            && bytes.ends_with(&carriage_return)
            && more.starts_with(&line_feed)
        {
            bytes.extend(carriage_return);
        }
        bytes.extend(more);
    }
}

/// Apple's text has the high bit in all its letters. Comments in another code page can have as many
/// such bytes, but the instructions around them are ASCII, and so are their line ends.
fn is_apple_text(bytes: &[u8]) -> bool {
    let count = |is_counted: fn(&u8) -> bool| bytes.iter().copied().filter(is_counted).count();
    let has_only_apple_line_ends =
        bytes.contains(&(b'\r' | HIGH_BIT)) && !bytes.contains(&b'\n') && !bytes.contains(&b'\r');
    let is_utf8 = str::from_utf8(bytes).is_ok();
    match count(u8::is_ascii_graphic) {
        0 => has_only_apple_line_ends || !is_utf8,
        low => has_only_apple_line_ends && !is_utf8 && count(|byte| !byte.is_ascii()) > low,
    }
}

fn apple_character(byte: u8) -> char {
    char::from(byte & !HIGH_BIT)
}

/// Where in a line of Merlin source a character lies.
#[derive(Clone, Copy)]
enum Field {
    LineStart,
    Code,
    String(char),
    Comment,
}

impl Field {
    fn after(self, character: char) -> Self {
        match (self, character) {
            (_, '\n') => Self::LineStart,
            (Self::LineStart, '*' | ';') | (Self::Code, ';') | (Self::Comment, _) => Self::Comment,
            (Self::Code, '"' | '\'') => Self::String(character),
            (Self::String(quote), _) if character != quote => self,
            _ => Self::Code,
        }
    }
}
