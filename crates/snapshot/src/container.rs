//! The file's outer form. Numbers are little-endian.
//!
//! ```text
//! "DHRSNAP" $1A   version: u32   chunk...   CRC-32 of all before it: u32
//! chunk:  tag: 4 letters   length: u32   that many bytes of DEFLATE
//! ```
//!
//! A reader passes over chunks that it does not know, so the version changes only when old readers would go wrong.

use miniz_oxide::{deflate::compress_to_vec, inflate::decompress_to_vec_with_limit};

use crate::{Error, MAX_SIZE};

const MAGIC: [u8; 8] = *b"DHRSNAP\x1A";
const VERSION: u32 = 1;

/// Quick saves should not wait on a 32 MB volume.
const FASTEST: u8 = 1;

pub type Tag = [u8; 4];

pub fn pack(chunks: &[(Tag, Vec<u8>)]) -> Vec<u8> {
    let mut file = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
    for (tag, contents) in chunks {
        file.extend(tag);
        file.extend(counted(&compress_to_vec(contents, FASTEST)));
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    file
}

/// The chunks of a file whose version and checksum are good.
pub struct Chunks<'a>(Fields<'a>);

impl<'a> Chunks<'a> {
    pub fn of(file: &'a [u8]) -> Result<Self, Error> {
        let mut fields = Fields(file.strip_prefix(&MAGIC).ok_or(Error::NotASnapshot)?);
        match fields.array().map(u32::from_le_bytes) {
            Some(version) if version > VERSION => return Err(Error::Newer { version }),
            Some(VERSION) => {}
            _ => return Err(Error::Damaged),
        }
        let (chunks, &checksum) = fields.0.split_last_chunk().ok_or(Error::Damaged)?;
        let sound =
            crc32fast::hash(&file[..file.len() - checksum.len()]) == u32::from_le_bytes(checksum);
        sound.then_some(Self(Fields(chunks))).ok_or(Error::Damaged)
    }

    /// `parse` must use up the whole chunk.
    pub fn read<T>(
        &self,
        tag: Tag,
        parse: impl FnOnce(&mut Fields) -> Option<T>,
    ) -> Result<T, Error> {
        let contents = self.unpack(tag).ok_or(Error::Damaged)?;
        let mut fields = Fields(&contents);
        parse(&mut fields)
            .filter(|_| fields.0.is_empty())
            .ok_or(Error::Damaged)
    }

    fn unpack(&self, wanted: Tag) -> Option<Vec<u8>> {
        let mut fields = self.0;
        loop {
            let (tag, packed) = (fields.array()?, fields.counted()?);
            if tag == wanted {
                return decompress_to_vec_with_limit(packed, MAX_SIZE as usize).ok();
            }
        }
    }
}

/// Bytes that have yet to be read.
#[derive(Clone, Copy)]
pub struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    pub fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    /// A `u32`, and then that many bytes.
    pub fn counted(&mut self) -> Option<&'a [u8]> {
        let length = u32::from_le_bytes(self.array()?);
        self.0.split_off(..length as usize)
    }

    pub fn rest(&mut self) -> &'a [u8] {
        std::mem::take(&mut self.0)
    }
}

/// What [`Fields::counted`] reads.
pub fn counted(bytes: &[u8]) -> Vec<u8> {
    [&(bytes.len() as u32).to_le_bytes(), bytes].concat()
}
