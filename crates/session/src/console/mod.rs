//! The console: lines in, and answers out as text or JSON.

mod arguments;
mod json;
mod profile;
mod table;
mod text;
mod timeline;

use arguments::Arguments;
use dhr_debugger::{Debugger, Symbols};
use dhr_monitor::{Mistake, Step};
pub use json::{json, logged_json};
use table::{COMMANDS, Entry};
pub use text::{Describe, command_for, describe_flags, describe_number, describe_value};
pub use timeline::{describe_event, describe_rate};

use crate::{
    command::Command,
    error::{Error, refuse},
};

const MOST_COMPLETIONS: usize = 50;
/// What web pages and word processors make of a minus sign.
const DASHES: &str = "-−‐‑‒–—";

#[derive(Default)]
pub(crate) struct Console {
    /// Remembers the next address from one line to the next.
    monitor: dhr_monitor::Parser,
}

pub(crate) enum Parsed {
    Command(Command),
    Monitor(Vec<Step>),
}

impl Console {
    pub fn parse(&mut self, line: &str, debugger: &Debugger) -> Result<Parsed, Error> {
        let Some((entry, rest)) = entry(line) else {
            return self
                .monitor
                .parse(line)
                .map(Parsed::Monitor)
                .map_err(|mistake| not_understood(line, &mistake));
        };
        let mut arguments = Arguments::new(rest, entry.name, entry.usage, debugger);
        let command = (entry.parse)(&mut arguments)?;
        arguments.end()?;
        self.monitor.interrupt();
        Ok(Parsed::Command(command))
    }
}

/// The command that a line's first word names, and the rest of the line.
fn entry(line: &str) -> Option<(&'static Entry, &str)> {
    let line = line.trim_start();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let entry = COMMANDS
        .iter()
        .find(|entry| entry.name.eq_ignore_ascii_case(word))?;
    let is_call_minus_151 = entry.name == "call"
        && rest
            .trim_start()
            .starts_with(|first| DASHES.contains(first));
    (!is_call_minus_151).then_some((entry, rest))
}

/// Whether a line is a command, rather than Monitor input.
pub fn is_command(line: &str) -> bool {
    entry(line).is_some()
}

/// A line that is neither a command nor Monitor input was probably meant as a command, unless it starts with an address.
fn not_understood(line: &str, mistake: &Mistake) -> Error {
    let word = line.split_whitespace().next().unwrap_or_default();
    let is_hex = word.chars().all(|letter| letter.is_ascii_hexdigit());
    let is_name = word.len() > 2 && word.chars().all(char::is_alphabetic) && !is_hex;
    Error::Refused(if is_name && !word.eq_ignore_ascii_case("call") {
        format!("'{word}' is not a command; 'help' lists them")
    } else {
        format!("column {}: {}", mistake.column, mistake.message)
    })
}

pub(crate) fn help(topic: Option<&str>) -> Result<String, Error> {
    let line = |entry: &Entry| {
        format!(
            "{:<30} {}",
            format!("{} {}", entry.name, entry.usage),
            entry.meaning
        )
    };
    let Some(topic) = topic else {
        let lines: Vec<_> = COMMANDS.iter().map(line).collect();
        return Ok(format!("{}\n{}", lines.join("\n"), table::FOOTNOTE));
    };
    match COMMANDS
        .iter()
        .find(|entry| entry.name.eq_ignore_ascii_case(topic))
    {
        Some(entry) => Ok(line(entry)),
        None => refuse!("there is no command called '{topic}'"),
    }
}

/// Where the last word of `line` starts, and the commands or labels that it could become.
pub fn complete(line: &str, symbols: &Symbols) -> (usize, Vec<String>) {
    let before =
        line.trim_end_matches(|letter: char| !letter.is_whitespace() && !"/=[(".contains(letter));
    let word = &line[before.len()..];
    let mut names: Vec<&str> =
        if before.trim().is_empty() || before.trim().eq_ignore_ascii_case("help") {
            COMMANDS.iter().map(|entry| entry.name).collect()
        } else {
            let labels = symbols.programs().flat_map(|program| &program.symbols);
            let own = symbols.labels().iter().map(|(_, name)| name);
            labels
                .map(|symbol| symbol.name.as_str())
                .chain(own)
                .collect()
        };
    names.retain(|name| {
        name.get(..word.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(word))
    });
    names.sort_unstable();
    names.dedup();
    (
        before.len(),
        names
            .into_iter()
            .take(MOST_COMPLETIONS)
            .map(String::from)
            .collect(),
    )
}
