//! What an output is to hold.

use std::{
    fs::File,
    io::{self, Seek, Write},
};

#[derive(Debug)]
pub enum Contents {
    Bytes(Vec<u8>),
    /// In a temporary file, because they may be too many for memory.
    Spooled(File),
}

impl Contents {
    pub fn are(&self, other: &[u8]) -> bool {
        matches!(self, Self::Bytes(bytes) if bytes == other)
    }

    pub fn write_to(&self, mut file: &File) -> io::Result<()> {
        match self {
            Self::Bytes(bytes) => file.write_all(bytes),
            Self::Spooled(spool) => {
                let mut spool: &File = spool;
                spool.rewind()?;
                io::copy(&mut spool, &mut file).map(drop)
            }
        }
    }
}
