#![no_main]

use dhr_merlin::{SourceText, assemble, highlight, listing};
use dhr_program::SourceFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(SourceText { text, format }) = SourceText::decode(bytes) else {
        return;
    };
    format.encode(&text).ok();
    for line in text.lines() {
        highlight(line).for_each(|(range, _)| assert!(line.get(range).is_some()));
    }
    let main = SourceFile {
        path: "MAIN.S".into(),
        built_in: true,
        text: text.as_str().into(),
    };
    let files: &[(&str, &str)] = &[("MAIN.S", &text), ("A.S", ":A LDA ]A\n")];
    match assemble(&main, &files) {
        Ok(assembly) => drop(listing(&assembly)),
        Err(diagnostics) => drop(diagnostics.to_string()),
    }
});
