use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    picture::{Point, is_on_screen},
    rig::{Canvas, Rig, any_corners},
};

/// For each step along the longer side, the one or two pixels within half a pixel of the true line.
pub fn choices(ends: [u8; 4]) -> impl Iterator<Item = [Point; 2]> {
    let [x0, y0, x1, y1] = ends.map(i32::from);
    let steps = (x1 - x0).abs().max((y1 - y0).abs());
    let unit = steps.max(1);
    (0..=steps).map(move |step| {
        let round = |from: i32, to: i32, tie: i32| {
            from + (2 * step * (to - from) + unit - tie).div_euclid(2 * unit)
        };
        [0, 1].map(|tie| (round(x0, x1, tie), round(y0, y1, tie)))
    })
}

fn check(canvas: &Canvas, ends: [u8; 4]) -> BTreeSet<Point> {
    let drawn = canvas.drawn_by(|rig| rig.shape("DH_LINE", ends));
    let mut left = drawn.clone();
    for pair in choices(ends) {
        let is_drawn = pair.iter().any(|point| left.remove(point));
        assert!(
            is_drawn || !pair.into_iter().all(is_on_screen),
            "{ends:?} lacks {pair:?}"
        );
    }
    assert!(left.is_empty(), "{ends:?} has {left:?}");
    drawn
}

#[test]
fn long_lines_are_exact_and_the_same_from_either_end() {
    let rng = &mut Rng::with_seed(3);
    let edges = [
        [0, 0, 139, 191],
        [139, 0, 0, 191],
        [0, 191, 139, 191],
        [139, 0, 139, 191],
        [0, 0, 139, 139],
    ];
    for canvas in Canvas::on_each_page(rng) {
        for ends @ [x0, y0, x1, y1] in edges.into_iter().chain((0..100).map(|_| any_corners(rng))) {
            assert_eq!(
                check(&canvas, ends),
                check(&canvas, [x1, y1, x0, y0]),
                "{ends:?}"
            );
        }
    }
}

#[test]
fn short_lines_are_exact_from_every_phase_to_every_phase() {
    let rng = &mut Rng::with_seed(4);
    let canvas = Canvas::new(Rig::library(), rng);
    for x0 in 70..77 {
        for x1 in x0 - 15..=x0 + 15 {
            for height in [0, rng.u8(1..8), rng.u8(8..20)] {
                let y0 = rng.u8(50..66);
                check(&canvas, [x0, y0, x1, y0 + height]);
            }
        }
    }
}

#[test]
fn lines_are_cut_at_the_edges() {
    let rng = &mut Rng::with_seed(5);
    let edges = [
        [0, 0, 255, 255],
        [255, 0, 0, 9],
        [140, 0, 140, 191],
        [0, 192, 139, 192],
        [3, 255, 5, 0],
    ];
    for canvas in Canvas::on_each_page(rng) {
        for ends in edges
            .into_iter()
            .chain((0..80).map(|_| rng.u32(..).to_le_bytes()))
        {
            check(&canvas, ends);
        }
    }
}

#[test]
fn a_cut_line_has_the_pixels_of_the_whole_one() {
    let rng = &mut Rng::with_seed(7);
    let canvas = Canvas::new(Rig::library(), rng);
    for _ in 0..300 {
        let size = rng.choice([4, 20, 100]).unwrap();
        let whole = [(); 4].map(|()| rng.u8(..size));
        let (across, down) = (
            rng.u8(140 - size..=140),
            rng.u8(192 - size..=192.min(255 - size)),
        );
        let moved = [0, 1, 2, 3].map(|at| whole[at] + [across, down][at % 2]);
        let wanted = check(&canvas, whole)
            .into_iter()
            .map(|(x, y)| (x + i32::from(across), y + i32::from(down)))
            .filter(|&point| is_on_screen(point));
        assert_eq!(check(&canvas, moved), wanted.collect(), "{moved:?}");
    }
}

#[test]
fn the_articles_sweep_takes_44_cycles_a_pixel_at_most() {
    for mut rig in Rig::on_each_page() {
        let cycles: u64 = (0..139)
            .map(|y| rig.call("DH_COLOUR", y) + rig.shape("DH_LINE", [0, 0, 139, y]))
            .sum();
        assert!(cycles <= 44 * 139 * 140, "{cycles}");
    }
}

#[test]
fn any_lines_take_60_cycles_a_pixel_at_most() {
    let rng = &mut Rng::with_seed(6);
    let mut rig = Rig::library();
    let lines: Vec<_> = (0..600).map(|_| any_corners(rng)).collect();
    let pixels = lines.iter().flat_map(|&ends| choices(ends)).count() as u64;
    let cycles: u64 = lines.iter().map(|&ends| rig.shape("DH_LINE", ends)).sum();
    assert!(cycles <= 60 * pixels, "{cycles} for {pixels}");
}
