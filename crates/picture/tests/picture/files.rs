use std::io::Cursor;

use dhr_picture::{Error, Grid, decode, palette};
use image::{DynamicImage, ImageBuffer, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};

const FORMATS: [ImageFormat; 4] = [
    ImageFormat::Png,
    ImageFormat::Jpeg,
    ImageFormat::Gif,
    ImageFormat::Bmp,
];

fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

/// 32 x 16: white on the left and black on the right.
fn halves() -> RgbImage {
    RgbImage::from_fn(32, 16, |x, _| Rgb([if x < 16 { 255 } else { 0 }; 3]))
}

#[test]
fn any_grid_comes_back_from_its_png() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let (width, height) = (random.usize(1..40), random.usize(1..40));
        let grid = Grid::from_fn(width, height, |_, _| {
            Some(random.u8(..17)).filter(|&number| number < 16)
        });
        assert_eq!(Grid::decode(&grid.png()).unwrap(), grid);
        assert_eq!(Grid::from_image(&grid.to_image()), grid);
    }
}

#[test]
fn other_colours_become_the_nearest() {
    for (rgb, number) in [
        ([0, 0, 0], 0),
        ([255, 255, 255], 15),
        ([128, 128, 128], 5),
        ([120, 120, 126], 5),
        ([255, 110, 0], 3),
        ([0, 220, 0], 6),
        ([20, 20, 200], 8),
    ] {
        assert_eq!(palette::nearest(rgb), number, "{rgb:?}");
    }
}

#[test]
fn every_format_is_read() {
    for format in FORMATS {
        let grid = Grid::decode(&encoded(halves(), format)).unwrap();
        assert_eq!((grid.get(2, 2), grid.get(30, 2)), (Some(15), Some(0)));
    }
}

#[test]
fn sixteen_bits_and_transparency_are_read() {
    let image = ImageBuffer::from_fn(2, 1, |x, _| {
        Rgba([65535_u16, 65535, 65535, 20000 + 40000 * x as u16])
    });
    let grid = Grid::decode(&encoded(image, ImageFormat::Png)).unwrap();
    assert_eq!((grid.get(0, 0), grid.get(1, 0)), (None, Some(15)));
}

#[test]
fn exif_turns_a_photograph() {
    // Orientation 6 is a quarter turn clockwise.
    let exif =
        b"\xFF\xE1\0\x22Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let jpeg = encoded(halves(), ImageFormat::Jpeg);
    let grid = Grid::decode(&[&jpeg[..2], exif, &jpeg[2..]].concat()).unwrap();
    assert_eq!((grid.width(), grid.height()), (16, 32));
    assert_eq!((grid.get(2, 2), grid.get(2, 30)), (Some(15), Some(0)));
}

#[test]
fn a_file_cut_short_is_refused() {
    let mut random = fastrand::Rng::with_seed(2);
    let noise = RgbImage::from_fn(32, 32, |_, _| Rgb([random.u8(..); 3]));
    for format in FORMATS {
        let file = encoded(noise.clone(), format);
        for length in (0..file.len() - 30).step_by(23) {
            assert!(decode(&file[..length]).is_err(), "{format:?}, {length}");
        }
    }
}

#[test]
fn an_enormous_image_is_refused_from_its_header() {
    let mut file = encoded(RgbaImage::new(1, 1), ImageFormat::Png);
    file[16..24].copy_from_slice(&[50_000_u32.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&file[12..29]);
    file[29..33].copy_from_slice(&checksum.to_be_bytes());
    assert_eq!(
        decode(&file).unwrap_err().to_string(),
        "the image is 50000 x 50000, and the limit is 120 million pixels and 65535 a side"
    );
    let thin = encoded(RgbaImage::new(70_000, 1), ImageFormat::Png);
    assert!(matches!(decode(&thin), Err(Error::TooLarge { .. })));
    assert!(matches!(decode(b"RIFF....WEBP"), Err(Error::NotAnImage)));
}
