//! Sheets: images that hold frames, tiles or characters side by side.

use dhr_picture::Grid;

use crate::{Problem, Size};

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
