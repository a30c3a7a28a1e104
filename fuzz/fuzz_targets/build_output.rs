//! What a build command prints.
#![no_main]

libfuzzer_sys::fuzz_target!(|output: &str| {
    dhr_toolchains::build_messages(output, "/nowhere/at/all".as_ref());
});
