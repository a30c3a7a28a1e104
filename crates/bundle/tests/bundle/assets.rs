use std::collections::HashSet;

use dhr_bundle::{
    BLOCK_ROM, DEMOS, DISK_II_ROM, FONT, LIBRARY, SYSTEM_ROM, firmware, is_entry_point,
};
use dhr_program::SymbolKind;

fn rom(address: u16) -> u8 {
    SYSTEM_ROM[usize::from(address - 0xC000)]
}

#[test]
fn the_id_bytes_are_an_enhanced_iies() {
    assert_eq!(
        [0xFBB3, 0xFBC0, 0xFE1F, 0xFF58].map(rom),
        [0x06, 0xE0, 0x60, 0x60]
    );
    assert_eq!([0xD000, 0xE000].map(rom), [0x6F, 0x4C]);
    assert_eq!(
        [0xC305, 0xC307, 0xC30B, 0xC30C, 0xC3FA].map(rom),
        [0x38, 0x18, 0x01, 0x88, 0x2C]
    );
    assert_eq!(
        [1, 3, 5, 7, 0xFF].map(|at| DISK_II_ROM[at]),
        [0x20, 0x00, 0x03, 0x3C, 0x00]
    );
    assert_eq!([1, 3, 5].map(|at| BLOCK_ROM[at]), [0x20, 0x00, 0x03]);
}

#[test]
fn entry_points_are_where_the_manual_says() {
    let manual = include_str!("../../../../docs/firmware.md");
    let table = manual
        .split("\n## ")
        .find(|section| section.starts_with("Entry points"))
        .unwrap();
    let cells = table.lines().filter_map(|row| row.split('|').nth(2));
    let mut listed: HashSet<_> = cells
        .flat_map(|cell| cell.trim().split(", "))
        .filter(|at| at.contains('`'))
        .collect();
    for symbol in firmware()
        .symbols
        .iter()
        .filter(|symbol| symbol.kind == SymbolKind::Label)
    {
        let is_listed = listed.remove(format!("{} `{:04X}`", symbol.name, symbol.value).as_str());
        let is_found_otherwise = symbol.value < 0xF800 || !is_entry_point(symbol.value);
        assert!(
            is_listed || is_found_otherwise || symbol.name.contains('_'),
            "{}",
            symbol.name
        );
    }
    assert_eq!(listed, HashSet::new());
}

#[test]
fn the_source_accounts_for_the_roms() {
    let program = firmware();
    let cout = program
        .spans
        .iter()
        .find(|span| span.address == 0xFDED)
        .unwrap();
    let file = &program.files[cout.place.file];
    assert!(
        file.built_in
            && file
                .text
                .lines()
                .nth(cout.place.line - 1)
                .unwrap()
                .contains("JMP   (CSW)")
    );
    assert_eq!(
        program.bytes_of(cout).unwrap(),
        [0xFDED, 0xFDEE, 0xFDEF].map(rom)
    );
}

#[test]
fn characters_differ_and_inverse_ones_are_their_opposites() {
    let glyphs = FONT.as_chunks::<8>().0;
    let characters: HashSet<_> = glyphs[0xA0..].iter().chain(&glyphs[0x40..0x60]).collect();
    assert_eq!(characters.len(), 96 + 32);
    assert_eq!(
        glyphs[0xCC],
        [0, 2, 2, 2, 2, 2, 0x3E, 0],
        "L, with its stem in the low bits"
    );
    for code in (0..0x40).chain(0x60..0x80) {
        assert_eq!(glyphs[code], glyphs[code + 0x80].map(|row| row ^ 0x7F));
    }
}

#[test]
fn a_demos_header_is_read() {
    let lines = DEMOS.iter().find(|demo| demo.name == "lines").unwrap();
    assert!(lines.source.contains(&format!("* Lap: {}\n", lines.lap)));
    assert!(
        DEMOS
            .iter()
            .all(|demo| demo.watch.ends_with('.') && !demo.watch.contains("  "))
    );
    assert!(
        DEMOS
            .iter()
            .any(|demo| (demo.name, demo.file) == ("fill-call", "FILL.CALL.S"))
    );
    assert!(LIBRARY.iter().any(|&(name, _)| name == "DH.PLOT.S"));
}

#[test]
fn underscores_and_bars_join_up() {
    let glyphs = FONT.as_chunks::<8>().0;
    assert_eq!(glyphs[usize::from(b'_' | 0x80)][7], 0x7F);
    assert_eq!(glyphs[usize::from(b'|' | 0x80)], [0x08; 8]);
}
