//! The row of small frames below the canvas.

use dhr_art::{Document, Kind};
use dhr_picture::Grid;
use egui::{
    Align2, ColorImage, FontId, Rect, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, WidgetType,
    vec2,
};

use super::ink::{PIXEL_SHAPE, chequer, colour};
use crate::{panels::texture::Texture, theme::Colours};

/// The most that a small frame takes, and the room for its number, in points.
const WIDTH: f32 = 72.0;
const HEIGHT: f32 = 48.0;
const LABEL: f32 = 18.0;
const GAP: f32 = 6.0;

#[derive(Default)]
pub struct Strip {
    /// One for each place in view.
    textures: Vec<Texture<Grid>>,
    scrolled_to: usize,
}

impl Strip {
    pub fn ui(&mut self, ui: &mut Ui, document: &mut Document) {
        let (is_font, editor) = (document.place().kind == Kind::Font, &mut document.editor);
        let (frame, count) = (editor.sheet().frame_size(), editor.sheet().count());
        let shape = vec2(frame.width as f32, frame.height as f32) * PIXEL_SHAPE;
        let scale = (vec2(WIDTH, HEIGHT) / shape).min_elem().min(3.0);
        let size = shape * if scale >= 1.0 { scale.floor() } else { scale };
        let pitch = size.x.max(LABEL) + GAP;

        ui.style_mut().always_scroll_the_only_direction = true;
        ScrollArea::horizontal()
            .id_salt("frames")
            .auto_shrink([false, true])
            .show_viewport(ui, |ui, view| {
                let (_, all) =
                    ui.allocate_space(vec2(pitch * count as f32 + GAP, size.y + LABEL + GAP));
                let place = |index: usize| {
                    Rect::from_min_size(all.min + vec2(index as f32 * pitch + 2.0, 2.0), size)
                };
                if std::mem::replace(&mut self.scrolled_to, editor.index()) != editor.index() {
                    ui.scroll_to_rect(place(editor.index()), None);
                }
                let visible =
                    (view.left() / pitch) as usize..count.min((view.right() / pitch) as usize + 1);
                self.textures.resize_with(visible.len(), Texture::default);
                for (index, texture) in visible.zip(&mut self.textures) {
                    let (rect, colours) = (place(index), Colours::of(ui));
                    texture.paint(ui, rect, shrunk(editor.sheet().frame(index)), image);
                    let response = ui.interact(rect, ui.id().with(index), Sense::click());
                    response.widget_info(|| {
                        WidgetInfo::labeled(WidgetType::Button, true, format!("Frame {index}"))
                    });
                    if response.clicked() {
                        editor.go_to(index);
                    }
                    let shade = if index == editor.index() {
                        colours.accent
                    } else {
                        colours.dim
                    };
                    if index == editor.index() {
                        ui.painter()
                            .rect_stroke(rect, 0.0, (2.0, shade), StrokeKind::Outside);
                    }
                    let label =
                        match char::from_u32(32 + index as u32).filter(|_| is_font && index < 95) {
                            Some(character) => character.to_string(),
                            None => index.to_string(),
                        };
                    let below = rect.center_bottom() + vec2(0.0, 3.0);
                    ui.painter().text(
                        below,
                        Align2::CENTER_TOP,
                        label,
                        FontId::monospace(11.0),
                        shade,
                    );
                }
            });
    }
}

/// Every few pixels of a frame that is larger than its place.
fn shrunk(frame: &Grid) -> Grid {
    let step = frame.width().max(frame.height()).div_ceil(WIDTH as usize);
    Grid::from_fn(
        frame.width().div_ceil(step),
        frame.height().div_ceil(step),
        |x, y| frame.get(x * step, y * step),
    )
}

fn image(frame: &Grid) -> ColorImage {
    let pixels = frame
        .rows()
        .flatten()
        .map(|pixel| pixel.map_or(chequer(0), colour));
    ColorImage::new([frame.width(), frame.height()], pixels.collect())
}
