//! Lays the assembled firmware out as ROM chips.

use dhr_program::{Program, Span, SymbolKind};

pub struct Images {
    pub system: Vec<u8>,
    pub disk_ii: Vec<u8>,
    pub block: Vec<u8>,
}

impl Images {
    /// The cards' ROMs share their addresses with the system ROM, so they are told apart by their files.
    pub fn of(program: &Program) -> Self {
        let from = |span: &Span, file: &str| {
            program
                .places_of(span)
                .any(|at| program.files[at.file].path == *file)
        };
        Self {
            system: image(program, 0xC000, 0x4000, |span| {
                !from(span, "DISK2.S") && !from(span, "BLOCK.S")
            }),
            disk_ii: image(program, 0xC600, 0x100, |span| from(span, "DISK2.S")),
            block: image(program, 0xC700, 0x100, |span| from(span, "BLOCK.S")),
        }
    }
}

/// Unused bytes are BRK. Fails the build if a routine has outgrown its room.
fn image(program: &Program, start: usize, size: usize, belongs: impl Fn(&Span) -> bool) -> Vec<u8> {
    let line = |span: &Span| {
        format!(
            "{}:{}",
            program.files[span.place.file].path.display(),
            span.place.line
        )
    };
    let mut spans: Vec<_> = program.spans.iter().filter(|span| belongs(span)).collect();
    spans.sort_by_key(|span| span.address);
    let overlaps = spans
        .windows(2)
        .filter(|pair| pair[0].addresses().end > pair[1].addresses().start);
    let overlaps: Vec<_> = overlaps
        .map(|pair| format!("{} runs into {}", line(pair[0]), line(pair[1])))
        .collect();
    assert!(overlaps.is_empty(), "{}", overlaps.join("\n"));

    let mut image = vec![0; size];
    for span in spans {
        let room = span
            .addresses()
            .start
            .checked_sub(start)
            .and_then(|at| image.get_mut(at..at + span.size));
        let room = room.unwrap_or_else(|| panic!("{} lies outside its ROM", line(span)));
        room.copy_from_slice(
            program
                .bytes_of(span)
                .expect("our assembler gives every span's bytes"),
        );
    }
    image
}

/// In rising order. The firmware's private labels have an underscore in them.
pub fn entry_points(program: &Program) -> Vec<u16> {
    let public = program
        .symbols
        .iter()
        .filter(|symbol| symbol.kind == SymbolKind::Label && !symbol.name.contains('_'));
    let mut addresses: Vec<_> = public.map(|symbol| symbol.value).collect();
    addresses.sort_unstable();
    addresses
}
