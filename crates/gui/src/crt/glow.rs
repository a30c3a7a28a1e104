//! The light that spreads through the glass around bright parts of the picture.

use dhr_ntsc::{HEIGHT, WIDTH};
use egui::{Color32, ColorImage, Painter, Pos2, Rect, TextureHandle, TextureOptions, vec2};

/// The dots and lines that are averaged into one cell of the blurred copy.
const CELL: [usize; 2] = [8, 4];
/// Empty cells around the picture, for the glow to spread into.
const BORDER: usize = 3;
const COLUMNS: usize = WIDTH / CELL[0] + 2 * BORDER;
const ROWS: usize = HEIGHT / CELL[1] + 2 * BORDER;
const STRENGTH: f32 = 0.22;

#[derive(Default)]
pub struct Glow {
    texture: Option<TextureHandle>,
}

impl Glow {
    /// Adds the glow of `rgba`, a picture that was drawn in `rect`.
    pub fn paint(&mut self, painter: &Painter, rect: Rect, rgba: &[u8]) {
        let image = blurred(rgba);
        let texture = match &mut self.texture {
            Some(texture) => {
                texture.set(image, TextureOptions::LINEAR);
                texture
            }
            None => self.texture.insert(painter.ctx().load_texture(
                "glow",
                image,
                TextureOptions::LINEAR,
            )),
        };
        let cell = rect.size() / vec2((WIDTH / CELL[0]) as f32, (HEIGHT / CELL[1]) as f32);
        let whole = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
        painter.image(
            texture.id(),
            rect.expand2(cell * BORDER as f32),
            whole,
            Color32::WHITE,
        );
    }
}

fn blurred(rgba: &[u8]) -> ColorImage {
    let mut cells = vec![[0u32; 3]; COLUMNS * ROWS];
    for (line, dots) in rgba.as_chunks::<4>().0.chunks(WIDTH).enumerate() {
        let row = &mut cells[(line / CELL[1] + BORDER) * COLUMNS + BORDER..];
        for (cell, dots) in row.iter_mut().zip(dots.chunks(CELL[0])) {
            for dot in dots {
                cell[0] += u32::from(dot[0]);
                cell[1] += u32::from(dot[1]);
                cell[2] += u32::from(dot[2]);
            }
        }
    }
    for step in [1, COLUMNS, 1, COLUMNS] {
        let before = cells.clone();
        for at in step..cells.len() - step {
            let [left, middle, right] = [before[at - step], before[at], before[at + step]];
            cells[at] =
                [0, 1, 2].map(|channel| (left[channel] + 2 * middle[channel] + right[channel]) / 4);
        }
    }
    let level = |sum: u32| (sum as f32 * STRENGTH / (CELL[0] * CELL[1]) as f32) as u8;
    let pixels = cells.iter().map(|&[red, green, blue]| {
        Color32::from_rgb_additive(level(red), level(green), level(blue))
    });
    ColorImage::new([COLUMNS, ROWS], pixels.collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_red_screen_glows_red_and_fades_beyond_its_edge() {
        let image = blurred(&[200, 0, 0, 255].repeat(WIDTH * HEIGHT));
        let across = |column| image[(column, ROWS / 2)].to_array();
        assert_eq!(across(COLUMNS / 2), [44, 0, 0, 0]);
        assert_eq!([0, 1, 2, 3].map(|column| across(column)[0]), [0, 2, 13, 30]);
    }
}
