//! Hit counts, and breakpoints that print and go on.

use proptest::prelude::*;

use crate::rig::{Rig, seeded};

/// Each pass takes 9 cycles, and X is the number of the pass when it reaches TEST.
const COUNT: &str = "AGAIN INX\n STX TOTAL\nTEST BNE AGAIN\n RTS\nTOTAL DB 0\nNAME ASC \"HI\",00";

fn hits(rig: &mut Rig) -> u64 {
    rig.ask("break")["breakpoints"][0]["hits"].as_u64().unwrap()
}

#[test]
fn a_hit_count_chooses_the_arrivals_that_stop() {
    let cases: [(&str, &[u64]); 7] = [
        ("break TEST hits 5", &[5]),
        ("break TEST hits <3", &[1, 2]),
        ("break TEST hits >= 254", &[254, 255, 0]),
        ("break TEST hits % 100", &[100, 200]),
        ("break TEST if x & 1 hits == 3", &[5]),
        ("break TEST hits 3 if x & 1", &[5]),
        ("watch TOTAL hits 7", &[7]),
    ];
    for (line, expected) in cases {
        let mut rig = Rig::with_source(COUNT);
        rig.ask(line);
        let runs = std::iter::repeat_with(|| rig.ask("run"));
        let stops = runs.take_while(|reply| reply["stop"] != "returned");
        let found: Vec<_> = stops.map(|reply| reply["x"].as_u64().unwrap()).collect();
        assert_eq!(found, expected, "{line}");
    }
}

#[test]
fn hits_go_back_in_time_and_start_again_with_the_program() {
    let mut rig = Rig::with_source(COUNT);
    assert_eq!(rig.ask("break TEST hits % 10 | run | run | run")["x"], 30);
    assert_eq!(rig.ask("rewind")["x"], 20);
    assert_eq!(hits(&mut rig), 20);
    assert_eq!(rig.ask("back 15 | run")["x"], 20);
    // The 16th hit now has X at $81.
    assert_eq!(rig.ask("back 15 | set x=80 | run")["x"], 0x85);
    assert_eq!(rig.ask("restart | run")["x"], 10);
}

#[test]
fn a_message_is_printed_at_each_chosen_hit_and_stops_nothing() {
    let mut rig = Rig::with_source(COUNT);
    rig.ask(r#"break TEST log "{{x}}={x}; {TOTAL as decimal} if {NAME as text} at {cycles}" hits % 100"#);
    assert_eq!(rig.ask("run")["stop"], "returned");
    assert_eq!(
        rig.notices(),
        "{x}=$64; 100 if HI at 897\n{x}=$C8; 200 if HI at 1797"
    );
    assert_eq!(rig.ask("rewind")["stop"], "start");
    assert_eq!(rig.notices(), "");
}

#[test]
fn a_message_is_printed_beside_a_stop_and_by_a_step() {
    let mut rig = Rig::with_source(COUNT);
    rig.ask(r#"break TEST hits 2 | break TEST log "x={x}" | step 2 | run"#);
    assert_eq!(rig.notices(), "x=$01\nx=$02");
}

#[test]
fn the_words_of_options_can_still_be_labels() {
    let mut rig = Rig::with_source("HITS INX\nLOG BNE HITS\n RTS");
    assert_eq!(
        rig.ask("break log if pc != hits && x > 1 hits 2 | run")["x"],
        3
    );
}

#[test]
fn a_listed_breakpoint_sets_the_same_one_again() {
    let line = r#"watch write $0300 if x > 1 hits >= 2 log "say "{x}" ; hits 3""#;
    let mut rig = Rig::new();
    rig.ask(&line.replace(" ; ", "; "));
    assert_eq!(
        rig.ask("break")["breakpoints"][0]["command"],
        line.replace(" ; ", "; ")
    );
}

#[test]
fn bad_options_are_named_and_set_nothing() {
    let mut rig = Rig::with_source(COUNT);
    for (options, fault) in [
        ("hits", "not a hit count"),
        ("hits 0", "counted from 1"),
        ("hits % 0", "counted from 1"),
        ("hits 2 hits 3", "'hits 3' was not expected"),
        ("log x", "in quotes"),
        (r#"log "{x""#, "'}' is missing"),
        (r#"log "{NOWHERE}""#, "'NOWHERE'"),
    ] {
        let text = rig.text(&format!("break TEST {options}"));
        assert!(text.contains(fault), "{options}: {text}");
    }
    assert_eq!(rig.text("break"), "There are no breakpoints.");
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_count_is_that_of_the_passes_so_far(moves in prop::collection::vec((0..2000u64, 1..200u64), 1..6)) {
        let mut rig = Rig::with_source(COUNT);
        rig.ask("break TEST hits 999 | run 2200");
        for (cycle, steps) in moves {
            let now = rig.ask(&format!("seek {cycle} | run {steps}"))["cycles"].as_u64().unwrap();
            prop_assert_eq!(hits(&mut rig), (now + 3) / 9);
        }
    }
}
