#![no_main]

use dhr_merlin::{assemble, highlight, listing};
use dhr_program::SourceFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(file) = dhr_host::Text::from_bytes(bytes) else {
        return;
    };
    let text = file.text();
    assert_eq!(file.edited(text).unwrap().bytes(), bytes);
    file.edited(&text.replace('A', "\n")).ok();
    for line in text.lines() {
        highlight(line).for_each(|(range, _)| assert!(line.get(range).is_some()));
    }
    let main = SourceFile {
        path: "MAIN.S".into(),
        built_in: true,
        text: text.clone(),
    };
    let files: &[(&str, &str)] = &[("MAIN.S", text), ("A.S", ":A LDA ]A\n")];
    match assemble(&main, &files) {
        Ok(assembly) => drop(listing(&assembly)),
        Err(diagnostics) => drop(diagnostics.to_string()),
    }
});
