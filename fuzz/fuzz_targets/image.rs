#![no_main]

use dhr_picture::{Fit, Grid, Mode, Options};

/// Small enough for many cases a second.
const PIXELS: u64 = 1 << 16;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = bytes.to_vec();
    mend_png_checksums(&mut file);
    dhr_picture::is_animated_png(&file);
    let Ok(image) = dhr_picture::decode_up_to(&file, PIXELS) else {
        return;
    };
    let options = Options {
        mode: Mode::Colour,
        fit: [Fit::Whole, Fit::Fill, Fit::Stretch][file.len() % 3],
        dither: false,
        ..Options::default()
    };
    let picture = dhr_picture::convert(&image, &options).unwrap();
    assert_eq!(picture.file().len(), 0x4000);

    let grid = Grid::from_image(&image);
    assert_eq!(Grid::decode(&grid.png()).unwrap(), grid);
    _ = dhr_sprites::sprite(&grid, dhr_sprites::SpriteOptions::default());
    _ = dhr_sprites::tiles(&grid, dhr_sprites::BLOCK);
    _ = dhr_sprites::font(&grid);
});

/// Otherwise the decoder would refuse almost every changed PNG at once.
fn mend_png_checksums(file: &mut [u8]) {
    if !file.starts_with(b"\x89PNG") {
        return;
    }
    let mut at = 8;
    while let Some(length) = file.get(at..).and_then(|rest| rest.first_chunk()) {
        let end = at + 8 + u32::from_be_bytes(*length) as usize;
        if end + 4 > file.len() {
            return;
        }
        let checksum = crc32fast::hash(&file[at + 4..end]);
        file[end..end + 4].copy_from_slice(&checksum.to_be_bytes());
        at = end + 4;
    }
}
