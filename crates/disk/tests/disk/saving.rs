//! What the guest writes, stored back in its image.

use dhr_disk::{Disk, Unfit};

use crate::{
    guest::Guest,
    images::{COMMENT, DOS_ORDER, FLOPPY_SIZE, PRODOS_ORDER, Sectors, Woz, random, two_img},
};

/// An image whose disk is spinning in drive 1.
struct Opened {
    extension: &'static str,
    image: Vec<u8>,
    guest: Guest,
}

impl Opened {
    fn new(extension: &'static str, image: &[u8]) -> Self {
        Self {
            extension,
            image: image.into(),
            guest: Guest::spinning(Disk::from_image(image, extension).unwrap()),
        }
    }

    fn save(&mut self) -> Result<Vec<u8>, Unfit> {
        self.image = self
            .guest
            .floppy()
            .to_updated_image(&self.image, self.extension)?;
        Ok(self.image.clone())
    }

    fn reopen(&self) -> Disk {
        Disk::from_image(&self.image, self.extension).unwrap()
    }
}

#[test]
fn reading_leaves_nothing_to_save() {
    for (extension, image) in Sectors::random(1).in_every_format() {
        let mut opened = Opened::new(extension, &image);
        opened.guest.nibbles(7000);
        assert!(opened.reopen().same_contents(opened.guest.floppy()));
    }
}

#[test]
fn a_written_sector_changes_its_own_track_and_nothing_else() {
    let (before, data) = (Sectors::random(1), random(2, 256));
    let mut after = before.clone();
    after.set(20, 9, &data);
    for ((extension, image), (_, expected)) in before
        .in_every_format()
        .into_iter()
        .zip(after.in_every_format())
    {
        let mut opened = Opened::new(extension, &image);
        opened.guest.write_sector(20, 9, &data);
        let saved = opened.save().unwrap();
        assert!(
            opened.reopen().to_image("po") == Ok(after.in_order(PRODOS_ORDER)),
            "{extension}"
        );
        assert_eq!(saved.len(), image.len());
        // The first twelve bytes of a WOZ image end in its checksum.
        let changed: Vec<_> = (12..image.len())
            .filter(|&index| saved[index] != image[index])
            .collect();
        assert!(
            saved == expected
                || image.len() > 200_000 && changed[changed.len() - 1] - changed[0] < 6656
        );
    }
}

#[test]
fn every_format_can_be_formatted() {
    for (extension, image) in Sectors::random(1).in_every_format() {
        // Zeros, and the bytes whose nibbles look like a gap.
        for data in [vec![0; 256], [0xFC, 0].repeat(128)] {
            let mut opened = Opened::new(extension, &image);
            opened.guest.format(2, &data);
            opened.save().unwrap();
            let mut guest = Guest::spinning(opened.reopen());
            (0..16).for_each(|sector| guest.assert_sector(2, sector, &data));
        }
    }
}

#[test]
fn a_woz_image_gains_a_track_and_keeps_its_other_chunks() {
    for version in [1, 2] {
        let sectors = Sectors::random(1);
        let mut opened = Opened::new("woz", &Woz::new(version, sectors.tracks()).bytes());
        opened.guest.format(36, &[5; 256]);
        let saved = opened.save().unwrap();
        assert!(saved.ends_with(COMMENT) && saved[3] == b'0' + version);
        assert_eq!(opened.reopen(), *opened.guest.floppy());
        let mut guest = Guest::spinning(opened.reopen());
        guest.assert_sector(34, 0, sectors.get(34, 0));
        guest.assert_sector(36, 0, &[5; 256]);
    }
}

#[test]
fn a_track_that_the_format_cannot_hold_can_be_saved_as_woz() {
    let image = Sectors::random(1).in_order(DOS_ORDER);
    for (track, quarter_track) in [(3, 12), (35, 140)] {
        let mut opened = Opened::new("dsk", &image);
        opened.guest.seek(track);
        opened.guest.write(&[(500, vec![0xD4, 0xAB, 0xCD])]);
        opened.guest.stop_writing();
        assert_eq!(opened.save(), Err(Unfit::Track { quarter_track }));
        let rescued = opened.guest.floppy().to_image("woz").unwrap();
        assert_eq!(
            Disk::from_image(&rescued, "woz").unwrap(),
            *opened.guest.floppy()
        );
    }
}

#[test]
fn a_volume_in_a_2mg_keeps_its_header_and_comment() {
    let mut blocks = random(1, 1600 * 512);
    let image = two_img(1, 0, &blocks);
    let mut disk = Disk::from_image(&image, "2mg").unwrap();
    disk.write_block(7, &[0; 512]).unwrap();
    blocks[7 * 512..8 * 512].fill(0);
    assert!(disk.to_updated_image(&image, "2mg") == Ok(two_img(1, 0, &blocks)));
}

#[test]
fn a_locked_image_is_write_protected() {
    let mut woz = Woz::new(2, Sectors::random(1).tracks());
    woz.info[2] = 1;
    assert!(Opened::new("woz", &woz.bytes()).reopen().write_protected());
    let locked = two_img(0, 1 << 31, &vec![0; FLOPPY_SIZE]);
    assert!(Opened::new("2mg", &locked).reopen().write_protected());
}

#[test]
fn an_image_that_is_short_or_long_keeps_its_length() {
    for size in [143_105, 143_195, 143_363, 143_488, 36 * 4096 + 3, 42 * 4096] {
        let mut image = random(1, size);
        let mut opened = Opened::new("dsk", &image);
        opened.guest.assert_sector(1, 0, &image[4096..][..256]);
        opened.guest.write_sector(2, 0, &[9; 256]);
        image[2 * 4096..][..256].fill(9);
        assert!(opened.save() == Ok(image), "{size}");
    }
    let mut opened = Opened::new("dsk", &random(1, 143_195));
    opened.guest.write_sector(34, 15, &[9; 256]);
    assert_eq!(opened.save().unwrap()[FLOPPY_SIZE - 256..], [9; 256]);
}

#[test]
fn a_macbinary_header_is_passed_over_and_kept() {
    let mut image = [&b"\0\x04GAME"[..], &[0; 122], &random(1, FLOPPY_SIZE)].concat();
    image[83..87].copy_from_slice(&143_360_u32.to_be_bytes());
    let mut opened = Opened::new("dsk", &image);
    opened.guest.assert_sector(0, 0, &image[128..][..256]);
    assert!(opened.save() == Ok(image));
}

#[test]
fn an_800k_2mg_may_be_in_dos_order() {
    let mut sectors = random(1, 1600 * 512);
    let image = two_img(0, 0, &sectors);
    let mut disk = Disk::from_image(&image, "2mg").unwrap();
    // Block 1 of each track is DOS's sectors 13 and 12.
    let (first, second) = (199 * 4096 + 13 * 256, 199 * 4096 + 12 * 256);
    assert_eq!(
        disk.read_block(1593).unwrap()[..],
        [&sectors[first..][..256], &sectors[second..][..256]].concat()
    );
    disk.write_block(1593, &[3; 512]).unwrap();
    sectors[second..][..512].fill(3);
    assert!(disk.to_updated_image(&image, "2mg") == Ok(two_img(0, 0, &sectors)));
}

/// A disk as `INIT HELLO,V7` leaves it, with or without DOS on its first tracks.
fn volume_7(has_dos: bool) -> Disk {
    let mut sectors = vec![0; FLOPPY_SIZE];
    for (at, byte) in [
        (0x11001, 17),
        (0x11006, 7),
        (0x11035, 16),
        (0x1EB, if has_dos { 7 } else { 0 }),
    ] {
        sectors[at] = byte;
    }
    Disk::from_image(&two_img(0, 0x107, &sectors), "2mg").unwrap()
}

#[test]
fn a_volume_number_is_kept_or_the_format_is_refused() {
    let kept = |disk: Disk, extension| {
        let blank = Disk::blank(280).to_image(extension).unwrap();
        let image = disk.to_updated_image(&blank, extension)?;
        assert!(disk.to_image(extension).is_ok());
        Ok(Disk::from_image(&image, extension).unwrap().volume_number())
    };
    for extension in ["dsk", "po", "2mg", "nib", "woz"] {
        assert_eq!(kept(volume_7(true), extension), Ok(Some(7)), "{extension}");
    }
    assert_eq!(kept(volume_7(false), "2mg"), Ok(Some(7)));
    assert_eq!(kept(volume_7(false), "dsk"), Err(Unfit::VolumeNumber(7)));
}
