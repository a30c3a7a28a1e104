//! The file's outer form, which every version shares. Numbers are little-endian.
//!
//! ```text
//! "DHRSNAP" $1A   version: u32   body   CRC-32 of all before it: u32
//! ```

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use crate::error::Error;

/// No file is larger, before or after compression, even with two full volumes that do not compress.
pub const MAX_SIZE: u64 = 80 << 20;

const MAGIC: [u8; 8] = *b"DHRSNAP\x1A";
const VERSION: u32 = 2;

/// The compression level. A quick save should not wait long for a 32 MB volume.
const FASTEST: u8 = 1;

pub enum Body<'a> {
    Version1(&'a [u8]),
    /// Compressed records.
    Current(&'a [u8]),
}

pub fn pack(records: &[u8]) -> Vec<u8> {
    let body = compress_to_vec(records, FASTEST);
    let mut file = [&MAGIC[..], &VERSION.to_le_bytes(), &body].concat();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// The body of a file whose version and checksum are good.
pub fn unpack(file: &[u8]) -> Result<Body<'_>, Error> {
    let rest = file.strip_prefix(&MAGIC).ok_or(Error::NotASnapshot)?;
    let (version, rest) = rest.split_first_chunk().ok_or(Error::Damaged)?;
    let version = u32::from_le_bytes(*version);
    if version > VERSION {
        return Err(Error::Newer { version });
    }
    let (body, checksum) = rest.split_last_chunk().ok_or(Error::Damaged)?;
    if crc32fast::hash(&file[..file.len() - checksum.len()]) != u32::from_le_bytes(*checksum) {
        return Err(Error::Damaged);
    }
    match version {
        1 => Ok(Body::Version1(body)),
        VERSION => Ok(Body::Current(body)),
        _ => Err(Error::Damaged),
    }
}

pub fn decompress(packed: &[u8]) -> Option<Vec<u8>> {
    decompress_to_vec_with_limit(packed, MAX_SIZE as usize).ok()
}
