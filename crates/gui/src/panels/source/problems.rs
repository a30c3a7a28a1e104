//! Errors and warnings: at their lines, and in a list.

use std::sync::Arc;

use dhr_merlin::{Diagnostic, Severity};
use egui::{Color32, ScrollArea, Ui};

use super::document::Document;
use crate::dialogs::file_name;
use crate::{
    panels::rows::{Grid, widen},
    theme::Colours,
};

const VISIBLE_ROWS: usize = 4;

/// The latest errors and warnings.
#[derive(Default)]
pub struct Problems {
    pub list: Arc<[Diagnostic]>,
    /// False if they were found while the user typed.
    pub are_from_build: bool,
}

/// The worst problem of a line, until the line is edited.
pub fn on_line(document: &Document, line: usize) -> Option<&Diagnostic> {
    let lines = &document.diagnosed.as_ref()?.lines;
    if lines.is_edited(line) {
        return None;
    }
    let number = lines.earlier(line)? + 1;
    let here = document
        .problems
        .iter()
        .filter(|problem| problem.line == number);
    here.min_by_key(|problem| !is_error(problem))
}

pub fn is_error(problem: &Diagnostic) -> bool {
    problem.severity == Severity::Error
}

pub fn colour(problem: &Diagnostic, colours: &Colours) -> Color32 {
    if is_error(problem) {
        colours.error
    } else {
        colours.warning
    }
}

pub fn tooltip(ui: &mut Ui, problem: &Diagnostic) {
    widen(ui);
    ui.monospace(problem.to_string());
}

/// Returns the problem that was clicked.
pub fn list<'a>(ui: &mut Ui, problems: &'a [Diagnostic]) -> Option<&'a Diagnostic> {
    let (grid, colours, mut clicked) = (Grid::of(ui), Colours::of(ui), None);
    let height = problems.len().min(VISIBLE_ROWS) as f32 * grid.row_height;
    let area = ScrollArea::vertical()
        .id_salt("problems")
        .max_height(height);
    grid.list(ui, area, problems.len(), |ui, index| {
        let problem = &problems[index];
        let place = format!("{}:{}", file_name(&problem.path), problem.line);
        let (row, response) = grid.button(ui, || format!("{place}: {}", problem.message));
        row.text(0, &place, colour(problem, colours));
        row.fitted(
            place.chars().count() + 1..row.columns(),
            &problem.message,
            colours.text,
        );
        if response.on_hover_ui(|ui| tooltip(ui, problem)).clicked() {
            clicked = Some(problem);
        }
    });
    clicked
}
