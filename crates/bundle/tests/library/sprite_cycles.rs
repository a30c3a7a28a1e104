//! Measures the cycle counts that the manual's page on sprites gives.

use dhr_machine::Registers;
use dhr_picture::Grid;
use dhr_sprites::Size;
use fastrand::Rng;

use crate::{
    art::{self, ROOM, call_at, load, oval, speckled, sprite},
    rig::Rig,
    tiles::{choose_map, choose_tiles},
};

const MANUAL: &str = include_str!("../../../../docs/sprites.md");

/// Where a routine lies among the pages of memory moves its cycles by up to this share.
const TOLERANCE: f64 = 0.02;

/// A table row's name and its figures.
fn parsed(row: &str) -> Option<(&str, Vec<f64>)> {
    let mut cells = row.strip_prefix("| ")?.strip_suffix(" |")?.split(" | ");
    let name = cells.next()?;
    let figures = cells.map(|cell| cell.replace(',', "").parse().ok());
    Some((name, figures.collect::<Option<_>>()?))
}

#[track_caller]
fn assert_in_manual(rows: &[String]) {
    let is_near = |(ours, its): (&f64, &f64)| (ours - its).abs() <= 3.0 + ours * TOLERANCE;
    let is_in_manual = |row: &String| {
        let (name, figures) = parsed(row).unwrap();
        let mut manual = MANUAL.lines().filter_map(parsed);
        manual.any(|(it, its)| it == name && figures.iter().zip(&its).all(is_near))
    };
    let table = rows.join("\n");
    assert!(
        rows.iter().all(is_in_manual),
        "the table should be:\n{table}"
    );
}

/// The mean over seven columns from `left`, and eight rows.
fn mean(left: i32, mut cycles: impl FnMut((i32, i32)) -> u64) -> u64 {
    let places = (left..left + 7).flat_map(|x| (40..48).map(move |y| (x, y)));
    places.map(&mut cycles).sum::<u64>() / 56
}

fn sprite_row(what: &str, image: &Grid) -> String {
    let mut rig = art::rig();
    let mut cells = vec![what.to_owned()];
    for compiled in [false, true] {
        let asset = sprite(image, compiled);
        load(&mut rig, "DH_DATA", ROOM, &asset);
        cells.push(mean(21, |at| call_at(&mut rig, "DH_SPRITE", at, 0)).to_string());
        cells.push(asset.bytes.len().to_string());
    }
    let erase = |at| {
        call_at(&mut rig, "DH_PLACE", at, 0);
        rig.call("DH_ERASE", 0)
    };
    cells.push(mean(21, erase).to_string());
    format!("| {} |", cells.join(" | "))
}

#[test]
fn the_manual_gives_the_measured_cost_of_sprites() {
    let rng = &mut Rng::with_seed(51);
    assert_in_manual(&[
        sprite_row("2 by 2", &speckled(2, 2, 1.0, rng)),
        sprite_row("7 by 12 oval", &oval(7, 12, rng)),
        sprite_row("11 by 16 oval", &oval(11, 16, rng)),
        sprite_row("11 by 16 rectangle", &speckled(11, 16, 1.0, rng)),
        sprite_row("11 by 16, half holes", &speckled(11, 16, 0.5, rng)),
        sprite_row("16 by 20 oval", &oval(16, 20, rng)),
    ]);
}

fn screen_of_tiles(rig: &mut Rig, size: Size, count: usize, rng: &mut Rng) -> u64 {
    choose_tiles(rig, size, count, rng);
    choose_map(rig, Size::new(40, 40), count, rng);
    rig.shape("DH_MAP", [0, 0, 5, 5])
}

#[test]
fn the_manual_gives_the_measured_cycles() {
    let (rig, rng) = (&mut art::rig(), &mut Rng::with_seed(52));
    let mut rows = Vec::new();
    let mut add = |what: &str, cycles: u64| rows.push(format!("| {what} | {cycles} |"));

    load(rig, "DH_DATA", ROOM, &sprite(&oval(11, 16, rng), false));
    add(
        "`DH_SPRITE`, the 11 by 16 oval cut by a side",
        mean(132, |at| call_at(rig, "DH_SPRITE", at, 0)),
    );
    let placed = call_at(rig, "DH_PLACE", (30, 30), 0);
    add(
        "`DH_PLACE`, on top of `DH_SPRITE`",
        placed - rig.call("DH_SPRITE", 0),
    );
    rig.set("DH_BUFFER", &ROOM.to_le_bytes());
    add(
        "`DH_COLLIDE`, far apart",
        rig.shape("DH_COLLIDE", [0, 0, 50, 50]),
    );
    add(
        "`DH_COLLIDE`, two such ovals that just miss",
        rig.shape("DH_COLLIDE", [0, 0, 10, 10]),
    );
    add("`DH_BACKDROP`", rig.call("DH_BACKDROP", 0));
    add(
        "`DH_BACKDROP_RECT`, 7 by 16",
        rig.shape("DH_BACKDROP_RECT", [7, 0, 13, 15]),
    );
    rig.shape("DH_MARK", [0, 0, 139, 191]);
    add("`DH_ERASE`, the screen", rig.call("DH_ERASE", 0));

    add(
        "`DH_MAP`, the screen from 64 tiles of 14 by 16",
        screen_of_tiles(rig, Size::new(14, 16), 64, rng),
    );
    add(
        "`DH_MAP`, the screen from 256 tiles of 7 by 8",
        screen_of_tiles(rig, Size::new(7, 8), 256, rng),
    );
    add(
        "`DH_MAP`, the screen from 16 tiles of 7 by 8",
        screen_of_tiles(rig, Size::new(7, 8), 16, rng),
    );
    add("`DH_TILE`, 7 by 8", call_at(rig, "DH_TILE", (7, 8), 0));
    let place = Registers {
        x: 9,
        y: 9,
        ..Registers::default()
    };
    add("`DH_MAP_READ`, row 9", rig.call_with("DH_MAP_READ", place));

    let [a, x] = 12345_u16.to_le_bytes();
    add(
        "`DH_NUMBER`, 12345",
        rig.call_with(
            "DH_NUMBER",
            Registers {
                a,
                x,
                ..Registers::default()
            },
        ),
    );
    assert_in_manual(&rows);
}
