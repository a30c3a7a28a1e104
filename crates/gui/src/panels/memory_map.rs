//! What the program uses, and what is free, in each bank.

use std::sync::Arc;

use dhr_debugger::Address;
use dhr_program::{BankMap, MapRow, MemoryMap, Program, Usage};
use egui::{Color32, Grid, Rect, RichText, ScrollArea, Sense, Ui, vec2};

use crate::{
    context::{Action, Context, Panel},
    theme::Colours,
};

#[derive(Default)]
pub struct MemoryMapPanel {
    /// The map is made again only when the program changes.
    mapped: Option<(Arc<Program>, MemoryMap)>,
}

impl Panel for MemoryMapPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let Some(program) = context.view.symbols.programs().next() else {
            ui.weak("Open a source, or attach symbols, to see what the program uses.");
            return;
        };
        self.mapped.take_if(|(old, _)| !Arc::ptr_eq(old, program));
        let (_, map) = self
            .mapped
            .get_or_insert_with(|| (program.clone(), MemoryMap::of(program)));

        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            for bank in &map.banks {
                ui.horizontal(|ui| {
                    ui.strong(bank.title());
                    ui.weak(format!("{} bytes free", bank.free_bytes()));
                });
                bar(ui, bank);
            }
            for bank in &map.banks {
                ui.separator();
                ui.strong(bank.title());
                Grid::new(bank.title()).striped(true).show(ui, |ui| {
                    for row in &bank.rows {
                        table_row(ui, bank, row, program, context);
                    }
                });
            }
        });
    }
}

fn colour(usage: Usage, ui: &Ui) -> Color32 {
    let colours = Colours::of(ui);
    match usage {
        Usage::Loaded => colours.accent,
        Usage::LoadedLater => colours.warning,
        Usage::Variables => colours.on,
        Usage::Reserved => colours.dim,
        Usage::Free => colours.field,
    }
}

fn addresses(row: &MapRow) -> String {
    format!(
        "${:04X}-${:04X}",
        row.addresses.start,
        row.addresses.end - 1
    )
}

/// The bank from its lowest address on the left. What is loaded is drawn over what is reserved.
fn bar(ui: &mut Ui, bank: &BankMap) {
    let (whole, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let all = &bank.region.addresses;
    let x = |address: usize| {
        whole.left() + whole.width() * (address - all.start) as f32 / all.len() as f32
    };
    let rect = |row: &MapRow| {
        let (left, right) = (x(row.addresses.start), x(row.addresses.end));
        Rect::from_x_y_ranges(left..=(right - 1.0).max(left + 1.0), whole.y_range())
    };
    let mut rows: Vec<_> = bank.rows.iter().collect();
    rows.sort_by_key(|row| !matches!(row.usage, Usage::Free | Usage::Reserved));
    for row in &rows {
        ui.painter()
            .rect_filled(rect(row), 1.0, colour(row.usage, ui));
    }
    if let Some(pointer) = response.hover_pos() {
        response.on_hover_ui_at_pointer(|ui| {
            for row in rows
                .iter()
                .filter(|row| rect(row).expand(0.5).contains(pointer))
            {
                ui.label(format!(
                    "{} {} {}",
                    addresses(row),
                    row.usage.name(),
                    row.name
                ));
            }
        });
    }
}

fn table_row(
    ui: &mut Ui,
    bank: &BankMap,
    row: &MapRow,
    program: &Arc<Program>,
    context: &mut Context,
) {
    let range = ui.link(RichText::new(addresses(row)).monospace());
    if range.on_hover_text("Show it in Memory").clicked() {
        let address = Address::in_bank(bank.region.bank, row.addresses.start as u16);
        context.out.push(Action::ShowMemory(address));
    }
    ui.monospace(format!("{:>6}", row.addresses.len()));
    match row.usage {
        Usage::Free => ui.label(row.usage.name()),
        usage => ui.colored_label(colour(usage, ui), usage.name()),
    };
    match row.place {
        Some(place) => {
            if ui.link(&row.name).on_hover_text("Show its line").clicked() {
                context.out.push(Action::ShowPlace(program.clone(), place));
            }
        }
        None => _ = ui.label(&row.name),
    }
    ui.end_row();
}
