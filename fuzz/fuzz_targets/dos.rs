//! The input is a disk from its catalog's track on, where the files begin.
//! Seed it with those bytes of `dhr disk new NAME.po --dos`, after a `put`.

#![no_main]

mod file_system;

const TRACK_SIZE: usize = 4096;
const CATALOG_TRACK: usize = 17;
const TRACKS: usize = 35;

libfuzzer_sys::fuzz_target!(|tracks: &[u8]| {
    let mut image = vec![0; CATALOG_TRACK * TRACK_SIZE];
    image.extend(tracks);
    image.resize(TRACKS * TRACK_SIZE, 0);
    file_system::exercise(&image);
});
