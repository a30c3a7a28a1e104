//! A session with a folder of its own, driven by console lines.

use std::{fs, path::PathBuf};

use dhr_debugger::Debugger;
use dhr_machine::Config;
use dhr_session::{
    Command, Describe, Error, Event, Options, Reply, Runner, Session, View, console,
};
use serde_json::Value;
use tempfile::TempDir;

pub struct Rig {
    pub runner: Runner,
    folder: TempDir,
}

impl Rig {
    pub fn new() -> Self {
        let mut session = Session::new(Config::default());
        session.debugger.max_cycles = 20_000_000;
        Self {
            runner: Runner::new(session, Options::default()),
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

    pub fn debugger(&self) -> &Debugger {
        &self.runner.session.debugger
    }

    pub fn view(&mut self) -> View {
        self.runner.session.view()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn finish(&mut self, command: Command) -> Result<Reply, Error> {
        Ok(self.runner.finish(command)?.reply)
    }

    pub fn open(&mut self, name: &str, contents: impl AsRef<[u8]>) -> Result<Reply, Error> {
        self.finish(Command::Open(vec![self.write(name, contents)]))
    }

    pub fn send(&mut self, command: Command) -> Value {
        console::json(&self.runner.finish(command).unwrap())
    }

    /// Outside `expect`, an `@` that begins a word stands for the folder.
    fn line(&self, line: &str) -> Command {
        if line.starts_with("expect") {
            return Command::Line(line.into());
        }
        let folder = self.path("").display().to_string();
        Command::Line(
            line.replace(" @", &format!(" {folder}"))
                .replace("\"@", &format!("\"{folder}")),
        )
    }

    /// Carries out lines that `|` separates, and gives the last reply.
    pub fn ask(&mut self, lines: &str) -> Value {
        lines
            .split(" | ")
            .map(|line| self.send(self.line(line)))
            .last()
            .unwrap()
    }

    /// The answer to one line, or its error.
    pub fn text(&mut self, line: &str) -> String {
        match self.runner.finish(self.line(line)) {
            Ok(answer) => answer.describe(),
            Err(error) => error.to_string(),
        }
    }

    /// All that there have been since this was last asked.
    pub fn notices(&mut self) -> String {
        let notices = self
            .runner
            .take_events()
            .into_iter()
            .filter_map(|event| match event {
                Event::Notice(notice) => Some(notice.describe()),
                _ => None,
            });
        notices.collect::<Vec<_>>().join("\n")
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
        self.debugger().next().source.map(|line| line.to_string())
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
