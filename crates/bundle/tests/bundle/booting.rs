use dhr_disk::{Disk, Drive};
use dhr_machine::{Bank, Location, Switch};

use crate::rig::Rig;

/// The place in a `.dsk` track of each physical sector.
const DOS_ORDER: [usize; 16] = [0, 7, 14, 6, 13, 5, 12, 4, 11, 3, 10, 2, 9, 1, 8, 15];

/// No two pages are alike, and each holds every byte.
fn image(size: usize, start: &[u8]) -> Vec<u8> {
    let mut image: Vec<u8> = (0..size).map(|at| (at * 7 + at / 256) as u8).collect();
    image[..start.len()].copy_from_slice(start);
    image
}

fn with_disk(drive: Drive, image: &[u8], extension: &str) -> Rig {
    let mut rig = Rig::powered_on();
    rig.slots_mut()
        .insert(drive, Disk::from_image(image, extension).unwrap());
    rig
}

#[test]
fn power_on_is_quick_and_silent_and_leaves_memory_zero() {
    let rig = Rig::ready();
    let registers = rig.registers();
    assert_eq!(
        [registers.a, registers.x, registers.y, registers.p & 0x08],
        [0; 4]
    );
    assert!(rig.cycles() < 25_000 && rig.clicks.is_empty());
    assert_eq!(
        (
            rig.screen().as_str(),
            rig.is_on(Switch::Text),
            rig.is_on(Switch::Col80)
        ),
        ("", true, false)
    );
    for address in (0..0xC000).chain(0xD000..=0xFFFF) {
        let is_used = matches!(address, 0x20..0x50 | 0x1E0..0x200 | 0x3F0..0x3F5 | 0x400..0x800);
        assert!(
            is_used || rig.peek_at(Location::new(Bank::Main, address)) == 0,
            "{address:04X}"
        );
        assert_eq!(rig.peek_at(Location::new(Bank::Aux, address)), 0);
    }
}

#[test]
fn reset_follows_its_vector_only_when_vouched_for() {
    let mut rig = Rig::wide();
    rig.poke(0x3F2, &[0x34, 0x12]);
    let mut unvouched = rig.clone();
    rig.call(0xFB6F, [0; 3]);
    assert_eq!(rig.peek(0x3F4), 0x12 ^ 0xA5);
    let mut forced = rig.clone();
    forced.set_button(0, true);
    for (rig, address) in [
        (&mut rig, 0x1234),
        (&mut unvouched, dhr_bundle::READY),
        (&mut forced, dhr_bundle::READY),
    ] {
        rig.reset();
        rig.run_to(address);
        assert_eq!(
            (rig.word(0x36), rig.peek(0x21), rig.is_on(Switch::Col80)),
            (0xFDF0, 40, false)
        );
    }
}

#[test]
fn nothing_to_boot_starts_basic() {
    for mut rig in [
        Rig::powered_on(),
        with_disk(Drive::Block1, &vec![0; 1600 * 512], "hdv"),
    ] {
        rig.run_to(0xFD1B);
        assert!(rig.screen().ends_with(']'));
        rig.run_for(2);
        assert!(!rig.slots().is_busy(Drive::Floppy1, rig.device_time()));
    }
}

#[test]
fn a_floppy_boots_and_its_sector_reader_can_be_used_again() {
    let image = image(143_360, &[3]);
    let sector = |number: usize| &image[DOS_ORDER[number] * 256..][..256];
    let mut rig = with_disk(Drive::Floppy1, &image, "do");
    rig.run_to(0x801);
    assert_eq!(
        rig.bytes(Bank::Main, 0x800, 0x400),
        [sector(0), sector(1), sector(2), &[0; 256]].concat()
    );
    let registers = rig.registers();
    assert_eq!(
        [
            registers.a,
            registers.x,
            registers.y,
            rig.peek(0x2B),
            rig.peek(0x27)
        ],
        [3, 0x60, 0, 0x60, 0x0B]
    );

    rig.poke(0x27, &[0x40]);
    rig.poke(0x3D, &[13]);
    rig.enter(0xC65C, [0, 0x60, 0]);
    rig.run_to(0x801);
    assert_eq!(rig.bytes(Bank::Main, 0x4000, 256), sector(13));
}

#[test]
fn a_floppy_boots_from_wherever_the_head_was_left() {
    for half_tracks in [1, 2, 3, 68, 79] {
        let mut rig = with_disk(Drive::Floppy1, &image(143_360, &[1, 0x42]), "do");
        rig.touch(0xC0E9, None);
        for step in 1..=half_tracks {
            rig.touch(0xC0E1 + step % 4 * 2, None);
            rig.touch(0xC0E0 + step % 4 * 2, None);
        }
        rig.run_to(0x801);
        assert_eq!(rig.peek(0x801), 0x42);
    }
}

#[test]
fn the_block_device_boots_and_serves_prodos_calls() {
    let image = image(1600 * 512, &[1, 0x42]);
    let mut rig = with_disk(Drive::Block1, &image, "hdv");
    rig.run_to(0x801);
    assert_eq!(
        (
            rig.bytes(Bank::Main, 0x800, 512).as_slice(),
            rig.registers().x
        ),
        (&image[..512], 0x70)
    );

    let driver = 0xC700 + u16::from(rig.peek(0xC7FF));
    for (call, error) in [
        ([1, 0x70, 0, 0x40, 5, 0], 0),
        ([1, 0xF0, 0, 0x40, 6, 0], 0x28),
        ([0, 0x70, 0, 0, 0, 0], 0),
    ] {
        rig.poke(0x42, &call);
        assert_eq!(
            (rig.call(driver, [9; 3])[0], rig.carry()),
            (error, error != 0)
        );
    }
    assert_eq!(
        u16::from_le_bytes([rig.registers().x, rig.registers().y]),
        1600
    );
    assert_eq!(rig.bytes(Bank::Main, 0x4000, 512), image[5 * 512..][..512]);
}

/// As the ProDOS boot block does, with the branches that it changes left alone.
#[test]
fn the_sector_reader_works_when_copied_to_ram() {
    let image = image(143_360, &[1]);
    let mut rig = with_disk(Drive::Floppy1, &image, "do");
    rig.run_to(0x801);
    rig.poke(0x9F0, &dhr_bundle::DISK_II_ROM[0x5C..0xEB]);
    rig.poke(0x27, &[0x40]);
    rig.poke(0x3D, &[5]);
    rig.enter(0x9F0, [0, 0x60, 0]);
    rig.run_to(0xA7F);
    assert_eq!(
        rig.bytes(Bank::Main, 0x4000, 256),
        image[DOS_ORDER[5] * 256..][..256]
    );
    assert_eq!(rig.registers().s, 0xFD);
}
