//! A file, and its entry in a directory.

use std::fmt;

/// A ProDOS file type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct FileType(pub u8);

impl FileType {
    pub const TEXT: Self = Self(0x04);
    pub const BINARY: Self = Self(0x06);
    pub const PICTURE: Self = Self(0x08);
    pub const DIRECTORY: Self = Self(0x0F);
    pub const INTEGER_BASIC: Self = Self(0xFA);
    pub const BASIC: Self = Self(0xFC);
    pub const RELOCATABLE: Self = Self(0xFE);
    pub const SYSTEM: Self = Self(0xFF);

    const NAMES: [(Self, &str); 14] = [
        (Self(0x00), "NON"),
        (Self::TEXT, "TXT"),
        (Self::BINARY, "BIN"),
        (Self::PICTURE, "FOT"),
        (Self::DIRECTORY, "DIR"),
        (Self(0x19), "ADB"),
        (Self(0x1A), "AWP"),
        (Self(0x1B), "ASP"),
        (Self(0xF0), "CMD"),
        (Self::INTEGER_BASIC, "INT"),
        (Self::BASIC, "BAS"),
        (Self(0xFD), "VAR"),
        (Self::RELOCATABLE, "REL"),
        (Self::SYSTEM, "SYS"),
    ];

    /// From a name such as `BIN`, or a number in hex.
    pub fn parse(text: &str) -> Option<Self> {
        let named = Self::NAMES
            .iter()
            .find(|(_, name)| name.eq_ignore_ascii_case(text));
        match named {
            Some(&(file_type, _)) => Some(file_type),
            None => u8::from_str_radix(text.trim_start_matches('$'), 16)
                .ok()
                .map(Self),
        }
    }
}

impl fmt::Display for FileType {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match Self::NAMES.iter().find(|(file_type, _)| file_type == self) {
            Some((_, name)) => f.pad(name),
            None => f.pad(&format!("${:02X}", self.0)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    pub year: u16,
    pub month: u8,
    pub day: u8,
    pub hour: u8,
    pub minute: u8,
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self {
            year,
            month,
            day,
            hour,
            minute,
        } = self;
        write!(f, "{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct File {
    pub file_type: FileType,
    /// Where a program or picture loads, or the length of a text file's records.
    pub aux_type: u16,
    pub modified: Option<Date>,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(file_type: FileType, aux_type: u16, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            file_type,
            aux_type,
            modified: None,
            bytes: bytes.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The directories that hold it, with `/` between. It is empty at the top of the volume.
    pub directory: String,
    /// As on the disk, where it may have any characters.
    pub name: String,
    pub file_type: FileType,
    pub aux_type: u16,
    /// Of the contents, in bytes.
    pub length: usize,
    /// The bytes that it takes on the disk.
    pub size: usize,
    pub is_locked: bool,
    pub is_directory: bool,
    pub modified: Option<Date>,
    pub(crate) slot: Slot,
}

/// Where an entry is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Slot {
    /// A ProDOS block, or a DOS sector counted from the start of the disk.
    pub unit: u16,
    pub index: usize,
}

impl Entry {
    /// From the top of the volume, as in `LIB/PLOT.S`.
    pub fn path(&self) -> String {
        join(&self.directory, &self.name)
    }
}

pub(crate) fn join(directory: &str, name: &str) -> String {
    if directory.is_empty() {
        name.into()
    } else {
        format!("{directory}/{name}")
    }
}
