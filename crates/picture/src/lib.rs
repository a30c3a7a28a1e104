//! Image files in, Apple IIe pictures out.
//!
//! [`decode`] reads an image file. A [`Grid`] is pixel art: each pixel of an image as one of the
//! sixteen colours, or transparent.

mod colour;
mod file;
mod grid;
pub mod palette;

pub use file::{EXTENSIONS, Error, decode, is_image_name};
pub use grid::Grid;
pub use image::RgbaImage;
