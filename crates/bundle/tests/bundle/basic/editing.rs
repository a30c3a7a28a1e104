use super::{Basic, check};

#[test]
fn a_line_is_stored_as_the_manual_shows() {
    let mut basic = Basic::new();
    basic.enter(r#"258 ?"a b":g o t o 1:rem x"#);
    let text = b"\xBA\"a b\":\xAB1:\xB2 x\0";
    let line = [&[0x13, 0x08, 2, 1], &text[..], &[0, 0]].concat();
    assert_eq!(basic.between(0x67, 0xAF), line);
}

#[test]
fn list_spaces_and_wraps_its_lines() {
    check(&[
        (
            "1 fori=atob:?atn(1)\nLIST",
            " 1  FOR I = A TO B: PRINT  ATN (1|     )",
        ),
        ("1 data a:?\":\"\nLIST", " 1  DATA  a: PRINT \":\""),
        ("1 A\n2 B\n3 C\nLIST 2\nLIST -1\nLIST 3,", " 2 B| 1 A| 3 C"),
        ("1 A\n2 B\n3 C\n4 D\nDEL 2,3\nLIST", " 1 A| 4 D"),
        ("1 A\nNEW\nLIST", ""),
        ("64000 A", "?SYNTAX ERROR"),
    ]);
}

#[test]
fn a_typed_line_is_cut_to_239_characters() {
    let mut basic = Basic::new();
    let line = format!("1REM{}\r", "X".repeat(245));
    basic.rig.type_keys(line.as_bytes());
    basic.rig.run_for(3);
    let text = [&[0xB2], &[b'X'; 235][..], &[0; 3]].concat();
    assert_eq!(basic.between(0x67, 0xAF)[4..], text);
}
