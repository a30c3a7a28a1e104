use std::collections::BTreeSet;

use dhr_machine::Registers;
use dhr_picture::Grid;
use fastrand::Rng;

use crate::{
    art,
    picture::{Point, is_on_screen},
    rig::{Canvas, DATA, Rig},
};

/// A character's pixels, read from the font's source as a person would read it.
fn glyph(code: u8) -> Vec<Point> {
    let (_, font) = dhr_bundle::LIBRARY
        .iter()
        .find(|(name, _)| *name == "DH.TEXT.FONT.S")
        .unwrap();
    let index = usize::from(code - b' ');
    let rows = font
        .lines()
        .filter(|line| line.contains(";%"))
        .skip(index / 8 * 8)
        .take(8);
    let pixels = |(y, line): (i32, &'static str)| {
        let digits = line.split('%').nth(1 + index % 8).unwrap().chars();
        (0..)
            .zip(digits)
            .filter(|&(_, digit)| digit == '1')
            .map(move |(x, _)| (x, y))
    };
    (0..).zip(rows).flat_map(pixels).collect()
}

fn advance(code: u8) -> i32 {
    glyph(code).iter().map(|&(x, _)| x + 2).max().unwrap_or(3)
}

fn pixels_of((left, top): Point, text: &str) -> BTreeSet<Point> {
    let mut wanted = BTreeSet::new();
    for (line, y) in text.split('\r').zip((top..).step_by(9)) {
        let mut x = left;
        for code in line.bytes().filter(|&code| code >= b' ') {
            wanted.extend(
                glyph(code)
                    .iter()
                    .map(|(dx, dy)| (x + dx, y + dy))
                    .filter(|&point| is_on_screen(point)),
            );
            x += advance(code);
        }
    }
    wanted
}

fn check(canvas: &Canvas, (left, top): Point, text: &str, high_bit: u8) {
    let wanted = pixels_of((left, top), text);
    let drawn = canvas.drawn_by(|rig| {
        rig.store(
            DATA,
            &text.bytes().map(|code| code | high_bit).collect::<Vec<_>>(),
        );
        rig.set("DH_DATA", &DATA.to_le_bytes());
        rig.set("DH_X0", &[left as u8, top as u8]);
        rig.call("DH_TEXT", 0)
    });
    assert_eq!(drawn, wanted, "{text:?} at {left},{top}");
}

#[test]
fn every_character_is_drawn_as_the_font_shows_it() {
    let codes: Vec<u8> = (b' '..=0x7F).collect();
    let text = String::from_utf8(codes.chunks(24).collect::<Vec<_>>().join(&b'\r')).unwrap();
    for (canvas, high_bit) in Canvas::on_each_page(&mut Rng::with_seed(11))
        .iter()
        .zip([0, 0x80])
    {
        check(canvas, (3, 60), &text, high_bit);
        check(canvas, (0, 0), "bell\x07", high_bit);
        check(canvas, (0, 0), "", high_bit);
    }
}

#[test]
fn text_is_cut_at_all_four_edges_and_never_comes_round_again() {
    let text = "Wide enough to pass 255, and to come back. ".repeat(3) + &"\rgy".repeat(40);
    for canvas in Canvas::on_each_page(&mut Rng::with_seed(12)) {
        for corner in [(0, 0), (-2, -3), (-116, -64), (138, 100), (100, 188)] {
            check(&canvas, corner, &text, 0);
        }
    }
}

#[test]
fn a_character_moves_the_pen_past_itself() {
    let mut rig = Rig::library();
    for (code, width) in [(b'A', 4), (b'i', 2), (b'M', 6), (b' ', 3), (7, 0)] {
        rig.set("DH_X0", &[10, 20]);
        rig.call("DH_CHAR", code);
        assert_eq!((rig.get("DH_X0"), rig.get("DH_Y0")), (10 + width, 20));
    }
}

#[test]
fn no_two_characters_look_alike() {
    assert_eq!((b' '..=0x7F).map(glyph).collect::<BTreeSet<_>>().len(), 96);
}

#[test]
fn characters_are_cut_at_every_column_and_row_near_an_edge() {
    let [canvas, _] = Canvas::on_each_page(&mut Rng::with_seed(14));
    for (x, y) in (-7..1).chain(132..140).zip((-9..0).chain(183..192)) {
        check(&canvas, (x, y), "W", 0);
        check(&canvas, (x, y + 1), "g", 0);
    }
}

#[test]
fn a_number_is_drawn_as_its_digits_are() {
    let canvas = Canvas::new(art::rig(), &mut Rng::with_seed(15));
    for (number, digits) in [
        (0, 0),
        (7, 1),
        (0, 5),
        (10, 0),
        (90, 3),
        (1005, 2),
        (65535, 5),
    ] {
        let [a, x] = u16::to_le_bytes(number);
        let registers = Registers {
            a,
            x,
            y: digits,
            ..Registers::default()
        };
        let drawn = canvas.drawn_by(|rig| {
            rig.set("DH_X0", &[9, 9]);
            rig.call_with("DH_NUMBER", registers)
        });
        let text = format!("{number:0width$}", width = usize::from(digits));
        assert_eq!(drawn, pixels_of((9, 9), &text), "{text}");
    }
}

#[test]
fn a_converted_font_is_drawn_until_the_built_in_one_is_chosen_again() {
    let rng = &mut Rng::with_seed(16);
    let image = Grid::from_fn(96, 48, |x, _| (x % 6 < 5).then(|| rng.u8(..2)));
    let mut rig = art::rig();
    art::load(
        &mut rig,
        "DH_DATA",
        art::ROOM,
        &dhr_sprites::font(&image).unwrap(),
    );
    rig.call("DH_SET_FONT", 0);
    let canvas = Canvas::new(rig.clone(), rng);
    for (code, left) in (b'!'..=0x7F).step_by(6).zip(0..) {
        let place = usize::from(code - b' ');
        let is_ink =
            |&(x, y): &(usize, usize)| image.get(place % 16 * 6 + x, place / 16 * 8 + y) == Some(1);
        let cell = (0..6).flat_map(|x| (0..8).map(move |y| (x, y)));
        let wanted = cell
            .filter(is_ink)
            .map(|(x, y)| (left + x as i32, y as i32));
        let drawn = canvas.drawn_by(|rig| art::call_at(rig, "DH_CHAR", (left, 0), code));
        assert_eq!(drawn, wanted.collect());
    }

    rig.set("DH_DATA", &rig.address("DH_FONT").to_le_bytes());
    rig.call("DH_SET_FONT", 0);
    check(&Canvas::new(rig, rng), (0, 0), "Built in, quickly", 0);
}
