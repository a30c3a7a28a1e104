use dhr_opcodes::{Mnemonic::*, Mode::*};

use crate::*;

#[test]
fn a_key_stays_until_its_strobe_is_cleared() {
    for (address, written, cleared) in [
        (0xC010, None, true),
        (0xC011, None, false),
        (0xC01F, Some(0), true),
        (0xC000, None, false),
    ] {
        let mut machine = machine(&[]);
        machine.type_keys(b"A");
        machine.touch(address, written);
        assert_eq!(
            machine.peek(0xC00F),
            if cleared { 0x41 } else { 0xC1 },
            "${address:04X}"
        );
        assert_eq!(machine.peek(0xC01A), 0xC1, "status reads carry the key");
    }
}

#[test]
fn a_pressed_key_replaces_the_last_and_never_waits() {
    let mut machine = machine(&[]);
    for key in *b"AAAB" {
        machine.press(key);
    }
    assert_eq!([machine.peek(0xC000), machine.peek(0xC010)], [0xC2, 0xC2]);
    machine.touch(0xC010, None);
    assert_eq!((machine.peek(0xC000), machine.pending_keys()), (0x42, 0));
}

#[test]
fn c010_reports_a_key_being_held() {
    let mut machine = machine(&[]);
    machine.type_keys(b"A");
    assert_eq!(machine.peek(0xC010), 0x41);
    machine.set_key_held(true);
    assert_eq!(machine.peek(0xC010), 0xC1);
}

#[test]
fn queued_keys_survive_a_program_that_clears_the_strobe_twice() {
    let mut machine = machine(&[
        (Lda, Absolute, 0xC000),
        (Bpl, Relative, 0xFB),
        (Sta, AbsoluteX, 0x200),
        (Inx, Implied, 0),
        (Bit, Absolute, 0xC010),
        (Sta, Absolute, 0xC010),
        (Jmp, Absolute, ORIGIN),
    ]);
    machine.type_keys(b"AB");
    machine.type_keys(b"C");
    assert_eq!(machine.pending_keys(), 2);
    machine.run(500, &mut (), None);
    assert_eq!(
        [0x200, 0x201, 0x202, 0x203].map(|address| machine.peek(address)),
        [0xC1, 0xC2, 0xC3, 0]
    );
}

#[test]
fn buttons_are_in_bit_7() {
    let mut machine = machine(&[]);
    machine.set_button(1, true);
    assert_eq!(
        [0xC060, 0xC061, 0xC062, 0xC063, 0xC06A].map(|address| machine.peek(address)),
        [0x80, 0, 0x80, 0, 0x80]
    );
}

#[test]
fn a_paddle_s_timer_runs_11_cycles_for_each_step() {
    for position in [0, 1, 128, 254] {
        let mut machine = machine(&[]);
        machine.set_paddle(1, position);
        machine.touch(0xC070, None);
        let running = |cycle| at_cycle(&machine, cycle).peek(0xC065) >= 0x80;
        // The Monitor's first look comes ten cycles after the trigger.
        let last_look = 10 + 11 * u64::from(position);
        assert!(
            running(last_look.saturating_sub(11)) && !running(last_look),
            "position {position}"
        );
    }
}

#[test]
fn a_stick_at_full_deflection_overshoots_255() {
    let mut machine = machine(&[]);
    machine.set_paddle(0, 255);
    machine.touch(0xC070, None);
    let timer = |cycle| at_cycle(&machine, cycle).peek(0xC064) & 0x80;
    assert_eq!([3150, 3170].map(timer), [0x80, 0]);
}

#[test]
fn a_running_timer_ignores_the_trigger() {
    let mut machine = idle_machine();
    machine.set_paddle(0, 100);
    machine.touch(0xC070, None);
    machine.run(900, &mut (), None);
    machine.touch(0xC070, None);
    assert_eq!(
        [1090, 1120].map(|cycle| at_cycle(&machine, cycle).peek(0xC064)),
        [0x80, 0]
    );
}
