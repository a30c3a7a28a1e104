//! The documentation of a word in the source: a directive's from the manual, a routine's from its comments, and a
//! soft switch's from the machine.

use dhr_bundle::LIBRARY;
use dhr_machine::{Machine, Switch, io_name};
use dhr_merlin::Token;

use super::{document::Document, index, instructions, style::opcode_kind, syntax::Language};
use crate::{
    manual::{self, Block, PAGES},
    panels::variables::variables,
};

const MOST_LINES: usize = 16;

pub fn describe(
    word: &str,
    token: Token,
    document: &Document,
    machine: &Machine,
) -> Option<String> {
    match token {
        Token::Symbol if document.language == Language::Basic => basic_variable(word, machine),
        _ if document.language == Language::Basic => None,
        Token::Directive if document.language != Language::Merlin => None,
        Token::Mnemonic => instructions::describe(word),
        Token::Directive => {
            let directive =
                directives().find(|directive| directive.name.eq_ignore_ascii_case(word))?;
            Some(format!("{}\n{}", directive.example, directive.meaning))
        }
        Token::Number => switch(u16::from_str_radix(word.strip_prefix('$')?, 16).ok()?),
        Token::String => module(word),
        Token::Label | Token::Symbol | Token::Macro => {
            let own = index::files(document).map(|(_, text)| text);
            // The built-in files include demos, whose names a program may well use for itself.
            let library = LIBRARY.iter().filter(|(file, _)| file.starts_with("DH."));
            let mut texts = own.chain(library.map(|(_, text)| *text));
            texts.find_map(|text| header_entry(text, word).or_else(|| definition(text, word)))
        }
        Token::Comment => None,
    }
}

fn basic_variable(name: &str, machine: &Machine) -> Option<String> {
    let mut simple = variables(machine)
        .into_iter()
        .filter(|variable| variable.bounds.is_empty());
    let variable = simple.find(|variable| variable.is_called(name))?;
    Some(format!("{name} = {}", variable.values.first()?))
}

pub struct Directive {
    pub name: &'static str,
    pub example: String,
    pub meaning: String,
}

/// The directives in the tables of the assembler's manual.
pub fn directives() -> impl Iterator<Item = Directive> {
    let page = PAGES.iter().filter(|page| page.file == "assembler.md");
    let rows = page
        .flat_map(|page| &page.blocks)
        .flat_map(|block| match block {
            Block::Table(rows)
                if rows
                    .first()
                    .is_some_and(|heading| is_directive_table(heading)) =>
            {
                &rows[1..]
            }
            _ => &[],
        });
    rows.filter(|row| row.len() > 1).flat_map(|row| {
        let words = row[0]
            .iter()
            .filter(|span| span.is_code)
            .flat_map(|span| span.text.split(' '));
        words
            .filter(|word| opcode_kind(word) == Some(Token::Directive))
            .map(|name| Directive {
                name,
                example: manual::plain(&row[0]),
                meaning: manual::plain(&row[1]),
            })
    })
}

fn is_directive_table(heading: &[Vec<manual::Span>]) -> bool {
    heading
        .first()
        .is_some_and(|cell| matches!(&*manual::plain(cell), "Data" | "Control"))
}

/// What reading or writing an I/O address does.
pub fn switch(address: u16) -> Option<String> {
    let other = match io_name(address, false) {
        Some("KBD") if address == 0xC000 => {
            "Reading gives the last key, with bit 7 set until KBDSTRB is accessed."
        }
        Some("KBDSTRB") => {
            "Clears bit 7 of KBD. Reading also gives, in bit 7, whether a key is down."
        }
        Some("RDVBLBAR") => "Bit 7 is clear during vertical blanking.",
        Some("SPKR") => "Each access moves the speaker's cone in or out.",
        Some("BUTN0") => "Bit 7 is set while Open Apple or button 0 is down.",
        Some("BUTN1") => "Bit 7 is set while Closed Apple or button 1 is down.",
        Some("PADDL0" | "PADDL1" | "PADDL2" | "PADDL3") => {
            "Bit 7 stays set after PTRIG for a time that grows with the paddle's position."
        }
        Some("PTRIG") => "Starts the paddles' timers.",
        _ => "",
    };
    let mut lines: Vec<_> = other.lines().map(String::from).collect();
    for switch in Switch::ALL {
        let (addresses, name) = (switch.addresses(), switch.name());
        let effect = match address {
            _ if address == addresses.on => format!("Turns {name} on"),
            _ if address == addresses.off => format!("Turns {name} off"),
            _ if Some(address) == addresses.status => format!("Bit 7 tells whether {name} is on"),
            _ => continue,
        };
        let only = if address < 0xC010 {
            ", when written"
        } else {
            ""
        };
        lines.push(format!("{effect}{only}. When on: {}", switch.description()));
    }
    let name = io_name(address, address != 0xC000 && address < 0xC010)?;
    lines.insert(0, format!("${address:04X} {name}"));
    Some(lines.join("\n"))
}

/// The comments at the top of a library module.
fn module(name: &str) -> Option<String> {
    let is_it = |file: &str| {
        [file, file.trim_end_matches(".S")]
            .iter()
            .any(|file| file.eq_ignore_ascii_case(name))
    };
    let (_, text) = LIBRARY.iter().find(|(file, _)| is_it(file))?;
    joined(text.lines().map_while(comment))
}

/// The routines that a library module's header describes, each with the first line of its description.
pub fn routines(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.lines().map_while(comment).filter_map(entry_start)
}

/// A header line that starts to describe a routine has its name, such as `DH_LINE`, and then a sentence.
fn entry_start(line: &str) -> Option<(&str, &str)> {
    let (name, summary) = line.split_once(' ')?;
    let is_in_name = |byte: u8| byte == b'_' || byte.is_ascii_uppercase() || byte.is_ascii_digit();
    let summary = summary.trim();
    let is_entry = name.contains('_')
        && name.bytes().all(is_in_name)
        && summary.starts_with(char::is_uppercase);
    is_entry.then_some((name, summary))
}

/// In the comments at the top of a file, the line that starts with this name and the indented lines after it.
fn header_entry(text: &str, name: &str) -> Option<String> {
    let header = text.lines().map_while(comment);
    let mut lines =
        header.skip_while(|line| entry_start(line).is_none_or(|(first, _)| first != name));
    let first = lines.next()?;
    joined(std::iter::once(first).chain(lines.take_while(|line| line.starts_with(' '))))
}

/// For an equate of a soft switch, the switch. Otherwise the comments above a label, or else the one beside it.
fn definition(text: &str, name: &str) -> Option<String> {
    let label = index::definitions(text).find(|label| label.name == name && !label.is_local())?;
    let beside = label
        .rest
        .split_once(" ;")
        .map(|(_, comment)| comment.trim().to_owned());
    if label.is_equate() {
        let value = label.rest.split_whitespace().nth(1)?.strip_prefix('$');
        let address = value.and_then(|digits| u16::from_str_radix(digits, 16).ok());
        return address.and_then(switch).or(beside);
    }
    let above: Vec<_> = text.lines().take(label.line).collect();
    let above = above
        .into_iter()
        .rev()
        .skip_while(|line| line.trim().is_empty());
    let comments: Vec<_> = above.map_while(comment).collect();
    joined(comments.into_iter().rev()).or(beside)
}

/// The text of a line that is only a comment.
fn comment(line: &str) -> Option<&str> {
    let text = line.strip_prefix(['*', ';'])?;
    Some(text.strip_prefix(' ').unwrap_or(text))
}

fn joined<'a>(lines: impl Iterator<Item = &'a str>) -> Option<String> {
    let text = lines.take(MOST_LINES).collect::<Vec<_>>().join("\n");
    (!text.trim().is_empty()).then_some(text)
}
