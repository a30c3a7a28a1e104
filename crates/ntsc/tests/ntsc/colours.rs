use dhr_ntsc::{Decoder, EARLY, Look, Settings, TEXT};

use crate::{Rgb, cells, decoder, row};

/// AppleWin's composite colours, with a double hi-res pixel's first dot in bit 3 of the number.
const KNOWN: [u32; 16] = [
    0x00_0000, 0x92_177B, 0x60_4B00, 0xE6_5623, 0x0B_7510, 0x7E_7E7E, 0x43_C600, 0xDE_CD18,
    0x21_35D2, 0xBB_39FF, 0x7E_7E7E, 0xF7_84ED, 0x1F_A9DB, 0x9F_AEFF, 0x5F_EB87, 0xFF_FFFF,
];
const NUMBER_OF_LO_RES: [usize; 16] = [0, 1, 8, 9, 4, 5, 12, 13, 2, 3, 10, 11, 6, 7, 14, 15];
const GREEN: usize = 6;
const VIOLET: usize = 9;
const WHITE: usize = 15;

fn nearest(colour: Rgb) -> u32 {
    let distance = |known: &u32| -> u32 {
        known.to_be_bytes()[1..]
            .iter()
            .zip(colour)
            .map(|(a, b)| u32::from(a.abs_diff(b)).pow(2))
            .sum()
    };
    KNOWN.into_iter().min_by_key(distance).unwrap()
}

fn drawn(decoder: &mut Decoder, flags: u16, is_lit: impl Fn(usize) -> bool) -> Vec<Rgb> {
    decoder.set_line(7, &cells(flags, is_lit), true);
    row(decoder, 7)
}

fn is_grey([red, green, blue]: Rgb) -> bool {
    red == green && green == blue
}

#[test]
fn solid_colours_are_flat_and_right_in_both_phases() {
    for mut decoder in [Look::Composite, Look::Rgb].map(decoder) {
        for (lo_res, number) in NUMBER_OF_LO_RES.into_iter().enumerate() {
            let colour = decoder.palette()[number];
            assert_eq!(nearest(colour), KNOWN[number]);
            assert_eq!(
                drawn(&mut decoder, EARLY, |x| number >> (3 - x % 4) & 1 == 1)[8..552],
                [colour; 544]
            );
            assert_eq!(
                drawn(&mut decoder, 0, |x| lo_res >> (x % 4) & 1 == 1)[8..552],
                [colour; 544]
            );
        }
    }
}

#[test]
fn the_phase_can_change_in_mid_line() {
    for mut decoder in [Look::Composite, Look::Rgb].map(decoder) {
        let mut line = cells(0, |x| x % 4 < 2);
        line[21..].iter_mut().for_each(|cell| *cell |= EARLY);
        decoder.set_line(0, &line, true);
        let (violet, medium_blue) = (decoder.palette()[VIOLET], decoder.palette()[12]);
        assert_eq!(row(&decoder, 0)[21 * 14 - 1..][..2], [violet, medium_blue]);
    }
}

#[test]
fn composite_edges_have_fringes_that_die_away() {
    let mut decoder = decoder(Look::Composite);
    let (row, white) = (
        drawn(&mut decoder, EARLY, |x| x >= 112),
        decoder.palette()[WHITE],
    );
    assert!(is_grey(white) && row[103] == [0; 3] && row[120] == white);
    assert!(!is_grey(row[111]) && !is_grey(row[112]));
}

#[test]
fn monochrome_shows_each_dot_and_so_does_a_line_without_the_burst() {
    let is_lit = |x: usize| x * x % 7 < 2;
    for (look, burst) in [
        (Look::White, true),
        (Look::Green, true),
        (Look::Composite, false),
        (Look::Rgb, false),
    ] {
        let mut decoder = decoder(look);
        decoder.set_line(0, &cells(EARLY, is_lit), burst);
        let row = row(&decoder, 0);
        assert!(row[0][1] > 240 && is_grey(row[0]) == (look != Look::Green));
        assert!((0..560).all(|x| row[x] == if is_lit(x) { row[0] } else { [0; 3] }));
        assert!(
            decoder
                .rgba()
                .as_chunks::<4>()
                .0
                .iter()
                .all(|pixel| pixel[3] == 255)
        );
    }
}

#[test]
fn rgb_shows_140_sharp_pixels() {
    let (mut decoder, number) = (decoder(Look::Rgb), |x: usize| x / 4 * 7 % 16);
    let row = drawn(&mut decoder, EARLY, |x| number(x) >> (3 - x % 4) & 1 == 1);
    assert!((0..560).all(|x| row[x] == decoder.palette()[number(x)]));
}

#[test]
fn rgb_shows_sharp_blocks_of_lo_res() {
    let mut decoder = decoder(Look::Rgb);
    let row = drawn(&mut decoder, 0, |x| (x / 14 % 16) >> (x % 4) & 1 == 1);
    assert!((0..560).all(|x| row[x] == decoder.palette()[NUMBER_OF_LO_RES[x / 14 % 16]]));
}

#[test]
fn rgb_shows_hi_res_by_its_rules() {
    let mut decoder = decoder(Look::Rgb);
    let row = drawn(&mut decoder, 0, |x| [2, 9, 11, 16, 17].contains(&(x / 2)));
    let number = |x: usize| match x / 2 {
        2 => VIOLET,
        9..=11 => GREEN,
        16 | 17 => WHITE,
        _ => 0,
    };
    assert_eq!(
        row,
        (0..560)
            .map(|x| decoder.palette()[number(x)])
            .collect::<Vec<_>>()
    );
}

#[test]
fn text_under_graphics_has_fringes_only_on_a_composite_monitor() {
    for flags in [TEXT, TEXT | EARLY] {
        assert!(
            drawn(&mut decoder(Look::Rgb), flags, |x| x % 7 < 2)
                .into_iter()
                .all(is_grey)
        );
        assert!(
            !drawn(&mut decoder(Look::Composite), flags, |x| x % 7 < 2)
                .into_iter()
                .all(is_grey)
        );
    }
}

#[test]
fn the_knobs_turn_and_drain_the_colours() {
    let palette = |hue, saturation| {
        Decoder::new(Settings {
            hue,
            saturation,
            ..Settings::default()
        })
        .palette()
    };
    assert_eq!(nearest(palette(180.0, 1.0)[GREEN]), KNOWN[VIOLET]);
    assert!(palette(0.0, 0.0).into_iter().all(is_grey));
}
