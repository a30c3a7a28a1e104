//! A panel's own picture, which is sent to the graphics card only when it changes.

use dhr_picture::RgbaImage;
use egui::{
    Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, Vec2, emath::GuiRounding, pos2,
};

/// `K` is whatever decides what the picture looks like.
pub struct Texture<K>(Option<(K, TextureHandle)>);

impl<K> Default for Texture<K> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq> Texture<K> {
    /// Fills `rect` with the picture. `draw` is called only if `key` is new.
    pub fn paint(&mut self, ui: &Ui, rect: Rect, key: K, draw: impl FnOnce(&K) -> ColorImage) {
        if self.0.as_ref().is_none_or(|(old, _)| *old != key) {
            let options = TextureOptions {
                minification: egui::TextureFilter::Linear,
                ..TextureOptions::NEAREST
            };
            let handle = ui.ctx().load_texture("art", draw(&key), options);
            self.0 = Some((key, handle));
        }
        if let Some((_, handle)) = &self.0 {
            let all = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            ui.painter().image(handle.id(), rect, all, Color32::WHITE);
        }
    }
}

pub fn colour_image(image: &RgbaImage) -> ColorImage {
    let size = [image.width() as usize, image.height() as usize];
    ColorImage::from_rgba_unmultiplied(size, image)
}

/// The largest rectangle of a picture's shape in the middle of `room`.
pub fn filling(size: Vec2, room: Rect) -> Rect {
    Rect::from_center_size(
        room.center(),
        size * (room.size() / size).min_elem().max(0.0),
    )
}

/// As [`filling`], but enlarged only by a whole number of pixels, so that dithering does not ripple.
pub fn fitted(ui: &Ui, size: Vec2, room: Rect) -> Rect {
    let pixels_per_point = ui.pixels_per_point();
    let scale = (room.size() / size).min_elem().max(0.0) * pixels_per_point;
    let scale = if scale >= 1.0 { scale.floor() } else { scale };
    let rect = Rect::from_center_size(room.center(), size * scale / pixels_per_point);
    Rect::from_min_size(rect.min.round_to_pixels(pixels_per_point), rect.size())
}
