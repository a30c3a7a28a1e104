//! The labels and equates of every open program, and the names that the user has given, to search and go to.

use std::{collections::HashMap, sync::Arc};

use dhr_debugger::{BreakOptions, Position, Region, Symbols, Trigger};
use dhr_program::{Place, Program, SymbolKind};
use dhr_session::Command;
use egui::{ScrollArea, TextEdit, TextStyle, Ui, WidgetInfo, WidgetType};

use super::{
    naming,
    rows::{Grid, explain, hex},
    watch,
};
use crate::{
    context::{Action, Context, Panel},
    dialogs::file_name,
    theme::Colours,
};

#[derive(Default)]
pub struct SymbolsPanel {
    search: String,
    is_by_address: bool,
    shows_library: bool,
    /// The symbols that `entries` were taken from.
    listed: Option<Arc<Symbols>>,
    entries: Vec<Entry>,
}

struct Entry {
    name: String,
    value: u16,
    kind: Kind,
    /// How many of its bytes are shown.
    size: usize,
    defined: Option<(Arc<Program>, Place)>,
}

#[derive(Clone, Copy, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Kind {
    Code,
    Data,
    Equate,
    /// By the user, who has not said what it is.
    Named,
}

impl Panel for SymbolsPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let symbols = &context.view.symbols;
        let has_changed = ui.horizontal(|ui| self.controls_ui(ui)).inner;
        if has_changed || !(self.listed.as_ref()).is_some_and(|listed| Arc::ptr_eq(listed, symbols))
        {
            self.entries = self.matching(symbols);
            self.listed = Some(symbols.clone());
        }
        if self.entries.is_empty() {
            return explain(
                ui,
                if self.search.trim().is_empty() {
                    "There are no symbols. Open a source, or right-click a line of the disassembly to name it."
                } else {
                    "No name or address has that in it."
                },
            );
        }
        let grid = Grid::of(ui);
        grid.list(
            ui,
            ScrollArea::vertical(),
            self.entries.len(),
            |ui, index| {
                self.entries[index].ui(ui, &grid, context);
            },
        );
    }
}

impl SymbolsPanel {
    /// True if the list must be made again.
    fn controls_ui(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.search).font(TextStyle::Monospace);
        let width = (ui.available_width() - 230.0).clamp(80.0, 240.0);
        let search = ui.add(field.hint_text("Search").desired_width(width));
        search.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Search symbols"));
        let responses = [
            search.on_hover_text("Part of a name, or of an address in hex"),
            (ui.toggle_value(&mut self.is_by_address, "By address"))
                .on_hover_text("Sort by value, not by name"),
            (ui.toggle_value(&mut self.shows_library, "Library"))
                .on_hover_text("List the built-in library's symbols too. A search always does"),
        ];
        ui.weak(self.entries.len().to_string());
        responses.iter().any(egui::Response::changed)
    }

    fn matching(&self, symbols: &Symbols) -> Vec<Entry> {
        let search = self.search.trim().to_uppercase();
        let is_wanted = |name: &str, value: u16| {
            name.to_uppercase().contains(&search) || format!("${value:04X}").contains(&search)
        };
        let mut entries = Vec::new();
        for (value, name) in symbols
            .labels()
            .iter()
            .filter(|(value, name)| is_wanted(name, *value))
        {
            entries.push(Entry {
                name: name.into(),
                value,
                kind: Kind::Named,
                size: 1,
                defined: None,
            });
        }
        for program in symbols.programs() {
            let spans: HashMap<_, _> = program
                .spans
                .iter()
                .map(|span| (span.address, span))
                .collect();
            for symbol in program
                .symbols
                .iter()
                .filter(|it| is_wanted(&it.name, it.value))
            {
                let is_library = (symbol.defined)
                    .is_some_and(|place| place.file > 0 && program.files[place.file].built_in);
                if is_library && !self.shows_library && search.is_empty() {
                    continue;
                }
                let span = spans.get(&symbol.value);
                entries.push(Entry {
                    name: symbol.name.clone(),
                    size: span.map_or(1, |span| span.size.min(3)),
                    value: symbol.value,
                    kind: match symbol.kind {
                        SymbolKind::Constant => Kind::Equate,
                        _ if span.is_some_and(|span| span.is_code) => Kind::Code,
                        _ => Kind::Data,
                    },
                    defined: symbol.defined.map(|place| (program.clone(), place)),
                });
            }
        }
        entries.sort_by_cached_key(|entry| {
            (
                self.is_by_address.then_some(entry.value),
                entry.name.to_uppercase(),
            )
        });
        entries
    }
}

impl Entry {
    fn may_be_code(&self) -> bool {
        matches!(self.kind, Kind::Code | Kind::Named)
    }

    fn ui(&self, ui: &mut Ui, grid: &Grid, context: &mut Context) {
        let (colours, machine) = (Colours::of(ui), &context.view.machine);
        let (row, response) = grid.button(ui, || self.name.clone());
        let value = (row.columns() * 2 / 5).clamp(10, 32);
        row.fitted(0..value - 1, &self.name, colours.label);
        row.text(value, &format!("${:04X}", self.value), colours.number);
        row.text(value + 7, self.kind.into(), colours.dim);
        if matches!(self.kind, Kind::Data | Kind::Named) {
            let bytes = (self.value..=u16::MAX)
                .take(self.size)
                .map(|at| machine.peek(at));
            row.text(value + 15, &hex(bytes), colours.text);
        }
        if let Some((program, place)) = &self.defined {
            let line = format!(
                "{}:{}",
                file_name(&program.files[place.file].path),
                place.line
            );
            row.fitted(value + 25..row.columns(), &line, colours.dim);
        }
        if response.clicked() {
            context.out.push(match &self.defined {
                Some((program, place)) if self.kind != Kind::Data => {
                    Action::ShowPlace(program.clone(), *place)
                }
                _ if self.may_be_code() => Action::ShowCode(self.value),
                _ => Action::ShowMemory(self.value.into()),
            });
        }
        response.context_menu(|ui| self.menu(ui, context));
    }

    fn menu(&self, ui: &mut Ui, context: &mut Context) {
        let stop_at = |trigger| Action::Debugger(Command::Break(trigger, BreakOptions::default()));
        let region = Region::from(dhr_debugger::Address::from(self.value));
        let definition = self.defined.clone();
        let items = [
            (
                "Go to its definition",
                definition.map(|(program, place)| Action::ShowPlace(program, place)),
            ),
            (
                "Show it in memory",
                Some(Action::ShowMemory(self.value.into())),
            ),
            ("Disassemble from here", Some(Action::ShowCode(self.value))),
            (
                "Set a breakpoint",
                self.may_be_code()
                    .then(|| stop_at(Trigger::Execute(Position::Label(self.name.clone())))),
            ),
            (
                "Stop at writes to it",
                Some(stop_at(Trigger::Write(region))),
            ),
        ];
        for (name, action) in items {
            context
                .out
                .extend(action.filter(|_| ui.button(name).clicked()));
        }
        watch::button(ui, &self.name, context);
        if self.kind == Kind::Named {
            naming::button(ui, "Rename or remove…", self.value, context);
        }
    }
}
