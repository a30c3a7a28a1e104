//! Where the picture lies in its panel, and the texture that it is scaled from.

use std::ops::Range;

use dhr_ntsc::{HEIGHT, WIDTH};
use egui::{Pos2, Rect, Vec2, emath::GuiRounding, vec2};

use crate::video::Dot;

const ASPECT: f32 = 4.0 / 3.0;
const DOTS: Vec2 = vec2(WIDTH as f32, HEIGHT as f32);

pub struct Raster {
    pub rect: Rect,
}

impl Raster {
    /// With `whole_lines` each line is a whole number of pixels if it can be two: scan lines would otherwise ripple.
    pub fn fit(room: Rect, pixels_per_point: f32, whole_lines: bool) -> Self {
        let mut height = room.height().min(room.width() / ASPECT).max(1.0);
        let step = DOTS.y / pixels_per_point;
        if whole_lines && height >= 2.0 * step {
            height -= height % step;
        }
        let rect = Rect::from_center_size(room.center(), vec2(height * ASPECT, height));
        Self {
            rect: rect.round_to_pixels(pixels_per_point),
        }
    }

    pub fn dot_at(&self, position: Pos2) -> Dot {
        let dot =
            ((position - self.rect.min) / self.rect.size() * DOTS).min(DOTS - Vec2::splat(1.0));
        Dot {
            x: dot.x as u16,
            line: dot.y as u16,
        }
    }

    pub fn area(&self, dots: Range<u16>, lines: Range<u16>) -> Rect {
        let corner =
            |dot: u16, line: u16| self.rect.lerp_inside(vec2(dot.into(), line.into()) / DOTS);
        Rect::from_min_max(corner(dots.start, lines.start), corner(dots.end, lines.end))
    }

    pub fn centre(&self, Dot { x, line }: Dot) -> Pos2 {
        self.area(x..x + 1, line..line + 1).center()
    }
}

/// Makes each dot of `picture` two texels by two, so that a linear filter scales it evenly and blurs only its edges.
/// The lower two are dimmed by `scan_lines`, from 0 to 1.
pub fn enlarge(picture: &[u8], scan_lines: f32, texture: &mut [u8]) {
    let brightness = ((1.0 - scan_lines) * 256.0) as u16;
    for (line, rows) in picture
        .chunks_exact(4 * WIDTH)
        .zip(texture.chunks_exact_mut(16 * WIDTH))
    {
        let (upper, lower) = rows.split_at_mut(8 * WIDTH);
        for (texels, &[red, green, blue, alpha]) in
            upper.as_chunks_mut().0.iter_mut().zip(line.as_chunks().0)
        {
            *texels = [red, green, blue, alpha, red, green, blue, alpha];
        }
        lower.copy_from_slice(upper);
        if brightness < 256 {
            for [colour @ .., _alpha] in lower.as_chunks_mut::<4>().0 {
                *colour = colour.map(|level| ((u16::from(level) * brightness) >> 8) as u8);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use egui::pos2;

    use super::*;

    #[test]
    fn the_picture_keeps_its_shape_and_scan_lines_get_whole_pixels() {
        let size = |width, height, whole_lines| {
            Raster::fit(
                Rect::from_min_size(Pos2::ZERO, vec2(width, height)),
                1.0,
                whole_lines,
            )
            .rect
            .size()
        };
        assert_eq!(size(2000.0, 450.0, false), vec2(600.0, 450.0));
        assert_eq!(size(400.0, 450.0, true), vec2(400.0, 300.0));
        assert_eq!(size(2000.0, 700.0, true), vec2(768.0, 576.0));
    }

    #[test]
    fn a_dot_becomes_four_texels_of_which_scan_lines_dim_two() {
        let (mut picture, mut texture) = (vec![0; 560 * 192 * 4], vec![0; 1120 * 384 * 4]);
        picture[(560 + 3) * 4..][..4].copy_from_slice(&[200, 100, 40, 255]);
        enlarge(&picture, 0.25, &mut texture);
        let lit: Vec<_> = texture
            .as_chunks::<4>()
            .0
            .iter()
            .enumerate()
            .filter(|(_, texel)| **texel != [0; 4])
            .map(|(index, texel)| (index % 1120, index / 1120, *texel))
            .collect();
        let (bright, dim) = ([200, 100, 40, 255], [150, 75, 30, 255]);
        assert_eq!(
            lit,
            [(6, 2, bright), (7, 2, bright), (6, 3, dim), (7, 3, dim)]
        );
    }

    #[test]
    fn the_corners_are_the_first_and_last_dots() {
        let raster = Raster::fit(
            Rect::from_min_size(pos2(10.0, 20.0), vec2(800.0, 700.0)),
            2.0,
            false,
        );
        assert_eq!(raster.dot_at(pos2(10.0, 70.0)), Dot { x: 0, line: 0 });
        assert_eq!(raster.dot_at(pos2(810.0, 670.0)), Dot { x: 559, line: 191 });
        assert_eq!(
            raster.dot_at(raster.centre(Dot { x: 301, line: 77 })),
            Dot { x: 301, line: 77 }
        );
    }
}
