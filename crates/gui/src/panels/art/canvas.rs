//! The enlarged frame that is drawn on.

use dhr_art::{Area, Editor, Point, Size};
use dhr_picture::Grid;
use egui::{
    Color32, ColorImage, CursorIcon, Event, EventFilter, Id, PointerButton, Pos2, Rect, Response,
    ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType, emath::GuiRounding,
    scroll_area::ScrollSource, vec2,
};

use super::{
    brush::{Brush, Tool},
    ink::{PIXEL_SHAPE, chequer, colour},
};
use crate::{panels::texture::Texture, theme::Colours};

/// The heights that a pixel can be given, in points.
const ZOOMS: [f32; 12] = [
    1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0, 11.0, 14.0, 18.0, 24.0, 32.0,
];
const SMALLEST_WITH_GRID: f32 = 5.0;
const MARGIN: f32 = 12.0;

#[derive(Default)]
pub struct Canvas {
    /// Whether the frame before shows faintly through transparent pixels.
    pub onion_skin: bool,
    pub hides_grid: bool,
    /// The size of a map's tiles, which the grid also shows.
    pub tile: Option<Size>,
    /// The pixel under the pointer, the last one that was, and the first that is visible.
    pub hovered: Option<Point>,
    pub last_hovered: Point,
    pub corner: Point,
    /// One of [`ZOOMS`], or `None` to fit the frame in the panel.
    chosen_zoom: Option<f32>,
    zoom: f32,
    /// Zooming by wheel or pinch that has not yet added up to a step, as a power of two.
    pending_zoom: f32,
    texture: Texture<[Option<Grid>; 2]>,
}

/// Where a frame's pixels are on the screen.
#[derive(Clone, Copy)]
struct Scale {
    origin: Pos2,
    pixel: Vec2,
}

impl Scale {
    fn point(self, at: Pos2) -> Point {
        let place = ((at - self.origin) / self.pixel).floor();
        Point::new(place.x as i32, place.y as i32)
    }

    fn rect(self, area: Area) -> Rect {
        let corner = |point: Point| self.origin + vec2(point.x as f32, point.y as f32) * self.pixel;
        Rect::from_min_max(corner(area.min), corner(area.max) + self.pixel)
    }
}

fn id() -> Id {
    Id::new("art canvas")
}

pub fn has_focus(egui: &egui::Context) -> bool {
    egui.memory(|memory| memory.has_focus(id()))
}

pub fn take_focus(egui: &egui::Context) {
    egui.memory_mut(|memory| memory.request_focus(id()));
}

impl Canvas {
    pub fn zoom_in(&mut self) {
        let larger = ZOOMS.into_iter().find(|&zoom| zoom > self.zoom);
        self.chosen_zoom = larger.or(self.chosen_zoom);
    }

    pub fn zoom_out(&mut self) {
        let smaller = ZOOMS.into_iter().rfind(|&zoom| zoom < self.zoom);
        self.chosen_zoom = smaller.or(self.chosen_zoom);
    }

    pub fn fit(&mut self) {
        self.chosen_zoom = None;
    }

    pub fn ui(&mut self, ui: &mut Ui, editor: &mut Editor, brush: &mut Brush) {
        let room = ui.available_rect_before_wrap();
        ui.painter().rect_filled(room, 4.0, Colours::of(ui).field);
        let frame = editor.sheet().frame_size();
        let shape = vec2(frame.width as f32, frame.height as f32) * PIXEL_SHAPE;
        let fitting = ((room.size() - Vec2::splat(2.0 * MARGIN)) / shape).min_elem();
        let step = if fitting < 3.0 { 0.5 } else { 1.0 };
        let zoom = self
            .chosen_zoom
            .unwrap_or((fitting - fitting % step).clamp(1.0, 24.0));
        let old_zoom = std::mem::replace(&mut self.zoom, zoom).max(1.0);

        let area = ScrollArea::both()
            .id_salt("canvas")
            .auto_shrink(false)
            .animated(false);
        let area = area.scroll_source(ScrollSource::SCROLL_BAR | ScrollSource::MOUSE_WHEEL);
        area.show(ui, |ui| {
            let size = (shape * zoom + Vec2::splat(2.0 * MARGIN)).max(room.size());
            let (_, all) = ui.allocate_space(size);
            let scale = Scale {
                origin: (all.center() - shape * zoom / 2.0).round_to_pixels(ui.pixels_per_point()),
                pixel: PIXEL_SHAPE * zoom,
            };
            let response = ui.interact(all, id(), Sense::click_and_drag());
            response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Canvas"));
            // What is under the pointer, or else in the middle, stays there as the zoom changes.
            let anchor = response.hover_pos().unwrap_or(room.center());
            if self.chosen_zoom.is_some() && zoom.total_cmp(&old_zoom).is_ne() {
                let old_origin =
                    all.min + ((room.size() - shape * old_zoom) / 2.0).max(Vec2::splat(MARGIN));
                let moved_to = scale.origin + (anchor - old_origin) * (zoom / old_zoom);
                ui.scroll_with_delta(anchor - moved_to);
            }
            self.navigate(ui, &response);
            draw(ui, &response, scale, editor, brush);
            self.paint(ui, &response, scale, editor);
        });
    }

    fn navigate(&mut self, ui: &Ui, response: &Response) {
        if response.dragged_by(PointerButton::Middle) {
            ui.scroll_with_delta(response.drag_delta());
        }
        if response.hovered() {
            self.pending_zoom += ui.input(|input| input.zoom_delta().log2());
        }
        if self.pending_zoom.abs() > 0.25 {
            if std::mem::take(&mut self.pending_zoom) > 0.0 {
                self.zoom_in();
            } else {
                self.zoom_out();
            }
            ui.ctx().request_repaint();
        }
        let arrows = EventFilter {
            horizontal_arrows: true,
            vertical_arrows: true,
            ..EventFilter::default()
        };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), arrows));
    }

    fn paint(&mut self, ui: &Ui, response: &Response, scale: Scale, editor: &Editor) {
        let (colours, painter, sheet) = (Colours::of(ui), ui.painter(), editor.sheet());
        let bounds = Area::of(editor.frame(), Point::default());
        let [min, max] =
            [ui.clip_rect().min, ui.clip_rect().max].map(|at| bounds.nearest(scale.point(at)));
        let (visible, rect) = (Area::between(min, max), scale.rect(Area::between(min, max)));
        self.corner = min;

        let before = (editor.index() + sheet.count() - 1) % sheet.count();
        let behind = self.onion_skin.then(|| visible.copy(sheet.frame(before)));
        self.texture.paint(
            ui,
            rect,
            [Some(visible.copy(editor.frame())), behind],
            |layers| {
                let pixels = Area::between(Point::default(), max.relative_to(min))
                    .points()
                    .map(|point| {
                        let [front, behind] =
                            layers.each_ref().map(|layer| point.get(layer.as_ref()?));
                        let clear = chequer(point.x + point.y);
                        match (front, behind) {
                            (Some(number), _) => colour(number),
                            (None, Some(number)) => clear.lerp_to_gamma(colour(number), 0.3),
                            (None, None) => clear,
                        }
                    });
                ColorImage::new([visible.width(), visible.height()], pixels.collect())
            },
        );

        if !self.hides_grid {
            if self.zoom >= SMALLEST_WITH_GRID {
                let dark = Color32::from_black_alpha(70);
                paint_grid(ui, scale, visible, Size::new(1, 1), dark);
            }
            if let Some(tile) = self.tile {
                let light = Color32::from_white_alpha(60);
                paint_grid(ui, scale, visible, tile, light);
            }
        }
        let border = if response.has_focus() {
            colours.accent
        } else {
            colours.outline
        };
        painter.rect_stroke(scale.rect(bounds), 0.0, (1.0, border), StrokeKind::Outside);

        let pointed = response.hover_pos().map(|at| scale.point(at));
        self.hovered = pointed.filter(|&point| bounds.contains(point));
        self.last_hovered = self.hovered.unwrap_or(self.last_hovered);
        let cursor = self.hovered.map(|point| Area::between(point, point));
        if let Some(area) = editor.selection() {
            painter.rect_filled(scale.rect(area), 0.0, colours.accent.gamma_multiply(0.15));
            painter.rect_stroke(
                scale.rect(area),
                0.0,
                (3.0, colours.accent),
                StrokeKind::Outside,
            );
        }
        for area in [editor.selection(), cursor].into_iter().flatten() {
            painter.rect_stroke(
                scale.rect(area),
                0.0,
                (1.0, Color32::BLACK),
                StrokeKind::Inside,
            );
            painter.rect_stroke(
                scale.rect(area),
                0.0,
                (1.0, Color32::WHITE),
                StrokeKind::Outside,
            );
        }
        if let Some(point) = pointed {
            let can_move = editor.selection().is_some_and(|area| area.contains(point));
            ui.ctx().set_cursor_icon(if can_move {
                CursorIcon::Move
            } else {
                CursorIcon::Crosshair
            });
        }
    }
}

/// Lines between the cells of this size that are in `visible`.
fn paint_grid(ui: &Ui, scale: Scale, visible: Area, cell: Size, colour: Color32) {
    let line = Stroke::new(1.0 / ui.pixels_per_point(), colour);
    let rect = scale.rect(visible);
    let starts = |first: i32, last: i32, size: usize| {
        (first + 1..=last).filter(move |&at| (at as usize).is_multiple_of(size))
    };
    for x in starts(visible.min.x, visible.max.x, cell.width) {
        let left = scale.origin.x + x as f32 * scale.pixel.x;
        ui.painter().vline(left, rect.y_range(), line);
    }
    for y in starts(visible.min.y, visible.max.y, cell.height) {
        let top = scale.origin.y + y as f32 * scale.pixel.y;
        ui.painter().hline(rect.x_range(), top, line);
    }
}

/// Follows each of the pointer's events, so that a quick stroke keeps its shape on a slow display.
fn draw(ui: &Ui, response: &Response, scale: Scale, editor: &mut Editor, brush: &mut Brush) {
    let is_pressed_here = response.is_pointer_button_down_on()
        || response.clicked()
        || response.secondary_clicked()
        || response.drag_stopped();
    for event in ui.input(|input| input.events.clone()) {
        match event {
            Event::PointerButton { pressed: false, .. } => editor.release(),
            Event::PointerButton {
                pos,
                button,
                modifiers,
                ..
            } if is_pressed_here && button != PointerButton::Middle => {
                let (at, tool) = (
                    scale.point(pos),
                    if modifiers.command {
                        Tool::Pick
                    } else {
                        brush.tool
                    },
                );
                let ink = brush.ink.filter(|_| button == PointerButton::Primary);
                match tool {
                    Tool::Draw(tool) => editor.press(tool, ink, at),
                    Tool::Eraser => editor.press(dhr_art::Tool::Pencil, None, at),
                    Tool::Pick => brush.pick(at.get(editor.frame())),
                }
            }
            Event::PointerMoved(pos) => editor.drag(scale.point(pos)),
            _ => {}
        }
    }
    if !ui.input(|input| input.pointer.any_down()) {
        editor.release();
    }
}
