//! Sprites that were converted from images.

use dhr_picture::Grid;
use dhr_sprites::{Size, SpriteOptions};
use fastrand::Rng;

use crate::{
    art::{self, ROOM, call_at, load, oval, paint, speckled, sprite},
    picture::{PAGES, Picture, Point},
    rig::{Rig, assemble},
};

/// Draws the sprite at `DH_DATA`, and expects `image` to appear at `shown`.
fn check(rig: &mut Rig, at: Point, image: &Grid, shown: Point) {
    let mut model = rig.picture();
    call_at(rig, "DH_SPRITE", at, 0);
    paint(&mut model, shown, image);
    rig.picture().assert_is(&model, &format!("at {at:?}"));
}

#[test]
fn data_and_code_show_the_image_at_every_column_and_are_cut_at_all_four_edges() {
    let rng = &mut Rng::with_seed(21);
    let mut gapped = speckled(9, 40, 0.9, rng);
    (0..9).for_each(|x| {
        (0..40)
            .filter(|y| y % 13 < 5)
            .for_each(|y| gapped.set(x, y, None));
    });
    let images = [
        speckled(1, 1, 1.0, rng),
        speckled(5, 3, 0.0, rng),
        oval(11, 16, rng),
        speckled(20, 6, 0.5, rng),
        speckled(116, 2, 1.0, rng),
        speckled(116, 1, 0.6, rng),
        speckled(1, 120, 0.1, rng),
        gapped,
    ];
    let mut rig = art::rig();
    rig.call("DH_HIDE", 0);
    rig.expect_drawing_on(PAGES[1]);
    for (image, compiled) in images.iter().flat_map(|i| [(i, false), (i, true)]) {
        load(&mut rig, "DH_DATA", ROOM, &sprite(image, compiled));
        let mut model = Picture::noise(rng);
        rig.show(&model);
        for left in -116..140 {
            let lowest = 192 - image.height() as i32;
            let top = [rng.i32(-64..192), rng.i32(0..=lowest)][rng.usize(..2)];
            call_at(&mut rig, "DH_SPRITE", (left, top), 0);
            paint(&mut model, (left, top), image);
            if left % 32 == 11 {
                let what = format!("{} wide, up to {left}, {compiled}", image.width());
                rig.picture().assert_is(&model, &what);
            }
        }
    }
}

#[test]
fn a_large_sprite_is_drawn_whole() {
    let rng = &mut Rng::with_seed(22);
    let image = oval(60, 70, rng);
    let mut rig = art::rig();
    let options = SpriteOptions {
        shifts: 2,
        ..SpriteOptions::default()
    };
    let asset = dhr_sprites::sprite(&image, options).unwrap();
    load(&mut rig, "DH_DATA", ROOM, &asset);
    // Two shifts are the first and fifth of every seven columns.
    for (column, shown) in [(0, 0), (3, 0), (4, 4), (13, 11), (-1, -3), (-116, -119)] {
        check(&mut rig, (column, 9), &image, (shown, 9));
    }
}

#[test]
fn frames_follow_each_other_and_come_round_again() {
    let rng = &mut Rng::with_seed(23);
    let mut sheet = speckled(12, 10, 0.8, rng);
    (8..12).for_each(|x| (5..10).for_each(|y| sheet.set(x, y, None)));
    let options = SpriteOptions {
        frame: Some(Size::new(4, 5)),
        mirror: true,
        clear: Some(3),
        ..SpriteOptions::default()
    };
    let asset = dhr_sprites::sprite(&sheet, options).unwrap();
    let mut rig = art::rig();
    for steps in 0..12 {
        // The empty sixth frame is left out, so 5 to 9 are the mirrored ones.
        let (number, is_mirrored) = (steps % 5, steps % 10 >= 5);
        let frame = Grid::from_fn(4, 5, |x, y| {
            let x = if is_mirrored { 3 - x } else { x };
            sheet
                .get(number % 3 * 4 + x, number / 3 * 5 + y)
                .filter(|&colour| colour != 3)
        });
        load(&mut rig, "DH_DATA", ROOM, &asset);
        rig.call("DH_FRAME", steps as u8);
        check(&mut rig, (30, 30), &frame, (30, 30));
    }
}

#[test]
fn a_walk_goes_through_its_pictures_in_order_in_both_directions() {
    let sheet = Grid::from_fn(3, 1, |x, _| Some(x as u8 + 1));
    let options = SpriteOptions {
        frame: Some(Size::new(1, 1)),
        walk: true,
        mirror: true,
        ..SpriteOptions::default()
    };
    let mut rig = art::rig();
    let asset = dhr_sprites::sprite(&sheet, options).unwrap();
    load(&mut rig, "DH_DATA", ROOM, &asset);
    for wanted in [[1, 1, 1, 2, 2, 3, 3], [3, 3, 2, 2, 1, 1, 1]] {
        (7..14).for_each(|x| _ = call_at(&mut rig, "DH_SPRITE", (x, 0), 0));
        let picture = rig.picture();
        assert_eq!(
            [7, 8, 9, 10, 11, 12, 13].map(|x| picture.get((x, 0))),
            wanted
        );
        rig.call("DH_FRAME", 1);
    }
}

#[test]
fn the_source_of_a_compiled_sprite_assembles_to_its_bytes() {
    let asset = sprite(&oval(11, 16, &mut Rng::with_seed(24)), true);
    let source = dhr_convert::source::asset("BALL", &asset);
    let library = " ORG $6000\n PUT DH.CORE\n PUT DH.SPRITE\n";
    let assembly = assemble(&format!("{library}BALL\n{source} PUT DH.END\n")).unwrap();
    assert!(assembly.program.bytes.ends_with(&asset.bytes));

    let outside = assemble(&format!("{library} PUT DH.END\nBALL\n{source}")).unwrap_err();
    assert!(outside.to_string().contains("between DH.CORE and DH.END"));
}

/// For each row, the columns from its first pixel to its last.
fn spans(image: &Grid, (left, top): Point) -> Vec<Point> {
    let row = |(y, row): (i32, &[Option<u8>])| {
        let first = row.iter().position(Option::is_some).unwrap_or(row.len());
        let after = row.iter().rposition(Option::is_some).map_or(0, |x| x + 1);
        (first..after).map(move |x| (left + x as i32, y))
    };
    (top..).zip(image.rows()).flat_map(row).collect()
}

#[test]
fn sprites_collide_exactly_when_their_rows_overlap() {
    let rng = &mut Rng::with_seed(25);
    let mut rig = art::rig();
    let mut hits = 0;
    for _ in 0..30 {
        let images = [(); 2].map(|()| speckled(rng.usize(1..12), rng.usize(1..16), 0.2, rng));
        load(&mut rig, "DH_DATA", ROOM, &sprite(&images[0], false));
        load(&mut rig, "DH_BUFFER", 0xA003, &sprite(&images[1], false));
        for _ in 0..100 {
            let one = (rng.i32(-116..140), rng.i32(-64..192));
            // Coordinates wrap, so the far edges must not seem to be neighbours.
            let near = |at: i32, least: i32, step: i32| (at + step - least).rem_euclid(256) + least;
            let other = (
                near(one.0, -116, rng.i32(-12..12)),
                near(one.1, -64, rng.i32(-16..16)),
            );
            rig.shape(
                "DH_COLLIDE",
                [one.0, one.1, other.0, other.1].map(|at| at as u8),
            );
            let theirs = spans(&images[1], other);
            let wanted = spans(&images[0], one).iter().any(|at| theirs.contains(at));
            assert_eq!(
                rig.machine.registers().p & 1 == 1,
                wanted,
                "{one:?} {other:?}"
            );
            hits += usize::from(wanted);
        }
    }
    assert!(hits > 100);
}
