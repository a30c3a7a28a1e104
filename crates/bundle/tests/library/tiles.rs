use dhr_machine::{Bank, Registers};
use dhr_picture::Grid;
use dhr_sprites::Size;
use fastrand::Rng;

use crate::{
    art::{self, ROOM, call_at, load, paint, speckled},
    picture::Picture,
    rig::{DATA, Rig},
};

/// Makes up tiles and chooses them.
pub fn choose_tiles(rig: &mut Rig, size: Size, count: usize, rng: &mut Rng) -> Vec<Grid> {
    let Size { width, height } = size;
    let sheet = speckled(width * count, height, 1.0, rng);
    load(
        rig,
        "DH_DATA",
        ROOM,
        &dhr_sprites::tiles(&sheet, size).unwrap(),
    );
    rig.call("DH_SET_TILES", 0);
    let tile = |number| sheet.crop(number * width, 0, width, height);
    (0..count).map(tile).collect()
}

/// Makes up a map, and points `DH_DATA` to it. Gives its tile numbers.
pub fn choose_map(rig: &mut Rig, size: Size, tiles: usize, rng: &mut Rng) -> Vec<u8> {
    let numbers: Vec<_> = (0..size.width * size.height)
        .map(|_| rng.usize(..tiles) as u8)
        .collect();
    rig.store(DATA, &[size.width as u8, size.height as u8]);
    rig.store(DATA + 2, &numbers);
    rig.set("DH_DATA", &DATA.to_le_bytes());
    numbers
}

#[test]
fn tiles_and_maps_of_any_size_are_drawn_anywhere_and_cut_at_the_edges() {
    let rng = &mut Rng::with_seed(41);
    let mut rig = art::rig();
    let mut model = Picture::noise(rng);
    rig.show(&model);
    for (width, height, count) in [(7, 8, 256), (7, 16, 3), (14, 16, 64), (63, 24, 2)] {
        let tiles = choose_tiles(&mut rig, Size::new(width, height), count, rng);
        for _ in 0..40 {
            let (left, top, number) = (rng.i32(-116..140), rng.i32(-64..192), rng.usize(..count));
            call_at(&mut rig, "DH_TILE", (left, top), number as u8);
            paint(&mut model, (left - left.rem_euclid(7), top), &tiles[number]);
        }
        rig.picture().assert_is(&model, "tiles");

        for size in [Size::new(255, 20), Size::new(3, 255), Size::new(30, 30)] {
            let map = choose_map(&mut rig, size, count, rng);
            let (left, top) = (rng.i32(-16..5) * 7, rng.i32(-64..30));
            let (column, row) = (rng.usize(..=size.width), rng.usize(..size.height));
            rig.shape("DH_MAP", [left as u8, top as u8, column as u8, row as u8]);
            for (y, row) in (top..192)
                .step_by(height)
                .zip(map.chunks(size.width).skip(row))
            {
                for (x, &number) in (left..140).step_by(width).zip(&row[column..]) {
                    paint(&mut model, (x, y), &tiles[usize::from(number)]);
                }
            }
            rig.picture()
                .assert_is(&model, &format!("{size} of {width}"));
        }
    }
}

#[test]
fn a_map_is_read_and_written_only_inside_itself() {
    let rng = &mut Rng::with_seed(42);
    let mut rig = art::rig();
    let mut map = choose_map(&mut rig, Size::new(37, 150), 256, rng);
    rig.allow(Bank::Main, (DATA + 2..).take(map.len()));
    for round in 0..2000 {
        let (x, y, a) = (rng.u8(..40), rng.u8(..160), rng.u8(..));
        let place = (x < 37 && y < 150).then(|| &mut map[usize::from(y) * 37 + usize::from(x)]);
        let is_write = round % 2 == 0;
        let routine = ["DH_MAP_READ", "DH_MAP_WRITE"][usize::from(is_write)];
        rig.call_with(
            routine,
            Registers {
                a,
                x,
                y,
                ..Registers::default()
            },
        );
        let after = rig.machine.registers();
        assert_eq!(
            (after.x, after.y, after.p & 1 == 1),
            (x, y, place.is_none())
        );
        match place {
            Some(place) if is_write => *place = a,
            _ if is_write => {}
            _ => assert_eq!(after.a, place.map_or(0, |place| *place)),
        }
    }
}
