//! The console: the same lines as `dhr run -e`, with history and completion.

use std::collections::VecDeque;

use dhr_session::Command;
use egui::{
    Event, Frame, Key, Label, RichText, ScrollArea, TextEdit, TextStyle, TopBottomPanel, Ui,
    text::{CCursor, CCursorRange},
};

use super::rows::Grid;
use crate::context::{Context, Panel};
use crate::theme::Colours;

const MOST_LINES: usize = 10_000;
/// The rows of a table are wrapped no narrower than this.
const TABLE_COLUMNS: usize = 72;
const FEWEST_COLUMNS: usize = 30;
const MOST_COMPLETIONS: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Input,
    Reply,
    Remark,
    Failure,
}

#[derive(Default)]
pub struct ConsolePanel {
    lines: VecDeque<(Kind, String)>,
    /// The lines, wrapped to `columns`.
    rows: VecDeque<(Kind, String)>,
    input: String,
    history: Vec<String>,
    /// How many entries up the history the input comes from.
    recalled: usize,
    /// What the input held before the history was recalled.
    draft: String,
    scrolls_to_end: bool,
    columns: usize,
}

impl Panel for ConsolePanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let bottom = TopBottomPanel::bottom("console input")
            .frame(Frame::NONE)
            .show_separator_line(false);
        bottom.show_inside(ui, |ui| self.input_ui(ui, context));

        let colours = Colours::of(ui);
        let columns = Grid::of(ui).columns_in(ui.available_width());
        if columns != self.columns {
            self.columns = columns;
            self.rows.clear();
            for (kind, line) in &self.lines {
                add_rows(&mut self.rows, *kind, line, columns);
            }
        }
        let height = ui.text_style_height(&TextStyle::Monospace);
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut log = ScrollArea::both()
            .auto_shrink(false)
            .min_scrolled_height(0.0)
            .stick_to_bottom(true);
        if std::mem::take(&mut self.scrolls_to_end) {
            log = log.vertical_scroll_offset(
                (self.rows.len() as f32 * height - ui.available_height()).max(0.0),
            );
        }
        log.show_rows(ui, height, self.rows.len(), |ui, rows| {
            for (kind, line) in self.rows.range(rows) {
                let colour = match kind {
                    Kind::Input => colours.accent,
                    Kind::Reply => colours.text,
                    Kind::Remark => colours.dim,
                    Kind::Failure => colours.error,
                };
                ui.add(
                    Label::new(RichText::new(line).monospace().color(colour))
                        .extend()
                        .selectable(true),
                );
            }
        });
    }
}

impl ConsolePanel {
    pub fn print(&mut self, kind: Kind, text: &str) {
        for line in text.lines().flat_map(|line| line.split('\r')) {
            add_rows(&mut self.rows, kind, line, self.columns);
            if self.lines.len() == MOST_LINES {
                self.lines.pop_front();
            }
            self.lines.push_back((kind, line.into()));
            self.scrolls_to_end = true;
        }
    }

    fn input_ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let id = ui.id().with("line");
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        // These events are taken from the text field, which would join a dump's lines and move its cursor.
        let is_ours = |event: &mut Event| match event {
            Event::Paste(text) => text.trim().contains(['\n', '\r']),
            Event::Key {
                key, pressed: true, ..
            } => {
                matches!(key, Key::Enter | Key::ArrowUp | Key::ArrowDown | Key::Tab)
            }
            _ => false,
        };
        let events: Vec<_> = ui.input_mut(|input| {
            input
                .events
                .extract_if(.., |event| has_focus && is_ours(event))
                .collect()
        });
        let field = TextEdit::singleline(&mut self.input)
            .id(id)
            .font(TextStyle::Monospace)
            .hint_text("Monitor input, or a command such as help")
            .desired_width(f32::INFINITY)
            .lock_focus(true);
        let mut state = field.show(ui).state;
        if events.is_empty() {
            return;
        }
        for event in events {
            match event {
                Event::Paste(text) => paste(text, context),
                Event::Key {
                    key: Key::Enter, ..
                } => self.submit(context),
                Event::Key {
                    key: Key::ArrowUp, ..
                } => self.recall((self.recalled + 1).min(self.history.len())),
                Event::Key {
                    key: Key::ArrowDown,
                    ..
                } => self.recall(self.recalled.saturating_sub(1)),
                _ => self.complete(context),
            }
        }
        state
            .cursor
            .set_char_range(Some(CCursorRange::one(CCursor::new(
                self.input.chars().count(),
            ))));
        state.store(ui.ctx(), id);
    }

    fn submit(&mut self, context: &mut Context) {
        let line = std::mem::take(&mut self.input);
        self.recalled = 0;
        if !line.trim().is_empty() {
            self.history.retain(|old| *old != line);
            self.history.push(line.clone());
            submit(line, context);
        }
    }

    fn recall(&mut self, up: usize) {
        if std::mem::replace(&mut self.recalled, up) == 0 {
            self.draft = self.input.clone();
        }
        self.input = self
            .history
            .get(self.history.len() - up)
            .unwrap_or(&self.draft)
            .clone();
    }

    /// Completes as far as all the candidates agree, and lists them if there are several.
    fn complete(&mut self, context: &Context) {
        let (start, words) = dhr_session::console::complete(&self.input, &context.view.symbols);
        let Some(first) = words.first() else { return };
        let agreed = first
            .char_indices()
            .find(|&(at, letter)| words.iter().any(|word| !word[at..].starts_with(letter)));
        let agreed = &first[..agreed.map_or(first.len(), |(at, _)| at)];
        if agreed.len() >= self.input.len() - start {
            self.input.replace_range(start.., agreed);
        }
        if words.len() == 1 {
            self.input.push(' ');
        } else {
            for row in words[..words.len().min(MOST_COMPLETIONS)].chunks(6) {
                self.print(Kind::Remark, &row.join("  "));
            }
        }
    }
}

/// Adds text to the console from another part of the window.
pub fn print(kind: Kind, text: String, context: &mut Context) {
    context.with_panel(move |console: &mut ConsolePanel, _| console.print(kind, &text));
}

/// Echoes a console line and runs it.
pub fn submit(line: String, context: &mut Context) {
    print(Kind::Input, format!("> {line}"), context);
    context.send(Command::Line(line));
}

/// Loads a Monitor dump or a BASIC listing. Only the ends of a long one are echoed.
pub fn paste(dump: String, context: &mut Context) {
    let lines: Vec<_> = dump.trim().lines().collect();
    let echo = match &lines[..] {
        [first, middle @ .., last] if middle.len() > 1 => {
            format!("{first}\n… {} more lines …\n{last}", middle.len())
        }
        _ => dump.clone(),
    };
    print(Kind::Input, echo, context);
    context.send(Command::Paste(dump));
}

fn add_rows(rows: &mut VecDeque<(Kind, String)>, kind: Kind, line: &str, columns: usize) {
    let is_table = kind == Kind::Reply && line.contains("  ");
    let width = columns.max(if is_table {
        TABLE_COLUMNS
    } else {
        FEWEST_COLUMNS
    });
    for row in wrapped(line, width) {
        if rows.len() == MOST_LINES {
            rows.pop_front();
        }
        rows.push_back((kind, row.into()));
    }
}

/// A line in pieces of at most `width` characters, broken after a space where there is one.
fn wrapped(line: &str, width: usize) -> impl Iterator<Item = &str> {
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let line = rest.take()?;
        let Some((limit, _)) = line.char_indices().nth(width) else {
            return Some(line);
        };
        let (piece, after) =
            line.split_at(line[..limit].rfind(' ').map_or(limit, |space| space + 1));
        rest = Some(after);
        Some(piece)
    })
}
