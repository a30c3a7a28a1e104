use dhr_picture::Grid;

use crate::{picture::Picture, stage::started};

fn image(name: &str) -> Grid {
    let (_, bytes) = dhr_bundle::DATA.iter().find(|(it, _)| *it == name).unwrap();
    Grid::decode(bytes).unwrap()
}

#[test]
fn every_second_frame_shows_the_beach_with_eight_whole_sprites() {
    let [beach, ball, gull] = ["beach.png", "ball.png", "gull.png"].map(image);
    let beach = Picture::from_fn(|(x, y)| beach.get(x as usize, y as usize).unwrap());
    let mut rig = started("sprites");
    (0..2).for_each(|_| _ = rig.lap("sprites"));
    let start = rig.machine.cycles();
    for lap in 1..=150 {
        rig.lap("sprites");
        assert_eq!((rig.machine.cycles() - start + 8515) / 17_030, 2 * lap);
        if lap % 10 != 0 {
            continue;
        }
        let mut wanted = beach.clone();
        let [columns, rows, across] = ["COLUMN", "ROW", "ACROSS"].map(|name| rig.bytes(name, 8));
        for index in 0..8 {
            let (left, top) = (usize::from(columns[index]), usize::from(rows[index]));
            let sheet = if index < 2 { &gull } else { &ball };
            let is_mirrored = index < 2 && across[index] > 127;
            for (x, y) in (0..11).flat_map(|x| (0..16).map(move |y| (x, y))) {
                let along = left % 7 * 11 + x;
                if let Some(colour) = sheet.get(if is_mirrored { 76 - along } else { along }, y) {
                    wanted.plot(((left + x) as i32, (top + y) as i32), colour);
                }
            }
        }
        Picture::read(&rig.machine, rig.shown_page()).assert_is(&wanted, "the picture");
    }
}
