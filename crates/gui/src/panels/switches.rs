//! The soft switches, which a click flips, and the banks that they now select.

use dhr_debugger::{Input, Motion, Subject};
use dhr_machine::{Bank, Location, Machine, Switch};
use dhr_session::{Command, console::describe_value};
use egui::{Color32, Frame, ScrollArea, SidePanel, Stroke, TopBottomPanel, Ui, vec2};

use super::{
    finding,
    movement::Movement,
    rows::{Grid, footer},
};
use crate::context::{Action, Context, Panel};
use crate::theme::Colours;

/// The switches of double hi-res come first, since a small panel has room for few.
const FIRST: [Switch; 7] = [
    Switch::Store80,
    Switch::Page2,
    Switch::Hires,
    Switch::Dhires,
    Switch::Col80,
    Switch::Text,
    Switch::Mixed,
];

const REGIONS: [(u16, u16, &str); 6] = [
    (0x0000, 0x01FF, "The zero page and the stack"),
    (
        0x0200,
        0xBFFF,
        "All of this, but for the two display pages below",
    ),
    (0x0400, 0x07FF, "Text and lo-res page 1"),
    (0x2000, 0x3FFF, "Hi-res page 1"),
    (
        0xD000,
        0xDFFF,
        "ROM, or the language card: main1 and aux1 are its bank 1",
    ),
    (0xE000, 0xFFFF, "ROM, or the rest of the language card"),
];
const MAP_COLUMNS: usize = 23;

#[derive(Default)]
pub struct SwitchesPanel {
    movement: Movement,
}

impl Panel for SwitchesPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        self.movement.update(context.view);
        finding_ui(ui, context);
        let grid = Grid::scaled(ui, 11.0 / 12.0);
        let (size, map_height) = (
            ui.available_size(),
            (REGIONS.len() + 1) as f32 * grid.row_height,
        );
        let is_wide = size.x > grid.width(3 * MAP_COLUMNS) && size.x > 2.0 * size.y;
        // With no room to stay in sight, the map scrolls with the switches.
        let is_cramped = !is_wide && size.y < map_height + 3.0 * grid.row_height;
        let map = |ui: &mut Ui| map_ui(ui, &grid, context);
        if is_wide {
            let side = SidePanel::right("banks beside")
                .exact_width(grid.width(MAP_COLUMNS))
                .resizable(false);
            side.frame(Frame::NONE).show_inside(ui, map);
        } else if !is_cramped {
            TopBottomPanel::bottom("banks below")
                .frame(footer())
                .show_inside(ui, map);
        }
        ui.visuals_mut().clip_rect_margin = 0.0;
        ScrollArea::vertical()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                let others = Switch::ALL
                    .into_iter()
                    .filter(|switch| !FIRST.contains(switch));
                FIRST
                    .into_iter()
                    .chain(others)
                    .for_each(|switch| self.switch_ui(ui, &grid, switch, context));
                if is_cramped {
                    map_ui(ui, &grid, context);
                }
            });
    }
}

/// The answer, if the last question was who changed a switch.
fn finding_ui(ui: &mut Ui, context: &mut Context) {
    if let Some(found) = &context.view.finding
        && let Subject::Switch(switch) = found.subject
    {
        TopBottomPanel::bottom("who changed it")
            .frame(footer())
            .show_inside(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.monospace(switch.name());
                    finding::ui(
                        ui,
                        found,
                        |value| describe_value(found.subject, value),
                        context,
                    );
                });
                finding::button(ui, found, context);
            });
    }
}

impl SwitchesPanel {
    fn switch_ui(&self, ui: &mut Ui, grid: &Grid, switch: Switch, context: &mut Context) {
        let (colours, addresses) = (Colours::of(ui), switch.addresses());
        let is_on = context.view.machine.switches().get(switch);
        let state = if is_on { "on" } else { "off" };
        let (row, response) = grid.button(ui, || format!("{} is {state}", switch.name()));
        response.context_menu(|ui| {
            if ui.button("Who changed it?").clicked() {
                context.send(Command::Move(Motion::Who(Subject::Switch(switch))));
            }
        });
        let (fill, outline) = if is_on {
            (colours.on, colours.on)
        } else {
            (Color32::TRANSPARENT, colours.dim)
        };
        ui.painter().circle(
            row.cells(0..1).center() + vec2(1.5, 0.0),
            3.5,
            fill,
            Stroke::new(1.0, outline),
        );

        let has_changed = self
            .movement
            .changed(context.view, |machine| machine.switches().get(switch));
        let lit = |is_lit| if is_lit { colours.text } else { colours.dim };
        row.text(
            2,
            switch.name(),
            if has_changed {
                colours.changed
            } else {
                lit(is_on)
            },
        );
        row.text(13, &format!("{:04X}", addresses.off), lit(!is_on));
        row.text(18, &format!("{:04X}", addresses.on), lit(is_on));
        if row.columns() > 40 {
            row.fitted(24..row.columns(), switch.description(), colours.dim);
        }
        let response = response.on_hover_ui(|ui| {
            ui.strong(format!("{} is {state}", switch.name()));
            ui.label(format!("When on: {}", switch.description()));
            ui.monospace(addresses.to_string());
            ui.weak("Click to flip it. The right button asks who changed it");
        });
        if response.clicked() {
            context.send(Command::Input(Input::Switch(switch, !is_on)));
        }
    }
}

fn map_ui(ui: &mut Ui, grid: &Grid, context: &mut Context) {
    let (colours, machine) = (Colours::of(ui), &context.view.machine);
    ui.spacing_mut().item_spacing.y = 0.0;
    let heading = grid.row(ui);
    for (column, title) in [(1, "Memory"), (11, "reads"), (17, "writes")] {
        heading.text(column, title, colours.dim);
    }
    for (start, end, meaning) in REGIONS {
        let [read, write] =
            [Machine::locate_read, Machine::locate_write].map(|locate| locate(machine, start));
        let written = if write.is_ram() {
            write.bank().name()
        } else {
            "none"
        };
        let (row, response) = grid.button(ui, || {
            format!(
                "${start:04X} reads {}, writes {written}",
                read.bank().name()
            )
        });
        row.text(1, &format!("{start:04X}-{end:04X}"), colours.text);
        row.text(11, read.bank().name(), bank_colour(read, colours));
        row.text(17, written, bank_colour(write, colours));
        if response.on_hover_text(meaning).clicked() {
            context.out.push(Action::ShowMemory(read.into()));
        }
    }
}

pub fn bank_colour(at: Location, colours: &Colours) -> Color32 {
    match at.bank() {
        Bank::Main | Bank::Main1 => colours.main_bank,
        Bank::Aux | Bank::Aux1 => colours.aux_bank,
        Bank::Rom | Bank::Io => colours.dim,
    }
}
