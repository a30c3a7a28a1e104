//! A debugger with a folder of its own, driven by console lines.

use std::{fs, path::PathBuf};

use dhr_debugger::{Command, Debugger, Error, Reply};
use serde_json::Value;
use tempfile::TempDir;

pub struct Rig {
    pub debugger: Debugger,
    folder: TempDir,
}

impl Rig {
    pub fn new() -> Self {
        let mut debugger = Debugger::new();
        debugger.max_cycles = 20_000_000;
        Self {
            debugger,
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// With this source, assembled at $6000, at its first instruction. Its first line is line 2 of MAIN.S.
    pub fn with_source(source: &str) -> Self {
        let mut rig = Self::new();
        rig.open("MAIN.S", format!(" ORG $6000\n{source}\n"))
            .unwrap();
        rig
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn open(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<Reply, Error> {
        self.debugger
            .finish(Command::Open(vec![self.write(name, contents)]))
    }

    pub fn send(&mut self, command: Command) -> Value {
        let reply = self.debugger.finish(command).unwrap();
        self.debugger.to_json(&reply)
    }

    /// Carries out lines that `|` separates, with `@` for the folder, and gives the last reply.
    pub fn ask(&mut self, lines: &str) -> Value {
        let lines = lines.replace('@', &self.path("").to_string_lossy());
        lines
            .split(" | ")
            .map(|line| self.send(Command::Line(line.into())))
            .last()
            .unwrap()
    }

    pub fn text(&mut self, line: &str) -> String {
        match self.debugger.finish(Command::Line(line.into())) {
            Ok(reply) => self.debugger.describe(&reply),
            Err(error) => error.to_string(),
        }
    }

    /// The stop and PC after these lines.
    pub fn stop(&mut self, lines: &str) -> (String, u64) {
        let reply = self.ask(lines);
        (
            reply["stop"].as_str().unwrap().into(),
            reply["pc"].as_u64().unwrap(),
        )
    }

    pub fn bytes(&mut self, range: &str) -> String {
        self.ask(&format!("peek {range}"))["bytes"]
            .as_str()
            .unwrap()
            .into()
    }

    /// Where the next instruction is, as `FILE:LINE`.
    pub fn place(&self) -> Option<String> {
        self.debugger.source().map(|line| line.to_string())
    }
}

pub fn at(stop: &str, pc: u64) -> (String, u64) {
    (stop.into(), pc)
}

pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(6502);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
