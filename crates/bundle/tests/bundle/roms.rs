//! Our own ROMs, reshaped, stand in for Apple's.

use std::sync::Arc;

use dhr_bundle::{
    BLOCK_ROM, DISK_II_ROM, FONT, SYSTEM_ROM,
    roms::{Refusal, UserRom, recognise, recognise_all},
};
use proptest::prelude::*;

use crate::rig::seeded;

fn system() -> UserRom {
    UserRom::System(Arc::new(SYSTEM_ROM))
}

fn video_chip() -> Vec<u8> {
    [FONT.map(|row| !row), [0x55; 0x800]].concat()
}

fn changed(bytes: &[u8], at: usize, new: &[u8]) -> Vec<u8> {
    [&bytes[..at], new, &bytes[at + new.len()..]].concat()
}

#[test]
fn each_rom_is_taken_in_every_size() {
    let (rom, padding, video) = (&SYSTEM_ROM[..], &[0xFF; 0x4000][..], video_chip());
    for bytes in [
        rom,
        &rom[256..],
        &[padding, rom].concat(),
        &[rom, padding].concat(),
    ] {
        assert_eq!(recognise(bytes), Ok(system()));
    }
    for bytes in [
        &video,
        &video[..0x800],
        &[&padding[..0x1000], &video].concat(),
    ] {
        assert_eq!(recognise(bytes), Ok(UserRom::Video(Arc::new(FONT))));
    }
    assert_eq!(
        recognise(&DISK_II_ROM),
        Ok(UserRom::DiskII(Arc::new(DISK_II_ROM)))
    );
}

#[test]
fn two_chips_are_joined_in_either_order() {
    let (low, high) = SYSTEM_ROM.split_at(0x2000);
    for files in [[low, high], [high, low]] {
        assert_eq!(recognise_all(&files).unwrap().last(), Some(&system()));
    }
    assert_eq!(
        recognise_all(&[&DISK_II_ROM, high]),
        Err((1, Refusal::Half("EF")))
    );
}

#[test]
fn a_refusal_says_what_the_file_seems_to_be() {
    let video = video_chip();
    for (bytes, words) in [
        (
            changed(&SYSTEM_ROM, 0x3BC0, &[0xEA]),
            "unenhanced Apple IIe's ROM",
        ),
        (changed(&SYSTEM_ROM, 0x3BC0, &[0x00]).repeat(2), "IIc"),
        (
            changed(&SYSTEM_ROM, 0x3BB3, &[0xEA])[0x1000..].to_vec(),
            "II Plus",
        ),
        (
            changed(&SYSTEM_ROM, 0x3BB3, &[0x38])[0x3800..].to_vec(),
            "original Apple II",
        ),
        (
            changed(&SYSTEM_ROM, 0, &[0; 0x1000]),
            "without its $C100-$CFFF",
        ),
        (SYSTEM_ROM[0x1000..].to_vec(), "cut short"),
        (vec![0; 0x4_0000], "IIgs"),
        (changed(&video, 0x200, &video[..0x100]), "no MouseText"),
        (
            video.iter().map(|row| !row).collect(),
            "video ROM of an Apple II",
        ),
        (changed(&DISK_II_ROM, 0xFF, &[0xFF]), "13-sector"),
        (BLOCK_ROM.to_vec(), "hard disk"),
        (vec![0; 0x1000], "these 4096 bytes"),
        (vec![], "these 0 bytes"),
    ] {
        let message = recognise(&bytes).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn noise_of_any_size_is_refused(noise in prop::collection::vec(any::<u8>(), 0x8000)) {
        for pages in 0..=0x80 {
            prop_assert!(recognise(&noise[..pages * 256]).is_err());
        }
    }
}
