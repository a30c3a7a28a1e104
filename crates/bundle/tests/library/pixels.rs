use dhr_machine::Registers;
use fastrand::Rng;

use crate::{
    picture::{Picture, is_on_screen},
    rig::Rig,
};

/// Every column and every row, on the screen and off it.
fn points(rng: &mut Rng) -> Vec<(u8, u8)> {
    (0..=255)
        .flat_map(|each| [(each, rng.u8(..192)), (rng.u8(..140), each)])
        .collect()
}

/// Gives the registers afterwards.
fn call_at(rig: &mut Rig, routine: &str, (x, y): (u8, u8)) -> Registers {
    rig.call_with(
        routine,
        Registers {
            x,
            y,
            ..Registers::default()
        },
    );
    let after = rig.machine.registers();
    assert_eq!((after.x, after.y), (x, y), "{routine} keeps X and Y");
    after
}

#[test]
fn plot_changes_one_pixel_or_none() {
    let rng = &mut Rng::with_seed(1);
    for mut rig in Rig::on_each_page() {
        let mut model = Picture::noise(rng);
        rig.show(&model);
        for colour in 0..16 {
            rig.call("DH_COLOUR", colour | rng.u8(..) << 4);
            for (x, y) in points(rng) {
                call_at(&mut rig, "DH_PLOT", (x, y));
                model.plot((x.into(), y.into()), colour);
            }
            rig.picture().assert_is(&model, &format!("colour {colour}"));
        }
    }
}

#[test]
fn read_gives_the_colour_or_sets_the_carry() {
    let rng = &mut Rng::with_seed(2);
    for mut rig in Rig::on_each_page() {
        let model = Picture::noise(rng);
        rig.show(&model);
        for (x, y) in points(rng) {
            let point = (x.into(), y.into());
            let after = call_at(&mut rig, "DH_READ", (x, y));
            let wanted = if is_on_screen(point) {
                (model.get(point), 0)
            } else {
                (0, 1)
            };
            assert_eq!((after.a, after.p & 1), wanted, "{point:?}");
        }
    }
}
