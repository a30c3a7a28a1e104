#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let program =
        dhr_toolchains::parse(text, "/nowhere/at/all/game.dbg".as_ref()).unwrap_or_default();
    for span in &program.spans {
        assert!(span.size > 0 && span.addresses().end <= 0x1_0000);
        assert!(
            program
                .places_of(span)
                .all(|place| place.line > 0 && place.file < program.files.len())
        );
    }
});
