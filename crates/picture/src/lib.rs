//! Image files in, Apple IIe pictures out.
//!
//! [`decode`] reads an image file, and [`convert`] makes a screenful of it: a [`Picture`]. A
//! [`Grid`] is pixel art: each pixel of an image as one of the sixteen colours, or transparent.

mod colour;
mod convert;
mod diffuse;
mod file;
mod grid;
mod options;
pub mod palette;
mod picture;
mod pixel_art;
mod resample;
mod search;

pub use convert::{Conversion, convert};
pub use file::{
    EXTENSIONS, Error, MAX_FILE_BYTES, decode, decode_up_to, encode_png, is_animated_png,
    is_image_name,
};
pub use grid::Grid;
pub use image::RgbaImage;
pub use options::{Crop, Fit, Mode, Options};
pub use picture::{COLOUR_WIDTH, Picture, Resolution};
pub use resample::thumbnail;
