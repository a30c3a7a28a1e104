use dhr_machine::{Bank, Registers};
use fastrand::Rng;

use crate::{
    art::{self, ROOM, call_at, load, oval, paint, sprite},
    picture::{PAGES, Picture},
    rig::{DATA, Rig},
};

/// A program that has kept a backdrop while drawing on page 2, with other noise on page 1.
fn kept(mut rig: Rig, rng: &mut Rng) -> (Rig, Picture) {
    rig.show(&Picture::noise(rng));
    rig.call("DH_HIDE", 0);
    rig.expect_drawing_on(PAGES[1]);
    let backdrop = Picture::noise(rng);
    rig.show(&backdrop);
    rig.call("DH_BACKDROP", 0);
    (rig, backdrop)
}

fn present(rig: &mut Rig) {
    let is_first = rig.get("DH_PAGE") == 0x20;
    rig.expect_drawing_on(PAGES[usize::from(is_first)]);
    rig.call("DH_PRESENT", 0);
}

#[test]
fn each_picture_has_the_backdrop_and_only_its_own_sprites() {
    let rng = &mut Rng::with_seed(31);
    let (mut rig, backdrop) = kept(art::rig(), rng);
    // 40 sprites are more than a page's list of marks holds.
    for count in [3, 8, 40, 0, 33, 32, 5, 20, 20, 20, 20, 1] {
        let image = oval(rng.usize(1..15), rng.usize(1..100), rng);
        load(&mut rig, "DH_DATA", ROOM, &sprite(&image, false));
        let mut model = backdrop.clone();
        for _ in 0..count {
            let at = (rng.i32(-20..140), rng.i32(-64..192));
            call_at(&mut rig, "DH_PLACE", at, 0);
            paint(&mut model, at, &image);
        }
        rig.picture().assert_is(&model, "the picture");
        present(&mut rig);
        rig.picture().assert_is(&backdrop, "the erased page");
    }
}

#[test]
fn a_kept_rectangle_stays_and_a_marked_one_goes() {
    let rng = &mut Rng::with_seed(32);
    let (mut rig, mut backdrop) = kept(art::rig(), rng);
    for round in 0..12 {
        let corners = [rng.u8(..150), rng.u8(..200), rng.u8(..), rng.u8(..)];
        let [x0, y0, x1, y1] = corners.map(i32::from);
        let mut changed = backdrop.clone();
        for y in y0.min(y1)..=y0.max(y1) {
            (x0.min(x1)..=x0.max(x1)).for_each(|x| changed.plot((x, y), rng.u8(..16)));
        }
        rig.show(&changed);
        if round % 2 == 0 {
            rig.shape("DH_BACKDROP_RECT", corners);
            backdrop = changed;
        } else {
            rig.shape("DH_MARK", corners);
        }
        for _ in 0..2 {
            present(&mut rig);
            rig.picture().assert_is(&backdrop, &format!("{corners:?}"));
        }
    }
}

#[test]
fn a_prepared_sprite_is_erased_too() {
    let (mut rig, backdrop) = kept(art::rig(), &mut Rng::with_seed(33));
    rig.store(DATA, &[5, 1, 0x12, 0x34, 0x50]);
    rig.allow(Bank::Main, ROOM..0xA000);
    rig.set("DH_DATA", &[DATA, ROOM].map(u16::to_le_bytes).concat());
    rig.call("DH_PREPARE", 16);
    rig.set("DH_DATA", &ROOM.to_le_bytes());
    (0..30).for_each(|y| _ = call_at(&mut rig, "DH_PLACE", (y * 5 - 6, y), 0));
    assert!(rig.picture() != backdrop);
    rig.call("DH_ERASE", 0);
    rig.picture().assert_is(&backdrop, "the erased page");
}

#[test]
fn the_backdrop_keeps_clear_of_a_library_in_low_memory() {
    let modules = ["CORE", "SPRITE", "PAGES", "BACKDROP", "END"].map(|m| format!(" PUT DH.{m}\n"));
    let mut rig = Rig::initialised(&format!(" ORG $0800\n{}", modules.concat()));
    rig.allow(Bank::Aux, 0x8400..0xC000);
    let (mut rig, backdrop) = kept(rig, &mut Rng::with_seed(34));
    present(&mut rig);
    rig.picture().assert_is(&backdrop, "the other page");
}

#[test]
fn pictures_keep_their_pace_however_much_is_drawn() {
    let rng = &mut Rng::with_seed(35);
    let (mut rig, _) = kept(art::rig(), rng);
    load(
        &mut rig,
        "DH_DATA",
        ROOM,
        &sprite(&oval(11, 16, rng), false),
    );
    rig.set("DH_PACE", &[3]);
    (0..2).for_each(|_| present(&mut rig));
    let mut shown_at = Vec::new();
    for count in [0, 0, 8, 8, 1, 5, 0, 3] {
        (0..count).for_each(|x| _ = call_at(&mut rig, "DH_PLACE", (x, 9), 0));
        let mut until_swap = rig.clone();
        let pc = rig.address("DH_PRESENT");
        let registers = rig.machine.registers();
        until_swap
            .machine
            .set_registers(Registers { pc, ..registers });
        until_swap.run_to(rig.address("DH_SWAP"));
        shown_at.push(until_swap.machine.cycles());
        present(&mut rig);
    }
    for pair in shown_at.windows(2) {
        assert!(
            (pair[1] - pair[0]).abs_diff(3 * 17_030) < 100,
            "{shown_at:?}"
        );
    }
}
