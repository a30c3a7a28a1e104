#![no_main]

use std::{path::Path, sync::LazyLock};

use dhr_picture::Grid;
use dhr_sprites::MapOptions;

static SHEET: LazyLock<Vec<u8>> =
    LazyLock::new(|| Grid::from_fn(56, 32, |x, y| Some((x / 7 + y / 8 * 3) as u8 % 16)).png());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A zero byte parts the map from a tileset's own file.
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let (map, tileset) = (files.next().unwrap(), files.next().unwrap_or_default());
    let read = |name: &str| {
        Ok(match name {
            "map.tmx" => map.to_vec(),
            _ if dhr_picture::is_image_name(Path::new(name)) => SHEET.clone(),
            _ => tileset.to_vec(),
        })
    };
    if let Ok(asset) = dhr_sprites::map("map.tmx", &MapOptions::default(), &read) {
        let cells = usize::from(asset.bytes[0]) * usize::from(asset.bytes[1]);
        assert_eq!(asset.labels[0].offset, 2 + cells);
    }
});
