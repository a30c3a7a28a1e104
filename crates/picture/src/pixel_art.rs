//! Recognising an image that is already double hi-res art, and must not be dithered.

use std::collections::HashSet;

use dhr_ntsc::HEIGHT;
use image::{Rgba, RgbaImage};

use crate::{COLOUR_WIDTH, Crop, Fit, Grid, palette};

/// How many levels a colour may be off, as after a paint program has applied a colour profile.
const TOLERANCE: u8 = 3;

/// The screen, pixel for pixel, if the crop is one of these:
/// - 140 x 192 in at most sixteen colours, which may be another emulator's;
/// - in our colours, and 140 x 192 with each pixel repeated across and down;
/// - in our colours and smaller than that, to be shown whole. It is centred.
pub fn as_screen(image: &RgbaImage, crop: Crop, fit: Fit) -> Option<Grid> {
    let (width, height) = (crop.width as usize, crop.height as usize);
    let (across, down) = if width % COLOUR_WIDTH == 0 && height % HEIGHT == 0 {
        (
            crop.width / COLOUR_WIDTH as u32,
            crop.height / HEIGHT as u32,
        )
    } else if width <= COLOUR_WIDTH && height <= HEIGHT && fit == Fit::Whole {
        (1, 1)
    } else {
        return None;
    };
    let pixel = |x: u32, y: u32| match image[(crop.left + x, crop.top + y)] {
        Rgba([.., 0]) => Rgba([0; 4]),
        pixel => pixel,
    };
    let art = RgbaImage::from_fn(crop.width / across, crop.height / down, |x, y| {
        pixel(x * across, y * down)
    });
    let colours: HashSet<_> = art.pixels().collect();
    let has_few = (width, height) == (COLOUR_WIDTH, HEIGHT) && colours.len() <= 16;
    let is_repeated = || {
        (0..crop.height)
            .all(|y| (0..crop.width).all(|x| pixel(x, y) == art[(x / across, y / down)]))
    };
    if !(has_few || colours.into_iter().all(|&pixel| is_ours(pixel)) && is_repeated()) {
        return None;
    }
    let art = Grid::from_image(&art);
    let mut screen = Grid::from_fn(COLOUR_WIDTH, HEIGHT, |_, _| None);
    screen.paste(
        (COLOUR_WIDTH - art.width()) / 2,
        (HEIGHT - art.height()) / 2,
        &art,
    );
    Some(screen)
}

/// Pure white counts, though the monitor's is a little darker.
fn is_ours(Rgba([red, green, blue, alpha]): Rgba<u8>) -> bool {
    let is_near = |colour: &[u8; 3]| {
        let mut levels = colour.iter().zip([red, green, blue]);
        levels.all(|(ours, level)| ours.abs_diff(level) <= TOLERANCE)
    };
    alpha == 0 || alpha == 255 && (palette::colours().iter().any(is_near) || is_near(&[255; 3]))
}
