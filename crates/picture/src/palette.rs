//! The sixteen double hi-res colours, numbered with a pixel's first dot in bit 3.

use std::sync::LazyLock;

use dhr_machine::COLOUR_NAMES;
use dhr_ntsc::{Decoder, Settings};
use image::{Rgba, RgbaImage};

use crate::{
    colour::{lab, linear, squared_distance},
    encode_png,
};

const SECOND_GREY: usize = 10;

/// The colours as our monitor shows them, in sRGB.
///
/// The monitor shows the two greys alike. Here the second has one more level of blue, so that an
/// image file can tell them apart.
pub fn colours() -> &'static [[u8; 3]; 16] {
    static COLOURS: LazyLock<[[u8; 3]; 16]> = LazyLock::new(|| {
        let mut colours = Decoder::new(Settings::default()).palette();
        colours[SECOND_GREY][2] += 1;
        colours
    });
    &COLOURS
}

/// The number of the colour that is exactly this one, if there is one.
pub fn exact(rgb: [u8; 3]) -> Option<u8> {
    let number = colours().iter().position(|&colour| colour == rgb)?;
    Some(number as u8)
}

/// The number of the colour that looks most like this one.
///
/// Only an exact match gives the second grey: a mix of the two greys has coloured fringes.
pub fn nearest(rgb: [u8; 3]) -> u8 {
    exact(rgb).unwrap_or_else(|| nearest_to_light(rgb.map(linear)))
}

pub(crate) fn nearest_to_light(light: [f32; 3]) -> u8 {
    static LABS: LazyLock<[[f32; 3]; 16]> =
        LazyLock::new(|| colours().map(|colour| lab(colour.map(linear))));
    nearest_by(&LABS, lab(light))
}

/// The nearest colour in any space, given where the sixteen lie in it.
pub(crate) fn nearest_by(places: &[[f32; 3]; 16], wanted: [f32; 3]) -> u8 {
    let distance = |number: usize| squared_distance(places[number], wanted);
    (0..16)
        .filter(|&number| number != SECOND_GREY)
        .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
        .expect("there are colours") as u8
}

/// A GIMP palette, which Aseprite, Krita and Inkscape read too.
pub fn gimp_file() -> String {
    let lines = colours().iter().zip(COLOUR_NAMES).enumerate().map(
        |(number, ([red, green, blue], name))| {
            format!("{red:3} {green:3} {blue:3}\t{number} {name}\n")
        },
    );
    String::from("GIMP Palette\nName: Apple IIe double hi-res\nColumns: 8\n#\n")
        + &lines.collect::<String>()
}

/// A JASC palette, as Paint Shop Pro wrote them.
pub fn jasc_file() -> String {
    let lines = colours().map(|[red, green, blue]| format!("{red} {green} {blue}\r\n"));
    String::from("JASC-PAL\r\n0100\r\n16\r\n") + &lines.concat()
}

/// A PNG with one pixel of each colour, which many paint programs load as a palette.
pub fn png_file() -> Vec<u8> {
    let pixel = |x, _| {
        let [red, green, blue] = colours()[x as usize];
        Rgba([red, green, blue, 255])
    };
    encode_png(&RgbaImage::from_fn(16, 1, pixel))
}
