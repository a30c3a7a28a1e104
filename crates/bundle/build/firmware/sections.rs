//! Measures the sections, by assembling them one after another, and checks that each can be moved alone.

use std::collections::BTreeMap;

use dhr_program::{Place, Program, Span};

use super::{
    directives::{self, Directive, Line, is_card},
    packing::{Entry, Section},
};
use crate::sources::Sources;

pub const JMP: u8 = 0x4C;
/// The three forms of `JMP`, `RTS` and `RTI`.
const ENDINGS: [u8; 5] = [JMP, 0x6C, 0x7C, 0x60, 0x40];
const BRA: u8 = 0x80;

/// Each section, with the line that starts it.
pub fn measure(
    sources: &Sources,
    directives: &BTreeMap<Line, Directive>,
) -> Result<(Vec<Line>, Vec<Section>), String> {
    // A byte in place of each SECTION shows where it starts.
    let marked = directives::replace(sources, directives, |_| " DFB 0".into());
    let program = marked.assemble(super::MAIN)?.program;
    let line_of = |span: &Span| line(&program, span.place);
    let spans: Vec<_> = (program.spans.iter())
        .filter(|span| card_of(&program, span).is_none())
        .collect();

    let (mut lines, mut sections) = (Vec::new(), Vec::new());
    for run in spans.chunk_by(|_, next| !directives.contains_key(&line_of(next))) {
        let first = line_of(run[0]);
        let Some(&Directive::Section { area, within_page }) = directives.get(&first) else {
            return Err(format!("{first}: this comes before any SECTION"));
        };
        check_movable(&program, &run[1..])?;
        let start = run[0].addresses().end;
        sections.push(Section {
            name: first.to_string(),
            size: run[run.len() - 1].addresses().end - start,
            area,
            within_page,
            entries: entries(&program, directives, &first, start),
        });
        lines.push(first);
    }
    Ok((lines, sections))
}

pub fn line(program: &Program, place: Place) -> Line {
    Line {
        file: program.files[place.file].path.display().to_string(),
        number: place.line,
    }
}

/// The name of the card whose ROM holds the span.
pub fn card_of(program: &Program, span: &Span) -> Option<String> {
    let files = (program.places_of(span)).map(|place| line(program, place).file);
    let outermost = files.filter(|file| is_card(file)).last()?;
    Some(outermost.trim_end_matches(".S").into())
}

/// The `ENTRY` and `FIXED` lines from `first` to the next `SECTION` or the end of the file.
fn entries(
    program: &Program,
    directives: &BTreeMap<Line, Directive>,
    first: &Line,
    start: usize,
) -> Vec<Entry> {
    let mut entries = Vec::new();
    for (line, directive) in directives.range(first..).skip(1) {
        let Directive::Address {
            label,
            address,
            is_fixed,
        } = directive
        else {
            break;
        };
        if line.file != first.file {
            break;
        }
        if let Some(symbol) = program.symbols.iter().find(|symbol| symbol.name == *label) {
            entries.push(Entry {
                label: label.clone(),
                address: *address,
                offset: usize::from(symbol.value) - start,
                is_fixed: *is_fixed,
            });
        }
    }
    entries
}

/// A conditional branch may end a section, since it may be one that is always taken.
fn check_movable(program: &Program, spans: &[&Span]) -> Result<(), String> {
    let (Some(first), Some(last)) = (spans.first(), spans.last()) else {
        return Ok(());
    };
    let extent = first.addresses().start..last.addresses().end;
    for span in spans.iter().filter(|span| span.is_code) {
        let mistake = match *program.bytes_of(span).unwrap_or_default() {
            [opcode, distance] if opcode == BRA || opcode & 0x1F == 0x10 => {
                let distance = distance.cast_signed().into();
                if extent.contains(&span.addresses().end.wrapping_add_signed(distance)) {
                    continue;
                }
                "this branch leaves its section; use JMP"
            }
            [opcode, ..] if ENDINGS.contains(&opcode) => continue,
            _ if span == last => "this runs off the end of its section",
            _ => continue,
        };
        return Err(format!("{}: {mistake}", line(program, span.place)));
    }
    Ok(())
}
