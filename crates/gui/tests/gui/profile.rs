use dhr_gui::panels::profile::ProfilePanel;

use crate::rig::{FILL, Rig};

fn profiled() -> Rig<ProfilePanel> {
    let mut rig = Rig::<ProfilePanel>::new([680.0, 400.0]).open(&FILL);
    rig.click("Start profiling");
    rig.console("run");
    rig
}

#[test]
fn routines_are_listed_by_cost_and_any_column_sorts_them() {
    let mut rig = profiled();
    let order = |rig: &Rig<ProfilePanel>| {
        let mut names = ["START", "AGAIN", "STORE"];
        names.sort_by_key(|name| rig.find(name).rect.top() as u32);
        names
    };
    assert_eq!(rig.row("STORE"), "STORE 42 49.4% 3 0 0 14.0");
    assert_eq!(order(&rig), ["STORE", "AGAIN", "START"]);
    rig.click("Sort by Penalties");
    assert_eq!(order(&rig)[0], "AGAIN");
    rig.click("Sort by Where");
    assert_eq!(order(&rig), ["START", "AGAIN", "STORE"]);
    rig.click("Sort by Where");
    assert_eq!(order(&rig), ["STORE", "AGAIN", "START"]);
}

#[test]
fn a_line_has_its_penalties_and_is_a_click_away() {
    let mut rig = profiled();
    rig.click("Lines");
    assert_eq!(rig.row("BPL"), "FILL.S:8 BPL AGAIN 8 9.4% 3 2 0 2.7");
    rig.click("FILL.S:8 BPL AGAIN");
    assert_eq!(rig.lines_shown(), ["FILL.S:8"]);
}

#[test]
fn a_stopped_profile_can_still_be_read() {
    let mut rig = profiled();
    rig.click("Stop");
    rig.click("Subroutines");
    assert!(rig.view().profile.is_none());
    assert_eq!(rig.row("STORE"), "STORE 42 49.4% 3 14.0");
}
