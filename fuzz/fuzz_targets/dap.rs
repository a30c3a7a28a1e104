//! An editor's messages, one to a line, to an adapter that has launched a small program.
#![no_main]

use std::{fs, io, path::PathBuf, sync::LazyLock, time::Instant};

use dhr_dap::{Adapter, Incoming};
use dhr_machine::Config;
use dhr_session::{Options, Runner, Session};
use serde_json::{Value, json};

const SOURCE: &str =
    " ORG $6000\nSTART JSR PLOT\n BRA START\nPLOT INC $2000,X\n INX\n RTS\nSCORE DW 0\n";

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| {
    let path = tempfile::tempdir().unwrap().keep().join("MAIN.S");
    fs::write(&path, SOURCE).unwrap();
    path
});

/// These can name host files, which a fuzzer must not choose.
fn may_name_file(message: &[u8]) -> bool {
    serde_json::from_slice::<Value>(message).is_ok_and(|message| {
        let text = message.to_string();
        text.contains("launch") || text.contains("repl")
    })
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut stream = data;
    while dhr_dap::read(&mut stream) != Incoming::End {}

    let mut runner = Runner::new(Session::new(Config::default()), Options::default());
    runner.session.debugger.max_cycles = 6000;
    let mut adapter = Adapter::new(io::sink());
    let launch = json!({
        "seq": 1,
        "type": "request",
        "command": "launch",
        "arguments": { "program": *PROGRAM, "stopOnEntry": true },
    });
    let launch = launch.to_string();
    let messages = data
        .split(|&byte| byte == b'\n')
        .filter(|message| !may_name_file(message));
    for message in [launch.as_bytes()].into_iter().chain(messages).take(16) {
        adapter.receive(Incoming::Message(message.into()), &mut runner);
        runner.poll(Instant::now());
        adapter.take_events(&mut runner);
    }
});
