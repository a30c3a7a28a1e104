use std::{fs, io::Cursor, path::Path};

use dhr_ntsc::{EARLY, HEIGHT, Look, WIDTH};

use crate::{Rgb, decoder, row};

fn ours(picture: &[u8]) -> Vec<Rgb> {
    let mut decoder = decoder(Look::Composite);
    for y in 0..HEIGHT {
        let start = y % 8 * 0x400 + y / 8 % 8 * 0x80 + y / 64 * 40;
        let seven = |at: usize| u16::from(picture[start + at] & 0x7F);
        decoder.set_line(
            y,
            &std::array::from_fn(|cell| seven(cell) | seven(0x2000 + cell) << 7 | EARLY),
            true,
        );
    }
    (0..HEIGHT).flat_map(|y| row(&decoder, y)).collect()
}

fn theirs(png: &[u8]) -> Vec<Rgb> {
    let mut pixels = vec![[0; 3]; WIDTH * HEIGHT * 2];
    png::Decoder::new(Cursor::new(png))
        .read_info()
        .unwrap()
        .next_frame(pixels.as_flattened_mut())
        .unwrap();
    pixels
}

/// The mean of each channel over a grid of 70 x 48 blocks, less those at the sides.
fn blocks(pixels: &[Rgb]) -> impl Iterator<Item = f64> {
    pixels.chunks(pixels.len() / 48).flat_map(|band| {
        (3..69 * 3).map(move |index| {
            let block = band
                .chunks(WIDTH)
                .flat_map(|row| &row[index / 3 * 8..][..8]);
            block.map(|pixel| f64::from(pixel[index % 3])).sum::<f64>() / (band.len() / 70) as f64
        })
    })
}

#[test]
#[ignore = "reads the folder DHR_REFERENCE"]
fn photographs_are_close_to_openemulators() {
    let folder = Path::new(&std::env::var_os("DHR_REFERENCE").unwrap()).join("pictures");
    for name in ["fish", "macaque", "primula", "zebra"] {
        let read = |extension| fs::read(folder.join(name).with_extension(extension)).unwrap();
        let (ours, theirs) = (ours(&read("dhr")), theirs(&read("png")));
        let score = blocks(&ours)
            .zip(blocks(&theirs))
            .map(|(a, b)| (a - b).abs())
            .sum::<f64>()
            / f64::from(68 * 48 * 3);
        println!("{name}: {score:.2} of 255");
        assert!(score < 6.0);
    }
}
