use dhr_gui::panels::watch::WatchPanel;
use egui::PointerButton;

use crate::rig::{FILL, Rig};

#[test]
fn a_watch_shows_its_value_in_the_chosen_format() {
    let mut rig = Rig::<WatchPanel>::new([580.0, 260.0]).open(&FILL);
    rig.enter("New watch", "POINTER");
    rig.console("run");
    assert_eq!(rig.row("POINTER"), "POINTER $00 bytes ×");
    rig.click_at(rig.find("bytes").rect.center(), PointerButton::Primary);
    rig.click("words");
    assert!(rig.shows("$2000"));
    rig.click("×");
    assert!(rig.shows("Nothing is watched"));
}

#[test]
fn a_click_on_a_graph_goes_back_to_that_moment() {
    let mut rig = Rig::<WatchPanel>::new([580.0, 260.0]).open(&FILL);
    rig.console("display y");
    rig.console("run");
    // The middle of the run is in the second of its three passes.
    rig.click("The past of y");
    assert_eq!(rig.view().machine.registers().y, 1);
    assert!(rig.shows("$01"));
}
