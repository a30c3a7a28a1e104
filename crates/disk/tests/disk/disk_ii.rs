use std::collections::HashSet;

use dhr_disk::{Disk, Drive};

use crate::{
    guest::{Guest, SECOND},
    images::{FLOPPY_SIZE, Sectors, Woz, address_field, cells, random, syncs},
};

fn woz(woz: &Woz) -> Disk {
    Disk::from_image(&woz.bytes(), "woz").unwrap()
}

fn blank() -> Disk {
    Disk::from_image(&vec![0; FLOPPY_SIZE], "dsk").unwrap()
}

fn cycles_per_turn(disk: Disk) -> u64 {
    let mut guest = Guest::spinning(disk);
    let [first, second] = [(); 2].map(|()| {
        guest
            .finds(&address_field(0, 3))
            .then_some(guest.now)
            .unwrap()
    });
    second - first
}

#[test]
fn a_disk_turns_five_times_a_second() {
    for disk in [
        blank(),
        Disk::from_image(&Sectors::random(1).nib(), "nib").unwrap(),
    ] {
        assert!(cycles_per_turn(disk).abs_diff(SECOND / 5) < 8);
    }
}

#[test]
fn a_woz_image_sets_the_length_of_a_cell() {
    let mut image = Woz::new(2, Sectors::random(1).tracks());
    image.info[39] = 28;
    assert!(cycles_per_turn(woz(&image)).abs_diff(image.tracks[0].len() as u64 * 7 / 2) < 8);
}

#[test]
fn the_disk_turns_while_nobody_looks() {
    let mut watching = Guest::spinning(blank());
    let mut away = watching.clone();
    while watching.now < 2 * SECOND {
        watching.nibble();
    }
    away.now = watching.now;
    assert_eq!(away.nibbles(500), watching.nibbles(500));
}

#[test]
fn the_motor_runs_on_for_a_second() {
    let mut guest = Guest::spinning(blank());
    let off = guest.now;
    guest.touch(0xC0E8, SECOND / 2);
    guest.touch(0xC0E8, 0);
    assert!(guest.finds(&address_field(0, 0)));
    assert!(guest.slots.is_busy(Drive::Floppy1, off + SECOND - 1));
    assert!(
        !guest.slots.is_busy(Drive::Floppy1, off + SECOND)
            && !guest.slots.is_busy(Drive::Floppy2, off)
    );
    guest.now = off + SECOND;
    assert_eq!(
        (0..100)
            .map(|_| guest.touch(0xC0EC, 7))
            .collect::<HashSet<_>>()
            .len(),
        1
    );
}

#[test]
fn reset_stops_the_motor_and_the_count_may_restart() {
    let mut guest = Guest::spinning(blank());
    guest.seek(5);
    guest.slots.reset(guest.now);
    guest.now = 0;
    assert!(!guest.slots.is_busy(Drive::Floppy1, 0));
    guest.touch(0xC0E9, 4);
    assert!(guest.finds(&address_field(5, 0)));
}

#[test]
fn each_drive_has_its_own_head() {
    let mut guest = Guest::spinning(blank());
    guest.slots.insert(Drive::Floppy2, blank());
    guest.seek(4);
    guest.touch(0xC0EB, 4);
    assert!(guest.finds(&address_field(0, 0)));
    guest.touch(0xC0EA, 4);
    assert!(guest.finds(&address_field(4, 0)));
}

#[test]
fn two_magnets_let_go_together_leave_the_head_on_a_quarter_track() {
    let mark = |nibble| syncs(100) + &cells(&[0xD5, nibble]);
    let mut image = Woz::new(2, vec![mark(0xA0), mark(0xA1), mark(0xA2)]);
    image.map[..3].copy_from_slice(&[0, 1, 2]);
    for (pause, nibble) in [(4, 0xA1), (3000, 0xA2)] {
        let mut guest = Guest::spinning(woz(&image));
        for (address, cycles) in [
            (0xC0E1, 3000),
            (0xC0E3, 3000),
            (0xC0E0, pause),
            (0xC0E2, 3000),
        ] {
            guest.touch(address, cycles);
        }
        assert!(guest.finds(&[0xD5, nibble]));
    }
}

#[test]
fn the_head_stops_at_track_zero_and_needs_the_motor() {
    let mut guest = Guest::spinning(blank());
    guest.seek(34);
    for half_track in (0..=80).rev() {
        guest.touch(0xC0E1 + half_track % 4 * 2, 20_000);
        guest.touch(0xC0E0 + half_track % 4 * 2, 10);
    }
    guest.touch(0xC0E8, 2 * SECOND);
    guest.touch(0xC0E3, 3000);
    guest.touch(0xC0E2, 3000);
    guest.touch(0xC0E9, 4);
    assert!(guest.finds(&address_field(0, 0)));
}

#[test]
fn weak_bits_differ_each_turn_but_not_in_a_replay() {
    let track = syncs(100) + &cells(&[0xD5, 0xAA]) + &"0".repeat(200);
    let turns = || {
        let mut guest = Guest::spinning(woz(&Woz::new(2, vec![track.clone()])));
        [(); 4].map(|()| {
            guest
                .finds(&[0xD5, 0xAA])
                .then(|| guest.nibbles(10))
                .unwrap()
        })
    };
    assert_eq!(turns(), turns());
    assert_eq!(HashSet::from(turns()).len(), 4);
}

#[test]
fn sensing_the_notch_puts_the_reader_out_of_step() {
    let track = syncs(100) + &cells(&[0xD5]) + &cells(&[0xE7; 20]);
    let mut guest = Guest::spinning(woz(&Woz::new(2, vec![track])));
    assert!(guest.finds(&[0xD5, 0xE7]));
    guest.touch(0xC0ED, 4);
    // Two $E7s, framed six cells late.
    assert_eq!(guest.nibbles(3)[1..], [(0xE7E7_u16 >> 2) as u8; 2]);
}

#[test]
fn a_protected_disk_says_so_and_takes_no_writes() {
    for protected in [false, true] {
        let mut disk = blank();
        disk.set_write_protected(protected);
        let mut guest = Guest::spinning(disk.clone());
        guest.touch(0xC0ED, 4);
        assert_eq!(guest.touch(0xC0EE, 4).unwrap() >= 0x80, protected);
        guest.write_sector(1, 2, &random(1, 256));
        assert_eq!(*guest.floppy() == disk, protected);
    }
}

#[test]
fn a_sector_reaches_the_disk_whole() {
    let mut guest = Guest::spinning(blank());
    guest.start_sector(3, 4, &random(1, 256));
    assert_eq!(*guest.floppy(), blank());
    guest.stop_writing();
    guest.assert_sector(3, 4, &random(1, 256));
}

/// The cycles that each of 40 turns takes, for a reader that looks away for `pause` cycles in each.
fn turns(track: u8, pause: u64) -> Vec<u64> {
    let bits = syncs(150) + &cells(&[0xD5, 0xAA]) + &cells(&[0x96; 99]);
    let mut guest = Guest::spinning(woz(&Woz::new(2, vec![bits; 35])));
    guest.seek(track);
    let marks = [(); 41].map(|()| {
        guest.now += pause;
        assert!(guest.finds(&[0xD5, 0xAA]));
        guest.now
    });
    marks.windows(2).map(|pair| pair[1] - pair[0]).collect()
}

#[test]
fn the_drive_slips_a_bit_now_and_then_but_the_same_in_a_replay() {
    let cells_gained = |track, pause| {
        (40 * 4 * (1500 + 8 * 101) - turns(track, pause).iter().sum::<u64>() as i64) / 4
    };
    assert!(cells_gained(1, 0).abs() < 2);
    assert!((2..15).contains(&cells_gained(1, 400)));
    assert!((10..35).contains(&cells_gained(33, 0)));
    assert_eq!(turns(33, 400), turns(33, 400));
}
