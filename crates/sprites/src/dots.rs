//! Pixels as the bytes of a double hi-res row.
//!
//! A pixel is four dots and a byte shows seven, the leftmost in bit 0. Even bytes of a row are in
//! auxiliary memory and odd ones in main, so two bytes share each offset.

use dhr_machine::Bank;

pub const DOTS_IN_PIXEL: usize = 4;
pub const DOTS_IN_BYTE: usize = 7;
const ALL_DOTS: u8 = 0x7F;

/// A byte of a row that has at least one dot to draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenByte {
    pub bank: Bank,
    pub offset: u8,
    pub lit: u8,
    /// The dots that are see-through.
    pub kept: u8,
}

/// The bytes for a row of pixels that starts `indent` dots into an offset.
pub fn bytes_of(pixels: &[Option<u8>], indent: usize) -> Vec<ScreenByte> {
    let dot = |at: usize| {
        let at = at.checked_sub(indent)?;
        let colour = (*pixels.get(at / DOTS_IN_PIXEL)?)?;
        // A colour's number has its first dot in bit 3.
        Some(colour >> (3 - at % DOTS_IN_PIXEL) & 1)
    };
    let byte = |index: usize| {
        let (mut lit, mut kept) = (0, 0);
        for bit in 0..DOTS_IN_BYTE {
            match dot(index * DOTS_IN_BYTE + bit) {
                Some(dot) => lit |= dot << bit,
                None => kept |= 1 << bit,
            }
        }
        ScreenByte {
            bank: [Bank::Aux, Bank::Main][index % 2],
            offset: (index / 2) as u8,
            lit,
            kept,
        }
    };
    let count = (indent + pixels.len() * DOTS_IN_PIXEL).div_ceil(DOTS_IN_BYTE);
    let bytes = (0..count).map(byte);
    bytes.filter(|byte| byte.kept != ALL_DOTS).collect()
}

pub fn in_bank(row: &[ScreenByte], bank: Bank) -> Vec<ScreenByte> {
    let bytes = row.iter().filter(|byte| byte.bank == bank);
    bytes.copied().collect()
}
