use fastrand::Rng;

use crate::{
    hires::{Screen, assert_reads, assert_same, glyph, packed, print},
    stage::{art, started},
};

const BLOCKS: [&str; 2] = ["CLIPPED", "WRAPPED"];

/// Draws one of `BLOCKS`, which says what happens to it at the edges.
fn draw_block(screen: &mut Screen, block: usize, left: u8, top: u8) {
    for (row, halves) in (0..).zip(&art("text", "CARVE")[block * 15..][..15]) {
        for (column, dots) in (0..).zip(halves.concat().as_bytes().chunks(7)) {
            let (x, y) = (
                usize::from(left.wrapping_add(column)),
                usize::from(top.wrapping_add(row)),
            );
            if BLOCKS[block] == "WRAPPED" || (x < 40 && y < 192) {
                screen[y % 192][x % 40] = packed(dots);
            }
        }
    }
}

/// White letters of twice the width and three times the height, of which each stripe keeps its colour's columns.
fn draw_banner(screen: &mut Screen, top: usize, shapes: &[[u8; 8]], travel: usize) {
    let [green, orange, white, violet, blue] = [
        (Some(1), 0),
        (Some(1), 0x80),
        (None, 0),
        (Some(0), 0),
        (Some(0), 0x80),
    ];
    let stripes = [
        &[green; 5][..],
        &[orange; 4],
        &[white; 3],
        &[violet; 4],
        &[blue; 5],
    ]
    .concat();
    for (y, &(parity, palette)) in stripes.iter().enumerate() {
        screen[top + y] = std::array::from_fn(|byte| {
            let along = travel + byte;
            let (shape, first_dot) = (shapes[along / 2 % 128][y / 3], along % 2 * 7);
            let is_white = |bit: usize| shape >> ((first_dot + bit) >> 1) & 1 == 1;
            let is_kept = |bit: usize| parity.is_none_or(|parity| (byte * 7 + bit) % 2 == parity);
            (0..7)
                .filter(|&bit| is_white(bit) && is_kept(bit))
                .fold(palette, |dots, bit| dots | 1 << bit)
        });
    }
}

#[test]
fn a_block_is_clipped_or_wrapped_at_every_edge_and_corner() {
    let (mut rig, rng) = (started("text"), &mut Rng::with_seed(1));
    let places: [(&[u8], &[u8]); 2] = [
        (
            &[247, 248, 249, 255, 0, 17, 32, 33, 39, 40],
            &[241, 242, 255, 0, 60, 177, 178, 191, 192],
        ),
        (&[0, 17, 32, 33, 39], &[0, 60, 177, 178, 191]),
    ];
    for (block, (lefts, tops)) in places.into_iter().enumerate() {
        for (&left, &top) in lefts
            .iter()
            .flat_map(|left| tops.iter().map(move |top| (left, top)))
        {
            let mut wanted = rig.scribble(rng);
            draw_block(&mut wanted, block, left, top);
            rig.set("FROM", &rig.address(BLOCKS[block]).to_le_bytes());
            rig.set("WRAPS", &[[0, 0x80][block]]);
            rig.set("HR_X", &[left, top]);
            rig.call("BLOCK", 0);
            assert_same(
                &rig.drawn(),
                &wanted,
                &format!("{} at {left},{top}", BLOCKS[block]),
            );
        }
    }
}

#[test]
fn the_whole_character_set_is_on_show() {
    let screen = started("text").drawn();
    assert_reads(&screen, 4, 94, &('@'..='_').collect::<String>());
    assert_reads(&screen, 4, 104, &(' '..='?').collect::<String>());
    assert_eq!(glyph(b'L'), [3, 3, 3, 3, 3, 3, 0x3F, 0]);
}

#[test]
fn the_score_carries_through_all_six_digits() {
    let mut rig = started("text");
    for score in [0, 74, 75, 975, 9_990, 99_999, 123_456, 999_974, 999_975] {
        rig.set(
            "SCORE",
            &u32::from_str_radix(&score.to_string(), 16)
                .unwrap()
                .to_be_bytes()[1..],
        );
        rig.call("COUNT", 0);
        assert_eq!(rig.machine.registers().p & 8, 0, "decimal mode");
        rig.call("SHOW_SCORE", 0);
        assert_reads(
            &rig.drawn(),
            20,
            8,
            &format!("{:06}", (score + 25) % 1_000_000),
        );
    }
}

#[test]
fn swatches_repeat_every_four_dots_and_two_rows() {
    let screen = started("text").drawn();
    assert_eq!(
        [&screen[144][..4], &screen[145][..4]],
        [[0x11, 0x22, 0x44, 0x08], [0x44, 0x08, 0x11, 0x22]]
    );
    let patterns = art("text", "FIVE").concat();
    for (y, row) in screen[144..].iter().enumerate() {
        for x in 0..280 {
            let pattern =
                u8::from_str_radix(patterns[y / 24 * 20 + y % 2 * 10 + x / 28], 16).unwrap();
            assert_eq!(
                [row[x / 7] >> (x % 7) & 1, row[x / 7] >> 7],
                [pattern >> (x % 4) & 1, pattern >> 7]
            );
        }
    }
}

#[test]
fn each_picture_is_the_scenery_with_banner_score_and_blocks() {
    let mut rig = started("text");
    let scenery = rig.drawn();
    let slogan: Vec<_> = rig.bytes("SLOGAN", 128).into_iter().map(glyph).collect();
    let paths = [["CLIP_X", "CLIP_Y"], ["WRAP_X", "WRAP_Y"]]
        .map(|tables| tables.map(|table| rig.bytes(table, 240)));
    for tick in 0..260 {
        let mut wanted = scenery.clone();
        draw_banner(&mut wanted, rig.number("BANNER_Y"), &slogan, tick + 1);
        print(&mut wanted, 20, 8, &format!("{:06}", 25 * (tick + 1)));
        for (block, [xs, ys]) in paths.iter().enumerate() {
            draw_block(&mut wanted, block, xs[tick % 240], ys[tick % 240]);
        }
        rig.lap("text");
        assert_same(
            &rig.screen(rig.shown_page()),
            &wanted,
            &format!("picture {tick}"),
        );
    }
}
