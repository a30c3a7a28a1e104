use dhr_machine::{Bank, Switch};

use crate::rig::{HOME, Rig};

#[test]
fn even_columns_are_auxiliary_and_rows_wrap_at_80() {
    let mut rig = Rig::wide();
    rig.print(&"ab".repeat(41));
    assert_eq!(rig.screen(), "ab".repeat(40) + "\nab");
    assert_eq!(rig.bytes(Bank::Aux, 0x400, 40), [0xE1; 40]);
    assert_eq!(
        (rig.word(0x36), rig.word(0x38), rig.peek(0x57B)),
        (0xC307, 0xC305, 2)
    );
}

#[test]
fn control_codes_act_in_both_widths() {
    for (codes, screen) in [
        ("\x08", "abcd\n*fgh\nijkl"),
        ("\n", "abcd\nefgh\ni*kl"),
        ("\x0B", "abcd\ne*"),
        ("\x0C", "*"),
        ("\r", "abcd\nefgh\n*jkl"),
        ("\x16", "\na*cd\nefgh\nijkl"),
        ("\x17", "efgh\ni*kl"),
        ("\x19", "*bcd\nefgh\nijkl"),
        ("\x1A", "abcd\n *\nijkl"),
        ("\x1C", "abcd\nef*h\nijkl"),
        ("\x1D", "abcd\ne*\nijkl"),
        ("\x1F", "a*cd\nefgh\nijkl"),
        ("\x11", "abcd\ne*gh\nijkl"),
        ("\x12", "abcd\ne*gh\nijkl"),
        ("\x00\x05\x1E", "abcd\ne*gh\nijkl"),
    ] {
        for width in ["\x11", "\x12"] {
            let mut rig = Rig::wide();
            rig.print(&format!("{width}abcd\refgh\rijkl\x19\n\x1C{codes}*"));
            assert_eq!(rig.screen(), screen, "{codes:?} after {width:?}");
        }
    }
}

#[test]
fn inverse_has_lower_case_and_mousetext() {
    let mut rig = Rig::wide();
    rig.print("\x11\x0FAa1\x1BAa\x18A\x0EA\x0F\x1D");
    assert_eq!(
        rig.bytes(Bank::Main, 0x400, 8),
        [0x01, 0x61, 0x31, 0x41, 0x61, 0x01, 0xC1, 0x20]
    );
}

#[test]
fn a_window_may_start_and_end_on_any_column() {
    for (left, width) in [(1, 3), (1, 4), (2, 3), (2, 4)] {
        let mut rig = Rig::wide();
        rig.print("........\r........");
        rig.poke(0x20, &[left, width, 0, 2]);
        rig.call(HOME, [0; 3]);
        rig.print(&"x\rabcd"[..usize::from(width) + 2]);
        rig.print("z");
        let (left, width) = (usize::from(left), usize::from(width));
        let row = |text: &str| {
            format!(
                "{}{text:width$}{}",
                ".".repeat(left),
                ".".repeat(8 - left - width)
            )
        };
        assert_eq!(
            rig.screen(),
            format!("{}\n{}", row(&"abcd"[..width]), row("z"))
        );
    }
}

#[test]
fn either_column_variable_moves_the_cursor() {
    let mut rig = Rig::wide();
    rig.poke(0x57B, &[70]);
    rig.print("b");
    rig.poke(0x24, &[3]);
    rig.print("a");
    assert_eq!(rig.screen(), format!("{:70}b", "   a"));
}

#[test]
fn turning_it_off_restores_40_columns_and_the_hooks() {
    let mut by_key = Rig::wide();
    by_key.type_keys(b"\x1B\x11 ");
    by_key.call(0xFD35, [0; 3]);
    let mut by_code = Rig::wide();
    by_code.print("\x15");
    for rig in [by_key, by_code] {
        assert_eq!(
            [Switch::Col80, Switch::Store80, Switch::AltCharSet].map(|switch| rig.is_on(switch)),
            [false; 3]
        );
        assert_eq!(
            (rig.word(0x36), rig.word(0x38), rig.peek(0x21)),
            (0xFDF0, 0xFD1B, 40)
        );
    }
}

#[test]
fn text_under_double_hi_res_needs_only_the_switch() {
    let mut rig = Rig::ready();
    rig.set_switch(Switch::Col80, true);
    rig.print("score");
    assert!(rig.screen().starts_with("score"));
}

#[test]
fn the_language_card_is_left_as_it_was() {
    for (bank_2, writable) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut rig = Rig::wide();
        rig.set_switch(Switch::LcRead, true);
        rig.set_switch(Switch::Bank2, bank_2);
        rig.set_switch(Switch::LcWrite, writable);
        let before = rig.switches();
        rig.call(0xC307, [0xC1, 0, 0]);
        assert_eq!((rig.screen().as_str(), rig.switches()), ("A", before));
    }
}

#[test]
fn pascal_keeps_nothing_in_the_zero_page() {
    let mut rig = Rig::ready();
    let [init, read, write, status] =
        [0xC30D, 0xC30E, 0xC30F, 0xC310].map(|at| 0xC300 + u16::from(rig.peek(at)));
    rig.call(init, [0, 0xC3, 0x30]);
    for &byte in b"ab\rc\x1E\x24\x22d" {
        rig.poke(0x20, &[0xEE; 0x16]);
        assert_eq!(rig.call(write, [byte, 0xC3, 0x30])[1], 0);
    }
    assert_eq!(rig.screen(), "cb\n\n    d");
    rig.call(status, [1, 0xC3, 0x30]);
    assert!(!rig.carry());
    rig.type_keys(b"k");
    rig.call(status, [1, 0xC3, 0x30]);
    assert!(rig.carry());
    assert_eq!(rig.call(read, [0, 0xC3, 0x30])[..2], [b'k', 0]);
}

#[test]
fn cout1_obeys_control_codes_in_80_columns_only() {
    for (width, screen) in [("\x11", "ab*"), ("\x12", "*b")] {
        let mut rig = Rig::wide();
        rig.print(&format!("{width}ab"));
        for character in [0x99, b'*' | 0x80] {
            assert_eq!(rig.call(0xFDF0, [character, 1, 2]), [character, 1, 2]);
        }
        assert_eq!(rig.screen(), screen);
    }
}
