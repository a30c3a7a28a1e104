//! Scaling an image to the screen, by averaging its light.

use std::array;

use dhr_ntsc::{HEIGHT, WIDTH};
use image::RgbaImage;
use rayon::prelude::*;

use crate::{COLOUR_WIDTH, Crop, Fit, Options, colour::linear};

/// The screen's width over its height.
const SCREEN_SHAPE: f64 = WIDTH as f64 / (2 * HEIGHT) as f64;

/// How one side of the screen lies over the image.
struct Axis {
    /// The crop's first pixel, and its size.
    first: u32,
    pixels: u32,
    /// The screen's size in the image's pixels. It is centred on the crop.
    screen: f64,
    cells: usize,
}

/// An image pixel's place along an axis, and its share in a cell.
struct Share {
    pixel: usize,
    share: f32,
}

impl Axis {
    fn shares(&self, cell: usize) -> Vec<Share> {
        let (pixels, size) = (f64::from(self.pixels), self.screen / self.cells as f64);
        let start = (pixels - self.screen) / 2.0 + cell as f64 * size;
        let (from, to) = (start.max(0.0), (start + size).min(pixels));
        let share = |pixel: usize| Share {
            pixel: self.first as usize + pixel,
            share: ((to.min(pixel as f64 + 1.0) - from.max(pixel as f64)) / size) as f32,
        };
        (from as usize..to.ceil() as usize).map(share).collect()
    }
}

/// The screen's linear light, `columns` across and 192 down. Transparent pixels show black.
pub fn resample(image: &RgbaImage, crop: Crop, options: &Options, columns: usize) -> Vec<[f32; 3]> {
    let (width, height) = screen_size(crop, options.fit);
    let across = Axis {
        first: crop.left,
        pixels: crop.width,
        screen: width,
        cells: columns,
    };
    let down = Axis {
        first: crop.top,
        pixels: crop.height,
        screen: height,
        cells: HEIGHT,
    };
    let column_shares: Vec<_> = (0..columns).map(|x| across.shares(x)).collect();
    let light = tone_curve(options);
    let pixels = image.as_chunks::<4>().0;
    let mut cells = vec![[0.0; 3]; columns * HEIGHT];
    cells
        .par_chunks_mut(columns)
        .enumerate()
        .for_each(|(y, line)| {
            for row_share in down.shares(y) {
                let row = &pixels[row_share.pixel * image.width() as usize..];
                for (cell, shares) in line.iter_mut().zip(&column_shares) {
                    let mut sum = [0.0; 3];
                    for &Share { pixel, share } in shares {
                        let weight = share * f32::from(row[pixel][3]);
                        for (sum, level) in sum.iter_mut().zip(row[pixel]) {
                            *sum += weight * light[usize::from(level)];
                        }
                    }
                    *cell = array::from_fn(|c| cell[c] + sum[c] * (row_share.share / 255.0));
                }
            }
        });
    cells
}

/// The screen's width and height in the image's pixels.
fn screen_size(crop: Crop, fit: Fit) -> (f64, f64) {
    let (width, height) = (f64::from(crop.width), f64::from(crop.height));
    // An image of one of these sizes was drawn with the Apple's pixels, which are not square.
    let is_screen =
        crop.height as usize == HEIGHT && [COLOUR_WIDTH, WIDTH].contains(&(crop.width as usize));
    let screen_height = match fit {
        Fit::Whole if !is_screen => height.max(width / SCREEN_SHAPE),
        Fit::Fill if !is_screen => height.min(width / SCREEN_SHAPE),
        _ => return (width, height),
    };
    (screen_height * SCREEN_SHAPE, screen_height)
}

/// The light of each level, after brightness and contrast.
fn tone_curve(options: &Options) -> [f32; 256] {
    let gain = (f32::from(options.contrast) / 75.0).exp2();
    let middle = 127.5 * (1.0 + f32::from(options.brightness) / 100.0);
    array::from_fn(|level| linear(((level as f32 - 127.5) * gain + middle).round() as u8))
}

/// A copy whose longer side is at most `size`.
pub fn thumbnail(image: &RgbaImage, size: u32) -> RgbaImage {
    let step = image.width().max(image.height()).div_ceil(size).max(1);
    let [width, height] = [image.width(), image.height()].map(|side| side.div_ceil(step));
    image::imageops::thumbnail(image, width, height)
}
