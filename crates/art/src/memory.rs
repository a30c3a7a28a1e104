//! A range of memory laid out as graphics, on one screenful.

use dhr_picture::{Picture, Resolution};

const DOTS: usize = 560;
pub const LINES: usize = 192;
/// Lines between one row of shapes and the next.
const GAP_LINES: usize = 2;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// Seven dots a byte, in the order shown.
    #[default]
    Double,
    /// The same, from auxiliary and main memory in turn at each address.
    BothBanks,
    HiRes,
    /// Two colour numbers a byte, the left one in the high half, as `DH_PREPARE` takes them.
    Pixels,
}

impl Format {
    /// The dots that one address covers.
    fn dots(self) -> usize {
        match self {
            Self::Double => 7,
            Self::BothBanks | Self::HiRes => 14,
            Self::Pixels => 8,
        }
    }

    /// The addresses that fit across the screen.
    pub fn widest(self) -> usize {
        DOTS / self.dots()
    }

    /// Shapes start this many addresses apart, or a multiple, so that their colours are alike.
    pub fn colour_cycle(self) -> usize {
        match self {
            Self::Double => 4,
            Self::BothBanks | Self::HiRes => 2,
            Self::Pixels => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    pub format: Format,
    /// Whether the rows are interleaved as on a hi-res page. Then the fields below do not count.
    pub is_page: bool,
    /// One shape, in addresses across and rows down. Shapes follow each other left to right.
    pub width: usize,
    pub height: usize,
    /// Empty addresses before each shape. This turns the colours.
    pub indent: usize,
    /// Shapes are laid out in this fraction of the screen's width, so that it can be enlarged.
    pub zoom: usize,
}

/// A byte of the range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Byte {
    pub offset: usize,
    /// For [`Format::BothBanks`], whether it is the auxiliary one.
    pub is_aux: Option<bool>,
}

impl Layout {
    /// The addresses in one row of shapes.
    pub fn row_length(self) -> usize {
        if self.is_page {
            0x2000
        } else {
            self.across() * self.width * self.height
        }
    }

    /// The dots and lines to show, from the top left. A wide shape gets less zoom than was asked.
    pub fn visible(self) -> [usize; 2] {
        let most = self.format.widest() / (self.indent + self.width);
        let zoom = if self.is_page {
            1
        } else {
            self.zoom.min(most).max(1)
        };
        [DOTS / zoom, LINES / zoom]
    }

    /// The byte that a dot of a line comes from.
    pub fn byte_at(self, dot: usize, line: usize) -> Option<Byte> {
        let column = dot / self.format.dots();
        let offset = if self.is_page {
            (column < 40).then(|| Resolution::Single.offset(column, line))?
        } else {
            let (shape, x) = (column / self.pitch(), column % self.pitch());
            let (row, y) = (
                line / (self.height + GAP_LINES),
                line % (self.height + GAP_LINES),
            );
            let x = x.checked_sub(self.indent)?;
            if shape >= self.across() || x >= self.width || y >= self.height {
                return None;
            }
            row * self.row_length() + (shape * self.height + y) * self.width + x
        };
        let is_aux = (self.format == Format::BothBanks).then_some(dot % 14 < 7);
        Some(Byte { offset, is_aux })
    }

    /// `peek` gives `None` beyond the range, which is left black.
    pub fn picture(self, peek: impl Fn(Byte) -> Option<u8>) -> Picture {
        let value = |dot, line| self.byte_at(dot, line).and_then(&peek).unwrap_or(0);
        match self.format {
            Format::Double | Format::BothBanks => {
                Picture::from_fn(Resolution::Double, |at, line| value(7 * at, line))
            }
            Format::HiRes => Picture::from_fn(Resolution::Single, |at, line| value(14 * at, line)),
            Format::Pixels => {
                Picture::from_dots(|dot, line| value(dot, line) << (dot % 8) & 0x80 != 0)
            }
        }
    }

    /// The columns from one shape to the next, with at least one between them.
    fn pitch(self) -> usize {
        (self.indent + self.width + 1).next_multiple_of(self.format.colour_cycle())
    }

    fn across(self) -> usize {
        let spare = (self.format.widest() / self.zoom).saturating_sub(self.indent + self.width);
        1 + spare / self.pitch()
    }
}
