//! Maps from pictures and from Tiled. The library's tests draw what the converters make.

use std::io::Write;

use base64::{Engine, prelude::BASE64_STANDARD};
use dhr_picture::Grid;
use dhr_sprites::{Asset, BLOCK, Constant, MapOptions, Size};
use flate2::{
    Compression,
    write::{GzEncoder, ZlibEncoder},
};

const FLIPPED: u32 = 1 << 31;

/// A row of tiles, each plain but for a white top left pixel. Colour 16 is transparent.
fn strip(colours: &[u8]) -> Grid {
    Grid::from_fn(7 * colours.len(), 8, |x, y| match (x % 7, y) {
        (0, 0) => Some(15),
        _ => Some(colours[x / 7]).filter(|&colour| colour < 16),
    })
}

fn convert(files: &[(&str, &[u8])], tiles: Option<&str>) -> Result<Asset, String> {
    let read = |name: &str| {
        let found = files.iter().find(|(it, _)| *it == name.replace('\\', "/"));
        found
            .map(|(_, bytes)| bytes.to_vec())
            .ok_or(format!("no {name}"))
    };
    let options = MapOptions {
        tile: None,
        tiles: tiles.map(String::from),
    };
    dhr_sprites::map(files[0].0, &options, &read).map_err(|error| error.to_string())
}

fn tiled(text: &str) -> Result<Asset, String> {
    let sheet = strip(&[1, 2, 2, 16]).png();
    let tsx = r#"<tileset tilewidth="7" tileheight="8"><image source="t.png"/></tileset>"#;
    let tsj = r#"{"tilewidth": 7, "tileheight": 8, "image": "t.png"}"#;
    let files = [
        ("maps/a.tmx", text.as_bytes()),
        ("maps/art/t.tsx", tsx.as_bytes()),
        ("maps/art/t.tsj", tsj.as_bytes()),
        ("maps/art/t.png", &sheet),
    ];
    convert(&files, None)
}

fn tmx(layers: &str) -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="7" tileheight="8" infinite="0">
 <tileset firstgid="1" source="art/t.tsx"/>
 {layers}
</map>"#
    )
}

fn csv(ids: &str) -> String {
    format!("<layer><data encoding=\"csv\">\n{ids}\n</data></layer>")
}

fn tile_bytes(sheet: &Grid) -> Vec<u8> {
    dhr_sprites::tiles(sheet, BLOCK).unwrap().bytes
}

#[test]
fn a_picture_shares_its_repeated_tiles() {
    let picture = strip(&[3, 4, 3, 3, 9, 4]).png();
    let asset = convert(&[("a.png", &picture)], None).unwrap();
    assert_eq!(asset.bytes[..8], [6, 1, 0, 1, 0, 0, 2, 1]);
    assert_eq!(asset.bytes[8..], tile_bytes(&strip(&[3, 4, 9])));
    assert_eq!(asset.labels[0].offset, 8);
}

#[test]
fn a_shared_sheet_gives_the_numbers_and_must_have_every_tile() {
    let sheet = strip(&[9, 4, 3]).png();
    let map = |colours| {
        convert(
            &[("a.png", &strip(colours).png()), ("t.png", &sheet)],
            Some("t.png"),
        )
    };
    assert_eq!(map(&[3, 4, 9]).unwrap().bytes, [3, 1, 2, 1, 0]);
    assert_eq!(
        map(&[3, 7]).unwrap_err(),
        "a.png: the tile at column 1, row 0 (counted from 0) is not in t.png"
    );
}

#[test]
fn every_encoding_of_a_tiled_map_gives_tileds_own_numbers() {
    let raw = [3_u32, 1, 2, 4].map(u32::to_le_bytes).concat();
    let mut zlib = ZlibEncoder::new(Vec::new(), Compression::fast());
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    zlib.write_all(&raw).unwrap();
    gzip.write_all(&raw).unwrap();
    let base64 = |compression: &str, bytes: &[u8]| {
        let text = BASE64_STANDARD.encode(bytes);
        tmx(&format!(
            "<layer><data encoding=\"base64\" {compression}>\n  {text}\n </data></layer>"
        ))
    };
    let json = |data: &str| {
        format!(
            r#"{{"width": 2, "height": 2, "tilewidth": 7, "tileheight": 8, "orientation": "orthogonal",
            "tilesets": [{{"firstgid": 1, "source": "art/t.tsj"}}],
            "layers": [{{"layers": [{{"data": {data}}}]}}, {{"visible": false, "data": [1,1,1,1]}}]}}"#
        )
    };
    let plain = tmx(&csv("3,1,\n2,4"));
    for text in [
        format!("\u{FEFF}{}", plain.replace('\n', "\r\n")),
        plain,
        base64("", &raw),
        base64("compression=\"zlib\"", &zlib.finish().unwrap()),
        base64("compression=\"gzip\"", &gzip.finish().unwrap()),
        tmx(
            r#"<layer><data><tile gid="3"/><tile gid="1"/><tile gid="2"/><tile gid="4"/></data></layer>"#,
        ),
        json("[3, 1, 2, 4]"),
        json(&format!("{:?}", BASE64_STANDARD.encode(&raw))),
    ] {
        let asset = tiled(&text).unwrap();
        assert_eq!(asset.bytes[..6], [2, 2, 2, 0, 1, 3], "{text}");
        assert_eq!(asset.bytes[6..], tile_bytes(&strip(&[1, 2, 2, 0])));
    }
}

#[test]
fn layers_flips_and_gaps_become_more_tiles() {
    let hidden = format!("<group visible=\"0\">{}</group>", csv("2,2,2,2"));
    let layers = csv("1,1,0,0") + &csv(&format!("{},0,0,0", FLIPPED + 4)) + &hidden;
    let asset = tiled(&tmx(&layers)).unwrap();
    assert_eq!(asset.bytes[..6], [2, 2, 4, 0, 5, 5]);
    let mut sheet = strip(&[1, 2, 2, 0, 1, 0]);
    sheet.set(34, 0, Some(15));
    sheet.set(35, 0, Some(0));
    assert_eq!(asset.bytes[6..], tile_bytes(&sheet));
}

#[test]
fn a_tileset_can_have_margins_and_a_transparent_colour() {
    let tiles = strip(&[1, 2]);
    let spaced = Grid::from_fn(19, 12, |x, y| {
        let (x, y) = (x.checked_sub(2)?, y.checked_sub(2)?);
        tiles.get(x / 8 * 7 + x % 8, y)
    });
    let [red, green, blue] = dhr_picture::palette::colours()[2];
    let tileset = format!(
        r#"tilewidth="7" tileheight="8" margin="2" spacing="1">
        <image source="t.png" trans="{red:02x}{green:02x}{blue:02x}"/></tileset>"#
    );
    let text = tmx(&csv("1,2,2,1")).replace(r#"source="art/t.tsx"/>"#, &tileset);
    let asset = convert(
        &[("a.tmx", text.as_bytes()), ("t.png", &spaced.png())],
        None,
    )
    .unwrap();
    assert_eq!(asset.bytes[6..], tile_bytes(&strip(&[1, 0])));
}

#[test]
fn named_objects_give_their_places() {
    let objects = r#"<objectgroup><object name="big bat" x="7" y="3.6"/><object x="1" y="1"/>
        <object name="Big Bat" gid="1" x="-7" y="16" height="8"/></objectgroup>"#;
    let constants = tiled(&tmx(objects)).unwrap().constants;
    let text = |name: &Constant| format!("{}={}", name.suffix, name.value);
    assert_eq!(
        constants[2..].iter().map(text).collect::<Vec<_>>(),
        [
            "BIG_BAT_X=7",
            "BIG_BAT_Y=4",
            "BIG_BAT2_X=-7",
            "BIG_BAT2_Y=8"
        ]
    );
}

#[test]
fn a_wrong_map_is_refused_with_its_cause() {
    let good = tmx(&csv("1,1,1,1"));
    for (old, new, message) in [
        (
            "1,1,1,1",
            "1,1,1",
            "line 4: a layer does not have 2x2 tiles",
        ),
        ("1,1,1,1", "1,x,1,1", "line 4: \"x\" is not a tile's number"),
        ("1,1,1,1", "1,1,9,1", "column 0, row 1 is in no tileset"),
        (
            "1,1,1,1",
            "536870913,1,1,1",
            "is rotated, but is not square",
        ),
        ("infinite=\"0\"", "infinite=\"1\"", "the map is infinite"),
        ("orthogonal", "isometric", "must be orthogonal"),
        (" width=\"2\"", " width=\"999\"", "from 1 to 255 tiles"),
        ("tilewidth=\"7\"", "tilewidth=\"16\"", "a multiple of 7"),
        (
            "tilewidth=\"7\"",
            "tilewidth=\"14\"",
            "a tileset has tiles of 7x8",
        ),
        ("csv\"", "base64\"", "a layer is damaged"),
        ("t.tsx", "gone.tsx", "gone.tsx"),
    ] {
        let error = tiled(&good.replace(old, new)).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn no_damage_to_a_map_panics() {
    let good = tmx(&csv("1,2,3,4")).into_bytes();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..1000 {
        let mut bytes = good.clone();
        bytes[rng.usize(..good.len())] = *rng.choice(b"0179-,<\" ").unwrap();
        refused += usize::from(tiled(&String::from_utf8(bytes).unwrap()).is_err());
    }
    assert!((500..1000).contains(&refused), "{refused}");
}

#[test]
fn too_many_tiles_are_refused() {
    let error = dhr_sprites::tiles(
        &Grid::from_fn(14 * 65, 16, |_, _| Some(1)),
        Size::new(14, 16),
    );
    assert_eq!(
        error.unwrap_err().to_string(),
        "there is room for only 64 different tiles of 14x16"
    );
}
