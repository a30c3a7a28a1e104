//! DOS 3.3's file types, and the headers in which its files keep their address and length.

use crate::{
    error::Error,
    file::{File, FileType},
    file_system::word,
};

const BASIC_ADDRESS: u16 = 0x0801;

/// DOS's codes for T, I, A, B, S, R and the second A and B. ProDOS has no S or second A and B, so
/// they get three of its types for users' own files.
const TYPES: [(u8, FileType); 8] = [
    (0x00, FileType::TEXT),
    (0x01, FileType::INTEGER_BASIC),
    (0x02, FileType::BASIC),
    (BINARY, FileType::BINARY),
    (0x08, FileType(0xF2)),
    (0x10, FileType::RELOCATABLE),
    (0x20, FileType(0xF3)),
    (0x40, FileType(0xF4)),
];
const BINARY: u8 = 0x04;

/// Of several bits in a code, DOS shows the highest.
pub fn file_type(code: u8) -> FileType {
    let found = TYPES.iter().rev().find(|(bit, _)| code & bit != 0);
    found.map_or(FileType::TEXT, |&(_, file_type)| file_type)
}

/// A type that DOS does not have is stored as a binary.
pub fn code(file_type: FileType) -> u8 {
    let found = TYPES.iter().find(|(_, known)| *known == file_type);
    found.map_or(BINARY, |&(code, _)| code)
}

pub struct Header {
    pub size: usize,
    pub address: u16,
    pub length: usize,
}

impl Header {
    /// From a file's first sector, if its type has a header.
    pub fn of(file_type: FileType, start: &[u8]) -> Option<Self> {
        let (size, address) = match file_type {
            FileType::BINARY => (4, word(start, 0)),
            FileType::BASIC => (2, BASIC_ADDRESS),
            FileType::INTEGER_BASIC => (2, 0),
            _ => return None,
        };
        Some(Self {
            size,
            address,
            length: word(start, size - 2).into(),
        })
    }
}

/// The bytes that a file's sectors hold.
pub fn with_header(name: &str, file: &File) -> Result<Vec<u8>, Error> {
    let length = || {
        let too_large = |_| Error::TooLarge {
            name: name.into(),
            limit: u16::MAX.into(),
        };
        u16::try_from(file.bytes.len())
            .map(u16::to_le_bytes)
            .map_err(too_large)
    };
    Ok(match file_type(code(file.file_type)) {
        FileType::BINARY => [&file.aux_type.to_le_bytes()[..], &length()?, &file.bytes].concat(),
        FileType::BASIC | FileType::INTEGER_BASIC => [&length()?[..], &file.bytes].concat(),
        _ => file.bytes.clone(),
    })
}
