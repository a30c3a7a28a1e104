use std::time::Instant;

use dhr_debugger::{Activity, Goal, Input, Stop};
use dhr_session::{Command, Event, RequestId, Speaker};

use crate::rig::{Rig, at};

const NESTED: &str =
    "START JSR OUTER\nDONE RTS\nOUTER PHA\nMIDDLE PLA\n JSR INNER\n RTS\nINNER NOP\n RTS";

#[test]
fn over_takes_a_subroutine_as_one_step() {
    let mut rig = Rig::with_source(NESTED);
    assert_eq!(rig.stop("over"), at("done", 0x6003));
    assert_eq!(rig.ask("regs")["cycles"], 6 + 3 + 4 + 6 + 2 + 6 + 6);
}

#[test]
fn out_is_not_fooled_by_data_on_the_stack() {
    assert_eq!(
        Rig::with_source(NESTED).stop("until MIDDLE | out"),
        at("done", 0x6003)
    );
}

#[test]
fn the_call_stack_names_each_caller() {
    let mut rig = Rig::with_source(NESTED);
    rig.ask("until INNER");
    assert_eq!(
        rig.text("calls"),
        "INNER, called from $6006 (MAIN.S:6)\nOUTER, called from $6000 (MAIN.S:2)"
    );
}

#[test]
fn a_call_puts_pc_and_s_back_even_after_a_breakpoint() {
    let mut rig = Rig::with_source(NESTED);
    let before = rig.ask("step");
    assert_eq!(
        rig.stop("break INNER+1 | call INNER"),
        at("breakpoint", 0x600B)
    );
    let after = rig.ask("run");
    assert_eq!(
        (&after["stop"], &after["pc"], &after["s"]),
        (&"returned".into(), &before["pc"], &before["s"])
    );
    assert_eq!(after["cycles"], 6 + 2 + 6);
}

#[test]
fn a_run_stays_before_a_brk_and_a_step_goes_through_it() {
    let mut rig = Rig::with_source(" NOP\n BRK");
    assert_eq!(rig.stop("step 5"), at("brk", 0x6001));
    assert_eq!(rig.stop("run"), at("brk", 0x6001));
    assert_eq!(rig.ask("step")["cycles"], 2 + 7);
}

/// A floppy whose boot sector is `NOP`, `BRK`.
fn disk_with_a_brk() -> Vec<u8> {
    [vec![1, 0xEA], vec![0; 143_358]].concat()
}

#[test]
fn booting_from_the_console_sends_brk_through_its_vector() {
    let mut rig = Rig::new();
    rig.write("brk.do", disk_with_a_brk());
    rig.ask("insert 1 @brk.do | poke 3F0 00 03 | poke 300 80 FE | break 300 | C600G");
    assert_eq!(rig.stop("run"), at("breakpoint", 0x300));
}

#[test]
fn a_call_stops_at_brk_even_on_a_booted_machine() {
    let mut rig = Rig::new();
    rig.open("brk.do", disk_with_a_brk()).unwrap();
    assert_eq!(
        rig.stop("until 801 | poke 300 EA 00 | call 300"),
        at("brk", 0x301)
    );
}

#[test]
fn missing_rom_stops_at_the_address_that_was_wanted() {
    for line in [
        "poke 300 20 5F D3 | 300G | run",
        "D35FG | run",
        "set pc=D35F | step",
        "call D35F",
    ] {
        let mut rig = Rig::new();
        assert_eq!(rig.stop(line), at("missing-rom", 0xD35F), "{line}");
        assert_eq!(
            rig.stop("run"),
            at("missing-rom", 0xD35F),
            "again after {line}"
        );
    }
}

#[test]
fn calling_prodos_without_its_disk_says_so() {
    assert!(
        Rig::with_source(" JSR $BF00")
            .text("run")
            .contains("Supply a ProDOS disk")
    );
}

#[test]
fn only_a_run_of_stated_length_is_exempt_from_the_limit() {
    let mut rig = Rig::with_source("SPIN BRA SPIN");
    rig.runner.session.debugger.max_cycles = 300;
    assert_eq!(rig.ask("run 3000")["stop"], "done");
    let reply = rig.ask("until 7000");
    assert_eq!(
        (&reply["stop"], &reply["cycles"]),
        (&"limit".into(), &3300.into())
    );
}

#[test]
fn a_run_goes_on_through_edits_until_it_is_paused() {
    let (mut runner, now) = (Rig::with_source("SPIN BRA SPIN").runner, Instant::now());
    runner.submit(RequestId(1), Command::run(Goal::Forever), now);
    runner.submit(RequestId(2), Command::Line("poke 300 1".into()), now);
    assert!(runner.poll(now));
    assert_eq!(runner.session.debugger.activity(), Activity::Running);
    runner.submit(RequestId(3), Command::Pause, now);
    assert_eq!(
        runner.session.debugger.activity(),
        Activity::Stopped(Stop::Paused)
    );
    assert_eq!(runner.next_poll(), None);
    assert!(matches!(
        runner.take_events()[..],
        [
            Event::Answered {
                id: Some(RequestId(2)),
                ..
            },
            Event::Cancelled(RequestId(1)),
            Event::Answered {
                id: Some(RequestId(3)),
                ..
            },
        ]
    ));
}

#[test]
fn a_live_key_replaces_one_that_the_program_never_took() {
    let mut rig = Rig::with_source("POLL LDA $C000\n BRA POLL");
    for key in [b'A', b'B'] {
        rig.send(Command::Input(Input::KeyDown(key)));
        assert_eq!(rig.ask("run 10 frames")["a"], key | 0x80);
    }
}

#[test]
fn the_speaker_sounds_the_programs_pitch_and_is_silent_in_a_seek() {
    // 508 cycles a click is 1,004 Hz.
    let mut rig = Rig::with_source("TONE BIT $C030\n LDX #100\nWAIT DEX\n BNE WAIT\n BRA TONE");
    *rig.runner.speaker() = Some(Speaker::new(48_000.0));
    rig.ask("run 1020484 | seek 500000");
    let samples = rig.runner.speaker().take().unwrap().samples;
    assert!(
        samples.len().abs_diff(48_000) <= 1,
        "{} samples",
        samples.len()
    );
    let rises = samples[24_000..]
        .windows(2)
        .filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0)
        .count();
    assert!(rises.abs_diff(502) <= 1, "{rises} cycles in half a second");
}

#[test]
fn a_call_goes_to_the_bank_that_it_names() {
    assert_eq!(Rig::new().ask("aux/300:A9 07 60 | call aux/300")["a"], 7);
}

#[test]
fn next_goes_by_source_lines_over_calls_or_into_them() {
    assert_eq!(Rig::with_source(NESTED).stop("next"), at("done", 0x6003));
    assert_eq!(Rig::with_source(NESTED).stop("next in"), at("done", 0x6004));
}

#[test]
fn over_and_out_pass_a_routine_that_reads_the_data_after_its_call() {
    let source = " JSR MAIN\n RTS\nMAIN JSR SKIP\n DB 0\nAFTER BRA AFTER\n\
                  SKIP PLA\n TAX\n PLY\n JSR HELP\n INX\n PHY\n PHX\n RTS\nHELP RTS";
    for lines in [
        "until MAIN | over",
        "until SKIP | out",
        "until SKIP+1 | out",
        "until SKIP+3 | out",
    ] {
        assert_eq!(
            Rig::with_source(source).stop(lines),
            at("done", 0x6008),
            "{lines}"
        );
    }
}
