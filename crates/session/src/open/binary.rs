//! A binary's address and bytes, out of whatever wraps them.

use std::path::Path;

use dhr_volume::{FileType, apple_single};

use super::{content::Content, kind::SYSTEM_ADDRESS};
use crate::error::Error;

const SECTOR_SIZE: usize = 256;

/// `address` is the one that the user or the file's name gave, if any.
pub(super) fn unwrap(path: &Path, file: Vec<u8>, address: Option<u16>) -> Result<Content, Error> {
    let (address, bytes) = if apple_single::is_apple_single(&file) {
        let binary = apple_single::decode(&file).map_err(|cause| Error::in_file(path, cause))?;
        let own_address = match binary.file_type {
            FileType::BINARY => binary.aux_type,
            FileType::SYSTEM => SYSTEM_ADDRESS,
            other => {
                let cause =
                    format!("this AppleSingle file is of type {other}, not a BIN or SYS program");
                return Err(Error::in_file(path, cause));
            }
        };
        (address.unwrap_or(own_address), binary.bytes)
    } else if let Some((address, bytes)) = after_dos_header(&file, address) {
        (address, bytes.to_vec())
    } else {
        (
            address.ok_or_else(|| Error::NeedsAddress(path.into()))?,
            file,
        )
    };
    check_room(path, address, &bytes)?;
    Ok(Content::Binary { address, bytes })
}

/// DOS 3.3 begins a binary with its address and length. A file that was copied off a disk may fill its last sector.
fn after_dos_header(file: &[u8], named: Option<u16>) -> Option<(u16, &[u8])> {
    let (header, rest) = file.split_first_chunk::<4>()?;
    let address = u16::from_le_bytes([header[0], header[1]]);
    let length = u16::from_le_bytes([header[2], header[3]]);
    let (bytes, padding) = rest.split_at_checked(length.into())?;
    let fills_sector = padding.len() < SECTOR_SIZE && file.len().is_multiple_of(SECTOR_SIZE);
    let is_header = match named {
        Some(named) => named == address && (padding.is_empty() || fills_sector),
        None => padding.is_empty() || fills_sector && padding.iter().all(|&byte| byte == 0),
    };
    (is_header && !bytes.is_empty()).then_some((address, bytes))
}

pub(super) fn check_room(path: &Path, address: u16, bytes: &[u8]) -> Result<(), Error> {
    let (start, length) = (usize::from(address), bytes.len());
    let cause = match start + length {
        _ if bytes.is_empty() => "there is no code or data in it".into(),
        0x10001.. => format!("its {length} bytes at ${start:04X} would pass $FFFF"),
        0xC001.. if start < 0xD000 => {
            format!(
                "its {length} bytes at ${start:04X} would lie over the I/O space at $C000-$CFFF"
            )
        }
        _ => return Ok(()),
    };
    Err(Error::in_file(path, cause))
}
