use dhr_gui::panels::calls::CallsPanel;

use crate::rig::{FILL, Rig};

fn rig() -> Rig<CallsPanel> {
    let mut rig = Rig::<CallsPanel>::new([680.0, 200.0]).open(&FILL);
    rig.console("until 6014 3");
    rig
}

#[test]
fn each_routine_leads_to_where_it_has_got() {
    let mut rig = rig();
    rig.click("STORE at FILL.S:13");
    rig.click("(top level) at FILL.S:6");
    assert_eq!(rig.lines_shown(), ["FILL.S:13", "FILL.S:6"]);
}

#[test]
fn the_latest_instructions_lead_to_their_lines_and_moments() {
    let mut rig = rig();
    // Seven cycles to begin, two rounds of 25, a JSR and an LDA.
    rig.click("STA (POINTER),Y at cycle 65");
    assert_eq!(rig.lines_shown(), ["FILL.S:12"]);
    rig.click("Go back to cycle 57");
    assert_eq!(
        (
            rig.view().machine.cycles(),
            rig.view().machine.registers().pc
        ),
        (57, 0x6006)
    );
}
