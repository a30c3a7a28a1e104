use fastrand::Rng;

use crate::{
    picture::{Picture, is_on_screen},
    rig::Rig,
};

#[test]
fn a_strip_moves_and_the_gap_takes_the_colour() {
    let rng = &mut Rng::with_seed(14);
    let directions = [
        ("UP", 0, -1),
        ("DOWN", 0, 1),
        ("LEFT", -7, 0),
        ("RIGHT", 7, 0),
    ];
    let strips = [(0, 191), (70, 51), (9, 9), (180, 255), (192, 200)];
    for mut rig in Rig::on_each_page() {
        let before = Picture::noise(rng);
        rig.show(&before);
        for (direction, dx, dy) in directions {
            for (y0, y1) in strips {
                for amount in [0, 1, rng.u8(2..19), 19, 20, 255] {
                    let (mut rig, colour) = (rig.clone(), rng.u8(..16));
                    rig.call("DH_COLOUR", colour);
                    rig.set("DH_X0", &[0, y0, 0, y1]);
                    rig.call(&format!("DH_SCROLL_{direction}"), amount);

                    let strip = i32::from(y0.min(y1))..=i32::from(y0.max(y1));
                    let wanted = Picture::from_fn(|(x, y)| {
                        let from = (x - dx * i32::from(amount), y - dy * i32::from(amount));
                        match (
                            strip.contains(&y),
                            strip.contains(&from.1) && is_on_screen(from),
                        ) {
                            (false, _) => before.get((x, y)),
                            (true, true) => before.get(from),
                            (true, false) => colour,
                        }
                    });
                    rig.picture().assert_is(
                        &wanted,
                        &format!("rows {y0} to {y1} {direction} by {amount}"),
                    );
                }
            }
        }
    }
}
