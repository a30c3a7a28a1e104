//! Where the cycles went, as a table that any column sorts.

use std::{ops::Range, sync::Arc};

use dhr_debugger::{Cost, ProfileReport};
use dhr_opcodes::Instruction;
use dhr_session::{Command, View};
use egui::{ScrollArea, Ui};

use super::{
    disassembly::named,
    rows::{Grid, click_area, compact_text, explain, grouped},
};
use crate::context::{Action, Context, Panel};
use crate::theme::Colours;

#[derive(Clone, Copy, Default, PartialEq, Eq, strum::Display)]
enum Grouping {
    #[default]
    Routines,
    Subroutines,
    Lines,
    Instructions,
}

impl Grouping {
    const ALL: [(Self, &str); 4] = [
        (
            Self::Routines,
            "The code under each global label, without what it calls",
        ),
        (
            Self::Subroutines,
            "Whatever a JSR has called, with all that it calls in turn",
        ),
        (
            Self::Lines,
            "Lines of source, with every copy of each taken together",
        ),
        (
            Self::Instructions,
            "Each address, whether or not it has source",
        ),
    ];

    /// Its columns of numbers, in the order in which they are given room.
    fn numbers(self, is_basic: bool) -> &'static [Column] {
        if is_basic || self == Self::Subroutines {
            return &[Column::Cycles, Column::Runs, Column::Each];
        }
        &[
            Column::Cycles,
            Column::Runs,
            Column::Penalties,
            Column::Crossings,
            Column::Each,
        ]
    }

    /// The columns that fit in a width, each with its cells.
    fn columns(self, width: usize, is_basic: bool) -> Vec<(Column, Range<usize>)> {
        let numbers = self.numbers(is_basic);
        let span = |count: usize| {
            numbers[..count]
                .iter()
                .map(|column| column.width())
                .sum::<usize>()
        };
        let count = (2..=numbers.len())
            .rfind(|&count| span(count) + Column::Where.width() < width)
            .unwrap_or(1);
        let name = width.saturating_sub(span(count) + 1).max(8);
        let number = |index| (numbers[index], name + span(index)..name + span(index + 1));
        std::iter::once((Column::Where, 0..name))
            .chain((0..count).map(number))
            .collect()
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, strum::Display)]
enum Column {
    Where,
    #[default]
    Cycles,
    Runs,
    Each,
    Penalties,
    Crossings,
}

impl Column {
    fn width(self) -> usize {
        match self {
            Self::Where => 24,
            Self::Cycles => 19,
            _ => 11,
        }
    }

    fn meaning(self) -> &'static str {
        match self {
            Self::Where => "Sort by address",
            Self::Cycles => "Its cycles, and their share of the whole",
            Self::Runs => "How often it ran. For a routine, how often its first instruction did.",
            Self::Each => "Cycles for each run",
            Self::Penalties => "The cycles that went on taking branches and crossing pages",
            Self::Crossings => {
                "The part of the penalties that went on crossing pages, which alignment can save"
            }
        }
    }
}

/// A row of the table.
struct Entry<'a>(&'a Cost);

impl<'a> Entry<'a> {
    fn get(report: &'a ProfileReport, grouping: Grouping, index: usize) -> Option<Self> {
        let costs = match grouping {
            Grouping::Routines => &report.routines,
            Grouping::Subroutines => &report.subroutines,
            Grouping::Lines => &report.lines,
            Grouping::Instructions => &report.instructions,
        };
        costs.get(index).map(Self)
    }

    /// Addresses sort upwards, and costs downwards.
    fn key(&self, column: Column) -> f64 {
        match column {
            Column::Where => -f64::from(self.0.address),
            Column::Cycles => self.0.cycles as f64,
            Column::Runs => self.0.count as f64,
            Column::Each => self.0.cycles as f64 / self.0.count.max(1) as f64,
            Column::Penalties => self.0.penalties as f64,
            Column::Crossings => self.0.crossings as f64,
        }
    }

    fn name(&self, grouping: Grouping, view: &View) -> String {
        let instruction = Instruction::decode(self.0.address, |at| view.machine.peek(at));
        match &self.0.source {
            _ if !self.0.name.is_empty() => self.0.name.clone(),
            Some(line) if line.basic_number.is_some() => compact_text(line),
            Some(line) if grouping == Grouping::Lines => {
                format!("{line} {}", compact_text(line))
            }
            _ => format!(
                "{:04X} {}",
                self.0.address,
                named(instruction, &view.symbols)
            ),
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Order {
    grouping: Grouping,
    column: Column,
    is_reversed: bool,
}

#[derive(Default)]
pub struct ProfilePanel {
    order: Order,
    /// Indices into the report that was last sorted, and the order that it was sorted in.
    rows: Vec<usize>,
    sorted: Option<(Arc<ProfileReport>, Order)>,
}

impl Panel for ProfilePanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        // A profile that has been stopped is still worth reading.
        let report = context
            .view
            .profile
            .clone()
            .or(self.sorted.as_ref().map(|(report, _)| report.clone()));
        ui.horizontal_wrapped(|ui| self.controls_ui(ui, report.as_deref(), context));
        let Some(report) = &report else {
            return explain(
                ui,
                "The profile counts the cycles of every line as it runs, and shows them here and in the source's margin.",
            );
        };
        if report.is_basic {
            self.order.grouping = Grouping::Lines;
        }
        let grid = Grid::of(ui);
        let columns = self
            .order
            .grouping
            .columns(grid.columns_in(ui.available_width()), report.is_basic);
        ui.spacing_mut().item_spacing.y = 0.0;
        self.headings_ui(ui, &grid, &columns);
        self.sort(report);
        if self.rows.is_empty() {
            return explain(
                ui,
                if report.total == 0 {
                    "Run the program to fill this in."
                } else {
                    "Nothing of this kind has run."
                },
            );
        }
        grid.list(ui, ScrollArea::vertical(), self.rows.len(), |ui, row| {
            if let Some(entry) = Entry::get(report, self.order.grouping, self.rows[row]) {
                self.entry_ui(ui, &grid, &columns, &entry, report.total, context);
            }
        });
    }
}

impl ProfilePanel {
    fn controls_ui(&mut self, ui: &mut Ui, report: Option<&ProfileReport>, context: &mut Context) {
        let is_on = context.view.profile.is_some();
        if ui
            .button(if is_on { "Clear" } else { "Start profiling" })
            .on_hover_text("Count afresh from now")
            .clicked()
        {
            context.send(Command::SetProfiling(true));
        }
        if is_on
            && ui
                .button("Stop")
                .on_hover_text("Stop counting, and keep this table")
                .clicked()
        {
            context.send(Command::SetProfiling(false));
        }
        let Some(report) = report else { return };
        ui.separator();
        for (grouping, meaning) in Grouping::ALL {
            if report.is_basic && grouping != Grouping::Lines {
                continue;
            }
            ui.selectable_value(&mut self.order.grouping, grouping, grouping.to_string())
                .on_hover_text(meaning);
        }
        ui.weak(format!(
            "{:.3} s",
            context.view.machine.timing().seconds(report.total)
        ))
        .on_hover_text(format!("{} cycles in all", grouped(report.total)));
    }

    fn headings_ui(&mut self, ui: &mut Ui, grid: &Grid, columns: &[(Column, Range<usize>)]) {
        let (row, colours) = (grid.row(ui), Colours::of(ui));
        for (column, cells) in columns.iter().cloned() {
            let response = click_area(ui, row.cells(cells.clone()), || format!("Sort by {column}"));
            let is_sorted = self.order.column == column;
            let arrow = if self.order.is_reversed == (column == Column::Where) {
                "↓"
            } else {
                "↑"
            };
            let title = format!("{column}{}", if is_sorted { arrow } else { "" });
            let colour = if is_sorted || response.hovered() {
                colours.accent
            } else {
                colours.dim
            };
            match column {
                Column::Where => row.text(cells.start, &title, colour),
                _ => row.number(cells.end, &title, colour),
            }
            if response.on_hover_text(column.meaning()).clicked() {
                self.order = Order {
                    column,
                    is_reversed: is_sorted && !self.order.is_reversed,
                    ..self.order
                };
            }
        }
    }

    fn sort(&mut self, report: &Arc<ProfileReport>) {
        if self
            .sorted
            .as_ref()
            .is_some_and(|(sorted, order)| Arc::ptr_eq(sorted, report) && *order == self.order)
        {
            return;
        }
        let Order {
            grouping,
            column,
            is_reversed,
        } = self.order;
        let key = |index| {
            Some((
                Entry::get(report, grouping, index)?.key(column)
                    * if is_reversed { 1.0 } else { -1.0 },
                index,
            ))
        };
        let mut keys: Vec<_> = (0..).map_while(key).collect();
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.rows = keys.into_iter().map(|(_, index)| index).collect();
        self.sorted = Some((report.clone(), self.order));
    }

    fn entry_ui(
        &self,
        ui: &mut Ui,
        grid: &Grid,
        columns: &[(Column, Range<usize>)],
        entry: &Entry,
        total: u64,
        context: &mut Context,
    ) {
        let (colours, name) = (
            Colours::of(ui),
            entry.name(self.order.grouping, context.view),
        );
        let (row, response) = grid.button(ui, || name.clone());
        let share = entry.0.cycles as f32 / total.max(1) as f32;
        for (column, cells) in columns.iter().cloned() {
            match column {
                Column::Where => {
                    row.bar(cells.clone(), share, colours.heat.gamma_multiply(0.45));
                    row.fitted(cells, &name, colours.text);
                }
                Column::Cycles => {
                    row.number(
                        cells.end,
                        &format!("{} {:5.1}%", grouped(entry.0.cycles), 100.0 * share),
                        colours.text,
                    );
                }
                Column::Each => {
                    row.number(cells.end, &format!("{:.1}", entry.key(column)), colours.dim);
                }
                _ => row.number(cells.end, &grouped(entry.key(column) as u64), colours.dim),
            }
        }
        if response
            .on_hover_text_at_pointer(format!(
                "{name}\nat ${:04X}. Click to go there.",
                entry.0.address
            ))
            .clicked()
        {
            context
                .out
                .push(Action::show(entry.0.address, entry.0.source.as_ref()));
        }
    }
}
