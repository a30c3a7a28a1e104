//! Frames of one size, as they lie in an image: left to right, then top to bottom.

use std::sync::Arc;

use dhr_picture::Grid;
use dhr_sprites::Size;

/// A copy shares its frames, so the steps of an undo history cost only what they changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    /// Never empty.
    frames: Vec<Arc<Grid>>,
    /// Frames in a row of the image, or `None` if they all lie in one.
    columns: Option<usize>,
}

impl Sheet {
    /// One frame.
    pub fn filled(frame: Size, pixel: Option<u8>) -> Self {
        let frame = Grid::from_fn(frame.width, frame.height, |_, _| pixel);
        Self::in_a_row(vec![frame])
    }

    pub(crate) fn in_a_row(frames: Vec<Grid>) -> Self {
        Self {
            frames: frames.into_iter().map(Arc::new).collect(),
            columns: None,
        }
    }

    /// An image is one frame if no size is given, or if it is not a whole number of that size.
    pub fn cut(image: &Grid, frame: Option<Size>) -> Self {
        let divides = |size: &Size| {
            image.width().is_multiple_of(size.width) && image.height().is_multiple_of(size.height)
        };
        let Some(Size { width, height }) = frame.filter(divides) else {
            return Self::in_a_row(vec![image.clone()]);
        };
        let (columns, rows) = (image.width() / width, image.height() / height);
        let frame = |at| image.crop(at % columns * width, at / columns * height, width, height);
        Self {
            frames: (0..columns * rows).map(frame).map(Arc::new).collect(),
            columns: (rows > 1).then_some(columns),
        }
    }

    /// All the frames in one grid. Transparent ones fill out the last row.
    pub fn image(&self) -> Grid {
        let (frame, size) = (self.frame_size(), self.image_size());
        Grid::from_fn(size.width, size.height, |x, y| {
            let index = y / frame.height * self.columns() + x / frame.width;
            self.frames
                .get(index)?
                .get(x % frame.width, y % frame.height)
        })
    }

    pub fn image_size(&self) -> Size {
        let (frame, rows) = (self.frame_size(), self.count().div_ceil(self.columns()));
        Size::new(frame.width * self.columns(), frame.height * rows)
    }

    /// Whether the two make the same image, however it is cut.
    pub fn looks_like(&self, other: &Self) -> bool {
        if (self.frame_size(), self.count()) == (other.frame_size(), other.count()) {
            self.frames == other.frames && self.columns() == other.columns()
        } else {
            self.image_size() == other.image_size() && self.image() == other.image()
        }
    }

    pub fn frame_size(&self) -> Size {
        Size::new(self.frames[0].width(), self.frames[0].height())
    }

    pub fn count(&self) -> usize {
        self.frames.len()
    }

    pub fn frame(&self, index: usize) -> &Grid {
        &self.frames[index]
    }

    fn columns(&self) -> usize {
        self.columns.unwrap_or(self.count())
    }

    pub(crate) fn frame_mut(&mut self, index: usize) -> &mut Grid {
        Arc::make_mut(&mut self.frames[index])
    }

    pub(crate) fn frames_mut(&mut self) -> &mut Vec<Arc<Grid>> {
        &mut self.frames
    }
}
