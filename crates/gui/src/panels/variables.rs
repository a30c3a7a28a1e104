//! A BASIC program's variables and arrays.

use std::collections::HashSet;

use dhr_applesoft::{Value, Variable};
use dhr_machine::Machine;
use egui::{ScrollArea, Ui};

use super::{
    movement::Movement,
    rows::{Grid, explain},
};
use crate::{
    context::{Context, Panel},
    theme::Colours,
};

const VALUE_COLUMN: usize = 16;

#[derive(Default)]
pub struct VariablesPanel {
    /// The names of the arrays whose elements are listed.
    open: HashSet<String>,
    movement: Movement,
}

/// A variable, or one element of an array.
struct Row<'a> {
    variable: &'a Variable,
    /// `None` for an array's heading.
    index: Option<usize>,
}

impl Panel for VariablesPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        self.movement.update(context.view);
        let now = variables(&context.view.machine);
        if now.is_empty() {
            return explain(
                ui,
                "A BASIC program's variables are listed here once it has set them.",
            );
        }
        let before = self.movement.before().map(variables).unwrap_or_default();
        let mut rows = Vec::new();
        for variable in &now {
            let is_array = !variable.bounds.is_empty();
            if is_array {
                rows.push(Row {
                    variable,
                    index: None,
                });
            }
            if !is_array || self.open.contains(&variable.name) {
                rows.extend((0..variable.values.len()).map(|index| Row {
                    variable,
                    index: Some(index),
                }));
            }
        }
        let grid = Grid::of(ui);
        grid.list(ui, ScrollArea::vertical(), rows.len(), |ui, row| {
            let Row { variable, index } = rows[row];
            match index {
                Some(index) => value_ui(ui, &grid, variable, index, &before),
                None => self.array_ui(ui, &grid, variable),
            }
        });
    }
}

impl VariablesPanel {
    fn array_ui(&mut self, ui: &mut Ui, grid: &Grid, array: &Variable) {
        let (colours, is_open) = (Colours::of(ui), self.open.contains(&array.name));
        let bounds: Vec<_> = array.bounds.iter().map(u16::to_string).collect();
        let name = format!("{}({})", array.name, bounds.join(","));
        let (row, response) = grid.button(ui, || name.clone());
        row.text(0, if is_open { "▾" } else { "▸" }, colours.dim);
        row.fitted(2..VALUE_COLUMN - 1, &name, colours.label);
        let first: Vec<_> = array
            .values
            .iter()
            .take(row.columns() / 2)
            .map(Value::to_string)
            .collect();
        row.fitted(VALUE_COLUMN..row.columns(), &first.join(" "), colours.dim);
        if response.clicked() && !self.open.remove(&array.name) {
            self.open.insert(array.name.clone());
        }
    }
}

pub fn variables(machine: &Machine) -> Vec<Variable> {
    dhr_applesoft::variables(&dhr_debugger::basic::memory(machine))
}

fn value_ui(ui: &mut Ui, grid: &Grid, variable: &Variable, index: usize, before: &[Variable]) {
    let (colours, value) = (Colours::of(ui), &variable.values[index]);
    let old = before
        .iter()
        .find(|old| old.name == variable.name && old.bounds == variable.bounds);
    let colour = match value {
        _ if old.and_then(|old| old.values.get(index)) != Some(value) => colours.changed,
        Value::Text(_) => colours.string,
        Value::Real(_) | Value::Integer(_) => colours.number,
    };
    let (row, indent) = (grid.row(ui), if variable.bounds.is_empty() { 2 } else { 4 });
    row.fitted(
        indent..VALUE_COLUMN - 1,
        &variable.name_of(index),
        colours.label,
    );
    row.fitted(VALUE_COLUMN..row.columns(), &value.to_string(), colour);
}
