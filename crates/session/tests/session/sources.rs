use dhr_session::{Command, Reply};

use crate::rig::{Rig, at};

#[test]
fn a_line_of_a_file_that_is_put_twice_is_found_in_both_places() {
    let mut rig = Rig::new();
    rig.write("PART.S", "* comment\n INX\n INY\n");
    rig.open("MAIN.S", " ORG $6000\n NOP\n PUT PART\n PUT PART\n RTS\n")
        .unwrap();
    assert_eq!(rig.stop("break part.s:1 | run"), at("breakpoint", 0x6001));
    assert_eq!(rig.stop("run"), at("breakpoint", 0x6003));
    assert_eq!(
        rig.stop("delete | restart | until MAIN.S:4"),
        at("done", 0x6003)
    );
    assert_eq!(rig.place().unwrap(), "PART.S:2");
}

#[test]
fn breakpoints_watchpoints_and_the_lap_marker_follow_a_rebuild() {
    let mut rig = Rig::with_source("AGAIN NOP\n INC TALLY\n INX\n BRA AGAIN\nTALLY DB 0");
    rig.ask("break MAIN.S:4 | watch TALLY | lap MAIN.S:5");
    rig.write(
        "MAIN.S",
        " ORG $7000\n CLC\n* new\nAGAIN NOP\n INC TALLY\n NOP\n INX\n BRA AGAIN\nTALLY DB 0\n",
    );
    assert!(matches!(rig.finish(Command::Reload), Ok(Reply::Started(_))));
    assert_eq!(rig.stop("run"), at("watchpoint", 0x7005));
    assert_eq!(rig.stop("run"), at("breakpoint", 0x7006));
    assert_eq!(rig.ask("delete | run 20 | lap")["laps"][0], 15);
    assert!(matches!(rig.finish(Command::Reload), Ok(Reply::Done)));
}

#[test]
fn a_failed_build_leaves_the_program_running_until_it_is_mended() {
    let mut rig = Rig::with_source("SPIN BRA SPIN");
    rig.ask("run 30");
    rig.write("MAIN.S", " ORG $6000\n LDA NOWHERE\n");
    assert!(
        rig.finish(Command::Reload)
            .unwrap_err()
            .to_string()
            .contains("MAIN.S:2")
    );
    assert_eq!(
        (rig.debugger().machine().cycles(), rig.bytes("SPIN")),
        (30, "80".into())
    );
    assert_eq!(rig.view().diagnostics.len(), 1);
    rig.write("MAIN.S", " ORG $6000\n RTS\n");
    rig.send(Command::Reload);
    assert_eq!(
        (rig.bytes("6000"), rig.view().diagnostics.len()),
        ("60".into(), 0)
    );
}

#[test]
fn a_poke_keeps_the_source_and_a_paste_drops_it() {
    let mut rig = Rig::with_source("START LDA #1\n RTS");
    rig.ask("lap START | poke START EA EA EA | aux/6000:00");
    assert_eq!(rig.place().unwrap(), "MAIN.S:2");
    rig.ask("6001:02");
    assert_eq!(
        (rig.place(), rig.debugger().symbols().value_of("START")),
        (None, None)
    );
    assert!(rig.view().lap.is_none());
}

#[test]
fn source_is_shown_only_for_the_bank_that_holds_it() {
    let mut rig = Rig::with_source(" LDA #1\n RTS");
    rig.ask("poke aux/6000 A9 02 60 | switch RAMRD on");
    assert_eq!(rig.place(), None);
}

#[test]
fn a_breakpoint_waits_for_its_own_overlay() {
    let overlay = |name: &str, value: u8| {
        format!("{name}IMAGE\n ORG $7000\n{name} NOP\n LDA #{value}\n RTS\n ORG\n")
    };
    let load = |name: &str| {
        format!(" LDX #3\n]COPY LDA {name}IMAGE,X\n STA $7000,X\n DEX\n BPL ]COPY\n JSR $7000\n")
    };
    let mut rig = Rig::with_source(
        &[
            load("ONE"),
            load("TWO"),
            " RTS\n".into(),
            overlay("ONE", 1),
            overlay("TWO", 2),
        ]
        .concat(),
    );
    assert_eq!(rig.stop("break TWO | run"), at("breakpoint", 0x7000));
    assert_eq!(rig.ask("step 2")["a"], 2);
}

#[test]
fn labels_come_before_hex() {
    let mut rig = Rig::with_source("ADD DB 1\nNEXT DB 2\n:END DB 3");
    assert_eq!(
        ["add", "$ADD", "ADD.NEXT", "NEXT.:END"].map(|range| rig.bytes(range)),
        ["01", "00", "0102", "0203"]
    );
}

#[test]
fn the_firmware_is_stepped_by_source_too() {
    let mut rig = Rig::with_source(" JSR $FC58\n RTS");
    assert_eq!(rig.stop("until HOME"), at("done", 0xFC58));
    assert!(rig.debugger().next().source.unwrap().file().built_in);
}

#[test]
fn attached_symbols_survive_the_loading_of_their_own_bytes_only() {
    let mut rig = Rig::new();
    rig.write("my game.s", " ORG $6000\n LDA #1\nLAST RTS\n");
    assert_eq!(
        rig.stop("symbols @my game.s | 6000:A9 01 60 | 6000G | until \"my game.s:3\""),
        at("done", 0x6002)
    );
    rig.ask("6000:A2 05 EA");
    assert_eq!(rig.debugger().symbols().value_of("LAST"), None);
}
