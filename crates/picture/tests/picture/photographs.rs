//! Our pictures beside ii-pix's, by a measure that shares no code with the converter.

use std::{array, env, fs, path::PathBuf};

use dhr_ntsc::Settings;
use dhr_picture::{Options, Picture, RgbaImage, convert, decode};

pub fn light(level: u8) -> f64 {
    match f64::from(level) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        level => ((level + 0.055) / 1.055).powf(2.4),
    }
}

/// CIELAB, after a Gaussian blur in linear light. A width of 0 is no blur.
fn from_afar(image: &RgbaImage, width: usize) -> Vec<[f64; 3]> {
    let bell: Vec<_> = (0..=6 * width)
        .map(|at| (-0.5 * ((at as f64 - 3.0 * width as f64) / width.max(1) as f64).powi(2)).exp())
        .collect();
    let total: f64 = bell.iter().sum();
    let blur = |line: &[[f64; 3]]| -> Vec<[f64; 3]> {
        let mix = |near: &[[f64; 3]], c: usize| {
            near.iter()
                .zip(&bell)
                .map(|(pixel, weight)| pixel[c] * weight)
                .sum::<f64>()
                / total
        };
        line.windows(bell.len())
            .map(|near| array::from_fn(|c| mix(near, c)))
            .collect()
    };
    let rows: Vec<_> = image
        .rows()
        .map(|row| {
            blur(
                &row.map(|it| [it[0], it[1], it[2]].map(light))
                    .collect::<Vec<_>>(),
            )
        })
        .collect();
    (0..rows[0].len())
        .flat_map(|x| blur(&rows.iter().map(|row| row[x]).collect::<Vec<_>>()))
        .map(lab)
        .collect()
}

fn lab([red, green, blue]: [f64; 3]) -> [f64; 3] {
    let [x, y, z] = [
        (0.4124 * red + 0.3576 * green + 0.1805 * blue) / 0.9505,
        0.2126 * red + 0.7152 * green + 0.0722 * blue,
        (0.0193 * red + 0.1192 * green + 0.9505 * blue) / 1.089,
    ]
    .map(|it| {
        if it > 0.008_856 {
            it.cbrt()
        } else {
            7.787 * it + 16.0 / 116.0
        }
    });
    [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
}

/// The summed distance from the original, in the first `axes` of L*, a* and b*.
fn error(picture: &Picture, original: &RgbaImage, width: usize, axes: usize) -> f64 {
    let seen = from_afar(&picture.render(Settings::default()), width);
    let distance = |(a, b): (&[f64; 3], [f64; 3])| {
        (0..axes)
            .map(|axis| (a[axis] - b[axis]).powi(2))
            .sum::<f64>()
            .sqrt()
    };
    seen.iter()
        .zip(from_afar(original, width))
        .map(distance)
        .sum()
}

#[test]
#[ignore = "needs DHR_REFERENCE"]
fn photographs_are_closer_and_less_grainy_than_ii_pix_makes_them() {
    let folder = PathBuf::from(env::var_os("DHR_REFERENCE").unwrap()).join("pictures");
    let read = |name: String| fs::read(folder.join(name)).unwrap();
    let cases = ["fish", "macaque", "primula", "zebra"].map(|name| {
        let original = decode(&read(format!("{name}-original.png"))).unwrap();
        let ours = convert(&original, &Options::default()).unwrap();
        let theirs = Picture::from_file(&read(format!("{name}.dhr"))).unwrap();
        ([ours, theirs], original)
    });
    // The last is grain: the error in lightness alone, with no blur.
    for (width, axes, most) in [(1, 3, 0.8), (2, 3, 0.6), (4, 3, 0.5), (0, 1, 0.9)] {
        let [ours, theirs] = [0, 1].map(|whose| {
            let errors = cases
                .iter()
                .map(|(by, original)| error(&by[whose], original, width, axes));
            errors.sum::<f64>()
        });
        println!("blur {width}: {:.2} of ii-pix's error", ours / theirs);
        assert!(ours / theirs <= most);
    }
}
