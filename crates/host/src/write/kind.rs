//! Kinds of output. An output replaces only a file whose contents are of its own kind.

use std::path::Path;

use crate::text::Text;

#[derive(Clone, Copy, Debug)]
pub struct Kind {
    name: &'static str,
    test: Test,
}

#[derive(Clone, Copy, Debug)]
enum Test {
    Bytes(fn(&[u8]) -> bool),
    Text(fn(&str) -> bool),
    Raw,
}

/// Endings that say that a file is bare bytes.
const RAW_ENDINGS: [&str; 14] = [
    "bin", "raw", "obj", "rom", "dat", "sys", "system", "a2fc", "a2fm", "dhr", "dhgr", "hgr",
    "lgr", "dlgr",
];

/// More than the Apple's 64K, and less than its smallest disk.
const LARGEST_RAW: usize = 100_000;
const FLOPPY_SIZE: usize = 143_360;

const SNAPSHOT_SIGNATURE: &[u8] = b"DHRSNAP\x1A";
const APPLE_SINGLE_SIGNATURE: &[u8] = b"\x00\x05\x16\x00";

/// Signatures that are too long to begin a program by chance.
const LONG_SIGNATURES: [&[u8]; 11] = [
    SNAPSHOT_SIGNATURE,
    APPLE_SINGLE_SIGNATURE,
    b"\x89PNG",
    b"GIF8",
    b"RIFF",
    b"WOZ1",
    b"WOZ2",
    b"2IMG",
    b"PK\x03\x04",
    b"%PDF",
    b"\x7FELF",
];

impl Kind {
    pub const PNG: Self = Self::binary("a PNG picture", infer::image::is_png);
    pub const GIF: Self = Self::binary("a GIF", infer::image::is_gif);
    pub const WAV: Self = Self::binary("a WAV recording", infer::audio::is_wav);
    pub const SNAPSHOT: Self =
        Self::binary("a snapshot", |old| old.starts_with(SNAPSHOT_SIGNATURE));
    pub const APPLE_SINGLE: Self = Self::binary("an AppleSingle file", |old| {
        old.starts_with(APPLE_SINGLE_SIGNATURE)
    });

    /// Bare bytes, such as a program or a screen. They have no signature, so they are told by what
    /// they are not: text, a disk or a well-known format. Any bytes may look like text by chance,
    /// which a name such as `A.BIN` overrules.
    pub const RAW: Self = Self {
        name: "a raw binary",
        test: Test::Raw,
    };

    /// `name` completes "the file that is there is not ...".
    pub const fn binary(name: &'static str, is_one: fn(&[u8]) -> bool) -> Self {
        Self {
            name,
            test: Test::Bytes(is_one),
        }
    }

    /// A kind of text, which `is_one` sees decoded and with `\n` line ends. It must tell our output
    /// from what a person wrote.
    pub const fn text(name: &'static str, is_one: fn(&str) -> bool) -> Self {
        Self {
            name,
            test: Test::Text(is_one),
        }
    }

    pub fn name(self) -> &'static str {
        self.name
    }

    /// Whether the file at `path`, which holds `old`, is of this kind.
    pub fn matches(self, path: &Path, old: &[u8]) -> bool {
        match self.test {
            Test::Bytes(is_one) => is_one(old),
            Test::Text(is_one) => Text::from_bytes(old).is_ok_and(|file| is_one(file.text())),
            Test::Raw if LONG_SIGNATURES.iter().any(|start| old.starts_with(start)) => false,
            Test::Raw if has_raw_name(path) => old.len() != FLOPPY_SIZE,
            Test::Raw => old.len() <= LARGEST_RAW && infer::get(old).is_none() && !is_writing(old),
        }
    }
}

/// Whether a name has a raw ending, or an address as in `NAME@6000` and `NAME#066000`.
fn has_raw_name(path: &Path) -> bool {
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let after = |mark: char| name.rsplit_once(mark).map_or("", |(_, rest)| rest);
    let is_number = |digits: &str| u32::from_str_radix(digits, 16).is_ok();
    let is_binary_type = ["06", "08", "ff"]
        .iter()
        .any(|code| after('#').starts_with(code));
    RAW_ENDINGS.contains(&after('.'))
        || is_number(after('@'))
        || is_binary_type && is_number(after('#'))
}

/// Stricter than [`Text::from_bytes`], which would let a program of a few bytes pass.
fn is_writing(bytes: &[u8]) -> bool {
    let Ok(file) = Text::from_bytes(bytes) else {
        return false;
    };
    let text = file.text();
    let has_controls = text.contains(|c: char| c.is_ascii_control() && !c.is_whitespace());
    if text.contains('\n') {
        text.len() >= 64 || !has_controls && (text.ends_with('\n') || text.len() >= 16)
    } else {
        !has_controls && text.len() >= 4 && str::from_utf8(bytes).is_ok()
    }
}
