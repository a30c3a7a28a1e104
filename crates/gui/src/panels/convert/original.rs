//! A small copy of the image, on which the crop is dragged out.

use dhr_picture::{Crop, RgbaImage};
use egui::{
    Color32, CursorIcon, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, WidgetType,
    vec2,
};

use crate::{
    panels::texture::{Texture, colour_image},
    theme::Colours,
};

const HEIGHT: f32 = 170.0;

pub struct Original {
    pub size: [u32; 2],
    thumbnail: RgbaImage,
    texture: Texture<()>,
    /// The crop that is being moved, as it was when the drag began.
    moving: Option<Crop>,
}

impl Original {
    pub fn new(size: [u32; 2], thumbnail: RgbaImage) -> Self {
        Self {
            size,
            thumbnail,
            texture: Texture::default(),
            moving: None,
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, crop: &mut Option<Crop>) {
        let size = vec2(self.size[0] as f32, self.size[1] as f32);
        let scale = (vec2(ui.available_width(), HEIGHT) / size)
            .min_elem()
            .max(f32::EPSILON);
        let (rect, response) = ui.allocate_exact_size(size * scale, Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Image, true, "Original"));
        self.texture
            .paint(ui, rect, (), |()| colour_image(&self.thumbnail));

        let on_screen = |crop: Crop| {
            let corner = vec2(crop.left as f32, crop.top as f32) * scale;
            Rect::from_min_size(
                rect.min + corner,
                vec2(crop.width as f32, crop.height as f32) * scale,
            )
        };
        let pixel = |at: Pos2| ((at - rect.min) / scale).clamp(Vec2::ZERO, size - Vec2::splat(1.0));
        if let Some(start) = ui.input(|input| input.pointer.press_origin())
            && let Some(now) = response.interact_pointer_pos()
        {
            if response.drag_started() {
                self.moving = crop.filter(|&crop| on_screen(crop).contains(start));
            }
            if let Some(old) = self.moving {
                *crop = Some(self.moved(old, (now - start) / scale));
            } else if start.distance(now) > 4.0 {
                let (min, max) = (pixel(start).min(pixel(now)), pixel(start).max(pixel(now)));
                *crop = Some(self.within(min, max));
            }
        }

        if let Some(crop) = *crop {
            let (painter, kept) = (ui.painter_at(rect), on_screen(crop));
            let shade = Stroke::new(rect.size().max_elem(), Color32::from_black_alpha(150));
            painter.rect_stroke(kept, 0.0, shade, StrokeKind::Outside);
            painter.rect_stroke(kept, 0.0, (1.5, Colours::of(ui).accent), StrokeKind::Inside);
        }
        response.on_hover_cursor(CursorIcon::Crosshair);
    }

    /// From one pixel to another, both included.
    fn within(&self, min: Vec2, max: Vec2) -> Crop {
        let pixel = |at: Vec2, axis: usize| (at[axis] as u32).min(self.size[axis] - 1);
        Crop {
            left: pixel(min, 0),
            top: pixel(min, 1),
            width: pixel(max, 0) - pixel(min, 0) + 1,
            height: pixel(max, 1) - pixel(min, 1) + 1,
        }
    }

    fn moved(&self, crop: Crop, by: Vec2) -> Crop {
        Crop {
            left: ((crop.left as f32 + by.x) as u32).min(self.size[0] - crop.width),
            top: ((crop.top as f32 + by.y) as u32).min(self.size[1] - crop.height),
            ..crop
        }
    }
}
