//! AppleSingle files.

use dhr_volume::{
    File, FileType,
    apple_single::{Error, decode, encode},
};

/// Laid out by hand from RFC 1740.
const RTS_AT_6000: &[u8] = b"\0\x05\x16\0\0\x02\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x02\
    \0\0\0\x01\0\0\0\x3A\0\0\0\x01\
    \0\0\0\x0B\0\0\0\x32\0\0\0\x08\
    \0\xC3\0\x06\0\0\x60\0\x60";

#[test]
fn a_binary_is_stored_with_its_address() {
    let file = File::new(FileType::BINARY, 0x6000, [0x60]);
    assert_eq!(encode(&file), RTS_AT_6000);
    assert_eq!(decode(RTS_AT_6000), Ok(file));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for length in 4..RTS_AT_6000.len() {
        assert_eq!(decode(&RTS_AT_6000[..length]), Err(Error::CutShort));
    }
}
