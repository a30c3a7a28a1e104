//! Builds `assets/firmware` into ROM images. It is assembled twice: to measure its sections, then at their addresses.

mod directives;
mod map;
mod packing;
mod sections;

use std::collections::BTreeMap;

use dhr_program::{Program, Span, Symbol};

use crate::sources::Sources;
use packing::{Entry, JUMP_SIZE};

const MAIN: &str = "FIRMWARE.S";
const SYSTEM_START: usize = 0xC000;

pub struct Firmware {
    /// Its files are the sources as they were written.
    pub program: Program,
    /// Unused bytes are BRK, here and in the cards.
    pub system: Vec<u8>,
    /// By the path of the source, without its `.S`.
    pub cards: BTreeMap<String, Vec<u8>>,
    /// In rising order.
    pub entry_points: Vec<u16>,
    pub map: String,
}

pub fn build(sources: &Sources) -> Result<Firmware, String> {
    let directives = directives::find(sources)?;
    let (lines, sections) = sections::measure(sources, &directives)?;
    let starts = packing::pack(&sections)?;
    let start_of: BTreeMap<_, _> = lines.iter().zip(&starts).collect();
    // A file that is never PUT has no addresses.
    let origin = |line: &_| format!(" ORG {}", start_of.get(line).unwrap_or(&&0));
    let assembly = directives::replace(sources, &directives, origin).assemble(MAIN)?;
    for warning in &assembly.warnings {
        println!("cargo::warning={warning}");
    }

    let mut program = assembly.program;
    for file in &mut program.files {
        *file = (sources.get(&file.path.to_string_lossy())).expect("it was found before");
    }
    let mut entry_points = Vec::new();
    for (section, &start) in sections.iter().zip(&starts) {
        for entry in &section.entries {
            if entry.needs_jump(start) {
                add_jump(&mut program, entry);
            }
            entry_points.push(entry.address as u16);
        }
    }
    entry_points
        .retain(|&at| (program.spans.iter()).any(|span| span.address == at && span.is_code));
    entry_points.sort_unstable();

    let mut firmware = Firmware {
        map: map::write(&program, &sections, &starts),
        program,
        system: vec![0; 0x4000],
        cards: BTreeMap::new(),
        entry_points,
    };
    firmware.fill_images()?;
    Ok(firmware)
}

/// The label moves to the `JMP`, where programs know it, and the code is labelled `NAME_CODE`.
fn add_jump(program: &mut Program, entry: &Entry) {
    let symbol = (program.symbols.iter_mut())
        .find(|symbol| symbol.name == entry.label)
        .expect("it was found before");
    let code = Symbol {
        name: format!("{}_CODE", symbol.name),
        ..symbol.clone()
    };
    symbol.value = entry.address as u16;
    program.spans.push(Span {
        address: symbol.value,
        size: JUMP_SIZE,
        offset: Some(program.bytes.len()),
        is_code: true,
        place: symbol.defined.expect("a label has a line"),
        expansion: None,
    });
    program.bytes.push(sections::JMP);
    program.bytes.extend(code.value.to_le_bytes());
    program.symbols.push(code);
}

impl Firmware {
    /// The cards' ROMs share their addresses with the system ROM, so they are told apart by their files.
    fn fill_images(&mut self) -> Result<(), String> {
        let program = &self.program;
        let mut card_pages = BTreeMap::new();
        let mut used = BTreeMap::new();
        for span in &program.spans {
            let line = sections::line(program, span.place);
            let address = usize::from(span.address);
            let card = sections::card_of(program, span);
            let (image, start) = match &card {
                Some(card) => (
                    (self.cards.entry(card.clone())).or_insert_with(|| vec![0; 256]),
                    *card_pages.entry(card.clone()).or_insert(address & 0xFF00),
                ),
                None => (&mut self.system, SYSTEM_START),
            };
            let room = (address.checked_sub(start))
                .and_then(|offset| image.get_mut(offset..offset + span.size))
                .ok_or_else(|| format!("{line}: this lies outside its ROM"))?;
            room.copy_from_slice(program.bytes_of(span).expect("we assembled it"));
            for address in span.addresses() {
                if let Some(other) = used.insert((card.clone(), address), span.place) {
                    let other = sections::line(program, other);
                    return Err(format!("{other}: this runs into {line}"));
                }
            }
        }
        Ok(())
    }
}
