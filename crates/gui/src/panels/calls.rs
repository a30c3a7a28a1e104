//! How the machine came to be here: the subroutines that have not returned, and the last instructions.

use dhr_debugger::{Executed, Motion};
use dhr_machine::Registers;
use dhr_session::Command;
use egui::{Frame, ScrollArea, SidePanel, TopBottomPanel, Ui};

use super::{
    disassembly::named,
    rows::{Grid, click_area, explain, grouped, place},
};
use crate::context::{Action, Context, Panel};
use crate::theme::Colours;

#[derive(Default)]
pub struct CallsPanel {
    /// The cycle that the last instructions were last scrolled down for.
    scrolled_at: Option<u64>,
}

impl Panel for CallsPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let (size, grid) = (ui.available_size(), Grid::of(ui));
        ui.spacing_mut().item_spacing.y = 0.0;
        let stack = |ui: &mut Ui| stack_ui(ui, &grid, context);
        if size.x > 520.0 {
            SidePanel::left("calls beside")
                .exact_width(size.x * 0.33)
                .resizable(false)
                .frame(Frame::NONE)
                .show_inside(ui, stack);
        } else {
            TopBottomPanel::top("calls above")
                .exact_height(size.y * 0.4)
                .frame(Frame::NONE)
                .show_inside(ui, stack);
        }
        self.trace_ui(ui, &grid, context);
    }
}

impl CallsPanel {
    fn trace_ui(&mut self, ui: &mut Ui, grid: &Grid, context: &mut Context) {
        let (trace, colours) = (&context.view.trace, Colours::of(ui));
        let heading = grid.row(ui);
        heading.text(1, "Last instructions", colours.dim);
        heading.fitted(REGISTERS..heading.columns(), "A  X  Y", colours.dim);
        let Some(latest) = trace.last() else {
            return explain(ui, "These are listed while the machine is paused.");
        };
        let mut area = ScrollArea::vertical().id_salt("trace");
        if self.scrolled_at.replace(latest.cycles) != Some(latest.cycles) {
            area = area.vertical_scroll_offset(
                (trace.len() as f32 * grid.row_height - ui.available_height()).max(0.0),
            );
        }
        grid.list(ui, area, trace.len(), |ui, index| {
            executed_ui(ui, grid, &trace[index], context);
        });
    }
}

/// The column of the registers in the list of instructions.
const REGISTERS: usize = 28;

fn stack_ui(ui: &mut Ui, grid: &Grid, context: &mut Context) {
    let (view, colours) = (context.view, Colours::of(ui));
    grid.row(ui).text(0, "Call stack", colours.dim);
    grid.list(
        ui,
        ScrollArea::vertical().id_salt("stack"),
        view.calls.len() + 1,
        |ui, depth| {
            // Each row is a routine, and where it has got to: the PC for the innermost, and a JSR for the others.
            let inner = depth.checked_sub(1).map(|inner| &view.calls[inner]);
            let address = inner.map_or(view.machine.registers().pc, |call| call.from);
            let source = inner.map_or_else(|| view.source.clone(), |call| call.source.clone());
            let (name, place) = (
                view.calls
                    .get(depth)
                    .map_or("(top level)", |call| &call.name),
                place(address, source.as_ref()),
            );

            let (row, response) = grid.button(ui, || format!("{name} at {place}"));
            let split = row
                .columns()
                .saturating_sub(place.chars().count() + 1)
                .max(row.columns() / 3);
            row.fitted(0..split.saturating_sub(1), name, colours.label);
            row.fitted(split..row.columns(), &place, colours.text);
            if response
                .on_hover_text(format!("{name} has got to {place}. Click to go there."))
                .clicked()
            {
                context.out.push(Action::show(address, source.as_ref()));
            }
        },
    );
}

fn executed_ui(ui: &mut Ui, grid: &Grid, executed: &Executed, context: &mut Context) {
    let (colours, Registers { pc, a, x, y, s, p }) = (Colours::of(ui), executed.registers);
    let (text, cycle) = (
        named(executed.code.instruction, &context.view.symbols),
        grouped(executed.cycles),
    );
    let (row, response) = grid.button(ui, || format!("{text} at cycle {cycle}"));
    row.text(3, &format!("{pc:04X}"), colours.dim);
    row.fitted(8..REGISTERS - 1, &text, colours.text);
    row.fitted(
        REGISTERS..row.columns(),
        &format!("{a:02X} {x:02X} {y:02X}"),
        colours.number,
    );
    if let Some(source) = &executed.source {
        row.fitted(
            REGISTERS + 10..row.columns(),
            &source.to_string(),
            colours.dim,
        );
    }
    let before = format!(
        "Before it, at cycle {cycle}:\nA={a:02X} X={x:02X} Y={y:02X} S={s:02X} P={p:02X}\nClick to see its line."
    );
    if response.on_hover_text_at_pointer(before).clicked() {
        context.out.push(Action::show(pc, executed.source.as_ref()));
    }

    let back = click_area(ui, row.cells(0..3), || format!("Go back to cycle {cycle}"));
    row.text(
        1,
        "↩",
        if back.hovered() {
            colours.text
        } else {
            colours.accent
        },
    );
    if back
        .on_hover_text("Take the machine back to just before this instruction")
        .clicked()
    {
        context.send(Command::Move(Motion::Seek(executed.cycles)));
    }
}
