//! Errors, warnings and limits.

use dhr_merlin::{Dialect, foreign_dialect, limits};

use crate::build;

fn errors(source: &str) -> String {
    build(source, &[("MAIN.S", source)])
        .err()
        .unwrap_or_else(|| panic!("{source:?} assembled"))
        .to_string()
}

#[test]
fn a_mistake_gives_one_error_at_its_line() {
    let cases = [
        (" NOP\n LDA MISSING", "2: unknown label MISSING"),
        (
            "X1 = MISSING\n LDA X1\n LDA X1+1",
            "1: unknown label MISSING",
        ),
        ("X1 = X2\nX2 = X1", "1: X2 has no value"),
        (
            "M MAC\n DB ]1,]2\n <<<\n M 1  ;2",
            "2: no argument was given for ]2",
        ),
        (" LDQ #1", "1: unknown opcode or macro LDQ"),
        ("LDA #1", "1: LDA is in the first column"),
        ("L NOP\nL NOP", "2: L is already defined, at MAIN.S:1"),
        ("10 NOP", "1: 10 cannot be a label"),
        ("DH.PLOT NOP", "1: DH.PLOT cannot be a label"),
        (" DB 0x10", "1: 0x10 is not a number"),
        (
            " DB \"HELLO\"",
            "1: a quote gives the value of one or two characters",
        ),
        (
            " PUT GONE\n JSR INSIDE\n ITS_MACRO",
            "1: cannot find the file GONE",
        ),
        (" BNE *+130", "1: branch too far: 128 bytes"),
        (" STX $1234,X", "1: STX does not have this addressing mode"),
        (" STA #1", "1: STA does not have this addressing mode"),
        (
            " LDA ($1234),Y",
            "1: this addressing mode needs a zero-page address",
        ),
        (" JMP $12345", "1: $12345 is not an address"),
        (" LDA", "1: the operand is missing"),
        (" DB 1,,2", "1: the operand is missing"),
        (
            " LDA $10 +1 next",
            "1: `+1 next` could be part of the operand or a comment",
        ),
        (
            " HEX 01 02",
            "1: `02` could be part of the operand or a comment",
        ),
        (" HEX 123", "1: expected pairs of hex digits"),
        (" DB 1/0", "1: division by zero"),
        (" DB $100000000", "1: $100000000 is not a number"),
        (" ASC \"OPEN", "1: the string has no closing \""),
        (
            " ASC \u{201C}A\u{201D}",
            "1: \u{201C} is not an ASCII character",
        ),
        (" ERR 1-1\n ERR 2", "2: ERR: the value is $2"),
        (" ERR 1 ;Too big", "1: ERR: Too big"),
        (" LUP 2\nL NOP\nL NOP\n --^", "3: L is already defined"),
        (
            " ORG $300\n DS $D1\n ERR \\$3D0",
            "3: ERR: the program runs past $03D0",
        ),
        (
            " ORG $FFFF\n NOP\n NOP\n NOP",
            "3: the program runs past $FFFF",
        ),
        ("M MAC\n NOP", "1: this MAC has no <<<"),
        (" LUP 2\n NOP", "1: this LUP has no --^"),
        (" DO 0\n NOP", "1: this DO or IF has no FIN"),
        (" LUP 300\n LDA MISSING\n --^", "2: unknown label MISSING"),
        (
            " ORG 0\n DS 1-AFTER\nAFTER",
            "3: the value of AFTER changes with every pass",
        ),
        ("SLOT KBD\n DB SLOT", "2: KBD cannot ask for SLOT"),
        (" XC\n XC\n REP #$30", "3: REP is 65816 code"),
        (" LDA [$10],Y", "1: the operand [$10],Y is 65816 code"),
        (" MX %00", "1: MX %00 is 65816 code"),
        (" REL", "1: REL is for Merlin's linker"),
    ];
    for (source, start) in cases {
        let errors = errors(source);
        assert!(
            errors.starts_with(&format!("MAIN.S:{start}")) && errors.ends_with("\n1 error"),
            "{source:?}: {errors}"
        );
    }
}

#[test]
fn an_error_shows_its_line_and_the_way_there() {
    let errors = build(
        "LOAD MAC\n LDA ]1\n <<<\n PUT PART",
        &[("PART.S", " NOP\n LOAD GONE")],
    )
    .unwrap_err();
    let expected = "MAIN.S:2: unknown label GONE\n     LDA ]1\n  from PART.S:2: LOAD GONE\n  from MAIN.S:4: PUT PART\n1 error";
    assert_eq!(errors.to_string(), expected);
}

#[test]
fn repeats_in_a_chain_are_folded() {
    assert!(
        errors("M MAC\n M\n <<<\n M")
            .ends_with("from MAIN.S:2: M (63 times)\n  from MAIN.S:4: M\n1 error")
    );
}

#[test]
fn fifty_errors_are_shown_and_all_are_counted() {
    let errors = build(&" JUNK\n".repeat(80), &[]).unwrap_err();
    assert_eq!((errors.iter().count(), errors.error_count()), (50, 80));
    assert!(
        errors
            .to_string()
            .ends_with("80 errors; the first 50 are shown")
    );
}

#[test]
fn doubtful_lines_get_warnings() {
    let cases = [
        (
            " AND #001111",
            "001111 does not fit in a byte, so it becomes $57; a binary number starts with %",
        ),
        (
            " LUP 3\n DB 256\n --^",
            "256 does not fit in a byte, so it becomes $00",
        ),
        (" DB 'AB'", "'AB' does not fit in a byte, so it becomes $41"),
        (
            " DA $12345",
            "$12345 does not fit in a word, so it becomes $2345",
        ),
        (
            "K = 1000\n DDB K*100",
            "K*100 does not fit in a word, so it becomes $86A0",
        ),
        (" ADR $FF123456", "$FF123456 does not fit in three bytes"),
        (
            " LDA #200+100",
            "200+100 does not fit in a byte, so it becomes $2C",
        ),
        (" DB -300", "-300 does not fit in a byte"),
        (" LDA $10 +3", "`+3` is part of the operand here"),
        (" LDA $10 X", "`X` is a comment here"),
        (" LDA $C0 3F", "`3F` is a comment here"),
        (" LDA $10 +TYPO", "`+TYPO` is a comment here"),
        ("A1 DA 0 A1", "`A1` is a comment here"),
        (" DS 4 $FF", "`$FF` is a comment here"),
        (" HEX 01 02 the table", "`02 the table` is a comment here"),
        (" ASC 'A' 'B'", "`'B'` is a comment here"),
        (" INX #2", "INX takes no operand"),
        (" DB 1 2 $03", "`2 $03` is a comment here"),
        (" ASC 'A' 8D", "`8D` is a comment here"),
        ("K = #1\n LDA K", "this is #K, as in Merlin32"),
        (" NOP\nRTS", "RTS is in the first column"),
        (" FIN", "this FIN has no DO"),
        (" IF DEBUG\n FIN", "IF only compares"),
        (" DA 0\n DS $8001-*", "DS goes back"),
        (
            " NOP\n SAV ONE\n NOP\n SAV TWO",
            "Merlin would start another file",
        ),
    ];
    for (source, start) in cases {
        let warnings = build(source, &[]).unwrap().warnings;
        assert!(
            warnings.len() == 1 && warnings[0].message.starts_with(start),
            "{source:?}: {warnings:?}"
        );
    }
}

#[test]
fn taking_a_low_byte_on_purpose_gets_none() {
    let source = "L LDA #L\n LDA #<$1234\n LDA #-1\nM MAC\n LDA ]1\n <<<\n M #$1234";
    assert_eq!(build(source, &[]).unwrap().warnings, []);
}

#[test]
fn a_number_in_the_comment_column_gets_none() {
    assert_eq!(build(" DW 0     2", &[]).unwrap().warnings, []);
}

#[test]
fn sources_without_end_are_refused() {
    let cases = [
        (" PUT MAIN".into(), "nested more than 64 deep"),
        (
            " LUP 30000\n".repeat(3) + &" --^\n".repeat(3),
            "expands to more than",
        ),
        (
            "M MAC\n M ]1]1]1]1\n <<<\n M XXXX".into(),
            "expands to more than",
        ),
        (" LUP 70000\n --^".into(), "LUP takes a count"),
        (
            " LUP 100\n ORG 0\n DS $FFFF\n --^".into(),
            "the output is larger than 4 MB",
        ),
        ("L".repeat(129), "longer than 128"),
        (" DS $7FFFFFFF".into(), "runs past $FFFF"),
        (format!(" DB {}", "{".repeat(100_000)), "braces are nested"),
        (
            (0..=limits::FILES)
                .map(|n| format!(" PUT F{n}\n"))
                .collect::<Vec<_>>()
                .concat(),
            "more than 1000 files",
        ),
    ];
    for (source, message) in cases {
        let errors = errors(&source);
        assert!(errors.contains(message) && errors.len() < 1000, "{errors}");
    }
}

#[test]
fn other_assemblers_are_named() {
    let ca65 = errors("; game\n.segment \"CODE\"\nstart: lda #1\n.byte 2");
    assert!(
        ca65.starts_with("MAIN.S:2: this is ca65 source")
            && ca65.contains("--symbols")
            && ca65.ends_with("\n1 error")
    );
    assert!(errors("!to \"a\",plain\n lda #1").starts_with("MAIN.S:1: this is ACME source"));
    assert!(errors("* = $6000\n lda #1").starts_with("MAIN.S:1: this is ACME source"));
    assert_eq!(foreign_dialect("table !byte 1"), Some(Dialect::Acme));
    assert_eq!(foreign_dialect("*=====\n* .byte\n LDA !addr ; .word"), None);
}
