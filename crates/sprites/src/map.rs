//! Maps, as DH.TILE.S describes them, from a picture of the whole map or from Tiled.

use std::path::Path;

use crate::{
    Asset, BLOCK, Constant, Error, Label, Problem, ReadFile, Size,
    cells::{Cell, check_size},
    sheet::Sheet,
    tiled::TiledMap,
    tiles::{Tiles, opaque},
    with_image,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MapOptions {
    /// The size of a picture's tiles, if it is not [`BLOCK`]. A Tiled map gives its own.
    pub tile: Option<Size>,
    /// A sheet that numbers the tiles, so that maps can share it. Without one, the map's own tiles
    /// follow it.
    pub tiles: Option<String>,
}

pub fn map(file: &str, options: &MapOptions, read: ReadFile) -> Result<Asset, Error> {
    let shared = |size| match &options.tiles {
        Some(sheet) => with_image(sheet, read, |image| Tiles::of_sheet(image, size)).map(Some),
        None => Ok(None),
    };
    if dhr_picture::is_image_name(Path::new(file)) {
        let tile = options.tile.unwrap_or(BLOCK);
        let shared = shared(tile)?;
        return with_image(file, read, |image| {
            let tiles = shared.map_or_else(|| Tiles::new(tile), Ok)?;
            let sheet = Sheet::new(image, tile, "tiles")?;
            let cells = sheet.parts().map(|picture| {
                let number = None;
                Ok(Cell { picture, number })
            });
            encode(sheet.size, cells, tiles, options)
        });
    }

    let tiled = TiledMap::read(file, read)?;
    let shared = shared(tiled.tile)?;
    let convert = || {
        if let Some(tile) = options.tile.filter(|&tile| tile != tiled.tile) {
            let message = format!("its tiles are {}, not {tile}", tiled.tile);
            return Err(Problem::Tiled(message));
        }
        let tiles = shared.map_or_else(|| tiled.first_tiles(), Ok)?;
        let mut asset = encode(tiled.size, tiled.cells(), tiles, options)?;
        asset.constants.extend(tiled.object_places());
        Ok(asset)
    };
    convert().map_err(|problem: Problem| problem.in_file(file))
}

fn encode(
    size: Size,
    cells: impl Iterator<Item = Result<Cell, Problem>>,
    mut tiles: Tiles,
    options: &MapOptions,
) -> Result<Asset, Problem> {
    check_size(size)?;
    let mut asset = Asset {
        bytes: vec![size.width as u8, size.height as u8],
        constants: vec![
            Constant::count("WIDTH", size.width),
            Constant::count("HEIGHT", size.height),
        ],
        ..Asset::default()
    };
    for (index, cell) in cells.enumerate() {
        let Cell { picture, number } = cell?;
        let picture = opaque(&picture);
        let number = match (tiles.find(&picture, number), &options.tiles) {
            (Some(number), _) => number,
            (None, None) => tiles.add(picture)?,
            (None, Some(sheet)) => {
                return Err(Problem::UnknownTile {
                    column: index % size.width,
                    row: index / size.width,
                    sheet: sheet.clone(),
                });
            }
        };
        asset.bytes.push(number);
    }
    if options.tiles.is_none() {
        asset.labels.push(Label {
            suffix: "TILES".into(),
            offset: asset.bytes.len(),
        });
        asset.bytes.extend(tiles.encode());
    }
    Ok(asset)
}
