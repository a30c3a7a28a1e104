use dhr_machine::{Bank, Switch};

use crate::rig::{HOME, Rig, text_row};

/// Rows of `aaaaaa`, `bbbbbb` and so on, with a window over the middle four columns of rows 1 to 3.
fn windowed(column: u8, row: u8) -> Rig {
    let mut rig = Rig::ready();
    rig.print("aaaaaa\rbbbbbb\rcccccc\rdddddd\reeeeee");
    rig.poke(0x20, &[1, 4, 1, 4, column, row]);
    rig.call(0xFC22, [0; 3]);
    rig
}

#[test]
fn clearing_and_scrolling_stay_in_the_window() {
    for (entry, y, rows, cursor) in [
        (HOME, 0, "b    b\nc    c\nd    d", [0, 1]),
        (0xFC42, 0, "bbbbbb\nccc  c\nd    d", [2, 2]),
        (0xFC9C, 0, "bbbbbb\nccc  c\ndddddd", [2, 2]),
        (0xFC9E, 3, "bbbbbb\ncccc c\ndddddd", [2, 2]),
        (0xFC70, 0, "bccccb\ncddddc\nd    d", [2, 2]),
        (0xFD8B, 0, "bbbbbb\nccc  c\ndddddd", [0, 3]),
    ] {
        let mut rig = windowed(2, 2);
        assert_eq!(
            rig.call(entry, [0, 0x55, y])[1],
            0x55,
            "{entry:04X} keeps X"
        );
        assert_eq!(
            rig.screen(),
            format!("aaaaaa\n{rows}\neeeeee"),
            "{entry:04X}"
        );
        assert_eq!(rig.bytes(Bank::Main, 0x24, 2), cursor, "{entry:04X}");
        assert_eq!(rig.word(0x28), text_row(cursor[1]) + 1, "{entry:04X}");
    }
}

#[test]
fn the_cursor_wraps_at_the_edges_of_the_window() {
    for (entry, from, to) in [
        (0xFBF4, [2, 2], [3, 2]),
        (0xFBF4, [3, 2], [0, 3]),
        (0xFBF0, [3, 3], [0, 3]),
        (0xFC10, [1, 2], [0, 2]),
        (0xFC10, [0, 2], [3, 1]),
        (0xFC1A, [2, 2], [2, 1]),
        (0xFC1A, [2, 1], [2, 1]),
        (0xFC62, [2, 1], [0, 2]),
        (0xFC66, [2, 1], [2, 2]),
        (0xFC66, [2, 3], [2, 3]),
    ] {
        let mut rig = windowed(from[0], from[1]);
        rig.call(entry, [0xC1, 0, 0]);
        assert_eq!(
            rig.bytes(Bank::Main, 0x24, 2),
            to,
            "{entry:04X} from {from:?}"
        );
        assert_eq!(rig.word(0x28), text_row(to[1]) + 1);
    }
}

#[test]
fn every_row_has_its_address() {
    let mut rig = Rig::ready();
    rig.poke(0x20, &[5]);
    for row in 0..24 {
        for (entry, pointer, left) in [
            (0xFBC1, 0x28, 0),
            (0xF847, 0x26, 0),
            (0xFC24, 0x28, 5),
            (0xFB5B, 0x28, 5),
        ] {
            rig.poke(pointer, &[0, 0]);
            assert_eq!(rig.call(entry, [row, 1, 2])[1..], [1, 2]);
            assert_eq!(rig.word(pointer), text_row(row) + left);
        }
        assert_eq!(rig.peek(0x25), row);
    }
}

#[test]
fn modes_set_the_window() {
    for (entry, top, text) in [
        (0xFB2F, 0, true),
        (0xFB39, 0, true),
        (0xF399, 0, true),
        (0xFB40, 20, false),
        (0xF390, 20, false),
        (0xFB4B, 7, true),
    ] {
        let mut rig = windowed(0, 1);
        rig.call(entry, [7, 0, 0]);
        assert_eq!(rig.bytes(Bank::Main, 0x20, 6), [0, 40, top, 24, 0, 23]);
        assert_eq!(
            (rig.is_on(Switch::Text), rig.is_on(Switch::Mixed)),
            (text, !text)
        );
    }
}

#[test]
fn only_four_control_characters_act() {
    let mut rig = Rig::ready();
    rig.print("ab\x08c\nd\x01\x0C\x1Be\rf");
    assert_eq!(rig.screen(), "ac\n  de\nf");
}

#[test]
fn the_mask_styles_all_but_control_characters() {
    let mut rig = Rig::ready();
    for (entry, mask) in [(0xFE80, 0), (0xFE86, 0x7F), (0xFE84, 0)] {
        rig.call(entry, [0, 0, mask]);
        rig.print("A");
    }
    rig.call(0xFE80, [0; 3]);
    rig.call(0xFDF6, [0xC2, 0, 0]);
    rig.call(0xFBFD, [0x0D, 0, 0]);
    rig.print("\r");
    assert_eq!(
        rig.bytes(Bank::Main, 0x400, 6),
        [0x01, 0x41, 0xC1, 0xC2, 0x0D, 0xA0]
    );
    assert_eq!(rig.peek(0x25), 1);
}

#[test]
fn numbers_print_in_hex() {
    for (entry, text, column) in [
        (0xFDDA, "9A", 2),
        (0xFDE3, "A", 1),
        (0xF941, "9A05", 4),
        (0xF940, "F005", 4),
        (0xF944, "05", 2),
        (0xF948, "", 3),
        (0xF94A, "", 5),
        (0xFF2D, "ERR", 3),
        (0xFD92, "\nBEEF-", 5),
    ] {
        let mut rig = Rig::ready();
        rig.poke(0x3C, &[0xEF, 0xBE]);
        rig.call(entry, [0x9A, 0x05, 0xF0]);
        assert_eq!(
            (rig.screen().as_str(), rig.peek(0x24)),
            (text, column),
            "{entry:04X}"
        );
    }
    for byte in 0..=255 {
        let mut rig = Rig::ready();
        rig.call(0xFDDA, [byte, 0, 0]);
        assert_eq!(rig.screen(), format!("{byte:02X}"));
    }
}

#[test]
fn the_hooks_point_at_a_slot_or_back_at_the_monitor() {
    let mut rig = Rig::ready();
    rig.call(0xFE95, [2, 0, 0]);
    rig.call(0xFE8B, [5, 0, 0]);
    assert_eq!((rig.word(0x36), rig.word(0x38)), (0xC200, 0xC500));
    rig.call(0xFE93, [2, 0, 0]);
    rig.call(0xFE89, [5, 0, 0]);
    assert_eq!((rig.word(0x36), rig.word(0x38)), (0xFDF0, 0xFD1B));
}

#[test]
fn a_copy_of_the_last_2k_works_from_the_language_card() {
    let mut rig = Rig::ready();
    rig.poke(0xF800, &dhr_bundle::SYSTEM_ROM[0x3800..]);
    rig.set_switch(Switch::LcRead, true);
    rig.call(HOME, [0; 3]);
    rig.type_keys(b"ok\r");
    rig.call(0xFD6F, [0; 3]);
    rig.print(&"\r".repeat(22));
    assert_eq!(rig.screen(), "ok");
    rig.print("\r");
    assert_eq!(rig.screen(), "");
}

/// As Merlin does.
#[test]
fn a_copy_of_the_top_of_the_rom_can_print() {
    let mut rig = Rig::ready();
    rig.touch(0xC08B, None);
    rig.touch(0xC08B, None);
    rig.poke(0xFB00, &dhr_bundle::SYSTEM_ROM[0x3B00..]);
    rig.call(HOME, [0; 3]);
    rig.print(&"AB\x08\r".repeat(25));
    assert_eq!(rig.screen(), ["AB"; 23].join("\n"));
}
