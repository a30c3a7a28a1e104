//! Encodings and line ends.

use dhr_host::{Text, printable, printable_line};
use encoding_rs::{GBK, IBM866, SHIFT_JIS, WINDOWS_1251};

const FORMS: [(&[u8], &str); 12] = [
    (b" RTS\n", " RTS\n"),
    (b" NOP\r\n RTS\r\n", " NOP\n RTS\n"),
    (b" NOP\r RTS", " NOP\n RTS"),
    (b"A\rB\nC\r\nD\n", "A\nB\nC\nD\n"),
    (b"\xEF\xBB\xBF* \xC3\xA9\n", "* \u{E9}\n"),
    (b"\xEF\xBB\xBF* \xE9\n", "* \u{FFFD}\n"),
    (b"\xFF\xFE*\0\r\0\n\0", "*\n"),
    (b"* caf\xE9\n", "* caf\u{E9}\n"),
    (b"\xA0\xD2\xD4\xD3\xA0\xBB\xA0\xC1\x8D", " RTS ; A\n"),
    (
        b"\xAA \xC1\x8D\xA0\xC1\xD3\xC3\xA0\xA2 \xA2\x8D",
        "* A\n ASC \" \"\n",
    ),
    (b"\xA0\xD2\xD4\xD3\x8D\0\0\0", " RTS\n"),
    (b" RTS\r\n\x1A", " RTS\n"),
];

fn edited(bytes: &[u8], from: &str, to: &str) -> Vec<u8> {
    let file = Text::from_bytes(bytes).unwrap();
    let new = file.text().replace(from, to);
    file.edited(&new).unwrap().bytes().into()
}

#[test]
fn each_stored_form_is_read_and_saved_unchanged() {
    for (bytes, text) in FORMS {
        let file = Text::from_bytes(bytes).unwrap();
        assert_eq!(&**file.text(), text);
        assert_eq!(file.edited(text).unwrap().bytes(), bytes);
    }
}

#[test]
fn a_source_that_is_mostly_comments_keeps_its_code_page() {
    let russian = "Рисует точку на экране и возвращает её цвет. Нет";
    let japanese = "画面に点を描いて、その色を返します。行";
    let chinese = "在屏幕上画一个点，并返回它的颜色";
    for (encoding, words) in [
        (WINDOWS_1251, russian),
        (IBM866, russian),
        (SHIFT_JIS, japanese),
        (GBK, chinese),
    ] {
        let source = format!("* {words}\r\n* {words}\r\n RTS ;{words}\r\n");
        let bytes = encoding.encode(&source).0;
        assert_eq!(dhr_host::text::decode(&bytes), source.replace('\r', ""));
        let wanted = source.replace("RTS", "NOP\r\n BRK");
        assert_eq!(
            edited(&bytes, "RTS", "NOP\n BRK"),
            *encoding.encode(&wanted).0
        );
    }
}

#[test]
fn an_edit_changes_no_byte_outside_itself() {
    assert_eq!(
        edited(b"A\rB\nC\r\nD\r\n", "B", "X\nY"),
        b"A\rX\r\nY\nC\r\nD\r\n"
    );
    assert_eq!(edited(b"A1\rA2\nA3\r\n", "A", "B"), b"B1\rB2\nB3\r\n");
    assert_eq!(
        edited(b"\xEF\xBB\xBFA ;\xE9\n", "A", "B"),
        b"\xEF\xBB\xBFB ;\xE9\n"
    );
    assert_eq!(
        edited(b"\xC1\xA0\xBB\xA0 \x8D\0\0", "A", "B"),
        b"\xC2\xA0\xBB\xA0 \x8D\0\0"
    );
}

#[test]
fn new_spaces_are_stored_as_merlin_stores_them() {
    assert_eq!(
        edited(b"\xAA \xC1\x8D", "A", "A\n X ' ' ; B"),
        b"\xAA \xC1\x8D\xA0\xD8\xA0\xA7 \xA7\xA0\xBB \xC2\x8D"
    );
}

#[test]
fn any_edit_reads_back_as_it_was_typed() {
    let mut random = fastrand::Rng::with_seed(1);
    for (bytes, _) in FORMS {
        for _ in 0..300 {
            let file = Text::from_bytes(bytes).unwrap();
            let mut text: Vec<char> = file.text().chars().collect();
            for _ in 0..random.usize(1..4) {
                let start = random.usize(..=text.len());
                let end = text.len().min(start + random.usize(..3));
                let typed: Vec<_> = (0..random.usize(..3))
                    .map(|_| ['X', '\n', ' '][random.usize(..3)])
                    .collect();
                text.splice(start..end, typed);
            }
            let text = String::from_iter(text);
            let saved = dhr_host::text::decode(file.edited(&text).unwrap().bytes());
            // A code page is guessed afresh from what is left of the file, and an Apple's text
            // needs a letter.
            let is_guessed =
                bytes.contains(&0xE9) || !text.contains(|c: char| c.is_ascii_graphic());
            assert!(
                saved == text || is_guessed,
                "{bytes:X?}: {saved:?} for {text:?}"
            );
        }
    }
}

#[test]
fn a_character_that_the_file_cannot_hold_is_named() {
    let file = Text::from_bytes(&b"\xA0\xD2\xD4\xD3\x8D"[..]).unwrap();
    assert_eq!(
        file.edited(" RTS\n* \u{E9}").unwrap_err().to_string(),
        "line 2: this file's encoding has no \u{E9}"
    );
}

#[test]
fn binary_files_are_not_text() {
    for bytes in [
        &b"\xA9\x00\x8D\x50\xC0\x60"[..],
        &[0; 4096],
        &[1, 2, 3, 4, 5, 6],
    ] {
        assert!(Text::from_bytes(bytes).is_err());
    }
}

#[test]
fn a_terminal_obeys_nothing_that_is_printable() {
    assert_eq!(
        printable("é\x1B[2J\u{9B}\r\n\t\u{202E}"),
        "é\\x1B[2J\\x9B\\x0D\n\t\\u{202E}"
    );
    assert_eq!(printable_line("A\nB"), "A\\x0AB");
}
