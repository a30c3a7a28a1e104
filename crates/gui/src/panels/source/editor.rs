//! The text and its margin as one scrolling widget. Only the visible lines are laid out.

use std::ops::Range;

use dhr_debugger::SourceLine;
use egui::{
    CursorIcon, Event, EventFilter, Key, PointerButton, Pos2, Rect, Response, ScrollArea, Sense,
    Ui, Vec2, WidgetInfo, WidgetType, containers::scroll_area::ScrollSource, pos2, vec2,
};

use super::{
    completion::Completion,
    document::Document,
    find::Find,
    keys::Keys,
    line::{Line, LineContext},
    margin::Margin,
    menu,
    style::Style,
    viewport::{Reveal, editor_id, has_focus},
};
use crate::context::Context;
use crate::{panels::rows::Grid, theme::Colours};

/// Between the margin and the text.
const INSET: f32 = 5.0;

pub struct Editor<'a> {
    document: &'a mut Document,
    pc: Option<&'a SourceLine>,
    grid: Grid,
    margin: Margin,
    style: Style,
    /// The whole widget, and the part of it that holds text.
    rect: Rect,
    text_rect: Rect,
}

impl<'a> Editor<'a> {
    pub fn new(ui: &Ui, document: &'a mut Document, pc: Option<&'a SourceLine>) -> Self {
        let (rect, margin) = (ui.available_rect_before_wrap(), Margin::new(ui, document));
        let style = Style::of(document.language, document.buffer.text());
        let text_rect = rect.with_min_x((rect.left() + margin.width()).min(rect.right()));
        Self {
            document,
            pc,
            grid: Grid::of(ui),
            margin,
            style,
            rect,
            text_rect,
        }
    }

    /// True if the user asked for the references to the label at the caret.
    pub fn ui(
        mut self,
        ui: &mut Ui,
        find: &mut Find,
        completion: &mut Completion,
        context: &mut Context,
    ) -> bool {
        let response = ui
            .interact(self.text_rect, editor_id(), Sense::click_and_drag())
            .on_hover_cursor(CursorIcon::Text);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Source text"));
        self.use_pointer(ui, &response);
        self.use_keys(ui, &response, find.is_open, completion);
        self.document.refresh(context.view.profile.as_ref());
        self.reveal(ui);
        ui.painter()
            .rect_filled(self.text_rect, 0.0, Colours::of(ui).field);

        let area = ScrollArea::both()
            .id_salt(&self.document.path)
            .auto_shrink(false)
            .scroll_source(ScrollSource {
                drag: false,
                ..ScrollSource::ALL
            })
            .scroll_offset(self.document.viewport.offset);
        let scrolled = area.show(ui, |ui| {
            self.draw(ui, &response, find.matches(&self.document.buffer), context);
            ui.set_min_size(self.content_size());
        });
        if scrolled.state.offset != self.document.viewport.offset {
            self.document.viewport.offset = scrolled.state.offset;
            ui.ctx().request_repaint();
        }
        completion.check(&self.document.buffer);
        if completion.is_open() && has_focus(ui.ctx()) {
            let number = self.document.buffer.caret_line();
            let x = self.line(ui, number).x(completion.start());
            completion.ui(ui, pos2(x, self.origin(number + 1).y));
        }
        let mut wants_references = false;
        response
            .context_menu(|ui| wants_references = menu::ui(ui, self.document, self.style, context));
        wants_references
    }

    fn content_size(&self) -> Vec2 {
        let width = self.margin.width() + self.document.viewport.widest + self.grid.width(4);
        vec2(
            width,
            (self.document.buffer.line_count() + 1) as f32 * self.grid.row_height,
        )
    }

    /// Where a line's first character is, in or out of sight.
    fn origin(&self, line: usize) -> Pos2 {
        self.text_rect.min + vec2(INSET, line as f32 * self.grid.row_height)
            - self.document.viewport.offset
    }

    fn line(&self, ui: &Ui, number: usize) -> Line {
        Line::new(
            ui,
            &self.grid,
            &self.document.buffer,
            number,
            self.style,
            self.origin(number),
        )
    }

    fn line_at(&self, y: f32) -> usize {
        (((y - self.origin(0).y) / self.grid.row_height) as usize)
            .min(self.document.buffer.line_count() - 1)
    }

    fn use_pointer(&mut self, ui: &Ui, response: &Response) {
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        let line = self.line(ui, self.line_at(pointer.y));
        let (offset, buffer) = (line.offset_at(pointer.x), &mut self.document.buffer);
        let pressed =
            |button| response.hovered() && ui.input(|input| input.pointer.button_pressed(button));
        if response.triple_clicked() {
            buffer.select(line.range.start..(line.range.end + 1).min(buffer.text().len()));
        } else if response.double_clicked() {
            buffer.select(buffer.word_at(offset));
        } else if pressed(PointerButton::Primary) {
            buffer.move_caret(offset, ui.input(|input| input.modifiers.shift));
            self.document.viewport.wants_focus = true;
        } else if pressed(PointerButton::Secondary) && !buffer.selection().range().contains(&offset)
        {
            buffer.move_caret(offset, false);
        } else if response.dragged_by(PointerButton::Primary) {
            buffer.move_caret(offset, true);
            self.document.viewport.reveal = Some(Reveal::Caret);
            ui.ctx().request_repaint();
        }
    }

    /// Escape gives the keyboard back to the Apple, unless it has a find bar or a list of completions to close.
    fn use_keys(
        &mut self,
        ui: &Ui,
        response: &Response,
        is_finding: bool,
        completion: &mut Completion,
    ) {
        if std::mem::take(&mut self.document.viewport.wants_focus) {
            response.request_focus();
            // The filter below holds only from the next pass, which must come before the next key.
            ui.ctx().request_discard("the editor took the focus");
        }
        if !has_focus(ui.ctx()) {
            return completion.close();
        }
        let page = ((self.rect.height() / self.grid.row_height) as usize).max(2) - 1;
        for event in ui.input(|input| input.events.clone()) {
            let Document {
                buffer, viewport, ..
            } = self.document;
            if completion.handle(&event, buffer) {
                continue;
            }
            let was_open = completion.is_open();
            let mut keys = Keys {
                buffer,
                style: self.style,
                goal_column: &mut viewport.goal_column,
                page,
            };
            if keys.handle(ui.ctx(), &event) {
                viewport.reveal = Some(Reveal::Caret);
            }
            match event {
                Event::Text(_) => completion.open(self.document, false),
                Event::Key {
                    key: Key::Backspace,
                    pressed: true,
                    ..
                } if was_open => completion.open(self.document, false),
                Event::Key {
                    key: Key::Space,
                    pressed: true,
                    modifiers,
                    ..
                } if modifiers.ctrl => completion.open(self.document, true),
                _ => {}
            }
        }
        let filter = EventFilter {
            tab: true,
            horizontal_arrows: true,
            vertical_arrows: true,
            escape: is_finding || completion.is_open(),
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(editor_id(), filter));
    }

    fn reveal(&mut self, ui: &Ui) {
        if let Some(reveal) = self.document.viewport.reveal.take() {
            let (buffer, row) = (&self.document.buffer, self.grid.row_height);
            let (number, offset) = match reveal {
                Reveal::Caret | Reveal::Match => (buffer.caret_line(), buffer.selection().caret),
                Reveal::Line(number) => (number, 0),
            };
            let line = self.line(ui, number);
            let target = pos2(line.x(offset), self.origin(number).y + row / 2.0);
            let is_jump = !matches!(reveal, Reveal::Caret);
            let border = vec2(
                self.grid.width(2),
                if is_jump { 2.5 * row } else { row / 2.0 },
            );
            let sight = self
                .text_rect
                .shrink2(border.min(self.text_rect.size() / 2.0));
            let mut shift = target - target.max(sight.min).min(sight.max);
            // After a long jump, what matters is the code that follows.
            let is_far = std::mem::replace(&mut self.document.viewport.revealed, number)
                .abs_diff(number)
                > 8;
            if is_jump && (shift.y.abs() > 2.0 * row || is_far && target.y > self.rect.center().y) {
                shift.y = target.y - (self.rect.top() + self.rect.height() * 0.3);
            }
            self.document.viewport.widest = self.document.viewport.widest.max(line.width());
            self.document.viewport.offset += shift.round();
        }
        let furthest = self.content_size() - self.rect.size();
        self.document.viewport.offset = self.document.viewport.offset.min(furthest).max(Vec2::ZERO);
    }

    fn draw(
        &mut self,
        ui: &mut Ui,
        response: &Response,
        matches: &[Range<usize>],
        context: &mut Context,
    ) {
        ui.shrink_clip_rect(self.rect);
        let mut widest = self.document.viewport.widest;
        let shared = LineContext {
            document: self.document,
            pc: self.pc,
            matches,
            grid: &self.grid,
            margin: &self.margin,
            response,
            left: self.rect.left(),
        };
        for number in self.line_at(self.rect.top())..=self.line_at(self.rect.bottom()) {
            let line = self.line(ui, number);
            line.draw(ui, &shared, context);
            widest = widest.max(line.width());
        }
        self.document.viewport.widest = widest;
    }
}
