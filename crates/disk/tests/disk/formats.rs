use dhr_disk::{Disk, EXTENSIONS, Refusal, Unfit};

use crate::{
    guest::Guest,
    images::{
        DOS_ORDER, FLOPPY_SIZE, PRODOS_ORDER, Sectors, WRITABLE, Woz, cells, random, syncs, two_img,
    },
};

#[test]
fn every_format_gives_the_head_the_same_sectors() {
    let sectors = Sectors::random(1);
    for (extension, image) in sectors.in_every_format() {
        let mut guest = Guest::spinning(Disk::from_image(&image, extension).unwrap());
        for (track, sector) in (0..16)
            .map(|sector| (0, sector))
            .chain([(34, 15), (17, 0), (18, 7)])
        {
            guest.assert_sector(track, sector, sectors.get(track, sector));
        }
    }
}

#[test]
fn every_format_converts_to_every_other() {
    let sectors = Sectors::random(2);
    for (from, image) in sectors.in_every_format() {
        for to in WRITABLE {
            let converted = Disk::from_image(&image, from)
                .unwrap()
                .to_image(to)
                .unwrap();
            let blocks = Disk::from_image(&converted, to)
                .unwrap()
                .to_image("hdv")
                .unwrap();
            assert!(blocks == sectors.in_order(PRODOS_ORDER), "{from} to {to}");
        }
    }
}

#[test]
fn a_disk_may_have_forty_tracks() {
    let image = random(1, 40 * 4096);
    assert!(Disk::from_image(&image, "dsk").unwrap().to_image("dsk") == Ok(image));
}

fn prodos_disk() -> Sectors {
    let mut sectors = Sectors::random(3);
    sectors.set(0, 2, b"PRODOS");
    let key = [&[0, 0, 3, 0, 0xF1, b'A'], &[0; 29][..], &[0x27, 0x0D]].concat();
    for (physical, start) in [
        (8, &key[..]),
        (12, &[2, 0, 4, 0]),
        (1, &[3, 0, 5, 0]),
        (5, &[4, 0, 0, 0]),
    ] {
        sectors.set(0, physical, start);
    }
    sectors
}

fn dos_disk() -> Sectors {
    let mut sectors = Sectors::random(4);
    for (physical, logical) in (0..).zip(DOS_ORDER).filter(|&(_, logical)| logical > 1) {
        sectors.set(17, physical, &[0, 17, logical as u8 - 1]);
    }
    sectors
}

#[test]
fn the_file_system_tells_the_order_whatever_the_name() {
    let mut pascal = Sectors::random(5);
    pascal.set(0, 8, b"\0\0\x06\0\0\0\x05APPLE");
    for sectors in [prodos_disk(), dos_disk(), pascal] {
        for (order, extension) in [
            (DOS_ORDER, "dsk"),
            (PRODOS_ORDER, "dsk"),
            (DOS_ORDER, "po"),
            (PRODOS_ORDER, "po"),
        ] {
            let disk = Disk::from_image(&sectors.in_order(order), extension).unwrap();
            Guest::spinning(disk).assert_sector(0, 1, sectors.get(0, 1));
        }
    }
}

#[test]
fn a_signature_counts_for_more_than_a_name() {
    let image = Woz::new(2, Sectors::random(1).tracks()).bytes();
    assert_eq!(
        Disk::from_image(&image, "dsk").unwrap(),
        Disk::from_image(&image, "woz").unwrap()
    );
}

#[test]
fn a_woz_image_may_have_a_short_info_chunk() {
    let mut woz = Woz::new(1, Sectors::random(1).tracks());
    let whole = Disk::from_image(&woz.bytes(), "woz");
    for size in [46, 37] {
        woz.info.truncate(size);
        assert_eq!(Disk::from_image(&woz.bytes(), "woz"), whole);
    }
}

#[test]
fn the_last_track_of_a_woz_image_may_reach_past_its_chunk() {
    let whole = Woz::new(2, Sectors::random(1).tracks()).bytes();
    // INFO loses 14 bytes, and the tracks keep their places in the file.
    let mut image = [&whole[..66], &whole[80..1536], &[0; 14], &whole[1536..]].concat();
    image[8..12].fill(0);
    image[16] = 46;
    let chunk_end = 242 + u32::from_le_bytes(image[238..242].try_into().unwrap()) as usize;
    image.drain(chunk_end..chunk_end + 14);
    let mut disk = Disk::from_image(&image, "woz").unwrap();
    assert_eq!(Ok(&disk), Disk::from_image(&whole, "woz").as_ref());
    disk.write_block(279, &[1; 512]).unwrap();
    assert_eq!(
        Disk::from_image(&disk.to_updated_image(&image, "woz").unwrap(), "woz"),
        Ok(disk)
    );
}

#[test]
fn a_2mg_header_gives_the_volume_number() {
    let disk = Disk::from_image(&two_img(0, 0x101, &vec![0; FLOPPY_SIZE]), "2mg").unwrap();
    assert!(Guest::spinning(disk).finds(&[0xD5, 0xAA, 0x96, 0xAA, 0xAB]));
}

#[test]
fn what_cannot_be_used_is_refused_with_the_reason() {
    let woz = |change: fn(&mut Woz)| {
        let mut woz = Woz::new(2, vec![syncs(50) + &cells(&[0xD5, 0xAA, 0x96])]);
        change(&mut woz);
        woz.bytes()
    };
    let thirteen_sector_nib = [&[0xFF; 413][..], &[0xD5, 0xAA, 0xB5]]
        .concat()
        .repeat(16 * 35);
    let mut flipped = woz(|_| ());
    flipped[2000] ^= 1;
    for (image, extension, refusal) in [
        (vec![0; 116_480], "dsk", Refusal::ThirteenSectors),
        (thirteen_sector_nib, "nib", Refusal::ThirteenSectors),
        (
            woz(|woz| woz.tracks[0] = syncs(50) + &cells(&[0xD5, 0xAA, 0xB5])),
            "woz",
            Refusal::ThirteenSectors,
        ),
        (
            woz(|woz| woz.info[1] = 2),
            "woz",
            Refusal::ThreeAndAHalfInch,
        ),
        (
            woz(|woz| woz.last_chunk = (b"FLUX", vec![0; 160])),
            "woz",
            Refusal::Flux,
        ),
        (b"A2R3\xFF\n\r\n".to_vec(), "a2r", Refusal::Flux),
        (
            woz(|woz| woz.map[9] = 200),
            "woz",
            Refusal::Damaged("a track is missing or cut short"),
        ),
        (flipped, "woz", Refusal::Damaged("its checksum is wrong")),
        (
            woz(|_| ())[..3000].to_vec(),
            "woz",
            Refusal::Damaged("a chunk is missing or cut short"),
        ),
        (
            two_img(1, 0, &[0; 4096])[..3000].to_vec(),
            "2mg",
            Refusal::Damaged("it is shorter than its header says"),
        ),
        (vec![0; 65_537 * 512], "hdv", Refusal::TooLarge),
        (b"N\xF5F\xE9".to_vec(), "dsk", Refusal::ShrinkIt),
        (
            vec![0; 100 * 512],
            "po",
            Refusal::Size {
                found: 51_200,
                expected: "a 140K disk has 143360",
            },
        ),
    ] {
        assert_eq!(Disk::from_image(&image, extension), Err(refusal));
    }
    for extension in EXTENSIONS {
        assert!(
            Disk::from_image(&[], extension).is_err()
                && Disk::from_image(&random(1, 5003), extension).is_err()
        );
    }
}

#[test]
fn a_volume_does_not_fit_a_floppy_image() {
    let volume = Disk::from_image(&vec![0; 1600 * 512], "hdv").unwrap();
    for extension in ["dsk", "nib", "woz"] {
        assert_eq!(volume.to_image(extension), Err(Unfit::Size));
    }
}

#[test]
fn an_image_with_a_damaged_header_is_refused_or_usable() {
    let mut rng = fastrand::Rng::with_seed(1);
    let tracks = || vec![syncs(500), syncs(7)];
    for image in [
        Woz::new(1, tracks()).bytes(),
        Woz::new(2, tracks()).bytes(),
        two_img(1, 0, &[0; 4096]),
    ] {
        for _ in 0..500 {
            let mut image = image.clone();
            image[8..12].fill(0);
            image[rng.usize(12..280)] = rng.u8(..);
            if let Ok(disk) = Disk::from_image(&image, "") {
                let extension = if disk.is_floppy() { "woz" } else { "2mg" };
                assert_eq!(
                    Disk::from_image(&disk.to_image(extension).unwrap(), extension),
                    Ok(disk)
                );
            }
        }
    }
}
