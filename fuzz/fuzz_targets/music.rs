#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    match dhr_kit::music::compile(text) {
        Ok(tune) => assert!((1..=6).contains(&tune[2]) && tune.len() < 0x1_0000),
        Err(error) => assert!(error.line <= text.lines().count().max(1)),
    }
});
