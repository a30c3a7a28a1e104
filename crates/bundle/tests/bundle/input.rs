use dhr_machine::Bank;

use crate::rig::{COUT, Rig};

/// What GETLN makes of the keys.
fn line(rig: &mut Rig, keys: &str) -> String {
    rig.poke(0x33, &[b'>' | 0x80]);
    rig.type_keys(keys.as_bytes());
    let [_, length, _] = rig.call(0xFD6A, [0; 3]);
    assert_eq!(rig.peek(0x200 + u16::from(length)), 0x8D);
    rig.bytes(Bank::Main, 0x200, length.into())
        .iter()
        .map(|&byte| char::from(byte ^ 0x80))
        .collect()
}

#[test]
fn a_key_is_waited_for_behind_a_cursor() {
    let cases = [
        (Rig::ready(), 0xFD0C),
        (Rig::wide(), 0xFD0C),
        (Rig::ready(), 0xFD28),
    ];
    for (mut rig, entry) in cases {
        rig.print("ab\x08");
        rig.enter(entry, [0, 0x55, 0]);
        rig.run_for(1);
        assert_ne!(rig.word(0x4E), 0, "the random seed counts");
        rig.type_keys(b"q");
        assert_eq!(rig.finish()[..2], [0xF1, 0x55]);
        assert_eq!(rig.screen(), "ab");
        assert!(rig.peek(0xC000) < 0x80, "the key was taken");
    }
}

#[test]
fn lines_can_be_edited() {
    for (keys, text, screen) in [
        ("Hello\r", "Hello", ">Hello"),
        ("abc\x08\x7Fx\r", "ax", ">ax"),
        ("abc\x08\x08\x15\x15d\r", "abcd", ">abcd"),
        ("ab\x18c\r", "c", ">ab\\\n>c"),
        ("\x08a\r", "a", ">\n>a"),
        ("ab\x1BmkKc\r", "ab", ">ab"),
        ("ab\x1B@c\r", "abc", "c"),
        ("ab\x1BJJ \x15\r", "aba", ">a"),
    ] {
        for mut rig in [Rig::ready(), Rig::wide()] {
            assert_eq!(
                (line(&mut rig, keys).as_str(), rig.screen().as_str()),
                (text, screen),
                "{keys:?}"
            );
        }
    }
}

#[test]
fn a_long_line_rings_and_then_starts_again() {
    let mut rig = Rig::ready();
    assert_eq!(line(&mut rig, &("x".repeat(248) + "\r")).len(), 248);
    assert!(rig.clicks.is_empty());
    assert_eq!(line(&mut rig, &("x".repeat(255) + "\r")).len(), 255);
    assert!(!rig.clicks.is_empty());
    assert_eq!(line(&mut rig, &("x".repeat(256) + "y\r")), "y");
}

#[test]
fn the_ways_into_getln_differ_in_their_prompt() {
    for (entry, screen) in [(0xFD67, "\n>k"), (0xFD6C, "?k"), (0xFD6F, "k")] {
        let mut rig = Rig::ready();
        rig.poke(0x33, &[0xBE]);
        rig.type_keys(b"k\r");
        rig.call(entry, [0xBF, 9, 9]);
        assert_eq!(rig.screen(), screen);
    }
}

#[test]
fn control_s_holds_output_at_a_return() {
    let mut rig = Rig::ready();
    rig.type_keys(b"\x13");
    rig.enter(COUT, [0x8D, 0, 0]);
    rig.run_for(1);
    assert_eq!(rig.peek(0x25), 0);
    rig.type_keys(b" ");
    rig.finish();
    assert_eq!(rig.peek(0x25), 1);
}

#[test]
fn a_paddle_reads_as_it_is_set() {
    for position in 0..=255 {
        let mut rig = Rig::ready();
        rig.set_paddle(1, position);
        assert_eq!(rig.call(0xFB1E, [0, 1, 0])[1..], [1, position]);
    }
}

#[test]
fn the_left_arrow_is_shown_even_at_the_start_of_a_line() {
    let mut rig = Rig::ready();
    rig.print("\r\r");
    rig.type_keys(b"\x08A\r");
    rig.poke(0x33, &[b']' | 0x80]);
    rig.call(0xFD6F, [0; 3]);
    assert_eq!(rig.screen(), "\n\n]A");
}

#[test]
fn typed_control_codes_are_not_obeyed_in_80_columns() {
    let mut rig = Rig::wide();
    rig.type_keys(b"A\x0C\x0B\x19B\r");
    assert_eq!(rig.call(0xFD6F, [0; 3])[1], 5);
    assert_eq!(rig.screen(), "AB");
}
