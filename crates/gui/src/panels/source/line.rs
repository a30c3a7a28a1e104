//! Draws one line of the editor: its background, margin, text and any note after it.

use std::{ops::Range, sync::Arc};

use dhr_debugger::{SourceLine, basic};
use dhr_machine::Machine;
use dhr_merlin::{Diagnostic, Token};

use egui::{
    Color32, Galley, Painter, Pos2, Rangef, Rect, Response, RichText, Stroke, StrokeKind, Tooltip,
    Ui, pos2, text::CCursor, vec2,
};

use super::{
    buffer::Buffer,
    document::Document,
    help, labels,
    layout::Layout,
    margin::{BuiltLine, Margin},
    problems,
    style::Style,
    viewport,
};
use crate::context::Context;
use crate::{
    panels::{disassembly::named, rows::Grid},
    theme::Colours,
};

/// What all the visible lines share.
pub struct LineContext<'a> {
    pub document: &'a Document,
    pub pc: Option<&'a SourceLine>,
    pub matches: &'a [Range<usize>],
    pub grid: &'a Grid,
    pub margin: &'a Margin,
    /// The response of the text area, without the margin.
    pub response: &'a Response,
    /// The margin's left edge.
    pub left: f32,
}

pub struct Line {
    number: usize,
    /// In the buffer.
    pub range: Range<usize>,
    layout: Layout,
    galley: Arc<Galley>,
    left: f32,
    y: Rangef,
}

impl Line {
    pub fn new(
        ui: &Ui,
        grid: &Grid,
        buffer: &Buffer,
        number: usize,
        style: Style,
        origin: Pos2,
    ) -> Self {
        let layout = Layout::new(buffer, number, style);
        let (galley, y) = (
            layout.galley(ui, grid),
            Rangef::new(origin.y, origin.y + grid.row_height),
        );
        Self {
            number,
            range: buffer.line_range(number),
            layout,
            galley,
            left: origin.x,
            y,
        }
    }

    pub fn width(&self) -> f32 {
        self.galley.size().x
    }

    /// Where an offset in the buffer is, or the end of the line that is nearer to it.
    pub fn x(&self, offset: usize) -> f32 {
        self.x_of_column(self.layout.column(offset.saturating_sub(self.range.start)))
    }

    pub fn offset_at(&self, x: f32) -> usize {
        let cursor = self
            .galley
            .cursor_from_pos(vec2(x - self.left, self.galley.size().y / 2.0));
        self.range.start + self.layout.offset(cursor.index)
    }

    fn x_of_column(&self, column: usize) -> f32 {
        self.left + self.galley.pos_from_cursor(CCursor::new(column)).left()
    }

    fn cover(&self, range: &Range<usize>) -> Rect {
        let line_end = if range.end > self.range.end { 5.0 } else { 0.0 };
        Rect::from_x_y_ranges(self.x(range.start)..=self.x(range.end) + line_end, self.y)
    }

    pub fn draw(&self, ui: &Ui, shared: &LineContext, context: &mut Context) {
        let (colours, document, view) = (Colours::of(ui), shared.document, context.view);
        let row = Rect::from_x_y_ranges(shared.left..=shared.response.rect.right(), self.y);
        let built_line = BuiltLine::of(document, self.number, shared.pc, view);
        let problem = problems::on_line(document, self.number);
        let has_caret = document.buffer.caret_line() == self.number;
        let is_typing = has_caret && viewport::has_focus(ui.ctx());

        let background = match (&built_line, problem) {
            (Some(built_line), _) if built_line.marks.is_next => colours.current_line,
            (_, Some(problem)) => problems::colour(problem, colours).gamma_multiply(0.14),
            (Some(built_line), _) if built_line.holds_pc => {
                colours.current_line.gamma_multiply(0.5)
            }
            _ if has_caret => colours.control.gamma_multiply(0.45),
            _ => Color32::TRANSPARENT,
        };
        let statement = (built_line.as_ref())
            .filter(|built_line| built_line.marks.is_next)
            .and_then(|_| self.present_statement(shared, &view.machine));
        ui.painter().rect_filled(row, 0.0, background);
        if let Some(statement) = statement {
            let outline = self.cover(&statement).expand2(vec2(3.0, 0.0));
            let stroke = Stroke::new(1.0, colours.warning);
            ui.painter_at(shared.response.rect).rect_stroke(
                outline,
                2.0,
                stroke,
                StrokeKind::Inside,
            );
        }
        let edited = document
            .built
            .as_ref()
            .is_some_and(|built| built.alignment.lines.is_edited(self.number));
        shared.margin.ui(
            ui,
            row.with_max_x(shared.response.rect.left()),
            self.number,
            edited,
            built_line.as_ref(),
            context,
        );

        let patched = built_line
            .as_ref()
            .and_then(|built_line| built_line.patched)
            .filter(|_| !edited);
        let note = match (problem, patched) {
            (Some(problem), _) => {
                Some((problem.message.clone(), problems::colour(problem, colours)))
            }
            (_, Some(patched)) => Some((
                format!("now {}", named(patched, &view.symbols)),
                colours.changed,
            )),
            _ => None,
        };
        let sight = shared.response.rect;
        let note = note.map(|(text, colour)| self.draw_note(ui, shared, text, colour, is_typing));
        self.draw_text(
            &ui.painter_at(sight.with_max_x(note.unwrap_or(sight.right()).min(sight.right()))),
            shared,
            colours,
            is_typing,
        );
        self.use_pointer(ui, shared, built_line.as_ref(), problem, context);
    }

    /// In a BASIC line with several statements, the one that the interpreter is at.
    fn present_statement(&self, shared: &LineContext, machine: &Machine) -> Option<Range<usize>> {
        let text = &shared.document.buffer.text()[self.range.clone()];
        let pc = (shared.pc).filter(|pc| pc.basic_number.is_some() && pc.text() == text)?;
        let offset = basic::memory(machine).offset_in_line(pc.span().address);
        let statement = dhr_applesoft::statement_in(text, offset)?;
        Some(self.range.start + statement.start..self.range.start + statement.end)
    }

    fn draw_text(
        &self,
        painter: &Painter,
        shared: &LineContext,
        colours: &Colours,
        is_typing: bool,
    ) {
        let first = shared
            .matches
            .partition_point(|found| found.end <= self.range.start);
        let end = self.range.start + self.layout.length;
        for found in shared.matches[first..]
            .iter()
            .take_while(|found| found.start < end)
        {
            painter.rect_filled(self.cover(found), 2.0, colours.warning.gamma_multiply(0.3));
        }
        let selection = shared.document.buffer.selection();
        let selected = selection.range();
        if !selected.is_empty()
            && selected.start <= self.range.end
            && selected.end > self.range.start
        {
            painter.rect_filled(
                self.cover(&selected),
                0.0,
                colours.selection.gamma_multiply(0.7),
            );
        }
        painter.galley(
            pos2(self.left, self.y.center() - self.galley.size().y / 2.0),
            self.galley.clone(),
            colours.text,
        );
        if is_typing {
            painter.vline(
                self.x(selection.caret),
                self.y,
                Stroke::new(1.5, colours.accent),
            );
        }
    }

    /// A note follows the line, or takes its comment's place if that keeps it in sight. Returns where it starts.
    fn draw_note(
        &self,
        ui: &Ui,
        shared: &LineContext,
        text: String,
        colour: Color32,
        is_typing: bool,
    ) -> f32 {
        let painter = ui.painter_at(shared.response.rect);
        let galley = painter.layout_no_wrap(text, shared.grid.font.clone(), colour);
        let (gap, size) = (
            shared.grid.advance,
            vec2(galley.size().x + 8.0, self.y.span() - 1.0),
        );
        let fits = self.left + self.width() + gap + size.x <= shared.response.rect.right();
        let left = if fits || is_typing {
            self.left + self.width()
        } else {
            self.x_of_column(self.layout.end_of_code())
        };
        let rect = Rect::from_min_size(pos2(left + gap, self.y.min + 0.5), size);
        painter.rect_filled(rect, 3.0, colour.gamma_multiply(0.14));
        painter.galley(rect.center() - galley.size() / 2.0, galley, colour);
        left + gap / 2.0
    }

    fn use_pointer(
        &self,
        ui: &Ui,
        shared: &LineContext,
        built_line: Option<&BuiltLine>,
        problem: Option<&Diagnostic>,
        context: &mut Context,
    ) {
        let Some(pointer) = shared
            .response
            .hover_pos()
            .filter(|at| (self.y.min..self.y.max).contains(&at.y))
        else {
            return;
        };
        let word = self.word_at(pointer);
        let text = word
            .as_ref()
            .map(|(range, token)| (&shared.document.buffer.text()[range.clone()], *token));
        let symbol = match (built_line, text) {
            (Some(built_line), Some((text, token @ (Token::Label | Token::Symbol)))) => {
                labels::resolve(text, token, built_line)
            }
            _ => None,
        };
        let definition = built_line
            .zip(symbol)
            .and_then(|(line, symbol)| labels::definition(symbol, line));
        let help = text.and_then(|(text, token)| {
            help::describe(text, token, shared.document, &context.view.machine)
        });
        let help = help.or_else(|| help::switch(symbol?.value));
        if problem.is_some() || symbol.is_some() || help.is_some() {
            let under = word.map_or(self.range.clone(), |(range, _)| range);
            let mut tooltip = Tooltip::for_enabled(shared.response);
            tooltip.popup = tooltip.popup.anchor(self.cover(&under));
            tooltip.show(|ui| {
                if let Some(problem) = problem {
                    problems::tooltip(ui, problem);
                }
                ui.set_max_width(520.0);
                if let Some(symbol) = symbol {
                    labels::tooltip(ui, symbol, context.view);
                }
                if let Some(help) = help {
                    ui.label(RichText::new(help).monospace().color(Colours::of(ui).label));
                }
                if definition.is_some() {
                    ui.weak("Ctrl+click goes to its definition");
                }
            });
        }
        if ui.input(|input| input.modifiers.command && input.pointer.primary_clicked()) {
            context.out.extend(definition);
        }
    }

    /// The token under the pointer, with its place in the buffer.
    fn word_at(&self, pointer: Pos2) -> Option<(Range<usize>, Token)> {
        let (word, token) = self
            .layout
            .token_at(self.offset_at(pointer.x) - self.range.start)?;
        let word = self.range.start + word.start..self.range.start + word.end;
        self.cover(&word).contains(pointer).then_some((word, token))
    }
}
