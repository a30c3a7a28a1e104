use proptest::prelude::*;

use crate::rig::{Rig, seeded, text_row};

const SETCOL: u16 = 0xF864;

fn blocks(rig: &Rig) -> Vec<Vec<u8>> {
    let block = |column, row: u8| rig.peek(text_row(row / 2) + column) >> (row % 2 * 4) & 15;
    (0..48)
        .map(|row| (0..40).map(|column| block(column, row)).collect())
        .collect()
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn drawing_changes_only_its_blocks(colour in 0..16_u8, x in 0..30_u8, y in 0..38_u8, length in 0..10_u8) {
        for (entry, width, height) in [(0xF800, 0, 0), (0xF819, length, 0), (0xF828, 0, length)] {
            let mut rig = Rig::ready();
            let mut expected = blocks(&rig);
            for row in y..=y + height {
                expected[usize::from(row)][x.into()..=(x + width).into()].fill(colour);
            }
            rig.call(SETCOL, [colour, 0, 0]);
            rig.poke(0x2C, &[x + length, y + length]);
            prop_assert_eq!(rig.call(entry, [y, 0x55, x])[1], 0x55);
            prop_assert_eq!(blocks(&rig), expected);
            prop_assert_eq!(rig.call(0xF871, [y, 0x55, x]), [colour, 0x55, x]);
        }
    }
}

#[test]
fn clearing_spares_the_text_rows_or_does_not() {
    for (entry, rows) in [(0xF832, 48), (0xF836, 40)] {
        let mut rig = Rig::ready();
        let mut expected = blocks(&rig);
        expected[..rows].fill(vec![0; 40]);
        rig.call(SETCOL, [9, 0, 0]);
        rig.call(entry, [0; 3]);
        assert_eq!(blocks(&rig), expected);
    }
}

#[test]
fn the_next_colour_is_three_on() {
    let mut rig = Rig::ready();
    rig.call(SETCOL, [14, 0, 0]);
    rig.call(0xF85F, [0; 3]);
    assert_eq!(rig.peek(0x30), 0x11);
}
