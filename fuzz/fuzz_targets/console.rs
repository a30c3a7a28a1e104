//! Console lines, conditions among them, against a small program.
#![no_main]

use std::collections::HashMap;

use dhr_debugger::{Command, Debugger, Reply};
use dhr_program::SourceFile;

const SOURCE: &str = " ORG $6000\nSTART JSR PLOT\n BRA START\nPLOT INC $2000,X\n:NEXT INX\n RTS\n";
/// These name host files, which a fuzzer must not choose.
const WITH_FILES: [&str; 12] = [
    "load",
    "save",
    "insert",
    "blank",
    "savedisk",
    "picture",
    "screenshot",
    "record",
    "snapshot",
    "export",
    "open",
    "symbols",
];

libfuzzer_sys::fuzz_target!(|script: &str| {
    let mut debugger = Debugger::new();
    let main = SourceFile {
        path: "MAIN.S".into(),
        built_in: true,
        text: SOURCE.into(),
    };
    debugger
        .execute(Command::Assemble {
            main,
            edited: HashMap::new(),
        })
        .unwrap();
    let names_file = |line: &str| {
        WITH_FILES
            .iter()
            .any(|word| line.to_lowercase().contains(word))
    };
    for line in script.lines().filter(|line| !names_file(line)).take(16) {
        dhr_debugger::complete(line, debugger.symbols());
        let Ok(mut reply) = debugger.execute(Command::Line(line.into())) else {
            continue;
        };
        for _ in 0..3 {
            if matches!(reply, Reply::Busy) {
                reply = debugger.advance(2000).unwrap().unwrap_or(Reply::Busy);
            }
        }
        debugger.describe(&reply);
        debugger.to_json(&reply);
    }
    debugger.view();
});
