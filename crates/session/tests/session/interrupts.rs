use crate::rig::{Rig, at};

/// The Mockingboard's first timer interrupts every 100 cycles, and the handler counts in $300.
const TICKING: &str = " BIT $C083\n BIT $C083\n LDA #<TICK\n STA $FFFE\n LDA #>TICK\n STA $FFFF\n\
     \x20LDA #$40\n STA $C40B\n LDA #$C0\n STA $C40E\n LDA #98\n STA $C404\n STZ $C405\n CLI\n\
     AGAIN JSR WORK\nNEXT BRA AGAIN\nWORK INX\n INY\n RTS\nTICK BIT $C404\nCOUNT INC $300\n RTI";

fn label(rig: &Rig, name: &str) -> u64 {
    rig.debugger().symbols().value_of(name).unwrap().into()
}

#[test]
fn steps_pass_over_handlers_in_both_directions() {
    let mut rig = Rig::with_source(TICKING);
    let (tick, start) = (label(&rig, "TICK"), rig.ask("until AGAIN"));
    let mut forwards = vec![start];
    forwards.extend((0..100).map(|_| rig.ask("step")));
    assert!(
        forwards
            .iter()
            .all(|moment| moment["pc"].as_u64().unwrap() < tick)
    );
    assert_eq!(
        (&forwards[100]["x"], rig.bytes("300").as_str() > "03"),
        (&20.into(), true)
    );
    for moment in forwards.iter().rev().skip(1) {
        assert_eq!(&rig.ask("back"), moment);
    }
    assert_eq!(rig.ask("step 77 | back 77"), forwards[0]);
}

#[test]
fn over_out_and_next_do_not_end_in_a_handler() {
    let mut rig = Rig::with_source(TICKING);
    let [again, next, work] = ["AGAIN", "NEXT", "WORK"].map(|name| label(&rig, name));
    rig.ask("until AGAIN");
    for _ in 0..30 {
        assert_eq!(rig.stop("over"), at("done", next));
        assert_eq!(rig.stop("next"), at("done", again));
        assert_eq!(rig.stop("next in"), at("done", work));
        assert_eq!(rig.stop("out | over"), at("done", again));
    }
}

#[test]
fn an_interrupt_can_be_stopped_on_and_shows_in_the_stack_and_trace() {
    let mut rig = Rig::with_source(TICKING);
    let tick = label(&rig, "TICK");
    assert_eq!(
        rig.stop("break interrupt if [300] == 2 | run"),
        at("breakpoint", tick)
    );
    let (call, entered) = (
        rig.ask("calls")["calls"][0].clone(),
        rig.ask("trace 1")["trace"][0].clone(),
    );
    assert_eq!(
        (&call["name"], &call["interrupt"]),
        (&"TICK".into(), &true.into())
    );
    assert_eq!(
        (&entered["instruction"], &entered["pc"]),
        (&"interrupt".into(), &call["pc"])
    );
    assert_eq!(rig.stop("step"), at("done", label(&rig, "COUNT")));
    assert_eq!(rig.ask("out")["pc"], call["pc"]);
    assert_eq!(rig.ask("back over")["cycles"], entered["cycles"]);
    assert_eq!(
        rig.stop("run 500 | run 500 | rewind"),
        at("breakpoint", tick)
    );
    assert_eq!(rig.stop("delete | until interrupt"), at("done", tick));
}

#[test]
fn an_interrupted_instruction_is_one_arrival() {
    let mut rig = Rig::with_source(TICKING);
    assert_eq!(rig.ask("until WORK 201")["x"], 200);
}

#[test]
fn the_profile_keeps_a_handlers_time_apart() {
    let mut rig = Rig::with_source(TICKING);
    let start = rig.ask("until AGAIN | profile on")["cycles"]
        .as_u64()
        .unwrap();
    let report = rig.ask("until AGAIN 300 | profile");
    let rows = report["profile"].as_array().unwrap();
    let total: u64 = rows.iter().map(|row| row["cycles"].as_u64().unwrap()).sum();
    assert_eq!(total, report["cycles"].as_u64().unwrap() - start);
    for (name, each) in [("WORK", 2 + 2 + 6), ("TICK (interrupt)", 7 + 4 + 6 + 6)] {
        let row = report["subroutines"]
            .as_array()
            .unwrap()
            .iter()
            .find(|row| row["name"] == name)
            .unwrap();
        assert_eq!(
            row["cycles"],
            row["count"].as_u64().unwrap() * each,
            "{name}"
        );
    }
}

#[test]
fn a_binary_is_not_interrupted_for_the_program_that_it_replaces() {
    let mut rig = Rig::with_source(TICKING);
    rig.ask("run 1000");
    // CLI, and a BRA to itself.
    rig.open("idle@6000", [0x58, 0x80, 0xFE]).unwrap();
    assert_eq!(rig.ask("step 2 | run 3000")["pc"], 0x6001);
    assert_eq!(rig.debugger().machine().slots().interrupt_at(), None);
}
