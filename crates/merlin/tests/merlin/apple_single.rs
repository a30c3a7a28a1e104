//! AppleSingle files.

use dhr_merlin::apple_single::{Binary, Error, decode, encode};

/// Laid out by hand from RFC 1740.
const RTS_AT_6000: &[u8] = b"\0\x05\x16\0\0\x02\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x02\
    \0\0\0\x01\0\0\0\x3A\0\0\0\x01\
    \0\0\0\x0B\0\0\0\x32\0\0\0\x08\
    \0\xC3\0\x06\0\0\x60\0\x60";
const TYPE_AT: usize = 53;

#[test]
fn a_binary_is_stored_with_its_address() {
    assert_eq!(encode(0x6000, &[0x60]), RTS_AT_6000);
    assert_eq!(
        decode(RTS_AT_6000),
        Ok(Binary {
            address: 0x6000,
            bytes: vec![0x60]
        })
    );
}

#[test]
fn the_file_type_decides_whether_and_where_it_loads() {
    let mut file = RTS_AT_6000.to_vec();
    file[TYPE_AT] = 0xFF;
    assert_eq!(decode(&file).unwrap().address, 0x2000);
    file[TYPE_AT] = 0xFC;
    assert_eq!(decode(&file), Err(Error::NotAProgram(0xFC)));
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for length in 4..RTS_AT_6000.len() {
        assert_eq!(decode(&RTS_AT_6000[..length]), Err(Error::CutShort));
    }
}
