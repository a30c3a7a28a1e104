mod colours;
mod photographs;
mod spans;

use dhr_ntsc::{Decoder, Look, Settings, WIDTH};

type Rgb = [u8; 3];

fn decoder(look: Look) -> Decoder {
    Decoder::new(Settings {
        look,
        ..Settings::default()
    })
}

fn cells(flags: u16, is_lit: impl Fn(usize) -> bool) -> [u16; 40] {
    std::array::from_fn(|cell| {
        (0..14).fold(flags, |dots, dot| {
            dots | u16::from(is_lit(cell * 14 + dot)) << dot
        })
    })
}

fn row(decoder: &Decoder, y: usize) -> Vec<Rgb> {
    decoder.rgba().as_chunks().0[y * WIDTH..][..WIDTH]
        .iter()
        .map(|&[red, green, blue, _]| [red, green, blue])
        .collect()
}
