//! Memory in hex: one bank or what the CPU sees, to look at, edit, watch and copy.

mod cursor;
mod search;
mod table;

use dhr_debugger::{Activity, Address, BreakOptions, Motion, Region, Stop, Subject, Trigger};
use dhr_machine::Bank;
use dhr_session::{Command, Describe, View};

use egui::{RichText, Sides, TopBottomPanel, Ui};

use self::{
    search::{Search, Step},
    table::Table,
};
use super::{
    disassembly::Target, field::Field, finding, movement::Movement, naming, rows::footer,
    switches::bank_colour, watch,
};
use crate::context::{Action, Context, Panel};
use crate::{files, theme::Colours};

const BANKS: [(Option<Bank>, &str, &str); 5] = [
    (
        None,
        "CPU",
        "Memory as the CPU would read it now, by the switches",
    ),
    (
        Some(Bank::Main),
        "Main",
        "Main memory, with language-card bank 2 at $D000",
    ),
    (
        Some(Bank::Aux),
        "Aux",
        "Auxiliary memory, with language-card bank 2 at $D000",
    ),
    (
        Some(Bank::Main1),
        "Main1",
        "Main memory, with language-card bank 1 at $D000",
    ),
    (
        Some(Bank::Aux1),
        "Aux1",
        "Auxiliary memory, with language-card bank 1 at $D000",
    ),
];

#[derive(Default)]
pub struct MemoryPanel {
    table: Table,
    /// Whether the user has selected other bytes, so that the panel no longer follows the program's stores.
    is_browsing: bool,
    movement: Movement,
    search: Option<Search>,
}

impl Panel for MemoryPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        if self.movement.update(context.view) && !self.is_browsing {
            self.follow(context.view);
        }
        ui.horizontal_wrapped(|ui| self.controls_ui(ui, context));
        if let Some(search) = &mut self.search {
            match ui.horizontal(|ui| search.ui(ui)).inner {
                Some(Step::Show(region)) => self.select(region),
                Some(Step::Close) => self.search = None,
                None => {}
            }
        }

        TopBottomPanel::bottom("selected bytes")
            .frame(footer())
            .show_inside(ui, |ui| self.selected_ui(ui, context));
        let before = self.table.cursor;
        let response = self.table.ui(ui, &self.movement, context);
        self.is_browsing |= self.table.cursor != before;
        response.context_menu(|ui| {
            self.who_button(ui, context);
            self.menu(ui, context);
        });
    }
}

impl MemoryPanel {
    pub fn go_to(&mut self, address: Address) {
        self.select(address.into());
    }

    fn select(&mut self, region: Region) {
        self.table.select(region);
        self.is_browsing = true;
    }

    /// Goes to the byte that a watchpoint stopped for, that the next instruction will write, or that the last step wrote.
    fn follow(&mut self, view: &View) {
        let stepped_from = self
            .movement
            .before()
            .filter(|before| view.machine.instructions() == before.instructions() + 1);
        let watched = match &view.activity {
            Activity::Stopped(
                Stop::Watchpoint { access, .. } | Stop::UnwrittenRead { access, .. },
            ) => Some(access.at),
            _ => None,
        };
        let stored = || Target::store(&view.machine).or_else(|| Target::store(stepped_from?));
        if let Some(at) = watched.or_else(stored) {
            let is_shown = self.table.address(at.address()).for_reading(&view.machine) == at;
            self.go_to(if is_shown {
                self.table.address(at.address())
            } else {
                at.into()
            });
            self.is_browsing = false;
        }
    }

    fn controls_ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let view = context.view;
        ui.spacing_mut().item_spacing.x = 3.0;
        // The language card's first banks differ from the others only in this range.
        let is_in_card = (0xD000..0xE000).contains(&self.table.cursor.caret)
            || (0xCF00..0xE000).contains(&(self.table.top as u16));
        for (index, (bank, name, tooltip)) in BANKS.into_iter().enumerate() {
            if index < 3 || is_in_card || self.table.bank == bank {
                ui.selectable_value(&mut self.table.bank, bank, name)
                    .on_hover_text(tooltip);
            }
        }
        let follow = ui.selectable_label(!self.is_browsing, "Follow");
        self.is_browsing ^= follow
            .on_hover_text("Go to the byte that each step writes")
            .clicked();
        let has_labels = view.symbols.programs().next().is_some()
            || view.symbols.labels().iter().next().is_some();
        if has_labels {
            ui.toggle_value(&mut self.table.prefers_labels, "Labels")
                .on_hover_text("Make room for the labels, with fewer bytes in a row");
        }
        let tooltip =
            "A label, an address or a range, such as COLOUR, 6000 or aux/2000.2027, then Enter";
        let width = (ui.available_size_before_wrap().x / 2.0 - 30.0).clamp(50.0, 160.0);
        let field = Field {
            name: "Go to address",
            value: None,
            hint: "Go to",
            tooltip,
            width,
        };
        if let Some(mut region) = field.show(ui, |text| view.symbols.region(text)) {
            region.start.bank = region.start.bank.or(self.table.bank);
            self.select(region);
        }
        let field = Field {
            name: "Find in memory",
            value: None,
            hint: "Find",
            tooltip: "Bytes such as A9 ?? 8D, or \"TEXT\" in quotes, then Enter. Every bank is searched",
            width,
        };
        let from = self.table.selected().start.for_reading(&view.machine);
        if let Some(search) = field.show(ui, |text| Search::new(text, from, &view.machine)) {
            if let Some(region) = search.current() {
                self.select(region);
            }
            self.search = Some(search);
        }
        ui.menu_button("…", |ui| self.menu(ui, context))
            .response
            .on_hover_text("Name, watch, copy or export the selected bytes");
    }

    /// Says what is selected, or who wrote it once that has been asked.
    fn selected_ui(&self, ui: &mut Ui, context: &mut Context) {
        let (view, selected, caret) = (
            context.view,
            self.table.selected(),
            self.table.address(self.table.cursor.caret),
        );
        let (at, value) = (caret.for_reading(&view.machine), caret.peek(&view.machine));
        if let Some(finding) = view
            .finding
            .as_ref()
            .filter(|finding| finding.subject == Subject::Byte(at.into()))
        {
            ui.horizontal_wrapped(|ui| {
                finding::ui(ui, finding, |byte| format!("${byte:02X}"), context);
            });
            finding::button(ui, finding, context);
        }
        let name = view
            .symbols
            .name_of(caret.offset, false)
            .map(|name| name + " ")
            .unwrap_or_default();
        let text = match selected.offsets().len() {
            1 => format!("{at} {name}= {value} %{value:08b}"),
            count => format!("{selected}, {count} bytes"),
        };
        let text = RichText::new(text)
            .monospace()
            .size(11.0)
            .color(bank_colour(at, Colours::of(ui)));
        Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(text),
            |ui| self.who_button(ui, context),
        );
    }

    fn who_button(&self, ui: &mut Ui, context: &mut Context) {
        if ui
            .button("Who wrote this?")
            .on_hover_text("Find the last instruction that changed this byte")
            .clicked()
        {
            context.send(Command::Move(Motion::Who(Subject::Byte(
                self.table.address(self.table.cursor.caret),
            ))));
        }
    }

    fn menu(&self, ui: &mut Ui, context: &mut Context) {
        let (selected, symbols) = (self.table.selected(), &context.view.symbols);
        naming::button(ui, "Name this address…", selected.start.offset, context);
        let name = symbols
            .own_name_of(selected.start.offset)
            .filter(|_| selected.offsets().len() == 1 && selected.start.bank.is_none());
        watch::button(
            ui,
            &name.map_or(selected.to_string(), String::from),
            context,
        );
        for (name, trigger) in [
            ("Watch writes", Trigger::Write(self.table.selected())),
            ("Watch reads", Trigger::Read(self.table.selected())),
        ] {
            if ui
                .button(name)
                .on_hover_text("Stop after any instruction that does this to the selected bytes")
                .clicked()
            {
                context
                    .out
                    .push(Action::Notify(format!("Added: {}", trigger.describe())));
                context.send(Command::Break(trigger, BreakOptions::default()));
            }
        }
        if ui.button("Copy as a Monitor dump").clicked() {
            self.table.copy(ui, context);
        }
        if ui.button("Disassemble from here").clicked() {
            context
                .out
                .push(Action::ShowCode(self.table.selected().start.offset));
        }
        if ui.button("Export as Merlin source…").clicked() {
            files::export_disassembly(Some(selected), context);
        }
    }
}
