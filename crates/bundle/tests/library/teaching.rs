//! DH.INIT, DH.ROWSET, DH.PLOT, DH.COLOUR and DH.TABLES.

use dhr_machine::{Bank, Mode, Registers};
use fastrand::Rng;

use crate::{picture::Picture, rig::Rig};

/// Only its row pointer may be written in zero page.
fn started(source: &str) -> Rig {
    let mut rig = Rig::new(source);
    rig.allow(Bank::Main, 0x1D..=0x1E);
    rig
}

fn plots_every_column_and_row(plot: &str) {
    let rng = &mut Rng::with_seed(16);
    let mut rig = started(&format!(
        " ORG $6000\nSTART PUT DH.INIT\n RTS\nPLOT {plot}\n RTS\nCOLOUR PUT DH.COLOUR\n RTS\n PUT DH.TABLES\n"
    ));
    rig.call("START", 0);
    assert_eq!(rig.machine.display().mode, Mode::DoubleHiRes);
    let mut model = Picture::noise(rng);
    rig.show(&model);
    for colour in 0..16 {
        rig.call_with(
            "COLOUR",
            Registers {
                y: colour,
                ..Registers::default()
            },
        );
        for y in 0..192 {
            let x = (y + 12 * colour % 52) % 140;
            rig.call_with(
                "PLOT",
                Registers {
                    x,
                    y,
                    ..Registers::default()
                },
            );
            assert_eq!(rig.machine.registers().x, x);
            model.plot((x.into(), y.into()), colour);
        }
        rig.picture().assert_is(&model, &format!("colour {colour}"));
    }
}

#[test]
fn plot_looks_up_its_own_row() {
    plots_every_column_and_row("PUT DH.PLOT");
}

#[test]
fn plot_leaves_the_row_to_an_earlier_rowset() {
    plots_every_column_and_row("PUT DH.ROWSET\n LDY #0\n PUT DH.PLOT");
}

#[test]
#[ignore = "reads DHR_REFERENCE"]
fn the_articles_fills_are_no_slower_in_any_colour() {
    let listings =
        std::path::Path::new(&std::env::var("DHR_REFERENCE").unwrap()).join("articles/listings");
    for (name, most) in [
        ("before-rowset/DEMO0.S", 2_319_142),
        ("before-rowset/DEMO1.S", 1_994_102),
        ("with-rowset/DEMO2.S", 1_614_632),
    ] {
        let mut rig = started(&std::fs::read_to_string(listings.join(name)).unwrap());
        let lap = rig.address("NEWCOLOR");
        rig.run_to(lap);
        for colour in 0..16 {
            let cycles = rig.run_to(lap);
            assert!(cycles <= most, "{name}, colour {colour}: {cycles}");
            rig.picture().assert_is(&Picture::from_fn(|_| colour), name);
        }
    }
}
