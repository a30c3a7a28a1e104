//! A dock can be dragged to any size.

use dhr_gui::panels::{
    Context, breakpoints::BreakpointsPanel, calls::CallsPanel, disassembly::DisassemblyPanel,
    memory::MemoryPanel, profile::ProfilePanel, registers::RegistersPanel, source::SourcePanel,
    switches::SwitchesPanel,
};
use egui::{Ui, vec2};

use crate::rig::{FILL, Rig};

fn survives_squeezing<P: Default + 'static>(text: &str, draw: fn(&mut P, &mut Ui, &mut Context)) {
    let mut rig = Rig::new([600.0, 400.0], draw).open(&FILL);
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
    survives_squeezing("RTS", |panel: &mut SourcePanel, ui, context| {
        panel.update(ui.ctx(), context);
        panel.ui(ui, context);
    });
    survives_squeezing("RTS", DisassemblyPanel::ui);
    survives_squeezing("6014", RegistersPanel::ui);
    survives_squeezing("2A", MemoryPanel::ui);
    survives_squeezing("80STORE", SwitchesPanel::ui);
    survives_squeezing("$6014", BreakpointsPanel::ui);
    survives_squeezing("STORE", ProfilePanel::ui);
    survives_squeezing("FILL.S:13", CallsPanel::ui);
}
