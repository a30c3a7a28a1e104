//! A dock can be dragged to any size.

use dhr_gui::context::Panel;
use dhr_gui::panels::{
    breakpoints::BreakpointsPanel, calls::CallsPanel, disassembly::DisassemblyPanel,
    heat::HeatPanel, memory::MemoryPanel, profile::ProfilePanel, registers::RegistersPanel,
    source::SourcePanel, switches::SwitchesPanel, timeline::TimelinePanel,
};
use egui::vec2;

use crate::rig::{FILL, Rig};

fn survives_squeezing<P: Panel + Default>(text: &str) {
    let mut rig = Rig::<P>::new([600.0, 400.0]).open(&FILL);
    ["profile on", "break 6014", "run"]
        .into_iter()
        .for_each(|line| rig.console(line));
    for size in [
        vec2(17.0, 17.0),
        vec2(40.0, 500.0),
        vec2(900.0, 30.0),
        vec2(130.0, 70.0),
        vec2(600.0, 400.0),
    ] {
        rig.harness.set_size(size);
        rig.hover((size / 2.0).to_pos2());
        rig.console("back");
        rig.console("step");
    }
    rig.find(text);
}

#[test]
fn every_panel_comes_back_from_being_squeezed() {
    survives_squeezing::<SourcePanel>("RTS");
    survives_squeezing::<DisassemblyPanel>("RTS");
    survives_squeezing::<RegistersPanel>("6014");
    survives_squeezing::<MemoryPanel>("2A");
    survives_squeezing::<SwitchesPanel>("80STORE");
    survives_squeezing::<BreakpointsPanel>("$6014");
    survives_squeezing::<ProfilePanel>("STORE");
    survives_squeezing::<CallsPanel>("FILL.S:13");
    survives_squeezing::<TimelinePanel>("Calls");
    survives_squeezing::<HeatPanel>("Auxiliary");
}
