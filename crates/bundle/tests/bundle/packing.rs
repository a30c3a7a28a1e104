//! The build script's placing of sections.

use proptest::prelude::*;

use crate::{
    build_packing::{Area, Entry, JUMP_SIZE, Section, pack},
    rig::seeded,
};

fn section(name: &str, size: usize, entries: &[(usize, usize)]) -> Section {
    let entry = |&(offset, address)| Entry {
        label: format!("{name}{offset}"),
        address,
        offset,
        is_fixed: false,
    };
    Section {
        name: name.into(),
        size,
        area: Area::Monitor,
        within_page: false,
        entries: entries.iter().map(entry).collect(),
    }
}

#[test]
fn a_section_lines_up_with_its_entry_point_if_there_is_room() {
    let sections = [
        section("A", 16, &[(4, 0xF904)]),
        section("B", 16, &[(0, 0xF910)]),
        section("C", 16, &[(0, 0xF8F8)]),
    ];
    let starts = pack(&sections).unwrap();
    assert_eq!(starts[..2], [0xF900, 0xF910]);
    assert_ne!(starts[2], 0xF8F8);
}

#[test]
fn gaps_are_filled_to_the_last_byte() {
    // The gaps are 1,000 and 1,040 bytes. Putting the largest section in the first that takes it would fail.
    let mut sections = vec![section("WALL", 8, &[(0, 0xF800 + 1000)])];
    sections.extend([700, 600, 400, 340].map(|size| section("A", size, &[])));
    assert!(pack(&sections).is_ok());
}

#[test]
fn what_does_not_fit_is_named() {
    assert_eq!(
        pack(&[section("A", 2000, &[]), section("B", 100, &[])]).unwrap_err(),
        "B: no room for this section of 100 bytes; its area has 48 left, and at most 48 in a row"
    );
    let crowded = [
        section("A", 3, &[(0, 0xF900)]),
        section("B", 1, &[(0, 0xF902)]),
    ];
    assert_eq!(
        pack(&crowded).unwrap_err(),
        "A: A0 must be at $F900, but its section runs into B at $F902"
    );
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn no_byte_is_used_twice(shapes in prop::collection::vec((1..50_usize, any::<[bool; 2]>()), 1..40)) {
        let sections: Vec<_> = (0..).zip(shapes).map(|(rank, (size, [is_entry, within_page]))| {
            let entries = [(size / 2, 0xF840 + rank * 23)];
            Section { within_page, ..section("A", size, &entries[..is_entry.into()]) }
        }).collect();
        let mut used = std::collections::HashSet::new();
        for (section, start) in sections.iter().zip(pack(&sections).unwrap()) {
            let end = start + section.size;
            prop_assert!(!section.within_page || start / 256 == (end - 1) / 256);
            let moved = section.entries.iter().filter(|entry| entry.needs_jump(start));
            for address in (start..end).chain(moved.flat_map(|at| at.address..at.address + JUMP_SIZE)) {
                prop_assert!((0xF800..=0xFFFF).contains(&address) && used.insert(address));
            }
        }
    }
}
