//! Line ends and encodings.

use dhr_merlin::SourceText;

#[test]
fn each_stored_form_is_read_and_saved_unchanged() {
    let forms: [(&[u8], &str); 8] = [
        (b" RTS\n", " RTS\n"),
        (b" NOP\r\n RTS\r\n", " NOP\n RTS\n"),
        (b" NOP\r RTS", " NOP\n RTS"),
        (b"\xEF\xBB\xBF* \xC3\xA9\n", "* \u{E9}\n"),
        (b"\xFF\xFE*\0\r\0\n\0", "*\n"),
        (b"* caf\xE9\n", "* caf\u{E9}\n"),
        (b"\xA0\xD2\xD4\xD3\xA0\xBB\xA0\xC1\x8D", " RTS ; A\n"),
        (
            b"\xAA \xC1\x8D\xA0\xC1\xD3\xC3\xA0\xA2 \xA2\xA0\xBB \xC1\x8D",
            "* A\n ASC \" \" ; A\n",
        ),
    ];
    for (bytes, text) in forms {
        let source = SourceText::decode(bytes).unwrap();
        assert_eq!(source.text, text);
        assert_eq!(source.format.encode(text).unwrap(), bytes);
    }
}

#[test]
fn padding_after_the_text_is_dropped() {
    assert_eq!(
        SourceText::decode(b"\xA0\xD2\xD4\xD3\x8D\0\0\0")
            .unwrap()
            .text,
        " RTS\n"
    );
    assert_eq!(SourceText::decode(b" RTS\r\n\x1A").unwrap().text, " RTS\n");
}

#[test]
fn a_character_that_the_file_cannot_hold_is_named() {
    let format = SourceText::decode(b"\xA0\xD2\xD4\xD3\x8D").unwrap().format;
    assert_eq!(
        format.encode(" RTS\n* \u{E9}").unwrap_err().to_string(),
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
        assert!(SourceText::decode(bytes).is_err());
    }
}
