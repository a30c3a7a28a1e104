//! Seed it with small volumes: `dhr disk new NAME.hdv --blocks 32`, and `put`.

#![no_main]

mod file_system;

libfuzzer_sys::fuzz_target!(|image: &[u8]| file_system::exercise(image));
