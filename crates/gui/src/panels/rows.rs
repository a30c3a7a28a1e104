//! Rows of text in fixed columns. They are painted, which costs far less than a widget for each cell.

use std::ops::Range;

use dhr_debugger::SourceLine;
use egui::{
    Align2, Color32, FontId, Frame, Margin, Painter, Rect, Response, ScrollArea, Sense, TextStyle,
    Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::theme::Colours;

/// The size of a character in a fixed-width font.
#[derive(Clone)]
pub struct Grid {
    pub font: FontId,
    pub advance: f32,
    pub row_height: f32,
}

impl Grid {
    pub fn of(ui: &Ui) -> Self {
        Self::scaled(ui, 1.0)
    }

    /// Smaller or larger letters, in rows of the usual height.
    pub fn scaled(ui: &Ui, scale: f32) -> Self {
        let mut font = TextStyle::Monospace.resolve(ui.style());
        font.size *= scale;
        let advance = ui.fonts_mut(|fonts| fonts.glyph_width(&font, '0'));
        Self {
            font,
            advance,
            row_height: ui.text_style_height(&TextStyle::Monospace).round() + 2.0,
        }
    }

    pub fn width(&self, columns: usize) -> f32 {
        columns as f32 * self.advance
    }

    pub fn columns_in(&self, width: f32) -> usize {
        (width / self.advance) as usize
    }

    /// A scrolling list, of which only the visible rows are drawn. Returns how far it is scrolled.
    pub fn list(
        &self,
        ui: &mut Ui,
        area: ScrollArea,
        count: usize,
        mut row: impl FnMut(&mut Ui, usize),
    ) -> f32 {
        let list = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.visuals_mut().clip_rect_margin = 0.0;
            let area = area.auto_shrink(false).min_scrolled_height(0.0);
            area.show_rows(ui, self.row_height, count, |ui, rows| {
                rows.for_each(|index| row(ui, index));
            })
        };
        ui.scope(list).inner.state.offset.y
    }

    /// Takes the next row's space.
    pub fn row(&self, ui: &mut Ui) -> Row<'_> {
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), self.row_height));
        self.row_at(ui, rect)
    }

    /// A row that lights under the pointer and can be clicked. `name` is what a screen reader calls it.
    pub fn button(&self, ui: &mut Ui, name: impl Fn() -> String) -> (Row<'_>, Response) {
        let row = self.row(ui);
        let response = click_area(ui, row.rect, name);
        if response.hovered() || response.context_menu_opened() {
            row.fill(Colours::of(ui).control);
        }
        (row, response)
    }

    pub fn row_at(&self, ui: &Ui, rect: Rect) -> Row<'_> {
        Row {
            grid: self,
            rect,
            painter: ui.painter().clone(),
        }
    }
}

pub struct Row<'a> {
    grid: &'a Grid,
    pub rect: Rect,
    painter: Painter,
}

impl Row<'_> {
    pub fn columns(&self) -> usize {
        self.grid.columns_in(self.rect.width())
    }

    pub fn cells(&self, columns: Range<usize>) -> Rect {
        let [left, right] =
            [columns.start, columns.end].map(|column| self.rect.left() + self.grid.width(column));
        Rect::from_x_y_ranges(left..=right, self.rect.y_range())
    }

    pub fn fill(&self, colour: Color32) {
        self.painter.rect_filled(self.rect, 0.0, colour);
    }

    /// A bar across a share of some columns.
    pub fn bar(&self, columns: Range<usize>, share: f32, colour: Color32) {
        let cells = self.cells(columns).shrink2(vec2(0.0, 1.5));
        let right = cells.left() + (cells.width() * share.min(1.0)).max(1.0);
        self.painter
            .rect_filled(cells.with_max_x(right), 2.0, colour);
    }

    pub fn text(&self, column: usize, text: &str, colour: Color32) {
        self.paint(column, Align2::LEFT_CENTER, text, colour);
    }

    /// Text that ends at a column.
    pub fn number(&self, column: usize, text: &str, colour: Color32) {
        self.paint(column, Align2::RIGHT_CENTER, text, colour);
    }

    /// Text that is cut short if it does not fit its columns.
    pub fn fitted(&self, columns: Range<usize>, text: &str, colour: Color32) {
        if text.chars().count() <= columns.len() {
            self.text(columns.start, text, colour);
        } else if columns.len() > 1 {
            self.text(
                columns.start,
                &text
                    .chars()
                    .take(columns.len() - 1)
                    .chain(['…'])
                    .collect::<String>(),
                colour,
            );
        }
    }

    fn paint(&self, column: usize, anchor: Align2, text: &str, colour: Color32) {
        let at = pos2(
            self.rect.left() + self.grid.width(column),
            self.rect.center().y,
        );
        self.painter
            .text(at, anchor, text, self.grid.font.clone(), colour);
    }
}

/// Makes something painted clickable. `name` is what a screen reader calls it.
pub fn click_area(ui: &Ui, rect: Rect, name: impl Fn() -> String) -> Response {
    let id = ui
        .id()
        .with([rect.left(), rect.top(), rect.right()].map(f32::to_bits));
    let response = ui.interact(rect, id, Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name()));
    response
}

/// The frame of a strip along the bottom of a panel.
pub fn footer() -> Frame {
    Frame::NONE.inner_margin(Margin {
        top: 3,
        ..Margin::ZERO
    })
}

/// What a panel says in place of an empty list.
pub fn explain(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.vertical_centered(|ui| ui.weak(text));
}

/// `A9 0F`
pub fn hex(bytes: impl IntoIterator<Item = u8>) -> String {
    bytes
        .into_iter()
        .map(|byte| format!("{byte:02X}"))
        .collect::<Vec<_>>()
        .join(" ")
}

/// `1,720,208`
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// A line of source without the spaces that lay it out.
pub fn compact_text(line: &SourceLine) -> String {
    line.text().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Code by its line, or by its address if it has no source.
pub fn place(address: u16, source: Option<&SourceLine>) -> String {
    source.map_or_else(|| format!("${address:04X}"), ToString::to_string)
}

/// Lets a tooltip grow when its text changes. It would otherwise keep the width of the first that it showed.
pub fn widen(tooltip: &mut Ui) {
    tooltip.set_max_width(tooltip.spacing().tooltip_width);
}
