//! The sixteen double hi-res colours, numbered with a pixel's first dot in bit 3.

use std::sync::LazyLock;

use dhr_ntsc::{Decoder, Settings};

use crate::colour::{lab, linear, squared_distance};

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
    static LABS: LazyLock<[[f32; 3]; 16]> =
        LazyLock::new(|| colours().map(|colour| lab(colour.map(linear))));
    exact(rgb).unwrap_or_else(|| {
        let wanted = lab(rgb.map(linear));
        let distance = |number: usize| squared_distance(LABS[number], wanted);
        (0..16)
            .filter(|&number| number != SECOND_GREY)
            .min_by(|&a, &b| distance(a).total_cmp(&distance(b)))
            .expect("there are colours") as u8
    })
}
