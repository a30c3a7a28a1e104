//! A width and a height.

use std::{fmt, str::FromStr};

use dhr_machine::VISIBLE_LINES;
use dhr_picture::{COLOUR_WIDTH, Grid};

/// Written `11x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    /// The double hi-res screen, in pixels of the sixteen colours.
    pub const SCREEN: Self = Self::new(COLOUR_WIDTH, VISIBLE_LINES as usize);

    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    pub fn of(image: &Grid) -> Self {
        Self::new(image.width(), image.height())
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok().filter(|&number| number > 0);
        let parts = text.split_once(['x', 'X', '×']);
        let size =
            parts.and_then(|(width, height)| Some(Self::new(number(width)?, number(height)?)));
        size.ok_or_else(|| "expected a width and a height, such as 14x16".into())
    }
}
