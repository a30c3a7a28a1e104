use dhr_gui::{context::Action, panels::symbols::SymbolsPanel};

use crate::rig::{FILL, Rig};

#[test]
fn symbols_are_searched_by_name_or_address_and_gone_to() {
    let mut rig = Rig::<SymbolsPanel>::new([580.0, 260.0]).open(&FILL);
    rig.console("label 2000 SCREEN");
    assert_eq!(rig.row("STORE"), "STORE $6010 code FILL.S:11");
    assert_eq!(rig.row("POINTER"), "POINTER $0006 equate FILL.S:1");
    rig.enter("Search symbols", "$20");
    assert!(rig.shows("SCREEN") && !rig.shows("STORE"));
    rig.enter("Search symbols", "abl");
    assert_eq!(rig.row("TABLE"), "TABLE $6015 data A9 01 FILL.S:14");
    rig.click("TABLE");
    assert!(matches!(rig.actions[..], [Action::ShowMemory(at)] if at.offset == 0x6015));
}
