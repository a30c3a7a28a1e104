use dhr_machine::{Bank, Page, Pixel};
use dhr_ntsc::Settings;
use dhr_picture::{Crop, Fit, Grid, Mode, Options, Picture, RgbaImage, convert};
use image::imageops::{self, FilterType};

use crate::photographs::light;

fn in_mode(mode: Mode) -> Options {
    Options {
        mode,
        ..Options::default()
    }
}

fn sharp() -> Options {
    Options {
        dither: false,
        ..in_mode(Mode::Colour)
    }
}

fn flat(width: u32, height: u32, [red, green, blue]: [u8; 3]) -> RgbaImage {
    RgbaImage::from_pixel(width, height, [red, green, blue, 255].into())
}

/// The colour numbers that the machine finds in a picture's bytes.
fn numbers(picture: &Picture) -> Grid {
    Grid::from_fn(140, 192, |x, y| {
        Some(
            Pixel::double_hi_res(x as u16, y as u16, Page::One).value(|at| {
                let half = if at.bank() == Bank::Aux { 0 } else { 0x2000 };
                picture.file()[half + usize::from(at.address()) - 0x2000]
            }),
        )
    })
}

fn random_art(width: usize, height: usize) -> Grid {
    let mut random = fastrand::Rng::with_seed(3);
    Grid::from_fn(width, height, |_, _| Some(random.u8(..16)))
}

#[test]
fn art_in_the_sixteen_colours_comes_through_exactly() {
    let art = random_art(140, 192);
    for (width, height) in [(140, 192), (280, 192), (560, 192), (560, 384), (1120, 768)] {
        let image = imageops::resize(&art.to_image(), width, height, FilterType::Nearest);
        for mode in [Mode::Composite, Mode::Colour] {
            assert_eq!(numbers(&convert(&image, &in_mode(mode)).unwrap()), art);
        }
    }
}

#[test]
fn small_art_is_centred_pixel_for_pixel() {
    let art = random_art(20, 30);
    let screen = numbers(&convert(&art.to_image(), &Options::default()).unwrap());
    assert_eq!(screen.crop(60, 81, 20, 30), art);
    assert_eq!(screen.get(59, 81), Some(0));
}

#[test]
fn black_and_white_dots_come_through_exactly_in_mono() {
    let is_lit = |x: usize, y: usize| (x * x + y) % 3 == 1;
    let image = RgbaImage::from_fn(560, 192, |x, y| {
        let level = 255 * u8::from(is_lit(x as usize, y as usize));
        [level, level, level, 255].into()
    });
    let picture = convert(&image, &in_mode(Mode::Mono)).unwrap();
    assert_eq!(picture, Picture::from_dots(is_lit));
    // Dots 1, 2, 4 and 5 of the first line.
    assert_eq!(picture.file()[0], 0b011_0110);
}

#[test]
fn each_mode_mixes_a_shade_that_it_lacks() {
    for (mode, rgb) in [
        (Mode::Composite, [170, 120, 90]),
        (Mode::HiRes, [170, 120, 90]),
        (Mode::Colour, [170, 120, 90]),
        (Mode::Mono, [90, 90, 90]),
    ] {
        let picture = convert(&flat(700, 480, rgb), &in_mode(mode)).unwrap();
        let seen = picture.render(Settings {
            look: mode.look(),
            ..Settings::default()
        });
        for channel in 0..3 {
            let mean = seen.pixels().map(|it| light(it[channel])).sum::<f64>() / (560.0 * 384.0);
            let wanted = light(rgb[channel]);
            assert!(
                (mean - wanted).abs() < 0.04,
                "{mode:?}: {mean} for {wanted}"
            );
        }
    }
}

#[test]
fn dithering_leaves_a_flat_colour_flat() {
    let mut image = flat(700, 480, dhr_picture::palette::colours()[5]);
    imageops::replace(&mut image, &flat(700, 100, [255, 0, 0]), 0, 0);
    let screen = numbers(&convert(&image, &in_mode(Mode::Colour)).unwrap());
    assert_eq!(
        screen.crop(0, 60, 140, 132),
        Grid::from_fn(140, 132, |_, _| Some(5))
    );
}

#[test]
fn the_search_leaves_black_alone_and_does_not_depend_on_threads() {
    let image = RgbaImage::from_fn(200, 384, |x, y| [x as u8, (y / 2) as u8, 99, 255].into());
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.unwrap()
            .install(|| convert(&image, &Options::default()).unwrap())
    });
    assert_eq!(one, three);
    let bar = numbers(&one).crop(0, 0, 42, 192);
    assert_eq!(bar, Grid::from_fn(42, 192, |_, _| Some(0)));
}

#[test]
fn fit_and_crop_choose_what_is_shown() {
    // A square: white, with an orange strip along its top tenth.
    let mut image = flat(500, 500, [250; 3]);
    imageops::replace(&mut image, &flat(500, 50, [255, 110, 0]), 0, 0);
    let corner_and_top = |fit, crop: Option<&str>| {
        let crop = crop.map(|text| text.parse().unwrap());
        let screen = numbers(
            &convert(
                &image,
                &Options {
                    fit,
                    crop,
                    ..sharp()
                },
            )
            .unwrap(),
        );
        [screen.get(0, 0), screen.get(70, 0)].map(Option::unwrap)
    };
    assert_eq!(corner_and_top(Fit::Whole, None), [0, 3]);
    assert_eq!(corner_and_top(Fit::Fill, None), [15, 15]);
    assert_eq!(corner_and_top(Fit::Stretch, None), [3, 3]);
    assert_eq!(corner_and_top(Fit::Stretch, Some("0, 50, 9, 9")), [15, 15]);
}

#[test]
fn any_crop_is_converted_or_refused() {
    let mut random = fastrand::Rng::with_seed(4);
    let image = flat(13, 9, [200, 30, 30]);
    for _ in 0..60 {
        let [left, top, width, height] = [8, 6, 10, 7].map(|most| random.u32(..most));
        let options = Options {
            crop: Some(Crop {
                left,
                top,
                width,
                height,
            }),
            fit: random
                .choice([Fit::Whole, Fit::Fill, Fit::Stretch])
                .unwrap(),
            ..in_mode(Mode::Mono)
        };
        let is_inside = width > 0 && height > 0 && left + width <= 13 && top + height <= 9;
        assert_eq!(convert(&image, &options).is_ok(), is_inside);
    }
}

#[test]
fn brightness_contrast_and_transparency_change_the_shade() {
    let middle = |image: &RgbaImage, brightness, contrast| {
        let options = Options {
            brightness,
            contrast,
            ..sharp()
        };
        numbers(&convert(image, &options).unwrap())
            .get(70, 96)
            .unwrap()
    };
    let grey = flat(300, 200, [175; 3]);
    assert_eq!(middle(&grey, 0, 0), 5);
    assert_eq!(middle(&grey, 50, 0), 15);
    assert_eq!(middle(&grey, 0, 100), 15);
    assert_eq!(middle(&flat(300, 200, [140; 3]), -100, 0), 0);
    let clear = RgbaImage::from_pixel(300, 200, [255, 255, 255, 0].into());
    assert_eq!(middle(&clear, 100, 0), 0);
}
