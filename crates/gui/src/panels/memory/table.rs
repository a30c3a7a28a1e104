//! The rows of bytes, and what the pointer and the keys do to them.

use dhr_debugger::{Address, Region};
use dhr_machine::Bank;
use dhr_session::{Command, View};
use egui::{
    Event, EventFilter, PointerButton, Pos2, Rect, Response, ScrollArea, Sense, Ui, WidgetInfo,
    WidgetType, scroll_area::ScrollSource, vec2,
};

use super::cursor::Cursor;
use crate::context::{Action, Context};
use crate::{
    panels::{
        movement::Movement,
        rows::{Grid, widen},
    },
    theme::Colours,
};

/// The room that is kept for labels, if they are preferred.
const LABEL_COLUMNS: usize = 20;

/// Where each byte is drawn.
struct Geometry {
    grid: Grid,
    rect: Rect,
    per_row: u16,
}

impl Geometry {
    fn new(ui: &Ui, prefers_labels: bool) -> Self {
        let (grid, rect) = (Grid::of(ui), ui.available_rect_before_wrap());
        let labels = if prefers_labels { LABEL_COLUMNS } else { 0 };
        let fits = |&count: &u16| {
            hex_column(count) + usize::from(count) + labels < grid.columns_in(rect.width())
        };
        Self {
            per_row: [16, 8].into_iter().find(fits).unwrap_or(4),
            grid,
            rect,
        }
    }

    /// How far down a byte's row is, in points.
    fn depth(&self, address: f32) -> f32 {
        address / f32::from(self.per_row) * self.grid.row_height
    }

    fn address_at_depth(&self, depth: f32) -> f32 {
        depth / self.grid.row_height * f32::from(self.per_row)
    }

    fn text_column(&self, index: u16) -> usize {
        hex_column(self.per_row) + usize::from(index)
    }

    fn byte_at(&self, pointer: Pos2, top: f32) -> u16 {
        let row = self.address_at_depth(pointer.y - self.rect.top() + self.depth(top)) as u16
            & !(self.per_row - 1);
        let column = self
            .grid
            .columns_in(pointer.x - self.rect.left() + self.grid.advance / 2.0);
        let in_text = (0..self.per_row).rfind(|&index| {
            self.text_column(index) <= self.grid.columns_in(pointer.x - self.rect.left())
        });
        row + in_text
            .or((0..self.per_row).rfind(|&index| hex_column(index) <= column))
            .unwrap_or(0)
    }
}

fn hex_column(index: u16) -> usize {
    usize::from(6 + 3 * index + index / 8)
}

/// Which bytes are shown and selected.
#[derive(Default)]
pub struct Table {
    /// `None` is what the CPU sees.
    pub bank: Option<Bank>,
    pub cursor: Cursor,
    /// The address of the row at the top.
    pub top: f32,
    pub prefers_labels: bool,
    scrolls_to_cursor: bool,
}

impl Table {
    pub fn select(&mut self, region: Region) {
        self.bank = region.start.bank;
        self.cursor = Cursor::over(region.offsets());
        self.scrolls_to_cursor = true;
    }

    pub fn address(&self, offset: u16) -> Address {
        Address {
            bank: self.bank,
            offset,
        }
    }

    pub fn selected(&self) -> Region {
        Region {
            start: self.address(*self.cursor.range().start()),
            end: *self.cursor.range().end(),
        }
    }

    pub fn copy(&self, ui: &Ui, context: &mut Context) {
        let selected = self.selected();
        ui.ctx().copy_text(dhr_monitor::dump(
            selected.start.offset,
            &selected.peek(&context.view.machine),
        ));
        context
            .out
            .push(Action::Notify(format!("Copied {selected}")));
    }

    pub fn ui(&mut self, ui: &mut Ui, movement: &Movement, context: &mut Context) -> Response {
        let geometry = Geometry::new(ui, self.prefers_labels);
        let response = ui.interact(
            geometry.rect,
            ui.id().with("bytes"),
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::labeled(WidgetType::TextEdit, true, "Bytes"));
        let before = self.cursor;
        self.use_pointer(ui, &response, &geometry);
        if response.has_focus() {
            self.use_keys(ui, &response, &geometry, context);
        }
        let is_jump = std::mem::take(&mut self.scrolls_to_cursor);
        if is_jump || self.cursor != before {
            let row = f32::from(self.cursor.caret & !(geometry.per_row - 1));
            let highest = row
                - geometry
                    .address_at_depth(geometry.rect.height() - geometry.grid.row_height)
                    .max(0.0);
            self.top = if is_jump && !(highest..=row).contains(&self.top) {
                row
            } else {
                self.top.clamp(highest, row)
            };
        }

        let rows = 0x1_0000 / usize::from(geometry.per_row);
        let furthest = (rows as f32 * geometry.grid.row_height - geometry.rect.height()).max(0.0);
        let area = ScrollArea::vertical()
            .scroll_source(ScrollSource {
                drag: false,
                ..ScrollSource::ALL
            })
            .vertical_scroll_offset(geometry.depth(self.top).clamp(0.0, furthest));
        let offset = geometry.grid.list(ui, area, rows, |ui, row| {
            self.row_ui(
                ui,
                &geometry,
                row as u16 * geometry.per_row,
                response.has_focus(),
                movement,
                context.view,
            );
        });
        self.top = geometry.address_at_depth(offset);
        let pointed = response
            .hover_pos()
            .map(|pointer| geometry.byte_at(pointer, self.top));
        match pointed
            .and_then(|address| Some((address, context.view.symbols.own_name_of(address)?)))
        {
            Some((address, name)) => response.on_hover_ui_at_pointer(|ui| {
                widen(ui);
                ui.monospace(format!("${address:04X} {name}"));
            }),
            None => response,
        }
    }

    fn use_pointer(&mut self, ui: &Ui, response: &Response, geometry: &Geometry) {
        let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) else {
            return;
        };
        let byte = geometry.byte_at(pointer, self.top);
        let pressed =
            |button| response.hovered() && ui.input(|input| input.pointer.button_pressed(button));
        if pressed(PointerButton::Primary)
            || pressed(PointerButton::Secondary) && !self.cursor.range().contains(&byte)
        {
            self.cursor
                .move_to(byte, ui.input(|input| input.modifiers.shift));
            response.request_focus();
        } else if response.dragged_by(PointerButton::Primary) {
            self.cursor.move_to(byte, true);
        }
    }

    fn use_keys(
        &mut self,
        ui: &Ui,
        response: &Response,
        geometry: &Geometry,
        context: &mut Context,
    ) {
        let filter = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..Default::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } => {
                    self.cursor.press(key, modifiers.shift, geometry.per_row);
                }
                Event::Text(text) => {
                    text.chars()
                        .filter_map(|c| c.to_digit(16))
                        .for_each(|digit| self.type_digit(digit as u8, context));
                }
                Event::Paste(text) => context.send(Command::Paste(text)),
                Event::Copy => self.copy(ui, context),
                _ => {}
            }
        }
    }

    /// The byte that is shown is the one that changes, even when the CPU's writes would go to another bank.
    fn type_digit(&mut self, digit: u8, context: &mut Context) {
        let Some((offset, byte)) = self.cursor.type_digit(digit) else {
            return;
        };
        match self.address(offset).for_reading(&context.view.machine) {
            at if at.is_ram() => context.send(Command::Poke {
                at: at.into(),
                bytes: vec![byte],
            }),
            at => context.out.push(Action::Complain(format!(
                "{at} is not RAM, so it cannot be edited"
            ))),
        }
    }

    fn row_ui(
        &self,
        ui: &mut Ui,
        geometry: &Geometry,
        start: u16,
        has_focus: bool,
        movement: &Movement,
        view: &View,
    ) {
        let (row, colours) = (geometry.grid.row(ui), Colours::of(ui));
        row.text(0, &format!("{start:04X}"), colours.dim);
        let (mut text, mut labels) = (String::new(), Vec::new());
        for index in 0..geometry.per_row {
            let address = self.address(start + index);
            let (byte, column) = (address.peek(&view.machine), hex_column(index));
            if self.cursor.range().contains(&address.offset) {
                let cells = row
                    .cells(column..column + 2)
                    .expand2(vec2(geometry.grid.advance / 2.0, 0.0));
                for cells in [
                    cells,
                    row.cells(geometry.text_column(index)..geometry.text_column(index + 1)),
                ] {
                    ui.painter().rect_filled(
                        cells,
                        0.0,
                        if has_focus {
                            colours.selection
                        } else {
                            colours.control
                        },
                    );
                }
            }
            let at = address.for_reading(&view.machine);
            let (digits, colour) = match self.cursor.digit {
                Some(digit) if has_focus && self.cursor.caret == address.offset => {
                    (format!("{digit:X}_"), colours.accent)
                }
                _ if movement.changed(view, |machine| machine.peek_at(at)) => {
                    (format!("{byte:02X}"), colours.changed)
                }
                _ => (
                    format!("{byte:02X}"),
                    if byte == 0 { colours.dim } else { colours.text },
                ),
            };
            row.text(column, &digits, colour);
            text.push(
                Some(char::from(byte & 0x7F))
                    .filter(|character| !character.is_control())
                    .unwrap_or('·'),
            );
            if let Some(name) = view.symbols.own_name_of(address.offset) {
                let cells = row.cells(column..column + 2);
                ui.painter()
                    .hline(cells.x_range(), cells.bottom() - 1.5, (1.0, colours.label));
                labels.push(name);
            }
        }
        row.text(geometry.text_column(0), &text, colours.dim);
        row.fitted(
            geometry.text_column(geometry.per_row) + 2..row.columns(),
            &labels.join(" "),
            colours.label,
        );
    }
}
