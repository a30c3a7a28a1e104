//! Colour spaces: sRGB (IEC 61966-2-1), linear light and CIELAB (CIE 15).

use std::{array, sync::LazyLock};

/// From linear red, green and blue to X, Y and Z, each as a share of the D65 white's.
const TO_XYZ: [[f32; 3]; 3] = [
    [0.4339, 0.3762, 0.1899],
    [0.2126, 0.7152, 0.0722],
    [0.0178, 0.1095, 0.8727],
];

/// CIELAB follows a straight line below this share of white, and a cube root above it.
const LAB_KNEE: f32 = 0.008_856;

/// The light, from 0 to 1, of an sRGB level.
pub fn linear(level: u8) -> f32 {
    static TABLE: LazyLock<[f32; 256]> = LazyLock::new(|| {
        array::from_fn(|level| match level as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            level => ((level + 0.055) / 1.055).powf(2.4),
        })
    });
    TABLE[usize::from(level)]
}

/// The sRGB level, from 0 to 1, of an amount of light.
pub fn level(light: f32) -> f32 {
    match light {
        ..=0.003_130_8 => 12.92 * light,
        _ => 1.055 * light.powf(1.0 / 2.4) - 0.055,
    }
}

pub fn luminance(light: [f32; 3]) -> f32 {
    dot(TO_XYZ[1], light)
}

/// L*, a* and b* of linear red, green and blue.
pub fn lab(light: [f32; 3]) -> [f32; 3] {
    let [l, a, b] = opposed(TO_XYZ.map(|row| match dot(row, light) {
        dark @ ..=LAB_KNEE => 7.787 * dark + 16.0 / 116.0,
        share => share.cbrt(),
    }));
    [l - 16.0, a, b]
}

/// How fast L*, a* and b* change at this light: first with red, then with green, then with blue.
pub fn lab_slopes(light: [f32; 3]) -> [[f32; 3]; 3] {
    let curve = TO_XYZ.map(|row| dot(row, light).max(LAB_KNEE).cbrt().powi(-2) / 3.0);
    array::from_fn(|channel| opposed(array::from_fn(|row| curve[row] * TO_XYZ[row][channel])))
}

fn opposed([x, y, z]: [f32; 3]) -> [f32; 3] {
    [116.0 * y, 500.0 * (x - y), 200.0 * (y - z)]
}

pub fn squared_distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    let difference = array::from_fn(|axis| a[axis] - b[axis]);
    dot(difference, difference)
}

pub fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
