//! `SECTION`, `ENTRY` and `FIXED`: the lines that tell the build where code may go. The assembler never sees them.

use std::{collections::BTreeMap, fmt};

use super::packing::Area;
use crate::sources::Sources;

/// A line of source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line {
    pub file: String,
    /// Counted from 1.
    pub number: usize,
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", self.file, self.number)
    }
}

pub enum Directive {
    Section {
        area: Area,
        within_page: bool,
    },
    /// `ENTRY` or `FIXED`.
    Address {
        label: String,
        address: usize,
        is_fixed: bool,
    },
}

pub fn is_card(file: &str) -> bool {
    file.starts_with("cards/")
}

pub fn find(sources: &Sources) -> Result<BTreeMap<Line, Directive>, String> {
    let mut found = BTreeMap::new();
    for (file, text) in sources.0.iter().filter(|(file, _)| !is_card(file)) {
        let count_above = found.len();
        for (number, text) in (1..).zip(text.lines()) {
            let line = || Line {
                file: file.clone(),
                number,
            };
            match parse(text) {
                Ok(Some(Directive::Address { .. })) if found.len() == count_above => {
                    return Err(format!("{}: this needs a SECTION above it", line()));
                }
                Ok(Some(directive)) => found.extend([(line(), directive)]),
                Ok(None) => {}
                Err(mistake) => return Err(format!("{}: {mistake}", line())),
            }
        }
    }
    Ok(found)
}

fn parse(text: &str) -> Result<Option<Directive>, String> {
    let (label, rest) = text.split_once(' ').unwrap_or((text, ""));
    if label.starts_with(['*', ';']) {
        return Ok(None);
    }
    let mut words = (rest.split_whitespace()).take_while(|word| !word.starts_with(';'));
    let (opcode, operand) = (words.next(), words.next().unwrap_or(""));
    match opcode {
        Some("ORG") => Err("use SECTION, with ENTRY or FIXED, in place of ORG".into()),
        Some("SECTION") if !label.is_empty() => Err("put the label on the next line".into()),
        Some("SECTION") => section(operand).map(Some),
        Some(opcode @ ("ENTRY" | "FIXED")) => {
            let address = (operand.strip_prefix('$'))
                .and_then(|digits| u16::from_str_radix(digits, 16).ok())
                .filter(|&address| address >= 0xC100)
                .ok_or(format!("{opcode} needs an address from $C100 to $FFFF"))?;
            if !label.starts_with(char::is_alphanumeric) {
                return Err(format!("{opcode} needs a global label"));
            }
            Ok(Some(Directive::Address {
                label: label.into(),
                address: address.into(),
                is_fixed: opcode == "FIXED",
            }))
        }
        _ => Ok(None),
    }
}

fn section(options: &str) -> Result<Directive, String> {
    let (mut area, mut within_page) = (Area::Main, false);
    for option in options.split_terminator(',') {
        match option {
            "SLOT3" => area = Area::Slot3,
            "EXPANSION" => area = Area::Expansion,
            "INTERNAL" => area = Area::Internal,
            "TEXT" => area = Area::Text,
            "MONITOR" => area = Area::Monitor,
            "PAGE" => within_page = true,
            _ => return Err(format!("SECTION has no option {option}")),
        }
    }
    Ok(Directive::Section { area, within_page })
}

/// The sources as plain Merlin, line for line. `start` gives the text that stands for a `SECTION`.
pub fn replace(
    sources: &Sources,
    directives: &BTreeMap<Line, Directive>,
    start: impl Fn(&Line) -> String,
) -> Sources {
    let plain = |file: &String, text: &str| {
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        for (line, directive) in directives.iter().filter(|(line, _)| line.file == *file) {
            lines[line.number - 1] = match directive {
                Directive::Section { .. } => start(line),
                Directive::Address { label, .. } => label.clone(),
            };
        }
        (file.clone(), lines.join("\n"))
    };
    let files = sources.0.iter().map(|(file, text)| plain(file, text));
    Sources(files.collect())
}
