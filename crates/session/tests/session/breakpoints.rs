use dhr_debugger::{Goal, Position};
use dhr_session::Command;

use crate::rig::{Rig, at};

const COUNT: &str = "AGAIN INX\n STX $300\nTEST BNE AGAIN\n RTS";

#[test]
fn conditions_read_registers_flags_memory_and_the_beam() {
    // Each pass takes 9 cycles, and TEST comes 6 cycles into it.
    let cases = [
        ("x == 10", 0x10),
        ("x = #10", 10),
        ("X >= $8B && !PAGE2", 0x8B),
        ("n", 0x80),
        ("[300] & %110 == 6", 6),
        ("[main/2FF+1] == 2A || x == 30", 0x2A),
        ("line == 10", 73),
        ("(x - 1) ^ 4 == 0 && pc == TEST", 5),
    ];
    for (condition, x) in cases {
        assert_eq!(
            Rig::with_source(COUNT).ask(&format!("break TEST if {condition} | run"))["x"],
            x,
            "{condition}"
        );
    }
}

#[test]
fn a_bad_condition_names_its_fault_and_sets_nothing() {
    let mut rig = Rig::with_source(COUNT);
    for (condition, fault) in [
        ("x ==", "too soon"),
        ("q == 1", "'q'"),
        ("(x", "')'"),
        ("x 1", "'1'"),
        ("[300", "']'"),
    ] {
        assert!(
            rig.text(&format!("break TEST if {condition}"))
                .contains(fault),
            "{condition}"
        );
    }
    assert_eq!(rig.ask("run")["stop"], "returned");
}

#[test]
fn disabled_and_deleted_breakpoints_let_the_program_by() {
    let mut rig = Rig::with_source(COUNT);
    assert_eq!(
        rig.stop("break TEST | break AGAIN | disable 1 | run"),
        at("breakpoint", 0x6000)
    );
    assert_eq!(
        rig.stop("delete 2 | enable 1 | run"),
        at("breakpoint", 0x6004)
    );
    assert_eq!(rig.ask("delete | run")["stop"], "returned");
}

#[test]
fn a_breakpoint_on_the_first_instruction_stops_a_fresh_start() {
    let mut rig = Rig::with_source(COUNT);
    rig.ask("break AGAIN");
    assert_eq!(rig.send(Command::run(Goal::FromStart))["cycles"], 0);
    assert_eq!(rig.ask("run")["cycles"], 9);
}

#[test]
fn toggling_removes_a_breakpoint_however_it_was_named() {
    let mut rig = Rig::with_source(COUNT);
    rig.ask("break TEST");
    rig.send(Command::ToggleBreak(Position::Line {
        path: rig.path("MAIN.S"),
        line: 4,
    }));
    assert_eq!(rig.ask("run")["stop"], "returned");
}

#[test]
fn watchpoints_tell_banks_reads_and_switches_apart() {
    let source = " STA $300\n STA $C005\n STA $300\n STA $C004\n LDA $300\n BIT $C030\n RTS";
    let cases = [
        ("300", 0x6003),
        ("aux/300", 0x6009),
        ("read main/2F0.310", 0x600F),
        ("write C004", 0x600C),
        ("read C030", 0x6012),
    ];
    for (watch, pc) in cases {
        assert_eq!(
            Rig::with_source(source).stop(&format!("watch {watch} | run")),
            at("watchpoint", pc),
            "{watch}"
        );
    }
}

#[test]
fn a_pixel_watchpoint_ignores_its_neighbour_in_the_byte() {
    let mut rig = Rig::with_source(" LDA #%10\n STA $2000\n LDA #%11\n STA $2000\n RTS");
    assert_eq!(rig.stop("watch pixel 1 0 | run"), at("watchpoint", 0x600A));
}

#[test]
fn a_store_off_the_screen_is_caught_but_variables_are_not() {
    let mut rig = Rig::with_source(
        "AGAIN STA $3FF0,X\n STX $10\n PHA\n PLA\n STA $C054\n STX OWN\n INX\n BRA AGAIN\nOWN DB 0",
    );
    let reply = rig.ask("watch outside 2000.3FFF | run");
    assert_eq!(
        (&reply["stop"], &reply["x"]),
        (&"watchpoint".into(), &0x10.into())
    );
}
