//! Turns images into sprites, tiles, maps and fonts for the graphics library.
//!
//! Each module writes the format that its 65C02 module in `assets/library` describes and reads.

mod asset;
mod cells;
mod dots;
mod error;
mod font;
mod map;
mod sheet;
mod size;
mod sprite;
mod tiled;
mod tiles;

pub use asset::{Asset, Constant, Label};
pub use error::{Error, Problem};
pub use font::font;
pub use map::{MapOptions, map};
pub use size::Size;
pub use sprite::{SpriteOptions, library_name, sprite};
pub use tiles::{BLOCK, tiles};

use dhr_picture::Grid;

/// Gives a file's bytes, or a sentence on why it cannot that names the file.
pub type ReadFile<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, String>;

/// Reads an image, and gives what `convert` makes of it.
pub fn with_image<T>(
    file: &str,
    read: ReadFile,
    convert: impl FnOnce(&Grid) -> Result<T, Problem>,
) -> Result<T, Error> {
    let bytes = read(file).map_err(Error::Unread)?;
    let converted = Grid::decode(&bytes)
        .map_err(Problem::from)
        .and_then(|image| convert(&image));
    converted.map_err(|problem| problem.in_file(file))
}
