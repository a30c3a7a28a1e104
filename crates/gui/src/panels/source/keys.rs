//! What the keyboard and the clipboard do to a buffer.

use egui::{Event, Key, Modifiers};

use super::{
    buffer::{Buffer, is_in_word},
    layout::Layout,
    style::Style,
    typing,
    viewport::GoalColumn,
};

pub struct Keys<'a> {
    pub buffer: &'a mut Buffer,
    pub style: Style,
    pub goal_column: &'a mut Option<GoalColumn>,
    /// The number of visible lines.
    pub page: usize,
}

impl Keys<'_> {
    /// True if the event was for the editor.
    pub fn handle(&mut self, egui: &egui::Context, event: &Event) -> bool {
        match event {
            Event::Text(text) => typing::type_text(self.buffer, self.style, text),
            Event::Paste(text) => self.buffer.insert(&dhr_host::text::with_newlines(text)),
            Event::Copy | Event::Cut => copy(egui, self.buffer, *event == Event::Cut),
            Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            } => return self.press(*key, *modifiers),
            _ => return false,
        }
        true
    }

    fn press(&mut self, key: Key, modifiers: Modifiers) -> bool {
        if let Some(caret) = self.destination(key, modifiers) {
            self.buffer.move_caret(caret, modifiers.shift);
            return true;
        }
        // AltGr arrives as Ctrl+Alt on Windows, and types a letter.
        let command = modifiers.command && !modifiers.alt;
        match (key, command) {
            (Key::A, true) => self.buffer.select(0..self.buffer.text().len()),
            (Key::Z, true) if !modifiers.shift => self.buffer.undo(),
            (Key::Y | Key::Z, true) => self.buffer.redo(),
            (Key::Enter, false) => typing::new_line(self.buffer, self.style),
            (Key::Tab, false) => self.tab(modifiers.shift),
            (Key::Backspace, false) if typing::remove_indent(self.buffer, self.style) => {}
            (Key::Backspace | Key::Delete, _) => {
                let arrow = if key == Key::Delete {
                    Key::ArrowRight
                } else {
                    Key::ArrowLeft
                };
                let mut deleted = self.buffer.selection();
                if deleted.range().is_empty() {
                    deleted.caret = self.destination(arrow, modifiers).unwrap_or(deleted.caret);
                }
                self.buffer.replace(deleted.range(), "");
            }
            _ => return false,
        }
        true
    }

    fn destination(&mut self, key: Key, modifiers: Modifiers) -> Option<usize> {
        let (text, selection) = (self.buffer.text(), self.buffer.selection());
        let (before, after) = text.split_at(selection.caret);
        let line = self.buffer.line_range(self.buffer.caret_line());
        let collapses = !modifiers.shift && selection.anchor != selection.caret;
        let by_word = modifiers.ctrl || modifiers.alt;
        let is_between_words = |character| !is_in_word(character);
        Some(match key {
            Key::ArrowLeft if modifiers.mac_cmd => line.start,
            Key::ArrowRight if modifiers.mac_cmd => line.end,
            Key::ArrowLeft if by_word => before
                .trim_end_matches(is_between_words)
                .trim_end_matches(is_in_word)
                .len(),
            Key::ArrowRight if by_word => {
                text.len()
                    - after
                        .trim_start_matches(is_between_words)
                        .trim_start_matches(is_in_word)
                        .len()
            }
            Key::ArrowLeft if collapses => selection.range().start,
            Key::ArrowRight if collapses => selection.range().end,
            Key::ArrowLeft => before.len() - before.chars().next_back().map_or(0, char::len_utf8),
            Key::ArrowRight => before.len() + after.chars().next().map_or(0, char::len_utf8),
            Key::Home | Key::ArrowUp if modifiers.command => 0,
            Key::End | Key::ArrowDown if modifiers.command => text.len(),
            Key::Home => line.start,
            Key::End => line.end,
            Key::ArrowUp => self.lines_away(-1),
            Key::ArrowDown => self.lines_away(1),
            Key::PageUp => self.lines_away(-(self.page as isize)),
            Key::PageDown => self.lines_away(self.page as isize),
            _ => return None,
        })
    }

    fn lines_away(&mut self, lines: isize) -> usize {
        let caret = self.buffer.selection().caret;
        let column = match *self.goal_column {
            Some(goal) if goal.caret == caret => goal.column,
            _ => self.column(caret),
        };
        let line = self.buffer.caret_line().saturating_add_signed(lines);
        let caret = self.buffer.line_range(line).start
            + Layout::new(self.buffer, line, self.style).offset(column);
        *self.goal_column = Some(GoalColumn { column, caret });
        caret
    }

    fn column(&self, offset: usize) -> usize {
        let line = self.buffer.line_at(offset);
        Layout::new(self.buffer, line, self.style)
            .column(offset - self.buffer.line_range(line).start)
    }

    /// Goes on to the next field. With several lines selected, or with Shift, it lays out whole lines.
    fn tab(&mut self, shift: bool) {
        if shift || self.buffer.selected().contains('\n') {
            typing::indent_lines(self.buffer, self.style, shift);
        } else {
            let column = self.column(self.buffer.selection().range().start);
            self.buffer.insert(&self.style.tab(column));
        }
    }
}

pub fn copy(egui: &egui::Context, buffer: &mut Buffer, cut: bool) {
    if !buffer.selected().is_empty() {
        egui.copy_text(buffer.selected().into());
    }
    if cut {
        buffer.insert("");
    }
}
