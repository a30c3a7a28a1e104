//! Polygons and flood fill.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    picture::{Picture, Point, all_points, is_on_screen},
    rig::{Canvas, DATA, Rig},
};

fn polygon(rig: &mut Rig, corners: &[[u8; 2]]) -> u64 {
    rig.store(DATA, corners.as_flattened());
    rig.set("DH_DATA", &DATA.to_le_bytes());
    rig.call("DH_POLYGON", corners.len() as u8)
}

fn sides(corners: &[[u8; 2]]) -> impl Iterator<Item = [u8; 4]> {
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    ends.map(|(&[x0, y0], &[x1, y1])| [x0, y0, x1, y1])
}

/// Whether an odd number of sides pass to the left of the point.
fn is_inside((x, y): Point, corners: &[[u8; 2]]) -> bool {
    let passing = sides(corners).filter(|side| {
        let [x0, y0, x1, y1] = side.map(i32::from);
        let cross_product = (x - x0) * (y1 - y0) - (y - y0) * (x1 - x0);
        (y0 <= y) != (y1 <= y) && cross_product * (y1 - y0) > 0
    });
    passing.count() % 2 == 1
}

#[test]
fn a_polygon_is_its_outline_and_every_pixel_inside() {
    let rng = &mut Rng::with_seed(30);
    let canvases = Rig::kit().with_each_page().map(|rig| Canvas::new(rig, rng));
    for case in 0..120 {
        let count = [1, 2, 3, 3, 3, 4, 5, 9, 32, 3][case % 10];
        let (width, height) = [(139, 191), (255, 255), (12, 6)][case % 3];
        let corners: Vec<_> = (0..count)
            .map(|_| [rng.u8(..=width), rng.u8(..=height)])
            .collect();
        let canvas = &canvases[case / 10 % 2];
        let mut wanted = canvas.drawn_by(|rig| {
            sides(&corners)
                .map(|side| rig.shape("DH_LINE", side))
                .count()
        });
        wanted.extend(all_points().filter(|&point| is_inside(point, &corners)));
        let drawn = canvas.drawn_by(|rig| polygon(rig, &corners));
        assert!(drawn == wanted, "{corners:?}");

        if let [[x0, y0], [x1, y1], third] = corners[..] {
            let drawn = canvas.drawn_by(|rig| {
                rig.set("DH_X2", &third);
                rig.shape("DH_TRIANGLE", [x0, y0, x1, y1]);
                let kept = ["DH_X0", "DH_Y0", "DH_X1", "DH_Y1"].map(|name| rig.get(name));
                assert_eq!(kept, [x0, y0, x1, y1]);
            });
            assert!(drawn == wanted, "{corners:?}");
        }
    }
    for count in [0, 33] {
        let drawn = canvases[0].drawn_by(|rig| {
            polygon(rig, &vec![[9, 9]; count]);
            assert_eq!(rig.machine.registers().p & 1, 1);
        });
        assert!(drawn.is_empty());
    }
}

fn joined_to(start: Point, picture: &Picture) -> BTreeSet<Point> {
    let (mut found, mut waiting) = (BTreeSet::new(), vec![start]);
    while let Some(point @ (x, y)) = waiting.pop() {
        if is_on_screen(point) && picture.get(point) == picture.get(start) && found.insert(point) {
            waiting.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
        }
    }
    found
}

#[test]
fn a_flood_reaches_just_the_pixels_that_are_joined_to_its_start() {
    let rng = &mut Rng::with_seed(31);
    let walls: [&dyn Fn(Point, u8) -> bool; 9] = [
        &|_, _| false,
        &|_, chance| chance < 2,
        &|_, chance| chance < 15,
        &|_, chance| chance < 36,
        &|_, chance| chance < 70,
        &|(x, y), _| x % 2 == 1 && y % 2 == 1,
        &|(x, y), _| (x + 2 * y) % 5 == 0,
        &|(x, y), _| x % 2 == 1 && y != if x % 4 == 1 { 0 } else { 191 },
        &|(x, y), _| (800..1000).contains(&((x - 70).pow(2) + (y - 96).pow(2))),
    ];
    for rig in Rig::kit().with_each_page() {
        for (case, is_wall) in walls.iter().enumerate() {
            let old = rng.u8(..16);
            let new = (old + rng.u8(1..16)) % 16;
            let mut picture = Picture::from_fn(|point| {
                let other = (old + rng.u8(1..16)) % 16;
                if is_wall(point, rng.u8(..100)) {
                    other
                } else {
                    old
                }
            });
            let start = (rng.i32(60..80) & !1, rng.i32(90..100));
            picture.plot(start, old);

            let mut rig = rig.clone();
            rig.show(&picture);
            rig.call("DH_COLOUR", new);
            rig.shape("DH_FLOOD", [start.0 as u8, start.1 as u8, 0, 0]);
            assert_eq!(
                rig.machine.registers().p & 1,
                0,
                "case {case} was cut short"
            );
            for point in joined_to(start, &picture) {
                picture.plot(point, new);
            }
            rig.picture().assert_is(&picture, &format!("case {case}"));

            for [x, y] in [[start.0 as u8, start.1 as u8], [140, 0], [0, 192]] {
                assert!(rig.shape("DH_FLOOD", [x, y, 0, 0]) < 300);
            }
        }
    }
}
