//! Compression in Einar Saukas's ZX0 format, version 2, which `DH.UNPACK` reads.

/// All the memory below the soft switches.
const LARGEST: usize = 0xC000;
/// The full search takes time that grows with the square of the size. Above this, only near matches are tried.
const FULL_SEARCH: usize = 0x3000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error("the file is empty, so there is nothing to pack")]
    Empty,
    #[error("{0} bytes would not fit in memory when unpacked; the most is {LARGEST}")]
    TooLarge(usize),
}

pub fn pack(bytes: &[u8]) -> Result<Vec<u8>, PackError> {
    match bytes.len() {
        0 => Err(PackError::Empty),
        1..=LARGEST => Ok(compress(bytes)),
        size => Err(PackError::TooLarge(size)),
    }
}

fn compress(bytes: &[u8]) -> Vec<u8> {
    zx0::Compressor::new()
        .quick_mode(bytes.len() > FULL_SEARCH)
        .compress(bytes)
        .output
}
