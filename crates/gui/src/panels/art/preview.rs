//! The art as the monitor shows it, animated.

use std::time::Duration;

use dhr_art::{
    Document, Kind, Point, Size,
    preview::{Window, scene},
};
use dhr_ntsc::{Look, Settings};
use dhr_picture::{COLOUR_WIDTH, Grid, Picture};
use egui::{ColorImage, ComboBox, DragValue, Sense, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;

use super::{brush::icon_button, ink::ink_name};
use crate::{
    panels::texture::{Texture, colour_image, fitted},
    theme::Colours,
};

/// A pixel at the monitor's own size: four dots, and one line drawn twice.
const PIXEL: Vec2 = vec2(4.0, 2.0);
const LOOKS: [(Look, &str); 3] = [
    (Look::Composite, "Composite"),
    (Look::Rgb, "RGB"),
    (Look::White, "Mono"),
];

pub struct Preview {
    look: Look,
    background: u8,
    is_playing: bool,
    frames_per_second: u8,
    texture: Texture<(Grid, Settings)>,
}

impl Default for Preview {
    fn default() -> Self {
        Self {
            look: Look::Composite,
            background: 0,
            is_playing: true,
            frames_per_second: 6,
            texture: Texture::default(),
        }
    }
}

impl Preview {
    /// Of art that is too large to show in full, the part around `centre` is shown.
    pub fn ui(&mut self, ui: &mut Ui, document: &Document, centre: Point, signal: Settings) {
        let (sheet, kind) = (document.editor.sheet(), document.place().kind);
        let is_animated = kind == Kind::Sprite && sheet.count() > 1;
        let index = if is_animated && self.is_playing {
            let rate = f64::from(self.frames_per_second);
            let frames = ui.input(|input| input.time) * rate;
            ui.ctx()
                .request_repaint_after(Duration::from_secs_f64((1.0 - frames.fract()) / rate));
            frames as usize % sheet.count()
        } else {
            document.editor.index()
        };

        ui.weak("On the monitor");
        let width = ui.available_width();
        let (room, _) = ui.allocate_exact_size(vec2(width, width.min(384.0)), Sense::hover());
        let most = room.size() / PIXEL;
        let window = Window {
            size: Size::new(most.x as usize, most.y as usize),
            centre,
        };
        let scene = scene(sheet, index, kind, self.background, window);
        let size = vec2(scene.width() as f32, scene.height() as f32) * PIXEL;
        ui.painter().rect_filled(room, 4.0, Colours::of(ui).field);
        let settings = Settings {
            look: self.look,
            ..signal
        };
        self.texture
            .paint(ui, fitted(ui, size, room), (scene, settings), render);

        ui.horizontal_wrapped(|ui| {
            for (look, name) in LOOKS {
                ui.selectable_value(&mut self.look, look, name);
            }
        });
        if document.editor.has_transparency() {
            let list = ComboBox::from_label("Behind").height(400.0);
            list.selected_text(ink_name(Some(self.background)))
                .show_ui(ui, |ui| {
                    for number in 0..16 {
                        ui.selectable_value(&mut self.background, number, ink_name(Some(number)));
                    }
                });
        }
        if is_animated {
            ui.horizontal(|ui| {
                let (icon, name) = if self.is_playing {
                    (icon::PAUSE, "Hold the frame")
                } else {
                    (icon::PLAY, "Animate")
                };
                self.is_playing ^= icon_button(ui, icon, name, false)
                    .on_hover_text(name)
                    .clicked();
                ui.add(
                    DragValue::new(&mut self.frames_per_second)
                        .range(1..=60)
                        .speed(0.1),
                );
                ui.label("frames a second");
            });
        }
    }
}

fn render((scene, settings): &(Grid, Settings)) -> ColorImage {
    // The side columns are repeated where there is room, so that the scene's edges have no fringes.
    let margin = (COLOUR_WIDTH - scene.width()).min(2);
    let wider = Grid::from_fn(COLOUR_WIDTH, scene.height(), |x, y| {
        scene.get(x.saturating_sub(margin).min(scene.width() - 1), y)
    });
    let screen = colour_image(&Picture::from_grid(&wider).render(*settings));
    screen.region_by_pixels([4 * margin, 0], [4 * scene.width(), 2 * scene.height()])
}
