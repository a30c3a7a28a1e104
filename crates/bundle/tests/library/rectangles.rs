use dhr_machine::Registers;
use fastrand::Rng;

use crate::{
    picture::{Picture, all_points},
    rig::{Canvas, Rig},
};

fn check(canvas: &Canvas, corners: [u8; 4]) {
    let [x0, y0, x1, y1] = corners.map(i32::from);
    let (columns, rows) = (x0.min(x1)..=x0.max(x1), y0.min(y1)..=y0.max(y1));
    let wanted = all_points()
        .filter(|(x, y)| columns.contains(x) && rows.contains(y))
        .collect();
    assert!(
        canvas.drawn_by(|rig| rig.shape("DH_RECT", corners)) == wanted,
        "{corners:?}"
    );
}

#[test]
fn rectangles_are_exact_and_cut_at_the_edges() {
    let rng = &mut Rng::with_seed(7);
    let edges = [
        [0, 0, 139, 191],
        [255, 255, 0, 0],
        [139, 191, 140, 192],
        [140, 0, 255, 9],
        [0, 192, 9, 255],
    ];
    for canvas in Canvas::on_each_page(rng) {
        for corners in edges
            .into_iter()
            .chain((0..40).map(|_| rng.u32(..).to_le_bytes()))
        {
            check(&canvas, corners);
        }
    }
}

#[test]
fn low_rectangles_are_exact_from_every_phase_to_every_phase() {
    let rng = &mut Rng::with_seed(8);
    for canvas in Canvas::on_each_page(rng) {
        for x0 in 7..14 {
            for x1 in (x0..x0 + 9).chain(133..140) {
                let y0 = rng.u8(..192);
                check(&canvas, [x0, y0, x1, y0 + rng.u8(..8)]);
            }
        }
    }
}

#[test]
fn clear_fills_the_screen_in_80_700_cycles_even_after_a_rectangle() {
    for mut rig in Rig::on_each_page() {
        for colour in (0..16).rev() {
            rig.shape("DH_RECT", [5, 5, 50, 50]);
            let cycles = rig.call("DH_COLOUR", colour) + rig.call("DH_CLEAR", 0);
            rig.picture()
                .assert_is(&Picture::from_fn(|_| colour), "clear");
            assert!(cycles <= 80_700, "{cycles}");
        }
    }
}

#[test]
fn wide_rectangles_take_12_cycles_a_byte_at_most() {
    let mut rig = Rig::library();
    for (width, height) in [(138, 192), (138, 8), (70, 16), (35, 40)] {
        let cycles = rig.shape("DH_RECT", [1, 0, width, height - 1]);
        assert!(
            cycles * 7 <= 12 * 4 * u64::from(width) * u64::from(height),
            "{width} by {height}: {cycles}"
        );
    }
}

#[test]
fn a_fill_cut_short_by_a_reset_leaves_the_next_one_whole() {
    let mut rig = Rig::library();
    rig.set("DH_X0", &[0, 10, 139, 20]);
    rig.machine.set_registers(Registers {
        pc: rig.address("DH_RECT"),
        ..rig.machine.registers()
    });
    rig.run_to(rig.address("DH_FILL:CLIMB"));
    rig.machine.reset();
    rig.call("DH_INIT", 0);
    rig.call("DH_CLEAR", 0);
    rig.picture().assert_is(&Picture::from_fn(|_| 15), "clear");
}
