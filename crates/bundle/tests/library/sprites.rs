use dhr_machine::Bank;
use fastrand::Rng;

use crate::{
    picture::Picture,
    rig::{DATA, Rig},
};

const SPRITE: u16 = 0x9FF3;

/// Makes up some art and prepares it, allowing only the documented room. Gives its rows.
fn prepare(rig: &mut Rig, width: u8, height: u8, clear: u8, rng: &mut Rng) -> Vec<Vec<u8>> {
    let mut pixel = |_| if rng.bool() { clear % 16 } else { rng.u8(..16) };
    let rows: Vec<Vec<u8>> = (0..height)
        .map(|_| (0..width).map(&mut pixel).collect())
        .collect();
    let digits = rows
        .iter()
        .flat_map(|row| row.chunks(2))
        .map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&9));
    rig.store(
        DATA,
        &[width, height]
            .into_iter()
            .chain(digits)
            .collect::<Vec<_>>(),
    );
    rig.allow(
        Bank::Main,
        SPRITE..SPRITE + (u16::from(width) + 6) * 2 / 7 * u16::from(height) * 28 + 16,
    );
    rig.set("DH_DATA", &DATA.to_le_bytes());
    rig.set("DH_BUFFER", &SPRITE.to_le_bytes());
    rig.call("DH_PREPARE", clear);
    rig.set("DH_DATA", &SPRITE.to_le_bytes());
    rows
}

#[test]
fn sprites_show_their_art_at_every_column_and_are_cut_at_all_four_edges() {
    let rng = &mut Rng::with_seed(13);
    for fresh in Rig::on_each_page() {
        for (width, height, clear) in [
            (1, 1, 16),
            (4, 3, 0),
            (7, 9, 15),
            (12, 16, 5),
            (116, 4, 0),
            (3, 64, 10),
            (1, 100, 10),
        ] {
            let mut rig = fresh.clone();
            let art = prepare(&mut rig, width, height, clear, rng);
            let mut model = Picture::noise(rng);
            rig.show(&model);
            for left in -116..140 {
                let top = rng.i32(-i32::from(height.min(64))..192);
                rig.set("DH_X0", &[left as u8, top as u8]);
                rig.call("DH_SPRITE", 0);
                for (y, row) in (top..).zip(&art) {
                    let solid = (left..).zip(row).filter(|&(_, &colour)| colour != clear);
                    solid.for_each(|(x, &colour)| model.plot((x, y), colour));
                }
                if left % 10 == 9 || left % 10 == -1 {
                    rig.picture()
                        .assert_is(&model, &format!("{width} by {height} up to column {left}"));
                }
            }
        }
    }
}
