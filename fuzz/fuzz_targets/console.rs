//! Console lines, conditions among them, against a small program.
#![no_main]

use std::collections::HashMap;

use dhr_machine::Config;
use dhr_program::SourceFile;
use dhr_session::{Command, Describe, Options, Runner, Session, console};

const SOURCE: &str = " ORG $6000\nSTART JSR PLOT\n BRA START\nPLOT INC $2000,X\n:NEXT INX\n RTS\n";
/// These name host files, which a fuzzer must not choose.
const WITH_FILES: [&str; 16] = [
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
    "trace",
    "disassemble",
    "coverage",
    "prodos",
];

libfuzzer_sys::fuzz_target!(|script: &str| {
    let mut runner = Runner::new(Session::new(Config::default()), Options::default());
    runner.session.debugger.max_cycles = 6000;
    let main = SourceFile {
        path: "MAIN.S".into(),
        built_in: true,
        text: SOURCE.into(),
    };
    runner
        .finish(Command::Assemble {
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
        console::complete(line, runner.session.debugger.symbols());
        let mut slices = 0..2;
        if let Ok(answer) =
            runner.finish_while(Command::Line(line.into()), |_| slices.next().is_some())
        {
            answer.describe();
            console::json(&answer);
        }
    }
    runner.session.view();
});
