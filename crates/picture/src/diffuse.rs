//! The modes with sharp pixels, dithered by Floyd and Steinberg's error diffusion.

use std::array;

use dhr_ntsc::{HEIGHT, WIDTH};

use crate::{
    COLOUR_WIDTH, Grid, Picture,
    colour::{dot, lab_slopes, level, linear, luminance},
    palette,
};

/// `cells` is linear light, 140 across.
pub fn colour(cells: Vec<[f32; 3]>, dither: bool) -> Picture {
    let inks = palette::colours().map(|colour| colour.map(linear));
    // Errors are passed on as light, so distance must be linear in light too, or flat areas turn
    // to noise. These are CIELAB's axes as they lie at mid grey, with lightness counting
    // double because its errors show most.
    let [red, green, blue] = lab_slopes([0.2; 3]).map(|[l, a, b]| [2.0 * l, a, b]);
    let axes = |light| array::from_fn(|axis| dot([red[axis], green[axis], blue[axis]], light));
    let nearest = |light| {
        if dither {
            palette::nearest_by(&inks.map(axes), axes(light))
        } else {
            palette::nearest_to_light(light)
        }
    };
    let numbers = diffuse(cells, COLOUR_WIDTH, dither, &inks, nearest);
    Picture::from_grid(&Grid::from_fn(COLOUR_WIDTH, HEIGHT, |x, y| {
        Some(numbers[y * COLOUR_WIDTH + x])
    }))
}

/// `cells` is linear light, 560 across.
pub fn mono(cells: &[[f32; 3]], dither: bool) -> Picture {
    let greys = cells.iter().map(|&cell| [luminance(cell)]).collect();
    // Dithering balances light. Without it, the cut is at the grey that looks half way.
    let nearest = |[light]: [f32; 1]| u8::from(if dither { light } else { level(light) } > 0.5);
    let dots = diffuse(greys, WIDTH, dither, &[[0.0], [1.0]], nearest);
    Picture::from_dots(|x, y| dots[y * WIDTH + x] == 1)
}

/// The number of an ink for each cell. Lines go left and right in turn, which avoids streaks.
fn diffuse<const CHANNELS: usize>(
    mut cells: Vec<[f32; CHANNELS]>,
    width: usize,
    dither: bool,
    inks: &[[f32; CHANNELS]],
    nearest: impl Fn([f32; CHANNELS]) -> u8,
) -> Vec<u8> {
    /// How far past black or white an error may build up, where no ink can cancel it.
    const EXCESS: f32 = 0.25;
    let mut numbers = vec![0; cells.len()];
    for y in 0..HEIGHT {
        let ahead = if y % 2 == 0 { 1 } else { -1 };
        for step in 0..width {
            let x = if y % 2 == 0 { step } else { width - 1 - step };
            let wanted = cells[y * width + x].map(|light| light.clamp(-EXCESS, 1.0 + EXCESS));
            let number = nearest(wanted);
            numbers[y * width + x] = number;
            if !dither {
                continue;
            }
            let ink = inks[usize::from(number)];
            for (dx, dy, sixteenths) in [
                (ahead, 0, 7.0),
                (-ahead, 1, 3.0),
                (0, 1, 5.0),
                (ahead, 1, 1.0),
            ] {
                let x = x.wrapping_add_signed(dx);
                if x < width && y + dy < HEIGHT {
                    let cell = &mut cells[(y + dy) * width + x];
                    *cell = array::from_fn(|c| cell[c] + (wanted[c] - ink[c]) * sixteenths / 16.0);
                }
            }
        }
    }
    numbers
}
