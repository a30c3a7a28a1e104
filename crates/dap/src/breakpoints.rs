//! The editor's breakpoints. It always sends a whole group, which replaces the last one of its kind.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

use dhr_debugger::{BreakOptions, Expression, LogMessage, Symbols, Trigger};
use dhr_session::{Command, Reply, Runner};
use serde_json::{Value, json};

use crate::{Result, request};

/// Each exception filter's id, its label and what it stops at.
const EXCEPTIONS: [(&str, &str, Trigger); 3] = [
    ("undefined", "Undefined opcodes", Trigger::UndefinedOpcode),
    (
        "unwritten",
        "Reads of unwritten memory",
        Trigger::UnwrittenRead,
    ),
    ("interrupt", "Interrupts", Trigger::Interrupt),
];

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Lines(PathBuf),
    Functions,
    Instructions,
    Data,
    Exceptions,
}

pub struct Wanted {
    pub trigger: Result<Trigger>,
    pub options: request::BreakOptions,
    /// The line to show it on.
    pub line: Option<usize>,
}

#[derive(Default)]
pub struct Breakpoints {
    ids: HashMap<Group, Vec<u32>>,
}

impl Breakpoints {
    /// One that cannot be set is reported with its cause, and does not hinder the others.
    pub fn replace(&mut self, group: Group, wanted: Vec<Wanted>, runner: &mut Runner) -> Value {
        let ids = self.ids.entry(group).or_default();
        for id in ids.drain(..) {
            // The console or the window may have deleted it already.
            _ = runner.finish(Command::Delete(Some(id)));
        }
        let mut results = Vec::new();
        for wanted in wanted {
            let line = wanted.line;
            results.push(match add(wanted, runner) {
                Ok(id) => {
                    ids.push(id);
                    json!({ "verified": true, "id": id, "line": line })
                }
                Err(error) => {
                    json!({ "verified": false, "message": error.to_string(), "line": line })
                }
            });
        }
        json!({ "breakpoints": results })
    }

    pub fn set_exceptions(&mut self, filters: &[String], runner: &mut Runner) -> Value {
        let wanted = filters.iter().map(|filter| Wanted {
            trigger: match EXCEPTIONS.into_iter().find(|(id, ..)| id == filter) {
                Some((.., trigger)) => Ok(trigger),
                None => Err(format!("there is no filter called '{filter}'").into()),
            },
            options: request::BreakOptions::default(),
            line: None,
        });
        self.replace(Group::Exceptions, wanted.collect(), runner)
    }
}

pub fn exception_filters() -> Value {
    EXCEPTIONS
        .map(|(id, label, _)| json!({ "filter": id, "label": label }))
        .into()
}

fn add(wanted: Wanted, runner: &mut Runner) -> Result<u32> {
    let symbols = runner.session.debugger.symbols();
    let request::BreakOptions {
        condition,
        hit_condition,
        log_message,
    } = wanted.options;
    let [condition, hits, log] = [condition, hit_condition, log_message]
        .map(|text| text.filter(|text| !text.trim().is_empty()));
    let options = BreakOptions {
        condition: condition
            .map(|text| Expression::parse(&text, symbols))
            .transpose()?,
        hits: hits.map(|text| text.parse()).transpose()?,
        log: log
            .map(|text| LogMessage::parse(&text, symbols))
            .transpose()?,
    };
    let command = Command::Break(wanted.trigger?, options);
    match runner.finish(command)?.reply {
        Reply::Added(breakpoint) => Ok(breakpoint.id),
        _ => Err("the breakpoint was not set".into()),
    }
}

/// The line that a breakpoint on this one stops at: the first from there on that has code, or brings some in.
pub fn line_with_code(symbols: &Symbols, path: &Path, line: usize) -> usize {
    let lines = symbols.programs().flat_map(|program| {
        let file = program.files.iter().position(|file| file.path == path);
        let code = program.spans.iter().filter(|span| span.is_code);
        code.flat_map(|span| program.places_of(span))
            .filter(move |place| Some(place.file) == file && place.line >= line)
    });
    lines.map(|place| place.line).min().unwrap_or(line)
}
