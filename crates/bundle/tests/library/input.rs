use dhr_machine::Registers;

use crate::rig::Rig;

const LEFT: u8 = 1;
const RIGHT: u8 = 2;
const UP: u8 = 4;
const DOWN: u8 = 8;
const FIRE: u8 = 0x80;

fn rig_at(origin: u16) -> Rig {
    Rig::new(&format!(" ORG {origin}\n PUT DH.INPUT\nIDLE BRA IDLE\n"))
}

/// Calls a routine once the joystick's timers have run out.
fn ask(rig: &mut Rig, routine: &str) -> Registers {
    let pc = rig.address("IDLE");
    rig.machine.set_registers(Registers {
        pc,
        ..Registers::default()
    });
    rig.machine.run(rig.machine.cycles() + 4000, &mut (), None);
    rig.call(routine, 0);
    rig.machine.registers()
}

#[test]
fn each_key_comes_once_in_upper_case_even_if_the_controls_saw_it_first() {
    let rig = &mut rig_at(0x6000);
    rig.machine.type_keys(b"az{`\r");
    assert_eq!(ask(rig, "DH_CONTROLS").a, LEFT);
    let keys = [(); 6].map(|()| ask(rig, "DH_KEY").a);
    assert_eq!(&keys, b"AZ{`\r\0");
}

#[test]
fn a_direction_lasts_while_a_key_is_held_and_firing_does_not_end_it() {
    let rig = &mut rig_at(0x6000);
    let keys = b"\x08\x15\x0B\x0Aadws";
    for (&key, direction) in keys.iter().zip([LEFT, RIGHT, UP, DOWN].repeat(2)) {
        rig.machine.type_keys(&[key]);
        rig.machine.set_key_held(true);
        assert_eq!([(); 2].map(|()| ask(rig, "DH_CONTROLS").a), [direction; 2]);
        rig.machine.type_keys(b" ");
        assert_eq!(ask(rig, "DH_CONTROLS").a, direction | FIRE);
        assert_eq!(ask(rig, "DH_CONTROLS").a, direction);
        rig.machine.set_key_held(false);
        assert_eq!(ask(rig, "DH_CONTROLS").a, 0);
    }
    for button in 0..2 {
        rig.machine.set_button(button, true);
        assert_eq!(ask(rig, "DH_CONTROLS").a, FIRE);
        rig.machine.set_button(button, false);
    }
}

#[test]
fn the_stick_is_read_to_within_two_steps_wherever_the_module_lies() {
    for origin in (0x6000..0x6100).step_by(23) {
        let rig = &mut rig_at(origin);
        for x in (0..=255).step_by(15) {
            for y in [0, 1, 100, x, 254, 255] {
                rig.machine.set_paddle(0, x);
                rig.machine.set_paddle(1, y);
                let read = ask(rig, "DH_JOYSTICK");
                let miss = read.x.abs_diff(x).max(read.y.abs_diff(y));
                assert!(miss <= 2, "{x},{y} gave {},{}", read.x, read.y);
            }
        }
    }
}

#[test]
fn the_stick_steers_only_once_it_has_been_found_at_rest() {
    let rig = &mut rig_at(0x6000);
    let mut ask_at = |x, y, routine| {
        rig.machine.set_paddle(0, x);
        rig.machine.set_paddle(1, y);
        ask(rig, routine).a
    };
    ask_at(255, 255, "DH_FIND_STICK");
    assert_eq!(ask_at(255, 255, "DH_CONTROLS"), 0);
    ask_at(120, 140, "DH_FIND_STICK");
    assert_eq!(ask_at(128, 128, "DH_CONTROLS"), 0);
    assert_eq!(ask_at(0, 255, "DH_CONTROLS"), LEFT | DOWN);
    assert_eq!(ask_at(220, 30, "DH_CONTROLS"), RIGHT | UP);
}
