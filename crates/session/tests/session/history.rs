use std::time::Instant;

use dhr_machine::Machine;
use dhr_session::{Command, Options};
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::rig::{Rig, at, seeded};

/// Random bytes, with enough soft-switch and keyboard traffic to matter.
fn program() -> impl Strategy<Value = Vec<u8>> {
    let switch = (prop_oneof![Just(0xAD), Just(0x8D)], any::<u8>())
        .prop_map(|(opcode, low)| vec![opcode, low, 0xC0]);
    let take_key = Just(vec![
        0xAD, 0x00, 0xC0, 0x8D, 0x10, 0xC0, 0x9D, 0x00, 0x20, 0xE8,
    ]);
    vec(
        prop_oneof![3 => vec(1..=255u8, 1..4), 1 => switch, 1 => take_key],
        20..200,
    )
    .prop_map(|pieces| pieces.concat())
}

fn deed() -> impl Strategy<Value = String> {
    prop_oneof![
        4 => (1..40u32).prop_map(|count| format!("step {count}")),
        2 => (1..700_000u32).prop_map(|cycles| format!("run {cycles}")),
        2 => "type [A-Z]{1,4}",
        2 => (0..0xC100u16, any::<u8>()).prop_map(|(address, byte)| format!("poke ${address:X} {byte:X}")),
        2 => (0x6000..0x6100u16, any::<u8>()).prop_map(|(pc, a)| format!("set pc={pc:X} a={a:X}")),
        1 => "reset|power|6000G|call 6010|hold open-apple|release|joystick 1[0-9] 2[0-4]1|switch (RAMRD|PAGE2|TEXT) (on|off)",
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_moment_reached_backwards_is_the_one_that_was_reached_forwards(
        program in program(),
        deeds in vec(deed(), 1..40),
        visits in vec(any::<Index>(), 12),
    ) {
        let mut rig = Rig::new();
        rig.runner.session.debugger.max_cycles = 50_000;
        for bank in ["main", "aux"] {
            let at = rig.debugger().symbols().address(&format!("{bank}/6000")).unwrap();
            rig.send(Command::Poke { at, bytes: [&program[..], &[0x4C, 0x00, 0x60]].concat() });
        }
        rig.ask("6000G");
        let mut moments: Vec<Machine> = vec![rig.debugger().machine().clone()];
        for deed in &deeds {
            rig.ask(deed);
            // A moment includes whatever was done at it, and that includes the start of a call.
            moments.pop_if(|last| last.cycles() == rig.debugger().machine().cycles() || deed.starts_with("call"));
            moments.push(rig.debugger().machine().clone());
        }
        for (turn, visit) in visits.iter().enumerate() {
            let wanted = visit.get(&moments);
            match rig.debugger().machine().instructions().checked_sub(wanted.instructions()) {
                Some(count) if turn % 2 == 0 => rig.ask(&format!("back {count}")),
                _ => rig.ask(&format!("seek {}", wanted.cycles())),
            };
            prop_assert!(rig.debugger().machine() == wanted, "another machine at cycle {}", wanted.cycles());
        }
    }
}

const COUNT: &str = "AGAIN JSR BUMP\nNEXT BRA AGAIN\nBUMP INC $300\nLEAVE RTS";

#[test]
fn something_new_in_the_past_discards_the_old_future() {
    let mut rig = Rig::with_source(COUNT);
    rig.ask("run 2100 | poke 301 11 | run 2100 | seek 210 | poke 302 22 | seek 4200");
    assert_eq!(rig.bytes("300.302"), "C80022");
}

#[test]
fn going_back_over_and_out_lands_on_the_call() {
    let mut rig = Rig::with_source(COUNT);
    for line in ["until NEXT 5 | back over", "until LEAVE | back out"] {
        let reply = rig.ask(line);
        assert_eq!(
            (&reply["pc"], &reply["cycles"]),
            (&0x6000.into(), &(4 * 21).into()),
            "{line}"
        );
    }
    assert_eq!(rig.stop("back over"), at("done", 0x6003));
    assert_eq!(rig.stop("back 1000"), at("start", 0x6000));
}

#[test]
fn rewinding_finds_a_watchpoint_many_checkpoints_back() {
    let mut rig = Rig::with_source(" NOP\n INC $300\nSPIN BRA SPIN");
    assert_eq!(
        rig.stop("run 5000000 | watch 300 | rewind"),
        at("watchpoint", 0x6004)
    );
    assert_eq!(rig.stop("rewind"), at("start", 0x6000));
}

#[test]
fn who_passes_over_neighbours_and_stores_that_change_nothing() {
    let mut rig = Rig::with_source(
        " JSR DRAW\nSPIN BRA SPIN\nDRAW LDA #1\n STA $2000\n STA $2000\n LDA #3\n STA $2000\n RTS",
    );
    let reply = rig.ask("run 3000000 | who 1 0");
    assert_eq!(
        (
            &reply["writer"]["cycles"],
            &reply["writer"]["source"]["line"]
        ),
        (&8.into(), &5.into())
    );
    assert_eq!(
        rig.text("who 1 0"),
        "Pixel 1,0 went from black to magenta at cycle 8,\n\
         by STA $2000 at $6007 (MAIN.S:5) in DRAW, called from $6000 (MAIN.S:2)"
    );
    assert_eq!(rig.ask("who 2000")["writer"]["pc"], 0x600F);
    assert_eq!(rig.ask("seek 18 | who 2000")["writer"]["pc"], 0x6007);
    assert!(rig.ask("who 5 5")["writer"].is_null());
}

#[test]
fn who_looks_under_the_rom() {
    let mut rig = Rig::with_source(" BIT $C081\n BIT $C081\n INC\n STA $D000\n RTS");
    assert_eq!(
        rig.ask("set a = 4, x=1 | run | who D000")["writer"]["pc"],
        0x6007
    );
    assert!(rig.ask("who C000")["writer"].is_null());
}

#[test]
fn no_instruction_is_blamed_for_a_poke() {
    let reply =
        Rig::with_source(" INC $300\nSPIN BRA SPIN").ask("run 9 | poke 300 55 | run 99 | who 300");
    assert_eq!(
        (reply["writer"].is_null(), &reply["edited"]),
        (true, &9.into())
    );
}

#[test]
fn the_picture_in_the_past_is_the_one_the_beam_drew() {
    let mut rig = Rig::with_source(
        " STA $C050\nAGAIN INC $400\n INC $7D0\n STA $C055\n STA $C054\n BRA AGAIN",
    );
    let options = Options {
        draws_every_frame: true,
        ..Options::default()
    };
    rig.runner.set_options(options, Instant::now());
    rig.ask("run 1050000");
    let live = rig.view().frame;
    rig.ask("run 2000000 | seek 1050000");
    assert!(rig.view().frame == live);
}

#[test]
fn old_history_is_thinned_but_still_reaches_the_start() {
    let mut rig = Rig::with_source("AGAIN INC $300,X\n BRA AGAIN");
    rig.ask("run 200000000");
    let size = rig.debugger().history().size();
    rig.ask("run 200000000");
    assert!(
        rig.debugger().history().size() < size * 3 / 2,
        "{size} grew to {}",
        rig.debugger().history().size()
    );
    rig.ask("seek 70000");
    assert_eq!(rig.bytes("300"), format!("{:02X}", 7000 % 256));
}

#[test]
fn running_over_old_ground_replays_a_call_without_stopping_at_its_return() {
    let reply = Rig::with_source("SPIN BRA SPIN\nSUB RTS")
        .ask("run 30 | call SUB | run 30 | seek 0 | run 66");
    assert_eq!(
        (&reply["stop"], &reply["cycles"]),
        (&"done".into(), &66.into())
    );
}
