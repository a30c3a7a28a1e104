//! The debugger reports nothing that is not so.

use crate::rig::{Rig, at};

#[test]
fn breakpoints_fire_in_code_that_was_patched_through_a_pointer() {
    let source = " LDA #<DRAW\n STA 6\n LDA #>DRAW\n STA 7\n LDY #0\n LDA #$EA\n\
                  FILL STA (6),Y\n INY\n CPY #3\n BNE FILL\nDRAW STA $FFFF,X\nDONE RTS";
    for lines in ["regs", "export @MAIN.bin | open @MAIN.bin@6000"] {
        let mut rig = Rig::with_source(source);
        rig.ask(&format!("{lines} | break DRAW | break MAIN.S:13"));
        assert_eq!(
            [rig.stop("run"), rig.stop("run")],
            [at("breakpoint", 0x6013), at("breakpoint", 0x6016)],
            "{lines}"
        );
    }
}

#[test]
fn a_breakpoint_that_loses_its_label_says_so_once() {
    let mut rig = Rig::with_source("START NOP\nLAST RTS");
    rig.ask("break LAST | restart");
    assert_eq!(rig.notices(), "");
    rig.ask("6000:EA");
    assert!(rig.notices().contains("1: break LAST (cannot fire"));
    assert_eq!(rig.ask("break")["breakpoints"][0]["can_fire"], false);
    rig.ask("open @MAIN.S");
    assert_eq!(
        (rig.stop("run"), rig.notices()),
        (at("breakpoint", 0x6001), String::new())
    );
}

#[test]
fn an_expectation_fails_after_a_call_that_did_not_return() {
    let mut rig = Rig::with_source("CRASH JMP $7000\nGOOD NOP\nMIDDLE RTS");
    assert!(rig.text("expect took < 9").contains("no run"));
    rig.ask("call CRASH | expect pc == 7000");
    assert!(rig.text("expect took <= 16").contains("has not returned"));
    assert!(rig.text("expect a == 0").contains("BRK at $7000"));
    rig.ask("restart | break MIDDLE | call GOOD | expect a == 0");
    assert!(rig.text("expect took <= 2").contains("has not returned"));
    rig.ask("run | expect took == 8 | back");
    assert!(rig.text("expect took <= 16").contains("no run"));
}

#[test]
fn a_word_with_two_meanings_is_refused_and_each_can_be_spelt_out() {
    let mut rig = Rig::with_source("PAGE2 = $C055\nLINE LDA PAGE2\n RTS");
    for condition in [
        "a == D",
        "x != c",
        "[300] == A",
        "x + (a) == 0",
        "line == 0",
        "LINE == 6000",
    ] {
        assert!(
            rig.text(&format!("expect {condition}"))
                .contains("ambiguous"),
            "{condition}"
        );
    }
    rig.ask("set a=0D x=0D | expect a == $D && x == @a && 0D == a && !d && c == z");
    rig.ask("expect 'LINE' == 6000 && @line == 0 && !PAGE2");
}

#[test]
fn the_profile_forgets_a_discarded_future_and_counts_what_a_seek_skips() {
    let total = |rig: &mut Rig, lines: &str| {
        let reply = rig.ask(&format!("{lines} | profile"));
        let rows = reply["profile"].as_array().unwrap().iter();
        (
            rows.map(|row| row["cycles"].as_u64().unwrap()).sum::<u64>(),
            reply["cycles"].as_u64().unwrap(),
        )
    };
    for lines in [
        "profile on | run 3000 | seek 90 | poke 300 1 | run 30",
        "profile on | run 18000000 | seek 17000001 | type A",
        "run 3000000 | seek 0 | profile on | seek 2400000",
    ] {
        let (counted, cycles) = total(&mut Rig::with_source("SPIN BRA SPIN"), lines);
        assert_eq!(counted, cycles, "{lines}");
    }
}

#[test]
fn every_lap_is_kept() {
    let mut rig = Rig::with_source("SPIN BRA SPIN");
    let reply = rig.ask("run 450000 | seek 0 | lap SPIN | seek 450000 | lap");
    assert_eq!(reply["laps"].as_array().unwrap().len(), 150_000);
    assert!(rig.text("lap").starts_with("The last 10 of 150000 laps"));
}

#[test]
fn a_snapshot_has_only_the_calls_that_were_made() {
    // The two bytes that are pushed look like the return address of the JSR at NEVER.
    let source =
        " JSR SUB\nNEVER JSR SUB\nSUB LDA #>NEVER+2\n PHA\n LDA #<NEVER+2\n PHA\nSPIN BRA SPIN";
    let calls =
        Rig::with_source(source).ask("until SPIN | snapshot @s.dhrsnap | open @s.dhrsnap | calls");
    let callers: Vec<_> = calls["calls"]
        .as_array()
        .unwrap()
        .iter()
        .map(|call| &call["pc"])
        .collect();
    assert_eq!(callers, [0x6000]);
}

#[test]
fn no_demo_stores_outside_the_screens_and_itself() {
    for demo in ["star", "lines", "fill-fast"] {
        let stop = Rig::new().ask(&format!(
            "demo {demo} | watch outside 2000.5FFF | run 40 frames"
        ));
        assert_eq!(stop["stop"], "done", "{demo}");
    }
}

#[test]
fn a_pointer_that_runs_into_the_program_is_still_caught() {
    let source = " LDA #$5F\n STA 7\n LDA #$FE\n STA 6\nAGAIN STA (6),Y\n INY\n BRA AGAIN";
    assert_eq!(
        Rig::with_source(source).ask("watch outside 2000.5FFF | run")["y"],
        2
    );
}

#[test]
fn who_knows_switches_and_ports() {
    let source = " BIT $C057\n STA $C056\n BIT $C056\n BIT $C030\n BIT $C08B\n JSR $C305\n RTS";
    let mut rig = Rig::with_source(source);
    rig.ask("until C305 | step");
    for (subject, pc) in [
        ("HIRES", 0x6003),
        ("C056", 0x6003),
        ("C030", 0x6009),
        ("LCREAD", 0x600C),
        ("INTC8ROM", 0xC305),
    ] {
        assert_eq!(
            rig.ask(&format!("who {subject}"))["writer"]["pc"],
            pc,
            "{subject}"
        );
    }
}

#[test]
fn a_cards_register_is_not_named_as_a_language_card_switch() {
    let listing = Rig::new().text("300:BD 8C C0 AD 8C C0 N 300L");
    assert!(
        listing.contains("LDA $C08C,X") && listing.contains("LDA LCREAD1"),
        "{listing}"
    );
}

#[test]
fn no_part_of_a_line_is_dropped() {
    let mut rig = Rig::new();
    rig.ask("save 300 \"@a ;b.bin\" ; a comment");
    assert_eq!(rig.read("a ;b.bin").len(), 1);
    for (line, fault) in [
        ("save 300 \"@c.bin\" d", "'d' was not expected"),
        ("save 300 \"@c.bin", "closing quote"),
        ("set pc=aux/300", "no bank"),
        ("peek main/300.aux/400", "one bank"),
        ("print aux/300", "bank means nothing"),
        ("regs now --force", "not expected"),
    ] {
        assert!(rig.text(line).contains(fault), "{line}: {}", rig.text(line));
    }
}

#[test]
fn a_return_into_missing_rom_stops_too() {
    let mut rig = Rig::with_source(" LDA #$D3\n PHA\n LDA #$5E\n PHA\n RTS");
    assert_eq!(rig.stop("run"), at("missing-rom", 0xD35F));
}

#[test]
fn a_watchpoint_tries_its_condition_after_the_access_and_shows_the_change() {
    let mut rig = Rig::with_source("AGAIN INC $300\n BRA AGAIN");
    rig.ask("watch 300 if [300] == 5");
    assert!(
        rig.text("run")
            .starts_with("Watchpoint 1: main/$0300 went from $04 to $05 by INC $0300 at $6000")
    );
    assert_eq!(rig.ask("print [300] + 1")["value"], 6);
}
