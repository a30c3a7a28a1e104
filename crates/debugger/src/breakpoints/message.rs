//! What a breakpoint prints in place of stopping: `row {y}, score {SCORE.SCORE+2 as bcd}`.

use std::fmt;

use dhr_machine::Machine;

use crate::{
    error::{Error, refuse},
    symbols::Symbols,
    watches::WatchExpression,
};

const LONGEST: usize = 500;

#[derive(Clone, Debug)]
pub struct LogMessage {
    text: String,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
enum Part {
    Text(String),
    Value(WatchExpression),
}

/// A message that a breakpoint has printed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Logged {
    pub id: u32,
    pub cycles: u64,
    pub text: String,
}

impl LogMessage {
    /// `{{` is a brace of the text itself.
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, Error> {
        if text.len() > LONGEST {
            refuse!("a message can have at most {LONGEST} characters");
        }
        if text.contains(char::is_control) {
            refuse!("a message must be one line of plain text");
        }
        let plain = |text: &str| Part::Text(text.replace("}}", "}"));
        let (mut parts, mut rest) = (Vec::new(), text);
        while let Some((before, after)) = rest.split_once('{') {
            parts.push(plain(before));
            if let Some(after) = after.strip_prefix('{') {
                parts.push(plain("{"));
                rest = after;
            } else if let Some((inside, after)) = after.split_once('}') {
                parts.push(Part::Value(WatchExpression::parse(inside, symbols)?));
                rest = after;
            } else {
                refuse!("a '}}' is missing from the message");
            }
        }
        parts.push(plain(rest));
        Ok(Self {
            text: text.into(),
            parts,
        })
    }

    pub(super) fn filled_in(&self, machine: &Machine) -> String {
        let mut text = String::new();
        for part in &self.parts {
            match part {
                Part::Text(plain) => text += plain,
                Part::Value(value) => text += &value.show(machine),
            }
        }
        text
    }
}

impl fmt::Display for LogMessage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
