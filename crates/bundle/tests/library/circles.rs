use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    picture::{Point, is_on_screen},
    rig::{Canvas, Rig},
};

fn drawn(canvas: &Canvas, centre: [u8; 2], radius: u8) -> BTreeSet<Point> {
    canvas.drawn_by(|rig| {
        rig.set("DH_X0", &centre);
        rig.call("DH_CIRCLE", radius)
    })
}

/// The lower right quarter, from the bottom. A step is taken along each axis unless leaving it out misses by less.
fn quarter(radius: i32) -> impl Iterator<Item = Point> {
    let miss = move |x: i32, y: i32| 4 * x * x + y * y - radius * radius;
    std::iter::successors(Some((0, radius)), move |&(x, y)| {
        let diagonal = miss(x + 1, y - 1);
        Some((
            x + i32::from(diagonal + miss(x, y - 1) <= 0),
            y - i32::from(diagonal + miss(x + 1, y) >= 0),
        ))
    })
    .take_while(|&(_, y)| y >= 0)
}

#[test]
fn circles_of_every_radius_match_the_model_and_are_cut_at_the_edges() {
    let rng = &mut Rng::with_seed(9);
    let canvases = Canvas::on_each_page(rng);
    for radius in 0..=255 {
        let centre = if radius < 16 {
            [70, 96]
        } else {
            [rng.u8(..), rng.u8(..)]
        };
        let [across, down] = centre.map(i32::from);
        let mirrored =
            quarter(radius.into()).flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)]);
        let wanted = mirrored
            .map(|(x, y)| (across + x, down + y))
            .filter(|&point| is_on_screen(point))
            .collect();
        assert_eq!(
            drawn(&canvases[usize::from(radius % 2)], centre, radius),
            wanted,
            "{radius} about {centre:?}"
        );
    }
}

#[test]
fn circles_are_unbroken_and_within_half_a_pixel_of_round() {
    let canvas = Canvas::new(Rig::library(), &mut Rng::with_seed(10));
    for radius in 2..96 {
        let points = drawn(&canvas, [70, 96], radius);
        assert!(points.contains(&(70, 96 - i32::from(radius))));
        for &(x, y) in &points {
            let distance = f64::from(2 * (x - 70)).hypot(f64::from(y - 96));
            assert!(
                (distance - f64::from(radius)).abs() <= 1.0,
                "{radius}: {x},{y}"
            );
            let around = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (x + dx, y + dy)));
            assert!(
                around.filter(|point| points.contains(point)).count() >= 3,
                "{radius}: a gap at {x},{y}"
            );
        }
    }
}
