//! The cells of a map, as a picture or Tiled gives them before their tiles are numbered.

use dhr_picture::Grid;

use crate::{Problem, Size};

const LONGEST_SIDE: usize = 255;

/// How a place in a map looks, and the number that its author gave it.
pub struct Cell {
    pub picture: Grid,
    pub number: Option<usize>,
}

pub fn check_size(size: Size) -> Result<(), Problem> {
    let sides = 1..=LONGEST_SIDE;
    if sides.contains(&size.width) && sides.contains(&size.height) {
        Ok(())
    } else {
        Err(Problem::MapSize(size))
    }
}
