//! Source files as they are stored, on a host or on a Merlin disk, and the way back.

use std::path::{Path, PathBuf};

use dhr_files::FileError;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{
    limits,
    line::{Fields, Syntax},
    operation::Operation,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceText {
    /// With `\n` line ends.
    pub text: String,
    pub format: TextFormat,
}

/// A file's line ends and encoding. The default is LF and UTF-8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TextFormat {
    line_end: &'static str,
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16 {
        big_endian: bool,
    },
    /// Gives every byte a character, so a comment in any old code page is saved as it was.
    Windows1252,
    /// ASCII with the high bit set. Merlin itself clears it in spaces that do not separate fields.
    HighBit {
        low_spaces: bool,
    },
}

#[derive(Debug, thiserror::Error)]
pub enum TextError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}not a text file, so it cannot be Merlin source", .0.as_ref().map(|path| format!("{}: ", path.display())).unwrap_or_default())]
    NotText(Option<PathBuf>),
    #[error("line {line}: this file's encoding has no {character}")]
    Unencodable { line: usize, character: char },
}

impl SourceText {
    pub fn read(path: &Path) -> Result<Self, TextError> {
        Self::decode(&dhr_files::read(path, limits::FILE_SIZE)?)
            .map_err(|_| TextError::NotText(Some(path.into())))
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, TextError> {
        let encoding = Encoding::of(bytes);
        let text = match encoding {
            Encoding::HighBit { .. } => bytes.iter().map(|byte| char::from(byte & 0x7F)).collect(),
            Encoding::Windows1252 => WINDOWS_1252.decode(bytes).0.into_owned(),
            _ => dhr_files::decode(bytes),
        };
        // Old systems fill a file's last sector with zeros or Ctrl-Z.
        let text = text.trim_end_matches(['\0', '\x1A']);
        let controls = text
            .chars()
            .filter(|c| c.is_control() && !c.is_whitespace())
            .count();
        if text.contains('\0')
            || controls > 4 + text.len() / 32
            || text.is_empty() && bytes.len() > 256
        {
            return Err(TextError::NotText(None));
        }
        let line_end = ["\r\n", "\n", "\r"]
            .into_iter()
            .find(|end| text.contains(end))
            .unwrap_or("\n");
        Ok(Self {
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
            format: TextFormat { line_end, encoding },
        })
    }
}

impl Encoding {
    fn of(bytes: &[u8]) -> Self {
        let count = |wanted: fn(&u8) -> bool| bytes.iter().copied().filter(wanted).count();
        match encoding_rs::Encoding::for_bom(bytes) {
            Some((marked, _)) if marked == UTF_8 => Self::MarkedUtf8,
            Some((marked, _)) if marked == UTF_16LE || marked == UTF_16BE => Self::Utf16 {
                big_endian: marked == UTF_16BE,
            },
            _ if str::from_utf8(bytes).is_ok() => Self::Utf8,
            _ if count(|byte| *byte >= 0x80) > count(u8::is_ascii_graphic) => Self::HighBit {
                low_spaces: bytes.contains(&b' '),
            },
            _ => Self::Windows1252,
        }
    }

    fn has(self, character: char) -> bool {
        match self {
            Self::HighBit { .. } => character.is_ascii(),
            Self::Windows1252 => !WINDOWS_1252.encode(character.encode_utf8(&mut [0; 4])).2,
            _ => true,
        }
    }
}

impl Default for TextFormat {
    fn default() -> Self {
        Self {
            line_end: "\n",
            encoding: Encoding::Utf8,
        }
    }
}

impl TextFormat {
    /// The file for a text with `\n` line ends.
    pub fn encode(self, text: &str) -> Result<Vec<u8>, TextError> {
        if let Some((at, character)) = text.char_indices().find(|&(_, c)| !self.encoding.has(c)) {
            return Err(TextError::Unencodable {
                line: text[..at].matches('\n').count() + 1,
                character,
            });
        }
        let stored = text.replace('\n', self.line_end);
        Ok(match self.encoding {
            Encoding::Utf8 => stored.into(),
            Encoding::MarkedUtf8 => format!("\u{FEFF}{stored}").into(),
            Encoding::Utf16 { big_endian } => {
                let bytes = if big_endian {
                    u16::to_be_bytes
                } else {
                    u16::to_le_bytes
                };
                "\u{FEFF}"
                    .encode_utf16()
                    .chain(stored.encode_utf16())
                    .flat_map(bytes)
                    .collect()
            }
            Encoding::Windows1252 => WINDOWS_1252.encode(&stored).0.into(),
            Encoding::HighBit { low_spaces } => stored
                .split_inclusive(self.line_end)
                .flat_map(|line| high_bit_line(line, low_spaces))
                .collect(),
        })
    }
}

fn high_bit_line(line: &str, low_spaces: bool) -> impl Iterator<Item = u8> {
    let fields = Fields::of(line);
    let (operand, comment) = fields
        .operand(Operation::named(fields.opcode).map_or(Syntax::Arguments, Operation::syntax));
    let operand_start = line.len() - fields.rest.len();
    let inside = [
        operand_start..operand_start + operand.len(),
        line.len() - comment.len()..line.len(),
    ];
    line.bytes().enumerate().map(move |(at, byte)| {
        let stays_low =
            low_spaces && byte == b' ' && inside.iter().any(|field| field.contains(&at));
        if stays_low { byte } else { byte | 0x80 }
    })
}
