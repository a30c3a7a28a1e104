//! Pixel art in the sixteen colours.

use std::collections::HashMap;

use image::{Rgba, RgbaImage};

use crate::{Error, file::decode_up_to, palette};

/// A map of 256 x 256 tiles of 14 x 16 pixels has 15 million.
const MAX_PIXELS: u64 = 32_000_000;

/// A rectangle of colour numbers (see [`palette`]), in which `None` is transparent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    width: usize,
    height: usize,
    pixels: Vec<Option<u8>>,
}

impl Grid {
    /// `pixel` is given each x and y.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut pixel: impl FnMut(usize, usize) -> Option<u8>,
    ) -> Self {
        let pixels = (0..width * height)
            .map(|at| pixel(at % width, at / width))
            .collect();
        Self {
            width,
            height,
            pixels,
        }
    }

    /// Reads an image file, as [`Self::from_image`] does its pixels.
    pub fn decode(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self::from_image(&decode_up_to(bytes, MAX_PIXELS)?))
    }

    /// Each pixel becomes the nearest colour, or transparent if it is less than half opaque.
    pub fn from_image(image: &RgbaImage) -> Self {
        let mut known = HashMap::new();
        let mut pixels = Vec::with_capacity(image.len() / 4);
        for run in image.as_chunks().0.chunk_by(|a, b| a == b) {
            let [red, green, blue, alpha] = run[0];
            let rgb = [red, green, blue];
            let number =
                (alpha >= 128).then(|| *known.entry(rgb).or_insert_with(|| palette::nearest(rgb)));
            pixels.resize(pixels.len() + run.len(), number);
        }
        Self {
            width: image.width() as usize,
            height: image.height() as usize,
            pixels,
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// Everything outside the grid is transparent.
    pub fn get(&self, x: usize, y: usize) -> Option<u8> {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x]
        } else {
            None
        }
    }

    /// Does nothing outside the grid.
    pub fn set(&mut self, x: usize, y: usize, pixel: Option<u8>) {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x] = pixel;
        }
    }

    /// From the top.
    pub fn rows(&self) -> impl Iterator<Item = &[Option<u8>]> {
        self.pixels.chunks(self.width.max(1))
    }

    /// A copy of a rectangle, which may reach outside the grid.
    pub fn crop(&self, left: usize, top: usize, width: usize, height: usize) -> Self {
        Self::from_fn(width, height, |x, y| self.get(left + x, top + y))
    }

    /// Copies all of `other`, transparent pixels too, with its corner here.
    pub fn paste(&mut self, left: usize, top: usize, other: &Self) {
        for (y, row) in other.rows().enumerate() {
            for (x, &pixel) in row.iter().enumerate() {
                self.set(left + x, top + y, pixel);
            }
        }
    }

    pub fn to_image(&self) -> RgbaImage {
        RgbaImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            let Some(number) = self.get(x as usize, y as usize) else {
                return Rgba([0; 4]);
            };
            let [red, green, blue] = palette::colours()[usize::from(number)];
            Rgba([red, green, blue, 255])
        })
    }

    /// A PNG file whose palette is the sixteen colours and then transparent, so that a paint
    /// program offers just those. Panics if the grid has no pixels.
    pub fn png(&self) -> Vec<u8> {
        const TRANSPARENT: u8 = 16;
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette([palette::colours().as_flattened(), &[0; 3]].concat());
        encoder.set_trns([&[255; 16][..], &[0]].concat());
        let indices = self.pixels.iter().map(|pixel| pixel.unwrap_or(TRANSPARENT));
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&indices.collect::<Vec<_>>()))
            .expect("the grid has pixels, and memory takes any write");
        file
    }
}
