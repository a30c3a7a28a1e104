//! Why a file could not be converted.

use crate::Size;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Unread(String),
    #[error("{file}: {problem}")]
    InFile { file: String, problem: Problem },
}

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Image(#[from] dhr_picture::Error),
    #[error("an image of {image} does not divide into {what} of {part}")]
    Uneven {
        image: Size,
        what: &'static str,
        part: Size,
    },

    #[error(
        "a sprite is at most 116x192, and this is {0}: if it is a sheet, give the size of a frame"
    )]
    SpriteTooLarge(Size),
    #[error("the sprites would take more than 48K: use fewer frames or shifts, or do not compile")]
    TooMuchSprite,
    #[error("shifts must be from 1 to 7, not {0}")]
    Shifts(usize),
    #[error("colours are from 0 to 15, not {0}")]
    Colour(u8),
    #[error("a walk has at most 7 frames in a row of the sheet, not {0}")]
    LongWalk(usize),

    #[error("a tile is a multiple of 7 wide and of 8 tall, up to 140x192, and not {0}")]
    TileSize(Size),
    #[error("there is room for only {most} different tiles of {tile}")]
    TooManyTiles { most: usize, tile: Size },
    #[error("a map has from 1 to 255 tiles each way, and this has {0}")]
    MapSize(Size),
    #[error("the tile at column {column}, row {row} (counted from 0) is not in {sheet}")]
    UnknownTile {
        column: usize,
        row: usize,
        sheet: String,
    },
    #[error("{0}")]
    Tiled(String),

    #[error("a font is 16 characters by 6, each 8 rows tall, such as 96x48, and not {0}")]
    FontSize(Size),
    #[error("the character {0:?} is wider than 5 pixels")]
    WideCharacter(char),
}

impl Problem {
    pub(crate) fn in_file(self, file: &str) -> Error {
        Error::InFile {
            file: file.into(),
            problem: self,
        }
    }
}
