use std::f64::consts::TAU;

use dhr_machine::{Registers, Timing};

use crate::{
    picture::{Picture, all_points},
    rig::Rig,
    stage::{assert_manual_says, started},
};

const WAVE_COLOURS: [u8; 4] = [15, 14, 7, 3];

fn sine(steps: u8) -> f64 {
    (f64::from(steps) * TAU / 256.0).sin()
}

/// The article's check: 16 turns of all 256 angles.
fn check_points() -> impl Iterator<Item = (u8, u8)> {
    (0..=255)
        .step_by(16)
        .flat_map(|turn| (0..=255).map(move |angle| (angle, turn)))
}

fn spin(rig: &mut Rig, angle: u8, turn: u8) -> [i32; 2] {
    rig.call_with(
        "SPIN_POINT",
        Registers {
            a: angle,
            x: turn,
            p: angle & 1,
            ..Registers::default()
        },
    );
    ["SPIN_X", "SPIN_Z"]
        .map(|name| i16::from_le_bytes(rig.bytes(name, 2).try_into().unwrap()).into())
}

fn wave_height(angle: u8) -> f64 {
    48.0 * sine(angle)
}

/// Where a point is seen, with nothing rounded.
fn exactly(angle: u8, turn: u8, height: f64) -> [f64; 2] {
    let along = 128.0 - f64::from(angle);
    let depth = 384.0 + along * sine(turn.wrapping_add(64));
    [
        70.0 + along * sine(turn) * 144.0 / depth,
        42.0 + (96.0 - height) * 240.0 / depth,
    ]
}

#[test]
fn all_4096_points_agree_with_the_model_as_do_the_turns_between() {
    let mut rig = started("wave");
    let between = (0..=255).flat_map(|turn| [0, 1, 127, 128, 129, 255].map(|angle| (angle, turn)));
    for (angle, turn) in check_points().chain(between) {
        let table = [turn, turn.wrapping_add(64)].map(|steps| (256.0 * sine(steps)).round() as i32);
        let wanted = table.map(|sine| ((128 - i32::from(angle)) * sine) >> 8);
        assert_eq!(
            spin(&mut rig, angle, turn),
            wanted,
            "angle {angle}, turn {turn}"
        );
    }
}

#[test]
fn their_projections_and_footprints_are_within_a_pixel_of_exact() {
    let mut rig = started("wave");
    let mut worst = 0_f64;
    for (angle, turn) in check_points() {
        for (routine, height) in [("ON_WAVE", wave_height(angle)), ("ON_FLOOR", -48.0)] {
            rig.set("TURN", &[turn]);
            rig.call(routine, angle);
            for (seen, exact) in rig
                .bytes("DH_X1", 2)
                .into_iter()
                .zip(exactly(angle, turn, height))
            {
                worst = worst.max((f64::from(seen) - exact).abs());
            }
        }
    }
    assert!(worst <= 1.0, "{worst}");
    assert_manual_says(&format!("{worst:.2} of a pixel"));
}

#[test]
fn a_whole_turn_is_drawn_out_of_sight_at_eight_pictures_a_second_and_leaves_no_trail() {
    let mut rig = started("wave");
    let scenery = Picture::read(&rig.machine, rig.address("KEPT"));
    rig.lap("wave");
    for _ in 0..130 {
        let (turn, dot, page) = (rig.get("TURN"), rig.get("DOT"), rig.shown_page());
        let before = Picture::read(&rig.machine, page);
        assert!(
            rig.lap("wave") * 8 <= Timing::Ntsc.cycles_per_second(),
            "turn {turn}"
        );
        assert_ne!(rig.shown_page(), page);
        Picture::read(&rig.machine, page).assert_is(&before, "the page that was on show");

        let picture = Picture::read(&rig.machine, rig.shown_page());
        let shows = |[x, y]: [f64; 2], colours: &[u8]| {
            let mut near = (-1..=1).flat_map(|dx| {
                (-1..=1).map(move |dy| (x.round() as i32 + dx, y.round() as i32 + dy))
            });
            near.any(|point| colours.contains(&picture.get(point)))
        };
        assert!(
            shows(exactly(dot, turn, wave_height(dot)), &[7]),
            "the dot at turn {turn}"
        );
        for (angle, height) in
            (0..=255).flat_map(|angle| [(angle, wave_height(angle)), (angle, -48.0)])
        {
            assert!(
                shows(exactly(angle, turn, height), &WAVE_COLOURS),
                "angle {angle}, turn {turn}"
            );
        }

        // What the next RESTORE would leave.
        let mut restored = rig.clone();
        restored.call("RESTORE", 0);
        Picture::read(&restored.machine, page).assert_is(&scenery, "the background");
    }
    assert!(
        all_points()
            .filter(|&point| scenery.get(point) == 1)
            .count()
            > 200,
        "the ring"
    );
}
