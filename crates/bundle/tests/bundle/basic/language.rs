use dhr_machine::Bank;

use super::{Basic, check};

#[test]
fn operators_and_functions() {
    check(&[
        ("?2+3*4;-2^2;2^3^2;7-2-1", "144644"),
        ("?1<2;2<=1;1<>1;3=>3;NOT 0+1;2 AND 0 OR 5", "100121"),
        (r#"?"AB"<"ABC";"B">"AB";""="";"A"+"B"="AB""#, "1111"),
        (r#"A%=-7.5:?A%;" "INT(-.1)" "SGN(-3)ABS(-4)"#, "-8 -1 -14"),
        (
            r#"?VAL("1 2E1X")STR$(.5)LEN("")ASC("a")CHR$(66)"#,
            "120.5097B",
        ),
        ("ABC=1:ABD=2:AB%=3:AB(1)=4:?AB;AB%;AB(1);Q", "2340"),
        ("1 DEF FN S(X)=X*X+Y:X=5:Y=1:?FN S(FN S(2));X\nRUN", "265"),
    ]);
}

#[test]
fn loops_branches_and_subroutines() {
    check(&[
        ("FOR I=3 TO 1:?I;:NEXT:?I", "34"),
        (
            "FOR I=1 TO 2:FOR J=1 TO 0 STEP -.5:?J;:NEXT J,I",
            "1.501.50",
        ),
        ("FOR I=1 TO 2:FOR J=1 TO 9:?I;:NEXT I", "12"),
        ("IF 0 THEN ?1:?2\nIF 1 THEN ?3:?4", "3|4"),
        (
            "1 FOR I=0 TO 3:ON I GOSUB 2,3:NEXT:END\n2 ?2;\n3 ?3;:RETURN\nRUN",
            "233",
        ),
        ("1 GOSUB 2:?1:END\n2 GOSUB 3:?2\n3 POP:RETURN\nRUN", "1"),
        ("1 STOP:?5\nRUN\nCONT", "BREAK IN 1|5"),
        ("1 TRACE:GOTO 3\n2 ?2\n3 NOTRACE\nRUN", "#1 #3"),
        ("1 N=N+1:IF N<25 THEN GOSUB 1\n2 ?N\nRUN", "25"),
        ("1 GOSUB 1\nRUN", "?OUT OF MEMORY ERROR IN 1"),
    ]);
}

#[test]
fn each_error_has_its_code_and_message() {
    for (statement, code, message) in [
        ("NEXT", 0, "NEXT WITHOUT FOR"),
        ("?)", 16, "SYNTAX"),
        ("RETURN", 22, "RETURN WITHOUT GOSUB"),
        ("READ A", 42, "OUT OF DATA"),
        ("A%=32768", 53, "ILLEGAL QUANTITY"),
        ("A=1E38*9", 69, "OVERFLOW"),
        ("DIM A(99,99,99)", 77, "OUT OF MEMORY"),
        ("GOTO 5", 90, "UNDEF'D STATEMENT"),
        ("A(11)=0", 107, "BAD SUBSCRIPT"),
        ("A(1)=0:DIM A(1)", 120, "REDIM'D ARRAY"),
        ("A=1/0", 133, "DIVISION BY ZERO"),
        ("A$=1", 163, "TYPE MISMATCH"),
        (r#"A$=A$+A$+"X":GOTO 2"#, 176, "STRING TOO LONG"),
        (r#"A$="A"+("B"+("C"+"D"))"#, 191, "FORMULA TOO COMPLEX"),
        ("A=FN F(1)", 224, "UNDEF'D FUNCTION"),
    ] {
        let mut basic = Basic::new();
        let printed = basic.output(&format!("2 {statement}\nRUN"));
        assert_eq!(printed, format!("?{message} ERROR IN 2"));
        basic.enter("1 ONERR GOTO 3\n3 REM\nRUN");
        assert_eq!([basic.rig.peek(222), basic.rig.peek(218)], [code, 2]);
    }
    check(&[
        ("GET A$", "?ILLEGAL DIRECT ERROR"),
        ("CONT", "?CAN'T CONTINUE ERROR"),
        ("1 READ A\n7 DATA X\nRUN", "?SYNTAX ERROR IN 7"),
        ("1 ONERR GOTO 3\n2 ?6/D:END\n3 D=2:RESUME\nRUN", "3"),
        (
            "1 ONERR GOTO 3:?0\n2 GOSUB 4:?2:END\n3 CALL -3288:RETURN\n4 ?1/0\nRUN",
            "2",
        ),
    ]);
}

#[test]
fn input_get_and_read() {
    for (statements, keys, expected) in [
        ("INPUT A,B$:?A;B$", "1\r\"X,Y\"\r", "?1|??\"X,Y\"|1X,Y"),
        (
            r#"INPUT "N";A:?A"#,
            "\r5,6\r",
            "N|?REENTER|N5,6|?EXTRA IGNORED|5",
        ),
        ("GET A$,B:?A$;B", "\"7", "\"7"),
        ("INPUT A$", " \x08\x03\r", "?|BREAK IN 1"),
        ("GET A$:FOR I=0 TO 1 STEP 0:NEXT", "X\x03", "BREAK IN 1"),
        (
            r#"READ A$,B,C$:RESTORE:READ D$:?A$;B;C$;D$:DATA a b,,":""#,
            "",
            "a b0:a b",
        ),
    ] {
        let mut basic = Basic::new();
        basic.enter(&format!("1 {statements}\nHOME"));
        basic.rig.type_keys(keys.as_bytes());
        basic.enter("RUN");
        assert_eq!(basic.rows(), expected);
    }
}

#[test]
fn print_lays_out_forty_and_eighty_columns() {
    let field = |text| format!("{text:16}");
    check(&[
        ("?1,2,3,4", &format!("{}{}3|4", field("1"), field("2"))),
        ("?TAB(3)1;SPC(2)POS(0);TAB(2)9", "  1  59"),
        ("HTAB 43:?1", "  1"),
        (
            "PR#3\n?1,2,3,4,5,6",
            &(["1", "2", "3", "4"].map(field).concat() + "5|6"),
        ),
    ]);
    let mut basic = Basic::new();
    basic.enter(r#"HOME:VTAB 1:?"A";:INVERSE:?"A";:FLASH:?"A";:NORMAL"#);
    assert_eq!(basic.rig.bytes(Bank::Main, 0x400, 3), [0xC1, 0x01, 0x41]);
}

#[test]
fn graphics_statements() {
    check(&[
        (
            "GR:COLOR=9:HLIN 5,2 AT 3:VLIN 7,8 AT 0:PLOT 9,9
             A$=STR$(SCRN(2,3))+STR$(SCRN(6,3))+STR$(SCRN(0,8))+STR$(SCRN(9,9))
             TEXT:HOME:?A$",
            "9099",
        ),
        (
            "HGR:HCOLOR=3:HPLOT 0,0 TO 8,0:?PEEK(8192)PEEK(8193)",
            "1273",
        ),
        ("HPLOT 280,0", "?ILLEGAL QUANTITY ERROR"),
    ]);
    // One shape: plot and move right, twice.
    let mut basic = Basic::new();
    basic.rig.poke(0x300, &[1, 0, 4, 0, 0b101_101, 0]);
    basic.enter("POKE 232,0:POKE 233,3:HGR2:HCOLOR=3:ROT=0:SCALE=2:DRAW 1 AT 1,0");
    assert_eq!(basic.rig.peek(0x4000), 0b1_1110);
    basic.enter("SCALE=1:XDRAW 1 AT 0,0");
    assert_eq!(basic.rig.peek(0x4000), 0b1_1101);
}
