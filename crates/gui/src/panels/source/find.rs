//! The bar that finds and replaces text, in either case.

use std::ops::Range;

use egui::{Button, Key, Modifiers, TextEdit, Ui, text::CCursor, text_selection::CCursorRange};

use super::{
    buffer::Buffer,
    document::Document,
    viewport::{self, Reveal},
};
use crate::theme::Colours;

#[derive(Default)]
pub struct Find {
    pub is_open: bool,
    wants_focus: bool,
    query: String,
    replacement: String,
    matches: Vec<Range<usize>>,
    /// The buffer's revision and the query that `matches` are for.
    searched: (u64, String),
}

impl Find {
    /// Opens the bar, to look for what is selected if anything is.
    pub fn open(&mut self, buffer: &Buffer) {
        (self.is_open, self.wants_focus) = (true, true);
        if !buffer.selected().is_empty() && !buffer.selected().contains('\n') {
            self.query = buffer.selected().into();
        }
    }

    /// In order. There are none while the bar is closed.
    pub fn matches(&mut self, buffer: &Buffer) -> &[Range<usize>] {
        let wanted = (
            buffer.revision(),
            if self.is_open {
                self.query.to_ascii_lowercase()
            } else {
                String::new()
            },
        );
        if self.searched != wanted {
            self.matches.clear();
            if !wanted.1.is_empty() {
                let text = buffer.text().to_ascii_lowercase();
                self.matches.extend(
                    text.match_indices(&wanted.1)
                        .map(|(at, found)| at..at + found.len()),
                );
            }
            self.searched = wanted;
        }
        &self.matches
    }

    pub fn ui(&mut self, ui: &mut Ui, document: &mut Document) {
        if self.is_open {
            ui.horizontal_wrapped(|ui| {
                let width = ((ui.available_width() - 270.0) / 2.0).clamp(70.0, 220.0);
                let in_bar =
                    self.find_ui(ui, document, width) | self.replace_ui(ui, document, width);
                let escaped = (in_bar || viewport::has_focus(ui.ctx()))
                    && ui.input(|input| input.key_pressed(Key::Escape));
                if ui
                    .add(Button::new("×").frame(false))
                    .on_hover_text("Close (Esc)")
                    .clicked()
                    || escaped
                {
                    self.is_open = false;
                    document.viewport.wants_focus = true;
                }
            });
        }
    }

    /// True if its field has the keyboard, or had it until now.
    fn find_ui(&mut self, ui: &mut Ui, document: &mut Document, width: f32) -> bool {
        let mut field = TextEdit::singleline(&mut self.query)
            .hint_text("Find")
            .desired_width(width)
            .return_key(None)
            .show(ui);
        if std::mem::take(&mut self.wants_focus) {
            field.response.request_focus();
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.query.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), field.response.id);
        }
        let pressed = |ui: &Ui, modifiers| {
            let in_field = field.response.has_focus();
            ui.input_mut(|input| {
                in_field && input.consume_key(modifiers, Key::Enter)
                    || input.consume_key(modifiers | Modifiers::COMMAND, Key::G)
            })
        };
        let selected = document.buffer.selection().range();
        if field.response.changed() {
            self.select(document, selected.start, 0);
        }
        if ui
            .button("↑")
            .on_hover_text("Previous (Shift+Enter)")
            .clicked()
            || pressed(ui, Modifiers::SHIFT)
        {
            self.select(document, selected.start, -1);
        }
        if ui
            .button("↓")
            .on_hover_text("Next (Enter, or Ctrl+G)")
            .clicked()
            || pressed(ui, Modifiers::NONE)
        {
            self.select(document, selected.end, 0);
        }

        let (selected, is_blank) = (document.buffer.selection().range(), self.query.is_empty());
        let matches = self.matches(&document.buffer);
        match matches.binary_search_by_key(&selected.start, |found| found.start) {
            _ if is_blank => ui.label(""),
            _ if matches.is_empty() => ui.colored_label(Colours::of(ui).error, "Not found"),
            Ok(index) => ui.weak(format!("{} of {}", index + 1, matches.len())),
            Err(_) => ui.weak(format!("{} found", matches.len())),
        };
        field.response.has_focus() || field.response.lost_focus()
    }

    fn replace_ui(&mut self, ui: &mut Ui, document: &mut Document, width: f32) -> bool {
        let field = ui.add(
            TextEdit::singleline(&mut self.replacement)
                .hint_text("Replace with")
                .desired_width(width),
        );
        if ui
            .button("Replace")
            .on_hover_text("Replace this one, and find the next")
            .clicked()
        {
            let selected = document.buffer.selection().range();
            if self.matches(&document.buffer).contains(&selected) {
                document.buffer.insert(&self.replacement);
            }
            self.select(document, document.buffer.selection().range().end, 0);
        }
        if ui
            .button("All")
            .on_hover_text("Replace every one in this file")
            .clicked()
        {
            self.matches(&document.buffer);
            let (old, mut new, mut done) = (document.buffer.text(), String::new(), 0);
            for found in &self.matches {
                new.extend([&old[done..found.start], &self.replacement]);
                done = found.end;
            }
            new.push_str(&old[done..]);
            document.buffer.replace_all(&new);
        }
        field.has_focus() || field.lost_focus()
    }

    /// Selects the first match from an offset on, or one that is `further` from it, going round the ends.
    fn select(&mut self, document: &mut Document, from: usize, further: isize) {
        let matches = self.matches(&document.buffer);
        let index = matches.partition_point(|found| found.start < from) as isize + further;
        if let Some(index) = index.checked_rem_euclid(matches.len() as isize) {
            document.buffer.select(matches[index as usize].clone());
            document.viewport.reveal = Some(Reveal::Match);
        }
    }
}
