//! AppleSingle (RFC 1740): a file's bytes together with its ProDOS type and load address.

use crate::file::{File, FileType};

const MAGIC: [u8; 4] = [0x00, 0x05, 0x16, 0x00];
const VERSION_2: u32 = 0x0002_0000;
const COUNT_AT: usize = 24;
const ENTRIES_AT: usize = 26;
const ENTRY_SIZE: usize = 12;

const DATA_FORK: u32 = 1;
/// Version 1's entry for ProDOS, which has eight bytes of dates before what version 2's holds.
const FILE_INFO: u32 = 7;
const PRODOS_INFO: u32 = 11;

/// May be read, written, renamed and destroyed.
const UNLOCKED: u16 = 0xC3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("not an AppleSingle file")]
    NotAppleSingle,
    #[error("this AppleSingle file is cut short")]
    CutShort,
    #[error("this AppleSingle file has no data")]
    NoData,
    #[error("this AppleSingle file has no ProDOS load address")]
    NoAddress,
}

pub fn is_apple_single(file: &[u8]) -> bool {
    file.starts_with(&MAGIC)
}

pub fn encode(file: &File) -> Vec<u8> {
    let bytes = &file.bytes;
    let info = [UNLOCKED, file.file_type.0.into(), 0, file.aux_type]
        .map(u16::to_be_bytes)
        .concat();
    let info_at = ENTRIES_AT + 2 * ENTRY_SIZE;
    let entry =
        |id, at: usize, size: usize| [id, at as u32, size as u32].map(u32::to_be_bytes).concat();
    let entries = [
        entry(DATA_FORK, info_at + info.len(), bytes.len()),
        entry(PRODOS_INFO, info_at, info.len()),
    ];
    [
        &MAGIC[..],
        &VERSION_2.to_be_bytes(),
        &[0; 16],
        &2u16.to_be_bytes(),
        &entries.concat(),
        &info,
        bytes,
    ]
    .concat()
}

pub fn decode(file: &[u8]) -> Result<File, Error> {
    if !is_apple_single(file) {
        return Err(Error::NotAppleSingle);
    }
    let (mut data, mut info) = (None, None);
    for index in 0..number(file, COUNT_AT, 2)? as usize {
        let field = |offset| number(file, ENTRIES_AT + index * ENTRY_SIZE + offset, 4);
        let contents = slice(file, field(4)? as usize, field(8)? as usize)?;
        match field(0)? {
            DATA_FORK => data = Some(contents),
            FILE_INFO => info = contents.get(8..),
            PRODOS_INFO => info = Some(contents),
            _ => {}
        }
    }
    let (bytes, info) = (
        data.ok_or(Error::NoData)?.to_vec(),
        info.ok_or(Error::NoAddress)?,
    );
    let file_type = FileType(number(info, 2, 2)? as u8);
    Ok(File::new(file_type, number(info, 6, 2)? as u16, bytes))
}

fn slice(bytes: &[u8], at: usize, size: usize) -> Result<&[u8], Error> {
    bytes
        .get(at..)
        .and_then(|rest| rest.get(..size))
        .ok_or(Error::CutShort)
}

fn number(bytes: &[u8], at: usize, size: usize) -> Result<u32, Error> {
    Ok(slice(bytes, at, size)?
        .iter()
        .fold(0, |number, &byte| number << 8 | u32::from(byte)))
}
