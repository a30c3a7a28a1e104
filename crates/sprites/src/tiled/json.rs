//! Tiled's `.tmj` maps and `.tsj` tilesets.

use serde::Deserialize;

use super::document::{self, Map, NO_IMAGE, Object, Tileset, TilesetEntry};
use crate::{Problem, Size};

#[derive(Deserialize)]
struct JsonMap {
    width: usize,
    height: usize,
    tilewidth: usize,
    tileheight: usize,
    orientation: String,
    #[serde(default)]
    infinite: bool,
    tilesets: Vec<JsonTileset>,
    layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonTileset {
    firstgid: u32,
    source: Option<String>,
    tilewidth: usize,
    tileheight: usize,
    margin: u16,
    spacing: u16,
    image: Option<String>,
    transparentcolor: Option<String>,
}

/// A layer of tiles, of objects, or of other layers.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Layer {
    visible: Option<bool>,
    data: Option<Data>,
    compression: String,
    objects: Vec<Object>,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a layer's data must be tile numbers or Base64")]
enum Data {
    Numbers(Vec<u32>),
    Base64(String),
}

pub fn map(text: &str) -> Result<Map, Problem> {
    let json: JsonMap = parse(text)?;
    let mut map = Map::new(
        Size::new(json.width, json.height),
        Size::new(json.tilewidth, json.tileheight),
        &json.orientation,
        json.infinite,
    )?;
    for mut entry in json.tilesets {
        let first = entry.firstgid;
        map.tilesets.push(match entry.source.take() {
            Some(name) => TilesetEntry::File { first, name },
            None => TilesetEntry::Inside {
                first,
                tileset: tileset(entry)?,
            },
        });
    }
    add_layers(&mut map, json.layers, true).map_err(Problem::Tiled)?;
    Ok(map)
}

pub fn tileset_file(text: &str) -> Result<Tileset, Problem> {
    tileset(parse(text)?)
}

fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T, Problem> {
    serde_json::from_str(text).map_err(|error| Problem::Tiled(error.to_string()))
}

fn tileset(json: JsonTileset) -> Result<Tileset, Problem> {
    Ok(Tileset {
        tile: Size::new(json.tilewidth, json.tileheight),
        margin: json.margin.into(),
        spacing: json.spacing.into(),
        image: json.image.ok_or_else(|| Problem::Tiled(NO_IMAGE.into()))?,
        transparent: json.transparentcolor.as_deref().and_then(document::colour),
    })
}

fn add_layers(map: &mut Map, layers: Vec<Layer>, are_shown: bool) -> Result<(), String> {
    for layer in layers {
        let is_shown = are_shown && layer.visible != Some(false);
        match layer.data.filter(|_| is_shown) {
            Some(Data::Numbers(ids)) => map.add_layer(ids)?,
            Some(Data::Base64(text)) => map.add_encoded_layer(&text, &layer.compression)?,
            None => {}
        }
        map.objects.extend(layer.objects);
        add_layers(map, layer.layers, is_shown)?;
    }
    Ok(())
}
