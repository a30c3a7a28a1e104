use dhr_machine::{Page, Timing};

use crate::{
    picture::{PAGES, Picture},
    rig::Rig,
};

/// The rig objects to a write on any other page.
fn assert_pages(rig: &mut Rig, shown: Page, drawn: u16, colour: u8) {
    assert_eq!(rig.machine.display().page, shown);
    rig.expect_drawing_on(drawn);
    rig.call("DH_COLOUR", colour);
    rig.call("DH_CLEAR", 0);
    rig.shape("DH_LINE", [0, 0, 139, 191]);
    rig.picture()
        .assert_is(&Picture::from_fn(|_| colour), "the page drawn on");
}

#[test]
fn drawing_follows_hide_flip_and_show() {
    let mut rig = Rig::library();
    let steps = [
        ("DH_SHOW", Page::One, 0),
        ("DH_HIDE", Page::One, 1),
        ("DH_HIDE", Page::One, 1),
        ("DH_FLIP", Page::Two, 0),
        ("DH_SHOW", Page::Two, 1),
        ("DH_FLIP", Page::Two, 0),
        ("DH_FLIP", Page::One, 1),
        ("DH_FLIP", Page::Two, 0),
        ("DH_INIT", Page::One, 0),
    ];
    for (colour, (routine, shown, drawn)) in (1..).zip(steps) {
        rig.call(routine, 0);
        assert_pages(&mut rig, shown, PAGES[drawn], colour);
    }
}

#[test]
fn the_flip_comes_as_blanking_begins_wherever_the_beam_was() {
    let [_, mut rig] = Rig::on_each_page();
    for delay in 0..170 {
        for _ in 0..delay {
            rig.call("DH_COLOUR", 0);
        }
        assert!(rig.call("DH_FLIP", 0) < Timing::Ntsc.cycles_per_frame() + 100);
        assert_eq!(rig.machine.beam().line, 192);
    }
}
