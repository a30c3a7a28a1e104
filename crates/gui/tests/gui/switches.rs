use dhr_gui::panels::switches::SwitchesPanel;
use dhr_machine::Switch;

use crate::rig::{FILL, Rig};

#[test]
fn a_click_flips_a_switch_and_the_map_follows() {
    let mut rig = Rig::<SwitchesPanel>::new([200.0, 300.0]).open(&FILL);
    rig.click("80STORE is off");
    rig.click("PAGE2 is off");
    assert_eq!(rig.row("0400-07FF"), "0400-07FF aux aux");
    assert_eq!(rig.row("2000-3FFF"), "2000-3FFF main main");
    rig.click("HIRES is off");
    assert_eq!(rig.row("2000-3FFF"), "2000-3FFF aux aux");
    rig.click("PAGE2 is on");
    assert!(!rig.view().machine.switches().get(Switch::Page2));
}

#[test]
fn with_room_every_switch_has_its_addresses_and_sentence() {
    let rig = Rig::<SwitchesPanel>::new([900.0, 600.0]).open(&FILL);
    assert_eq!(
        rig.row("RAMWRT"),
        format!("RAMWRT C004 C005 {}", Switch::RamWrt.description())
    );
    assert!(
        Switch::ALL
            .iter()
            .all(|switch| rig.shows(switch.description()))
    );
}

#[test]
fn a_short_panel_keeps_its_switches_in_sight() {
    let rig = Rig::<SwitchesPanel>::new([180.0, 120.0]).open(&FILL);
    assert_eq!(rig.row("DHIRES"), "DHIRES C05F C05E");
}

#[test]
fn the_right_button_asks_who_changed_a_switch() {
    let mut rig = Rig::<SwitchesPanel>::new([500.0, 600.0]).open(&FILL);
    rig.console("run");
    rig.click_at(rig.widget("PAGE2 is on"), egui::PointerButton::Secondary);
    rig.click("Who changed it?");
    assert!(rig.shows("off → on by STA PAGE2ON") && rig.shows("FILL.S:9"));
    rig.click("Go to that moment");
    assert_eq!(rig.view().machine.registers().pc, 0x600C);
}
