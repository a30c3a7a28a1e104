//! Which part of a document is visible, and whether the editor has the keyboard.

use egui::{Id, Vec2};

#[derive(Default)]
pub struct Viewport {
    pub reveal: Option<Reveal>,
    pub wants_focus: bool,
    pub offset: Vec2,
    /// The line that was last scrolled to.
    pub revealed: usize,
    /// The width of the widest line that has been visible.
    pub widest: f32,
    pub goal_column: Option<GoalColumn>,
}

/// What to scroll to.
#[derive(Clone, Copy)]
pub enum Reveal {
    /// The caret, scrolling as little as possible.
    Caret,
    /// The caret, with some lines around it.
    Match,
    /// The start of a line, with some lines around it.
    Line(usize),
}

/// The column that Up and Down return to after a shorter line. It holds while the caret stays at `caret`.
#[derive(Clone, Copy)]
pub struct GoalColumn {
    pub column: usize,
    pub caret: usize,
}

pub fn editor_id() -> Id {
    Id::new("source text")
}

pub fn has_focus(egui: &egui::Context) -> bool {
    egui.memory(|memory| memory.has_focus(editor_id()))
}

pub fn release_focus(egui: &egui::Context) {
    egui.memory_mut(|memory| memory.surrender_focus(editor_id()));
}
