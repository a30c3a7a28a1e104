//! Sheets: images that hold frames, tiles or characters side by side.

use std::{fmt, str::FromStr};

use dhr_picture::Grid;

use crate::Problem;

/// Written `11x16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height }
    }

    pub(crate) fn of(image: &Grid) -> Self {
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

pub struct Sheet<'a> {
    image: &'a Grid,
    part: Size,
    /// In parts.
    pub size: Size,
}

impl<'a> Sheet<'a> {
    /// `what` names the parts in a message.
    pub fn new(image: &'a Grid, part: Size, what: &'static str) -> Result<Self, Problem> {
        let Size { width, height } = Size::of(image);
        if !width.is_multiple_of(part.width) || !height.is_multiple_of(part.height) {
            let image = Size::of(image);
            return Err(Problem::Uneven { image, what, part });
        }
        let size = Size::new(width / part.width, height / part.height);
        Ok(Self { image, part, size })
    }

    /// From left to right.
    pub fn row(&self, row: usize) -> impl Iterator<Item = Grid> {
        let Size { width, height } = self.part;
        (0..self.size.width)
            .map(move |column| self.image.crop(column * width, row * height, width, height))
    }

    /// Row by row.
    pub fn parts(&self) -> impl Iterator<Item = Grid> {
        (0..self.size.height).flat_map(|row| self.row(row))
    }

    /// The same, without the transparent ones that fill out the end of a sheet.
    pub fn used_parts(&self) -> impl Iterator<Item = Grid> {
        let mut count = 1;
        for (y, row) in self.image.rows().enumerate() {
            if let Some(x) = row.iter().rposition(Option::is_some) {
                let index = y / self.part.height * self.size.width + x / self.part.width;
                count = count.max(index + 1);
            }
        }
        self.parts().take(count)
    }
}
