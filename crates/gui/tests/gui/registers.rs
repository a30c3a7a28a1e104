use dhr_gui::{panels::registers::RegistersPanel, theme::DARK};
use egui::{Key, Modifiers};

use crate::rig::{FILL, Rig};

fn rig() -> Rig<RegistersPanel> {
    Rig::<RegistersPanel>::new([210.0, 220.0]).open(&FILL)
}

#[test]
fn registers_and_flags_can_be_edited() {
    let mut rig = rig();
    rig.enter("Register X", "8b");
    rig.enter("Register PC", "STORE");
    let carry = rig.view().machine.registers().p & 1;
    rig.click("C");
    let registers = rig.view().machine.registers();
    assert_eq!(
        (registers.x, registers.pc, registers.p & 1),
        (0x8B, 0x6010, carry ^ 1)
    );
}

#[test]
fn a_bad_value_is_explained_and_changes_nothing() {
    let mut rig = rig();
    rig.enter("Register A", "100");
    assert!(rig.shows("A takes a hex byte"));
    rig.press(Modifiers::NONE, Key::Escape);
    assert_eq!(rig.row("A"), "A 00 X 00 Y 00");
}

#[test]
fn a_register_is_lit_for_the_step_that_changed_it() {
    let mut rig = rig();
    rig.console("step");
    assert_eq!(rig.find("20").colour, DARK.changed);
    rig.console("step");
    assert_ne!(rig.find("20").colour, DARK.changed);
}

#[test]
fn the_stack_names_return_addresses() {
    let mut rig = rig();
    rig.console("until STORE");
    let top = 0x101 + u16::from(rig.view().machine.registers().s);
    assert_eq!(rig.row("JSR"), format!("{top:04X} 08 JSR STORE"));
    rig.click(&format!("Stack ${top:04X}"));
    assert_eq!(rig.lines_shown(), ["FILL.S:6"]);
}
