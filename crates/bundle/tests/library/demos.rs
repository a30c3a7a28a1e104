//! The demos of plotting, lines and fills.

use std::f64::consts::TAU;

use dhr_machine::{Bank, Page};

use crate::{
    lines::choices,
    picture::{PAGES, Picture, all_points},
    rig::Rig,
};

/// A demo at the start of its first lap, with rubbish on the screen as a real machine has; and its lap marker.
fn started(name: &str) -> (Rig, u16) {
    let demo = dhr_bundle::DEMOS
        .iter()
        .find(|demo| demo.name == name)
        .unwrap();
    let mut rig = Rig::new(demo.source);
    rig.show(&Picture::noise(&mut fastrand::Rng::with_seed(17)));
    rig.allow(Bank::Main, (0..0x100).chain(0x2000..0x6000));
    rig.allow(Bank::Aux, 0x2000..0xC000);
    let lap = rig.address(demo.lap);
    rig.run_to(lap);
    (rig, lap)
}

fn shown(rig: &Rig) -> Picture {
    let page = PAGES[usize::from(rig.machine.display().page == Page::Two)];
    Picture::read(&rig.machine, page)
}

#[test]
fn each_fill_covers_the_screen_sooner_than_the_last() {
    let laps = ["fill-call", "fill-inline", "fill-rowset"].map(|name| {
        let (mut rig, lap) = started(name);
        let cycles = rig.run_to(lap);
        rig.picture().assert_is(&Picture::from_fn(|_| 12), name);
        cycles
    });
    let saved_a_pixel: Vec<_> = laps
        .windows(2)
        .map(|pair| (pair[0] - pair[1] + 13_440) / 26_880)
        .collect();
    assert_eq!(saved_a_pixel, [12, 17]);
}

#[test]
fn lines_draws_its_strings_in_four_quarters_and_nothing_else() {
    let (mut rig, lap) = started("lines");
    rig.run_to(lap);
    let picture = rig.picture();
    let table: Vec<_> = (rig.address("STRINGS")..rig.address("STRINGS_END"))
        .map(|at| rig.machine.peek(at))
        .collect();
    let mut unexplained = picture.clone();
    for &[x0, y0, x1, y1] in table.as_chunks().0 {
        for (x0, x1) in [(x0, x1), (139 - x0, 139 - x1)] {
            for (y0, y1) in [(y0, y1), (191 - y0, 191 - y1)] {
                for pair in choices([x0, y0, x1, y1]) {
                    assert!(
                        pair.iter().any(|&point| picture.get(point) != 0),
                        "{pair:?}"
                    );
                    unexplained.plot(pair[0], 0);
                    unexplained.plot(pair[1], 0);
                }
            }
        }
    }
    assert_eq!(
        all_points().find(|&point| unexplained.get(point) != 0),
        None
    );
}

#[test]
fn the_fast_fill_paints_the_whole_screen_in_bars_that_move_a_cell_each_lap() {
    let (mut rig, lap) = started("fill-fast");
    let rainbow: Vec<_> = (rig.address("RAINBOW")..)
        .take(12)
        .map(|at| rig.machine.peek(at))
        .collect();
    for travel in 0..26 {
        assert!(rig.run_to(lap) < 90_000);
        shown(&rig).assert_is(
            &Picture::from_fn(|(x, _)| rainbow[(x as usize + 7 * travel) / 14 % 12]),
            "bars",
        );
    }
}

#[test]
fn the_star_is_shown_with_its_points_on_a_circle_and_turns_a_step_each_lap() {
    let (mut rig, lap) = started("star");
    for step in 1..=25 {
        rig.run_to(lap);
        let shown = shown(&rig);
        for point in 0..12 {
            let (sine, cosine) = (f64::from(step + 20 * point) / 240.0 * TAU).sin_cos();
            let (x, y) = (70.0 + 48.0 * cosine, 96.0 + 93.0 * sine);
            let around = [x.floor(), x.ceil()]
                .into_iter()
                .flat_map(|x| [(x, y.floor()), (x, y.ceil())]);
            assert!(
                around
                    .map(|(x, y)| shown.get((x as i32, y as i32)))
                    .any(|colour| colour != 0),
                "{step}: {point}"
            );
        }
    }
}
