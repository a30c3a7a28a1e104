use dhr_machine::{Bank, Switch};
use proptest::prelude::*;

use crate::rig::{Rig, seeded};

const HGR: u16 = 0xF3E2;
const HCOLOR: u16 = 0xF6EC;
const HPLOT: u16 = 0xF457;
const WHITE: u8 = 3;

fn byte_of(x: u16, y: u8) -> u16 {
    let y = u16::from(y);
    0x2000 + y % 8 * 0x400 + y / 8 % 8 * 0x80 + y / 64 * 40 + x / 7
}

fn lit(rig: &Rig) -> Vec<(u16, u8)> {
    let dots = (0..192).flat_map(|y| (0..280).map(move |x| (x, y)));
    dots.filter(|&(x, y)| rig.peek(byte_of(x, y)) >> (x % 7) & 1 != 0)
        .collect()
}

fn with_line(colour: u8, from: (u16, u8), to: (u16, u8)) -> Rig {
    let mut rig = Rig::ready();
    rig.poke(0xE6, &[0x20]);
    rig.call(HCOLOR, [0, colour, 0]);
    rig.call(HPLOT, [from.1, from.0 as u8, (from.0 >> 8) as u8]);
    rig.call(0xF53A, [to.0 as u8, (to.0 >> 8) as u8, to.1]);
    rig
}

#[test]
fn each_page_is_shown_and_cleared_alone() {
    for (entry, page, second) in [(HGR, 0x2000, false), (0xF3D8, 0x4000, true)] {
        let mut rig = Rig::ready();
        rig.poke(page - 1, &[0xFF; 0x2002]);
        rig.call(entry, [0; 3]);
        assert_eq!(
            rig.bytes(Bank::Main, page - 1, 0x2002),
            [&[0xFF][..], &[0; 0x2000], &[0xFF]].concat()
        );
        let switches = [Switch::Text, Switch::Hires, Switch::Page2, Switch::Mixed]
            .map(|switch| rig.is_on(switch));
        assert_eq!(switches, [false, true, second, !second]);
    }
}

#[test]
fn the_background_takes_the_colour_last_plotted() {
    let pairs = [
        [0, 0],
        [0x2A, 0x55],
        [0x55, 0x2A],
        [0x7F, 0x7F],
        [0x80, 0x80],
        [0xAA, 0xD5],
        [0xD5, 0xAA],
        [0xFF; 2],
    ];
    for (colour, pair) in (0..).zip(pairs) {
        let mut rig = with_line(colour, (0, 0), (0, 0));
        rig.call(0xF3F6, [0; 3]);
        assert_eq!(rig.bytes(Bank::Main, 0x2000, 0x2000), pair.repeat(0x1000));
        rig.call(0xF3F2, [0; 3]);
        assert_eq!(lit(&rig), []);
    }
}

#[test]
fn a_coloured_line_lights_every_other_dot_either_way() {
    for (from, to) in [(0, 279), (279, 0)] {
        let rig = with_line(5, (from, 9), (to, 9));
        assert_eq!(
            rig.bytes(Bank::Main, byte_of(0, 9), 40),
            [0xAA, 0xD5].repeat(20)
        );
    }
}

#[test]
fn a_line_steps_across_or_down_but_never_both() {
    assert_eq!(
        lit(&with_line(WHITE, (0, 0), (4, 2))),
        [(0, 0), (1, 0), (2, 0), (2, 1), (3, 1), (4, 1), (4, 2)]
    );
}

#[test]
fn a_shape_is_turned_scaled_and_wrapped_and_xdraw_erases_it() {
    for (turn, scale, dots) in [
        (0, 1, &[(0, 0), (1, 0), (1, 1)][..]),
        (16, 1, &[(0, 0), (0, 1), (279, 1)]),
        (32, 1, &[(0, 0), (279, 0), (279, 191)]),
        (
            48,
            2,
            &[(0, 0), (0, 190), (1, 190), (2, 190), (3, 190), (0, 191)],
        ),
    ] {
        let mut rig = with_line(WHITE, (0, 0), (0, 0));
        // Plot and go right, plot and go down; plot and go down.
        rig.poke(0x9FF, &[0b110_101, 0b110, 0]);
        rig.poke(0xE7, &[scale]);
        rig.call(0xF601, [turn, 0xFF, 0x09]);
        assert_eq!((lit(&rig).as_slice(), rig.peek(0xEA)), (dots, 1));
        rig.call(0xF411, [0; 3]);
        rig.call(0xF65D, [turn, 0xFF, 0x09]);
        assert_eq!((lit(&rig).len(), rig.peek(0xEA)), (0, 0));
    }
}

#[test]
fn lines_and_shapes_at_every_angle_are_applesofts() {
    let mut rig = with_line(0, (0, 0), (0, 0));
    rig.poke(0x300, &[0x2D, 0x36, 0x3F, 0x0C, 0x25, 0xB5, 0]);
    for turn in 0..64_u8 {
        let column = |step: u16| (u16::from(turn) * step % 280).to_le_bytes();
        let row = |step: u16| (u16::from(turn) * step % 192) as u8;
        rig.call(HCOLOR, [0, turn % 8, 0]);
        rig.call(HPLOT, [row(29), column(41)[0], column(41)[1]]);
        rig.call(0xF53A, [column(67)[0], column(67)[1], row(53)]);
        rig.poke(0xE7, &[turn % 20 + 1]);
        rig.call(if turn % 3 == 0 { 0xF65D } else { 0xF601 }, [turn, 0, 3]);
    }
    let page = rig.bytes(Bank::Main, 0x2000, 0x2000).into_iter();
    let hash = page.fold(0_u32, |hash, byte| {
        hash.wrapping_mul(31).wrapping_add(byte.into())
    });
    assert_eq!(hash, 0x717D_5FDB, "measured on Apple's ROM");
}

#[test]
fn the_pen_steps_through_every_row_either_way() {
    let mut rig = with_line(0, (0, 0), (0, 0));
    let down = (1..192).chain([0]).map(|row| (0xF504, row));
    let up = (0..192).rev().map(|row| (0xF4D5, row));
    for (entry, row) in down.chain(up) {
        let [a, ..] = rig.call(entry, [0; 3]);
        assert_eq!(rig.word(0x26), byte_of(0, row));
        assert_eq!(a, rig.peek(0x27));
    }
}

/// Small demos branch on it.
#[test]
fn plotting_leaves_the_overflow_flag_clear() {
    for colour in 0..8 {
        let mut rig = with_line(colour, (0, 0), (0, 0));
        rig.call(HPLOT, [0, 7, 0]);
        assert_eq!(rig.registers().p & 0x40, 0);
    }
}

#[test]
fn a_shapes_first_byte_is_a_move_even_when_it_is_zero() {
    let mut rig = with_line(WHITE, (5, 5), (5, 5));
    // Go up; plot and go up.
    rig.poke(0x300, &[0, 0b100, 0]);
    rig.poke(0xE7, &[1]);
    rig.call(0xF601, [0, 0, 3]);
    assert_eq!(lit(&rig), [(5, 4), (5, 5)]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn the_pen_is_placed_and_found_again(x in 0..280_u16, y in 0..192_u8) {
        let mut rig = Rig::ready();
        rig.poke(0xE6, &[0x20]);
        let [.., byte] = rig.call(0xF411, [y, x as u8, (x >> 8) as u8]);
        prop_assert_eq!((rig.word(0x26), u16::from(byte), rig.peek(0xE5)), (byte_of(0, y), x / 7, byte));
        prop_assert_eq!(rig.peek(0x30), 0x80 | 1 << (x % 7));
        rig.poke(0xE0, &[0xEE; 3]);
        rig.call(0xF5CB, [0; 3]);
        prop_assert_eq!((rig.word(0xE0), rig.peek(0xE2)), (x, y));
    }

    #[test]
    fn a_line_keeps_close_to_the_true_one(from in (0..280_u16, 0..192_u8), to in (0..280_u16, 0..192_u8)) {
        let rig = with_line(WHITE, from, to);
        let dots = lit(&rig);
        let offset = |(x, y): (u16, u8)| (i32::from(x) - i32::from(from.0), i32::from(y) - i32::from(from.1));
        let (width, height) = offset(to);
        prop_assert_eq!(dots.len() as i32, width.abs() + height.abs() + 1);
        prop_assert!(dots.contains(&from) && dots.contains(&to));
        for (x, y) in dots.into_iter().map(offset) {
            prop_assert!((x * height - y * width).abs() <= width.abs().max(height.abs()));
        }
        prop_assert_eq!((rig.word(0xE0), rig.peek(0xE2)), to);
    }
}
