use std::collections::BTreeSet;

use fastrand::Rng;

use crate::{
    hires::{assert_reads, assert_same},
    stage::started,
};

#[test]
fn both_ways_move_the_sky_down_a_row_and_nothing_else() {
    let (mut rig, rng) = (started("scroll"), &mut Rng::with_seed(1));
    let (sky, land) = (rig.number("SKY"), rig.number("LAND"));
    let [unrolled, indirect] = [0, 255].map(|tick| {
        let mut wanted = rig.scribble(rng);
        wanted.copy_within(sky..land - 1, sky + 1);
        rig.set("TICK", &[tick]);
        let cycles = rig.call("DOWN", 0);
        assert_same(&rig.drawn(), &wanted, "down");
        cycles
    });
    assert!(unrolled * 3 < indirect * 2);
}

#[test]
fn the_headline_moves_left_and_wraps_round() {
    let mut rig = started("scroll");
    let mut wanted = rig.scribble(&mut Rng::with_seed(2));
    wanted[..rig.number("HEAD_H")]
        .iter_mut()
        .for_each(|row| row.rotate_left(1));
    rig.call("SIDEWAYS", 0);
    assert_same(&rig.drawn(), &wanted, "sideways");
}

#[test]
fn every_view_is_a_window_on_one_endless_landscape() {
    let mut rig = started("scroll");
    let [top, height, width, stride] =
        ["LAND", "LAND_H", "LAND_W", "STRIP_W"].map(|name| rig.number(name));
    let strip = rig.bytes("STRIP", height * stride);
    let mut wanted = rig.scribble(&mut Rng::with_seed(3));
    let mut views = BTreeSet::new();
    for view in 0..width {
        for (row, line) in wanted[top..].iter_mut().zip(strip.chunks(stride)) {
            *row = std::array::from_fn(|x| line[(view + x) % width]);
        }
        rig.set("VIEW", &[view as u8]);
        rig.call("LANDSCAPE", 0);
        assert_same(&rig.drawn(), &wanted, &format!("view {view}"));
        views.insert(wanted.clone());
    }
    assert!(views.len() == width && width > 40);
}

#[test]
fn the_captions_give_the_true_cycles() {
    let mut rig = started("scroll");
    let [fast, slow] = ["ONE_UNROLLED", "ONE_INDIRECT"].map(|way| rig.call(way, 0));
    rig.assert_timings(fast, slow);
    assert_reads(&rig.drawn(), 4, 173, &format!("UNROLLED {fast:5}"));
    assert_reads(&rig.drawn(), 4, 183, &format!("INDIRECT {slow:5}"));
}
