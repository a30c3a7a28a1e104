#![no_main]

use dhr_volume::apple_single::{decode, encode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(binary) = decode(bytes) {
        assert_eq!(decode(&encode(&binary)), Ok(binary));
    }
});
