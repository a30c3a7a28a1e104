//! An editor's end of the protocol.

use std::{
    collections::VecDeque,
    io::{self, Write},
    path::PathBuf,
    process::Command,
    sync::{Arc, Mutex},
    time::Instant,
};

use dhr_dap::{Adapter, Incoming};
use dhr_machine::Config;
use dhr_session::{Options, Runner, Session};
use serde_json::{Value, json};
use tempfile::TempDir;

pub const COUNTER: &str = "PTR = $06
 ORG $6000
START LDX #0
LOOP JSR ADD
 INX
 BRA LOOP

ADD INC TOTAL
 STX PTR
 RTS
TOTAL DFB 0
";

#[derive(Clone, Default)]
struct Pipe(Arc<Mutex<VecDeque<u8>>>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub struct Editor {
    pub adapter: Adapter,
    pub runner: Runner,
    pub program: PathBuf,
    /// What the adapter has sent and the test has not yet taken.
    pub unread: Vec<Value>,
    pipe: Pipe,
    _folder: TempDir,
}

impl Editor {
    /// With a file that has not been launched.
    pub fn new(name: &str, text: &str) -> Self {
        let (pipe, folder) = (Pipe::default(), TempDir::new().unwrap());
        let program = folder.path().join(name);
        std::fs::write(&program, text).unwrap();
        Self {
            adapter: Adapter::new(pipe.clone()),
            runner: Runner::new(Session::new(Config::default()), Options::default()),
            program,
            unread: Vec::new(),
            pipe,
            _folder: folder,
        }
    }

    pub fn launched(name: &str, text: &str) -> Self {
        let mut editor = Self::new(name, text);
        editor.ask("initialize", &json!({ "adapterID": "dhr" }));
        editor.ask("launch", &json!({ "program": editor.program }));
        editor.event("initialized");
        editor
    }

    pub fn stopped_at(name: &str, text: &str, breakpoint: &Value) -> Self {
        let mut editor = Self::launched(name, text);
        editor.set_breakpoints(&json!([breakpoint]));
        editor.ask("configurationDone", &Value::Null);
        assert_eq!(editor.event("stopped")["reason"], "breakpoint");
        editor
    }

    /// Runs a shell command beside the program, and launches what that makes.
    pub fn build_and_launch(&mut self, command: &str, made: &str) {
        let folder = self.program.parent().unwrap();
        let mut shell = Command::new("sh");
        let status = shell.args(["-c", command]).current_dir(folder).status();
        assert!(status.unwrap().success(), "{command}");
        self.ask(
            "launch",
            &json!({ "program": folder.join(made), "stopOnEntry": true }),
        );
    }

    pub fn deliver(&mut self, incoming: Incoming) {
        self.adapter.receive(incoming, &mut self.runner);
        self.collect();
    }

    pub fn send(&mut self, command: &str, arguments: &Value) -> Value {
        let request = json!({ "seq": 7, "command": command, "arguments": arguments });
        self.deliver(Incoming::Message(request.to_string().into()));
        self.take("command", command)
    }

    /// The body of a response that must be a success.
    pub fn ask(&mut self, command: &str, arguments: &Value) -> Value {
        let response = self.send(command, arguments);
        assert_eq!(response["success"], true, "{response}");
        response["body"].clone()
    }

    pub fn event(&mut self, name: &str) -> Value {
        self.take("event", name)["body"].clone()
    }

    pub fn set_breakpoints(&mut self, breakpoints: &Value) -> Value {
        let arguments = json!({ "source": { "path": self.program }, "breakpoints": breakpoints });
        self.ask("setBreakpoints", &arguments)["breakpoints"].clone()
    }

    /// The line of each frame, innermost first.
    pub fn lines(&mut self) -> Vec<u64> {
        let frames = self.ask("stackTrace", &json!({}))["stackFrames"].clone();
        let frames = frames.as_array().unwrap().iter();
        frames
            .map(|frame| frame["line"].as_u64().unwrap())
            .collect()
    }

    pub fn lines_after(&mut self, command: &str) -> Vec<u64> {
        self.ask(command, &json!({ "threadId": 1 }));
        self.event("stopped");
        self.lines()
    }

    pub fn value(&mut self, expression: &str) -> Value {
        self.ask("evaluate", &json!({ "expression": expression }))["result"].clone()
    }

    fn take(&mut self, key: &str, name: &str) -> Value {
        for _ in 0..1000 {
            if let Some(index) = self.unread.iter().position(|message| message[key] == name) {
                return self.unread.remove(index);
            }
            self.runner.poll(Instant::now());
            self.collect();
        }
        panic!("no {name} among {:?}", self.unread);
    }

    fn collect(&mut self) {
        self.adapter.take_events(&mut self.runner);
        let mut bytes = self.pipe.0.lock().unwrap();
        while let Incoming::Message(message) = dhr_dap::read(&mut *bytes) {
            self.unread.push(serde_json::from_slice(&message).unwrap());
        }
    }
}
