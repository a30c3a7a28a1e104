//! How pixels are shown and named.

use dhr_machine::COLOUR_NAMES;
use egui::{Color32, Vec2, vec2};

/// A pixel is twice as wide as it is tall, about as on a monitor.
pub const PIXEL_SHAPE: Vec2 = vec2(2.0, 1.0);

pub fn colour(number: u8) -> Color32 {
    let [red, green, blue] = dhr_picture::palette::colours()[usize::from(number)];
    Color32::from_rgb(red, green, blue)
}

pub fn ink_name(ink: Option<u8>) -> String {
    match ink {
        Some(number) => format!("{number} {}", COLOUR_NAMES[usize::from(number)]),
        None => "Transparent".into(),
    }
}

/// The two greys that stand for transparent. They are unlike the Apple's black and grey.
pub fn chequer(square: i32) -> Color32 {
    if square % 2 == 0 {
        Color32::from_rgb(50, 54, 66)
    } else {
        Color32::from_rgb(62, 67, 81)
    }
}
