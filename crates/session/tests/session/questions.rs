//! `find`, `label`, `asm`, `coverage` and traces.

use serde_json::json;

use crate::rig::{Rig, at};

fn text_of(rig: &Rig, name: &str) -> String {
    String::from_utf8(rig.read(name)).unwrap()
}

#[test]
fn bytes_and_text_are_found_in_every_bank() {
    let mut rig = Rig::new();
    rig.ask("poke 1234 D1 F5 49 5A | poke aux/BFFC 51 55 49 5A | poke main1/DFFE 51 55 | poke main/E000 00 5A");
    for (pattern, found) in [
        ("51 55", json!(["aux/BFFC", "main1/DFFE"])),
        ("5155??5a", json!(["aux/BFFC", "main1/DFFE"])),
        ("#81, $55, 49", json!(["aux/BFFC"])),
        ("\"quiz\"", json!(["main/1234", "aux/BFFC"])),
        ("49 5A ??", json!(["main/1236"])),
        ("\"quiz ; no\"", json!([])),
    ] {
        assert_eq!(
            rig.ask(&format!("find {pattern}"))["found"],
            found,
            "{pattern}"
        );
    }
    for pattern in ["", "quiz", "$C030", "123", "#256", "\"é\"", "\"a"] {
        assert!(
            rig.finish(dhr_session::Command::Line(format!("find {pattern}")))
                .is_err(),
            "{pattern}"
        );
    }
}

#[test]
fn a_name_works_as_a_label_does_until_another_program_is_opened() {
    let mut rig = Rig::new();
    rig.open("dump.txt", "300:20 04 03 60 E6 06 60\n300G")
        .unwrap();
    rig.ask("label 304 BUMP | label 6 OLD | label 6 COUNT | break bump | restart");
    assert_eq!(rig.stop("run"), at("breakpoint", 0x304));
    assert!(rig.text("regs").ends_with("BUMP         INC COUNT"));
    assert_eq!(rig.text("label"), "$0006 COUNT\n$0304 BUMP");
    assert_eq!(
        rig.text("label 300 Bump"),
        "Bump is already the name of $0304"
    );
    assert!(rig.text("label 300 1ST").contains("is not a name"));
    rig.ask("unlabel COUNT");
    assert_eq!(rig.text("label"), "$0304 BUMP");
    rig.open("patch.txt", "305:07\n300G").unwrap();
    assert_eq!(rig.text("label"), "$0304 BUMP");
    rig.open("other.txt", "300:60\n300G").unwrap();
    assert_eq!(rig.ask("label")["labels"], json!([]));
}

#[test]
fn a_line_is_assembled_in_place_with_the_programs_labels() {
    let mut rig = Rig::with_source("PTR EQU $06\nDRAW NOP\n:LOOP NOP\n DS 8\nOTHER RTS\n:LOOP RTS");
    for (line, bytes) in [
        ("lda (ptr),y", "B106"),
        ("LDA #10 ; decimal", "A90A"),
        ("LDA #'A'", "A941"),
        ("JSR COUT", "20EDFD"),
        ("STA OTHER+1,X", "9D0B60"),
        ("BNE :LOOP", "D0FD"),
        ("BNE OTHER:LOOP", "D007"),
        ("ASL A", "0A"),
        ("HEX 0102", "0102"),
    ] {
        assert_eq!(
            rig.ask(&format!("asm 6002 {line}"))["bytes"],
            bytes,
            "{line}"
        );
        assert!(rig.bytes("6002.6004").starts_with(bytes));
    }
    assert_eq!(rig.text("asm DRAW INX"), "6000- E8        DRAW         INX");
    for (line, fault) in [
        ("6000 LDA GONE", "GONE"),
        ("6000 BNE $7000", "branch"),
        ("F800 NOP", "not RAM"),
        ("6000 LDA #300", "300"),
    ] {
        let text = rig.text(&format!("asm {line}"));
        assert!(text.contains(fault), "{line}: {text}");
    }
    assert_eq!(rig.bytes("6000"), "E8");
}

#[test]
fn coverage_counts_code_lines_in_each_file() {
    let mut rig = Rig::new();
    let part = rig.write("PART.S", "SUB RTS\nNEVER RTS\n");
    let main = "TWICE MAC\n INY\n <<<\n LDX #3\nAGAIN TWICE\n TWICE\n DEX\n BNE AGAIN\n JMP SUB\n DB 0\n PUT PART\n";
    rig.open("MAIN.S", main).unwrap();
    assert!(rig.text("coverage @c.info").contains("profile on"));
    rig.ask("profile on | run | coverage @c.info | coverage @c.info");
    let expected = format!(
        "TN:\nSF:{}\nDA:2,6\nDA:4,1\nDA:5,3\nDA:6,3\nDA:7,3\nDA:8,3\nDA:9,1\nLF:7\nLH:7\nend_of_record\n\
         TN:\nSF:{}\nDA:1,1\nDA:2,0\nLF:2\nLH:1\nend_of_record\n",
        rig.path("MAIN.S").display(),
        part.display()
    );
    assert_eq!(text_of(&rig, "c.info"), expected);
}

#[test]
fn coverage_counts_basic_lines() {
    let mut rig = Rig::new();
    rig.open(
        "P.bas",
        "10 FOR I = 1 TO 3\n20 A = A + 1\n30 NEXT : END\n40 PRINT\n",
    )
    .unwrap();
    rig.ask("profile on | run | coverage @c.info");
    assert!(text_of(&rig, "c.info").contains("DA:1,1\nDA:2,3\nDA:3,3\nDA:4,0\n"));
}

#[test]
fn a_trace_file_has_the_lines_that_the_console_shows() {
    let mut rig = Rig::with_source("AGAIN INC PATCH+1\nPATCH LDA #0\n BRA AGAIN");
    rig.ask("run 3000 | back 5 | trace 50 @run.trace | trace 700 @run.trace");
    let file = text_of(&rig, "run.trace");
    assert_eq!(
        file.split_once('\n').unwrap().1,
        rig.text("trace 700") + "\n"
    );
    assert_eq!(file.lines().count(), 701);
    rig.write("notes.txt", "mine\n");
    assert!(rig.text("trace @notes.txt").contains("not a trace"));
    assert!(rig.text("trace 1O").contains("neither a decimal number"));
    assert!(rig.text("trace 5000001 @big.trace").contains("at most"));
}
