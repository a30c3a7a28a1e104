use dhr_gui::panels::breakpoints::BreakpointsPanel;

use crate::rig::{FILL, Rig};

fn rig() -> Rig<BreakpointsPanel> {
    Rig::<BreakpointsPanel>::new([680.0, 200.0]).open(&FILL)
}

#[test]
fn a_breakpoint_is_added_with_a_condition_that_can_be_changed() {
    let mut rig = rig();
    rig.enter("New breakpoint", "STORE if y == 1");
    rig.console("run");
    assert_eq!(rig.view().machine.registers().y, 1);
    rig.enter("Condition", "y == 0");
    rig.console("run");
    assert_eq!(
        (
            rig.view().machine.registers().pc,
            rig.view().machine.registers().y
        ),
        (0x6010, 0)
    );
}

#[test]
fn a_bad_condition_is_explained_and_adds_nothing() {
    let mut rig = rig();
    rig.enter("New breakpoint", "STORE if y ==");
    assert!(
        rig.shows(
            &dhr_debugger::Expression::parse("y ==", &rig.view().symbols)
                .unwrap_err()
                .to_string()
        )
    );
    assert!(rig.view().breakpoints.is_empty());
}

#[test]
fn a_store_outside_a_range_stops_the_run() {
    let mut rig = rig();
    rig.click_at(
        rig.find("Break at").rect.center(),
        egui::PointerButton::Primary,
    );
    rig.click("Watch stores outside");
    rig.enter("New breakpoint", "2001.2002, 4000.5FFF");
    rig.console("run");
    assert_eq!(
        (
            rig.view().machine.registers().pc,
            rig.view().machine.registers().y
        ),
        (0x6014, 0)
    );
}

#[test]
fn a_breakpoint_is_shown_disabled_and_deleted() {
    let mut rig = rig();
    rig.console("break STORE");
    rig.click("1 STORE  LDA #$2A");
    assert_eq!(rig.lines_shown(), ["FILL.S:11"]);
    rig.click("Enable 1");
    rig.console("run");
    assert_eq!(rig.view().machine.registers().pc, 0x600F);
    rig.click("×");
    assert!(rig.shows("No breakpoints"));
}

#[test]
fn a_breakpoint_gets_a_hit_count_and_then_a_message() {
    let mut rig = rig();
    rig.console("break STORE");
    rig.click("…");
    rig.enter("Hit count", ">= 2");
    rig.console("run");
    assert_eq!(rig.view().machine.registers().y, 1);
    assert!(rig.shows("2×"));
    rig.enter("Log message", "y is {y}");
    rig.console("run");
    assert_eq!(rig.view().machine.registers().pc, 0x600F);
}

#[test]
fn a_tick_stops_the_run_at_unwritten_memory() {
    let mut rig = rig();
    rig.click("unwritten memory");
    rig.console("run");
    // The pointer's low byte is never set.
    assert!(rig.shows("main/$0006 has never been written, but was read by STA ($06),Y at $6012"));
    rig.click("unwritten memory");
    assert!(rig.view().breakpoints.is_empty());
}
