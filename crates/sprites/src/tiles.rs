//! Tiles, as DH.TILE.S describes them.

use dhr_picture::Grid;

use crate::{Asset, Constant, Problem, Size, dots, sheet::Sheet};

/// The smallest tile, which is four whole bytes of eight rows. Larger ones are made of these.
pub const BLOCK: Size = Size::new(7, 8);
const MOST_BLOCKS: usize = 256;
/// Which of a row's four bytes each group of eight lists holds.
const BYTE_ORDER: [usize; 4] = [0, 1, 3, 2];

/// Tiles of one size, by number. None has a transparent pixel.
pub struct Tiles {
    size: Size,
    tiles: Vec<Grid>,
}

/// Numbers a sheet's tiles from 0, row by row.
pub fn tiles(image: &Grid, size: Size) -> Result<Asset, Problem> {
    let tiles = Tiles::of_sheet(image, size)?;
    Ok(Asset {
        bytes: tiles.encode(),
        constants: vec![
            Constant::count("WIDTH", size.width),
            Constant::count("HEIGHT", size.height),
            Constant::count("COUNT", tiles.tiles.len()),
        ],
        ..Asset::default()
    })
}

/// A tile covers what is behind it, so its transparent pixels are black.
pub fn opaque(tile: &Grid) -> Grid {
    Grid::from_fn(tile.width(), tile.height(), |x, y| {
        tile.get(x, y).or(Some(0))
    })
}

impl Tiles {
    pub fn new(size: Size) -> Result<Self, Problem> {
        let fits = |length: usize, block, screen| {
            (block..=screen).contains(&length) && length.is_multiple_of(block)
        };
        if !fits(size.width, BLOCK.width, Size::SCREEN.width)
            || !fits(size.height, BLOCK.height, Size::SCREEN.height)
        {
            return Err(Problem::TileSize(size));
        }
        let tiles = Vec::new();
        Ok(Self { size, tiles })
    }

    pub fn of_sheet(image: &Grid, size: Size) -> Result<Self, Problem> {
        let mut tiles = Self::new(size)?;
        for tile in Sheet::new(image, size, "tiles")?.used_parts() {
            tiles.add(opaque(&tile))?;
        }
        Ok(tiles)
    }

    /// In blocks.
    fn shape(&self) -> Size {
        Size::new(
            self.size.width / BLOCK.width,
            self.size.height / BLOCK.height,
        )
    }

    /// Gives the new tile's number.
    pub fn add(&mut self, tile: Grid) -> Result<u8, Problem> {
        let most = MOST_BLOCKS / (self.shape().width * self.shape().height);
        if self.tiles.len() == most {
            let tile = self.size;
            return Err(Problem::TooManyTiles { most, tile });
        }
        self.tiles.push(tile);
        Ok((self.tiles.len() - 1) as u8)
    }

    /// The number of a tile that looks like this. If several do, `preferred` is chosen, because a
    /// game may treat them differently.
    pub fn find(&self, tile: &Grid, preferred: Option<usize>) -> Option<u8> {
        let mut numbers = preferred.into_iter().chain(0..self.tiles.len());
        let found = numbers.find(|&number| self.tiles.get(number) == Some(tile));
        found.map(|number| number as u8)
    }

    pub fn encode(&self) -> Vec<u8> {
        let shape = self.shape();
        let mut blocks = Vec::new();
        for y in (0..self.size.height).step_by(BLOCK.height) {
            for x in (0..self.size.width).step_by(BLOCK.width) {
                for tile in &self.tiles {
                    let block = tile.crop(x, y, BLOCK.width, BLOCK.height);
                    let rows = block.rows().map(|row| dots::bytes_of(row, 0));
                    blocks.push(rows.collect::<Vec<_>>());
                }
            }
        }
        let header = [shape.width, shape.height, self.tiles.len(), blocks.len()];
        let mut bytes = header.map(|number| number as u8).to_vec();
        for byte in BYTE_ORDER {
            for row in 0..BLOCK.height {
                bytes.extend(blocks.iter().map(|block| block[row][byte].lit));
            }
        }
        bytes
    }
}
