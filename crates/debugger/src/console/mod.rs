//! The console: lines in, and replies out as text or JSON.

mod arguments;
mod json;
mod table;
mod text;

use arguments::Arguments;
use dhr_monitor::Mistake;
use table::COMMANDS;
pub(crate) use text::disassembly;

use crate::{Command, Debugger, Error, Symbols, refuse};

const MOST_COMPLETIONS: usize = 50;

/// A console command, with what `help` says of it.
struct Entry {
    name: &'static str,
    usage: &'static str,
    meaning: &'static str,
    parse: fn(&mut Arguments) -> Result<Command, Error>,
}

/// The command that a line's first word names, and the rest of the line.
fn entry(line: &str) -> Option<(&'static Entry, &str)> {
    let line = line.trim_start();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let entry = COMMANDS
        .iter()
        .find(|entry| entry.name.eq_ignore_ascii_case(word))?;
    let enters_monitor = entry.name == "call"
        && rest
            .trim_start()
            .starts_with(|first: char| "-−‐‑‒–—".contains(first));
    (!enters_monitor).then_some((entry, rest))
}

/// Whether a line is a command, rather than Monitor input.
pub fn is_command(line: &str) -> bool {
    entry(line).is_some()
}

/// `None` for Monitor input.
pub(crate) fn parse(line: &str, debugger: &Debugger) -> Result<Option<Command>, Error> {
    let Some((entry, rest)) = entry(line) else {
        return Ok(None);
    };
    let mut arguments = Arguments::new(rest, entry, debugger);
    let command = (entry.parse)(&mut arguments)?;
    arguments.end()?;
    Ok(Some(command))
}

/// A line that is neither a command nor Monitor input was probably meant as a command, unless it starts with an address.
pub(crate) fn not_understood(line: &str, mistake: &Mistake) -> Error {
    let word = line.split_whitespace().next().unwrap_or_default();
    let is_wordy = word.len() > 2
        && word.chars().all(char::is_alphabetic)
        && !word.chars().all(|letter| letter.is_ascii_hexdigit());
    Error::Refused(if is_wordy && !word.eq_ignore_ascii_case("call") {
        format!("'{word}' is not a command; 'help' lists them")
    } else {
        format!("column {}: {}", mistake.column, mistake.message)
    })
}

pub(crate) fn help(topic: Option<&str>) -> Result<String, Error> {
    let wanted = COMMANDS
        .iter()
        .filter(|entry| topic.is_none_or(|topic| entry.name.eq_ignore_ascii_case(topic)));
    let mut lines: Vec<_> = wanted
        .map(|entry| {
            format!(
                "{:<30} {}",
                format!("{} {}", entry.name, entry.usage),
                entry.meaning
            )
        })
        .collect();
    match topic {
        Some(topic) if lines.is_empty() => refuse!("there is no command called '{topic}'"),
        Some(_) => {}
        None => lines.push(table::FOOTNOTE.into()),
    }
    Ok(lines.join("\n"))
}

/// Where the last word of `line` starts, and the commands or labels that it could become.
pub fn complete(line: &str, symbols: &Symbols) -> (usize, Vec<String>) {
    let start = line
        .trim_end_matches(|letter: char| !letter.is_whitespace() && !"/=[(".contains(letter))
        .len();
    let fits = |name: &&str| {
        name.get(..line.len() - start)
            .is_some_and(|it| it.eq_ignore_ascii_case(&line[start..]))
    };
    let mut names: Vec<_> =
        if line[..start].trim().is_empty() || line[..start].trim().eq_ignore_ascii_case("help") {
            COMMANDS
                .iter()
                .map(|entry| entry.name)
                .filter(fits)
                .collect()
        } else {
            symbols
                .programs()
                .flat_map(|program| &program.symbols)
                .map(|symbol| symbol.name.as_str())
                .filter(fits)
                .collect()
        };
    names.sort_unstable();
    names.dedup();
    (
        start,
        names
            .into_iter()
            .take(MOST_COMPLETIONS)
            .map(String::from)
            .collect(),
    )
}
