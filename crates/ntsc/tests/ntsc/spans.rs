use dhr_ntsc::{Decoder, Look, Settings};
use proptest::{collection::vec, prelude::*, sample::select, test_runner::RngSeed};

use crate::row;

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 64, ..Default::default() })]

    #[test]
    fn redrawing_what_changed_equals_drawing_afresh(
        look in select([Look::Composite, Look::Rgb, Look::Amber].as_slice()),
        hue in -360.0..360f32,
        saturation in -1.0..4f32,
        mut cells: [u16; 40],
        changes in vec((0..40usize, 0..16u32, prop::bool::weighted(0.9)), 1..30),
    ) {
        let mut decoder = Decoder::new(Settings { look, hue, saturation });
        for (y, (cell, bit, burst)) in (1..).zip(changes) {
            cells[cell] ^= 1u16 << bit;
            decoder.set_line(0, &cells, burst);
            decoder.set_line(y, &cells, burst);
            prop_assert_eq!(row(&decoder, 0), row(&decoder, y));
        }
    }
}

#[test]
fn an_rgb_card_takes_the_colour_from_single_bytes_on_an_rgb_monitor_only() {
    use dhr_ntsc::{Decoder, EARLY, Look, Settings};
    for (look, second_byte_is_grey) in [(Look::Rgb, true), (Look::Composite, false)] {
        let mut decoder = Decoder::new(Settings {
            look,
            ..Settings::default()
        });
        decoder.set_line(0, &[0x1111 | EARLY; 40], true);
        decoder.set_rgb_card_line(0, &[0x1111 | EARLY; 40], true, 0b10);
        let is_grey = |x: usize| decoder.rgba()[4 * x] == decoder.rgba()[4 * x + 2];
        assert_eq!((7..14).all(is_grey), second_byte_is_grey);
        assert!(!(0..7).any(is_grey));
    }
}
