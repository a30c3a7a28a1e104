//! Bytes to text and back, line ends, and text that is safe to show.

mod encoding;

use std::{borrow::Cow, fmt::Write, ops::Range, sync::Arc};

use imara_diff::{Algorithm, Diff, InternedInput};

use encoding::Encoding;
pub use encoding::Unencodable;

/// A text file: what it says, and the bytes that it is stored as. Clones share both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Text {
    decoded: Arc<str>,
    bytes: Arc<[u8]>,
    encoding: Encoding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a text file")]
pub struct NotText;

/// The text of a file in any encoding, Apple's included, with `\n` line ends.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(Encoding::of(bytes), bytes)
}

fn decode_as(encoding: Encoding, bytes: &[u8]) -> String {
    // Old systems fill a file's last sector with zeros or Ctrl-Z.
    with_newlines(encoding.decode(bytes).trim_end_matches(['\0', '\x1A'])).into_owned()
}

/// Turns CR LF and CR into LF.
pub fn with_newlines(text: &str) -> Cow<'_, str> {
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

/// Spells out the characters that a terminal would obey, as in `\x1B`. Line ends and tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, |c| is_obeyed(c) && !matches!(c, '\n' | '\t'))
}

/// Like [`printable`], for a name or label, which must also stay on its line.
pub fn printable_line(text: &str) -> Cow<'_, str> {
    escape(text, is_obeyed)
}

/// Control characters, and those that change the direction of the text.
fn is_obeyed(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn escape(text: &str, is_escaped: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_escaped) {
        return text.into();
    }
    let mut escaped = String::new();
    for character in text.chars() {
        let _ = match u32::from(character) {
            _ if !is_escaped(character) => escaped.write_char(character),
            code @ ..=0xFF => write!(escaped, "\\x{code:02X}"),
            code => write!(escaped, "\\u{{{code:X}}}"),
        };
    }
    escaped.into()
}

impl Text {
    /// A file that is not stored yet. It will be UTF-8 with LF.
    pub fn new(text: &str) -> Self {
        let text = with_newlines(text);
        Self {
            bytes: text.as_bytes().into(),
            decoded: text.into(),
            encoding: Encoding::UTF_8,
        }
    }

    pub fn from_bytes(bytes: impl Into<Arc<[u8]>>) -> Result<Self, NotText> {
        let bytes = bytes.into();
        let encoding = Encoding::of(&bytes);
        let text = decode_as(encoding, &bytes);
        let is_control = |c: &char| c.is_ascii_control() && !c.is_whitespace();
        let controls = text.chars().filter(is_control).count();
        let is_only_padding = text.is_empty() && bytes.len() > 256;
        if text.contains('\0') || controls > 4 + text.len() / 32 || is_only_padding {
            return Err(NotText);
        }
        Ok(Self {
            decoded: text.into(),
            bytes,
            encoding,
        })
    }

    /// With `\n` line ends.
    pub fn text(&self) -> &Arc<str> {
        &self.decoded
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The file with its text changed to `new`. No byte outside the edits changes, and new lines
    /// get the file's commonest line end.
    pub fn edited(&self, new: &str) -> Result<Self, Unencodable> {
        let new = with_newlines(new);
        let layout = self.encoding.layout(&self.bytes);
        let mut bytes = Vec::new();
        let mut kept_from = 0;
        for edit in edits(&self.decoded, &new) {
            let kept = &self.bytes[kept_from..layout.offsets[edit.old.start]];
            self.encoding.append(&mut bytes, kept);
            let inserted = self.encoding.encode(&new, edit.new, layout.line_end)?;
            self.encoding.append(&mut bytes, &inserted);
            kept_from = layout.offsets[edit.old.end];
        }
        self.encoding.append(&mut bytes, &self.bytes[kept_from..]);
        Ok(Self {
            decoded: new.into(),
            bytes: bytes.into(),
            encoding: self.encoding,
        })
    }
}

/// A part of the old text, and the part of the new text that takes its place.
struct Edit {
    old: Range<usize>,
    new: Range<usize>,
}

/// The changed lines, less what each still has at its start and end.
fn edits(old: &str, new: &str) -> Vec<Edit> {
    let line_starts = |text: &str| -> Vec<usize> {
        let after_ends = text.match_indices('\n').map(|(at, _)| at + 1);
        [0].into_iter()
            .chain(after_ends)
            .chain([text.len()])
            .collect()
    };
    let (old_starts, new_starts) = (line_starts(old), line_starts(new));
    let edit = |before: Range<u32>, after: Range<u32>| {
        let whole = Edit {
            old: old_starts[before.start as usize]..old_starts[before.end as usize],
            new: new_starts[after.start as usize]..new_starts[after.end as usize],
        };
        whole.narrowed(old, new)
    };
    let mut edits = Vec::new();
    for hunk in Diff::compute(Algorithm::Myers, &InternedInput::new(old, new)).hunks() {
        if hunk.before.len() == hunk.after.len() {
            let pairs = hunk.before.zip(hunk.after);
            edits.extend(pairs.map(|(before, after)| edit(before..before + 1, after..after + 1)));
        } else {
            edits.push(edit(hunk.before, hunk.after));
        }
    }
    edits
}

impl Edit {
    fn narrowed(self, old: &str, new: &str) -> Self {
        let (old, new) = (&old[self.old.clone()], &new[self.new.clone()]);
        let start = common_length(old.chars(), new.chars());
        let end = common_length(old[start..].chars().rev(), new[start..].chars().rev());
        Self {
            old: self.old.start + start..self.old.end - end,
            new: self.new.start + start..self.new.end - end,
        }
    }
}

fn common_length(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
    let same = old.zip(new).take_while(|(old, new)| old == new);
    same.map(|(character, _)| character.len_utf8()).sum()
}
