//! Maps from the Tiled editor. Its TMX and JSON formats hold the same things.

mod document;
mod json;
mod xml;

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use dhr_host::text;
use dhr_picture::Grid;

use self::document::{Object, Tileset, TilesetEntry};
use crate::{
    Constant, Error, Problem, ReadFile, Size,
    cells::Cell,
    tiles::{Tiles, opaque},
};

/// A layer's number for a tile has these in its top bits. The fourth is for hexagonal maps.
const FLIP_ACROSS: u32 = 1 << 31;
const FLIP_DOWN: u32 = 1 << 30;
const FLIP_DIAGONALLY: u32 = 1 << 29;
const FLAGS: u32 = 0xF << 28;

pub struct TiledMap {
    /// In tiles.
    pub size: Size,
    pub tile: Size,
    sheets: Vec<TileSheet>,
    /// From the bottom up. 0 is no tile.
    layers: Vec<Vec<u32>>,
    objects: Vec<Object>,
}

/// A tileset with its image.
struct TileSheet {
    /// What the layers call its first tile.
    first: u32,
    tileset: Tileset,
    image: Grid,
}

impl TiledMap {
    pub fn read(file: &str, read: ReadFile) -> Result<Self, Error> {
        let map = parse(file, read, xml::map, json::map)?;
        let sheets = map.tilesets.into_iter().map(|entry| {
            let sheet = TileSheet::read(entry, file, read)?;
            if sheet.tileset.tile == map.tile {
                return Ok(sheet);
            }
            let (theirs, ours) = (sheet.tileset.tile, map.tile);
            let message = format!("a tileset has tiles of {theirs}, and the map of {ours}");
            Err(Problem::Tiled(message).in_file(file))
        });
        Ok(Self {
            sheets: sheets.collect::<Result<_, _>>()?,
            size: map.size,
            tile: map.tile,
            layers: map.layers,
            objects: map.objects,
        })
    }

    /// The first tileset, so that its tiles keep Tiled's numbers; or none if it has too many.
    pub fn first_tiles(&self) -> Result<Tiles, Problem> {
        let mut tiles = Tiles::new(self.tile)?;
        if let Some(sheet) = self.sheets.first() {
            for picture in (0..).map_while(|number| sheet.tile(number)) {
                if tiles.add(opaque(&picture)).is_err() {
                    return Tiles::new(self.tile);
                }
            }
        }
        Ok(tiles)
    }

    /// Row by row, with the layers painted over each other.
    pub fn cells(&self) -> impl Iterator<Item = Result<Cell, Problem>> {
        (0..self.size.width * self.size.height).map(|index| {
            let Size { width, height } = self.tile;
            let mut cell = Cell {
                picture: Grid::from_fn(width, height, |_, _| None),
                number: None,
            };
            for id in self.layers.iter().map(|layer| layer[index]) {
                if id & !FLAGS != 0 {
                    cell = self.painted(&cell.picture, id).map_err(|what| {
                        let (column, row) = (index % self.size.width, index / self.size.width);
                        Problem::Tiled(format!("the tile at column {column}, row {row} {what}"))
                    })?;
                }
            }
            Ok(cell)
        })
    }

    fn painted(&self, under: &Grid, id: u32) -> Result<Cell, &'static str> {
        const MISSING: &str = "is in no tileset";
        let Size { width, height } = self.tile;
        let sheets = self
            .sheets
            .iter()
            .filter(|sheet| sheet.first <= id & !FLAGS);
        let sheet = sheets.max_by_key(|sheet| sheet.first).ok_or(MISSING)?;
        let number = ((id & !FLAGS) - sheet.first) as usize;
        let tile = sheet.tile(number).ok_or(MISSING)?;
        if id & FLIP_DIAGONALLY != 0 && width != height {
            return Err("is rotated, but is not square");
        }
        let picture = Grid::from_fn(width, height, |x, y| {
            let across = if id & FLIP_ACROSS == 0 {
                x
            } else {
                width - 1 - x
            };
            let down = if id & FLIP_DOWN == 0 {
                y
            } else {
                height - 1 - y
            };
            let pixel = if id & FLIP_DIAGONALLY == 0 {
                tile.get(across, down)
            } else {
                tile.get(down, across)
            };
            pixel.or(under.get(x, y))
        });
        let number = Some(number);
        Ok(Cell { picture, number })
    }

    /// `NAME_X` and `NAME_Y` for the top left of each named object, in pixels. A name that comes
    /// again gets 2, 3 and so on after it.
    pub fn object_places(&self) -> Vec<Constant> {
        let (mut counts, mut used) = (HashMap::new(), HashSet::new());
        let mut places = Vec::new();
        for object in self.objects.iter().filter(|object| !object.name.is_empty()) {
            let name = object.name.to_ascii_uppercase();
            let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
            let count = counts.entry(name.clone()).or_insert(1);
            let mut unique = name.clone();
            while !used.insert(unique.clone()) {
                *count += 1;
                unique = format!("{name}{count}");
            }
            let place = [("X", object.x), ("Y", object.top())];
            places.extend(place.map(|(axis, pixels)| Constant {
                suffix: format!("{unique}_{axis}"),
                value: pixels.round() as i32,
            }));
        }
        places
    }
}

impl TileSheet {
    fn read(entry: TilesetEntry, map_file: &str, read: ReadFile) -> Result<Self, Error> {
        let (first, file, tileset) = match entry {
            TilesetEntry::Inside { first, tileset } => (first, map_file.into(), tileset),
            TilesetEntry::File { first, name } => {
                let file = beside(map_file, &name);
                let tileset = parse(&file, read, xml::tileset_file, json::tileset_file)?;
                (first, file, tileset)
            }
        };
        let file = beside(&file, &tileset.image);
        let mut image = dhr_picture::decode(&read(&file).map_err(Error::Unread)?)
            .map_err(|error| Problem::from(error).in_file(&file))?;
        for pixel in image.pixels_mut() {
            if tileset.transparent.is_some_and(|rgb| pixel.0[..3] == rgb) {
                pixel.0[3] = 0;
            }
        }
        Ok(Self {
            first,
            tileset,
            image: Grid::from_image(&image),
        })
    }

    fn tile(&self, number: usize) -> Option<Grid> {
        let Tileset {
            tile,
            margin,
            spacing,
            ..
        } = self.tileset;
        let count =
            |image: usize, tile: usize| (image + spacing).saturating_sub(margin) / (tile + spacing);
        let columns = count(self.image.width(), tile.width);
        if number >= columns * count(self.image.height(), tile.height) {
            return None;
        }
        let left = margin + number % columns * (tile.width + spacing);
        let top = margin + number / columns * (tile.height + spacing);
        Some(self.image.crop(left, top, tile.width, tile.height))
    }
}

type Parser<T> = fn(&str) -> Result<T, Problem>;

fn parse<T>(file: &str, read: ReadFile, xml: Parser<T>, json: Parser<T>) -> Result<T, Error> {
    let text = text::decode(&read(file).map_err(Error::Unread)?);
    let parsed = match text.trim_start().chars().next() {
        Some('<') => xml(text.trim_start()),
        Some('{') => json(&text),
        _ => Err(Problem::Tiled(
            "this is neither an image nor a file from Tiled".into(),
        )),
    };
    parsed.map_err(|problem| problem.in_file(file))
}

fn beside(file: &str, name: &str) -> String {
    let path = Path::new(file).parent().unwrap_or(Path::new("")).join(name);
    path.to_string_lossy().into()
}
