//! What both of Tiled's formats hold, and the checks and encodings that they share.

use std::io::Read;

use base64::{Engine, prelude::BASE64_STANDARD};
use flate2::read::{GzDecoder, ZlibDecoder};
use serde::Deserialize;

use crate::{Problem, Size, cells, tiles::Tiles};

const MOST_LAYERS: usize = 64;
pub const NO_IMAGE: &str = "a tileset must be one image, not a collection of them";

pub struct Map {
    pub size: Size,
    pub tile: Size,
    pub tilesets: Vec<TilesetEntry>,
    pub layers: Vec<Vec<u32>>,
    pub objects: Vec<Object>,
}

pub enum TilesetEntry {
    Inside { first: u32, tileset: Tileset },
    File { first: u32, name: String },
}

pub struct Tileset {
    pub tile: Size,
    pub margin: usize,
    pub spacing: usize,
    pub image: String,
    /// A colour of the image that stands for transparent.
    pub transparent: Option<[u8; 3]>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Object {
    pub name: String,
    pub x: f64,
    pub y: f64,
    pub height: f64,
    /// The tile that it is a picture of.
    pub gid: Option<u32>,
}

impl Object {
    /// Tiled places a tile by its bottom edge, and any other object by its top.
    pub fn top(&self) -> f64 {
        self.y - self.gid.map_or(0.0, |_| self.height)
    }
}

impl Map {
    /// A map with nothing in it yet.
    pub fn new(size: Size, tile: Size, orientation: &str, infinite: bool) -> Result<Self, Problem> {
        if orientation != "orthogonal" {
            let message = format!("the map is {orientation}, and must be orthogonal");
            return Err(Problem::Tiled(message));
        }
        if infinite {
            let message = "the map is infinite: turn that off in Tiled's Map Properties";
            return Err(Problem::Tiled(message.into()));
        }
        cells::check_size(size)?;
        Tiles::new(tile)?;
        Ok(Self {
            size,
            tile,
            tilesets: Vec::new(),
            layers: Vec::new(),
            objects: Vec::new(),
        })
    }

    pub fn add_layer(&mut self, ids: Vec<u32>) -> Result<(), String> {
        if ids.len() != self.size.width * self.size.height {
            return Err(format!("a layer does not have {} tiles", self.size));
        }
        if self.layers.len() == MOST_LAYERS {
            return Err(format!("the map has more than {MOST_LAYERS} layers"));
        }
        self.layers.push(ids);
        Ok(())
    }

    /// Adds a layer that is little-endian numbers in Base64.
    pub fn add_encoded_layer(&mut self, text: &str, compression: &str) -> Result<(), String> {
        let damaged = |error: &dyn std::error::Error| format!("a layer is damaged: {error}");
        let text: String = text.split_whitespace().collect();
        let packed = BASE64_STANDARD.decode(text).map_err(|e| damaged(&e))?;
        let reader: Box<dyn Read> = match compression {
            "" => Box::new(&packed[..]),
            "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
            "gzip" => Box::new(GzDecoder::new(&packed[..])),
            _ => {
                return Err(format!(
                    "layers in {compression} cannot be read: choose CSV or zlib in Map Properties"
                ));
            }
        };
        // One tile too many is enough to know that the layer is wrong.
        let most = 4 * (self.size.width * self.size.height + 1);
        let mut bytes = Vec::new();
        let outcome = reader.take(most as u64).read_to_end(&mut bytes);
        outcome.map_err(|e| damaged(&e))?;
        let ids = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        self.add_layer(ids.collect())
    }
}

/// Reads `ff00ff` or `#ff00ff`.
pub fn colour(text: &str) -> Option<[u8; 3]> {
    let number = u32::from_str_radix(text.trim_start_matches('#'), 16).ok()?;
    let [_, red, green, blue] = number.to_be_bytes();
    Some([red, green, blue])
}
