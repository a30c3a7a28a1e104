//! Offsets in these tests come from the two systems' manuals, not from the crate.

mod apple_single;

use std::collections::BTreeMap;

use dhr_disk::Disk;
use dhr_volume::{Error, File, FileType, HostName, Placement, System, Volume, prodos_name};

fn binary(bytes: impl Into<Vec<u8>>) -> File {
    File::new(FileType::BINARY, 0x4000, bytes)
}

fn prodos() -> Volume {
    Volume::new_prodos("TEST", 1600, 0).unwrap()
}

fn patched(volume: &Volume, extension: &str, patches: &[(usize, &[u8])]) -> Disk {
    let mut image = volume.disk().to_image(extension).unwrap();
    for (at, bytes) in patches {
        image[*at..][..bytes.len()].copy_from_slice(bytes);
    }
    Disk::from_image(&image, extension).unwrap()
}

#[test]
fn a_prodos_file_is_stored_as_the_manual_says() {
    let mut volume = prodos();
    volume.write("lib/a.b", &binary([7; 513])).unwrap();
    let block = |number| volume.disk().read_block(number).unwrap();
    assert_eq!(block(2)[..9], *b"\0\0\x03\0\xF4TEST");
    assert_eq!(block(2)[0x23..0x2B], [39, 13, 1, 0, 6, 0, 0x40, 0x06]);
    assert_eq!(block(2)[0x2B..0x2F], *b"\xD3LIB");
    assert_eq!(block(7)[0x23..0x2B], [39, 13, 1, 0, 2, 0, 2, 39]);
    let record = &block(7)[0x2B..];
    assert_eq!(record[..4], *b"\x23A.B");
    assert_eq!(record[0x10..0x18], [6, 8, 0, 3, 0, 1, 2, 0]);
    assert_eq!(record[0x1E..0x21], [0xE3, 0x00, 0x40]);
    assert_eq!(block(8)[..3], [9, 10, 0]);
    assert_eq!(block(6)[..3], [0x00, 0x1F, 0xFF]);
}

#[test]
fn a_dos_file_is_stored_as_the_manual_says() {
    let mut volume = Volume::new_dos().unwrap();
    volume.write("my file", &binary([7; 253])).unwrap();
    let image = volume.disk().to_image("dsk").unwrap();
    let sector = |track: usize, sector: usize| &image[4096 * track + 256 * sector..][..256];
    assert_eq!(
        sector(17, 15)[0x0B..0x12],
        [18, 15, 4, 0xCD, 0xD9, 0xA0, 0xC6]
    );
    assert_eq!(sector(17, 15)[0x2C..0x2E], [3, 0]);
    assert_eq!(sector(18, 15)[0x0C..0x12], [18, 14, 18, 13, 0, 0]);
    assert_eq!(sector(18, 14)[..5], [0x00, 0x40, 253, 0, 7]);
    assert_eq!(sector(17, 0)[0x38 + 4 * 18..][..2], [0x1F, 0xFF]);
}

#[test]
fn any_run_of_changes_leaves_the_files_of_a_model() {
    let mut random = fastrand::Rng::with_seed(1);
    for mut volume in [prodos(), Volume::new_dos().unwrap()] {
        let (empty, mut model) = (volume.free_bytes(), BTreeMap::new());
        let sizes: &[usize] = match volume.system() {
            System::ProDos => &[0, 1, 512, 513, 9000, 131_072, 131_073],
            System::Dos => &[0, 1, 252, 253, 9000, 31_300],
        };
        for _ in 0..120 {
            let [name, other] = [(); 2].map(|()| format!("F{}", random.u8(..20)));
            let mut bytes = vec![0; sizes[random.usize(..sizes.len())]];
            random.fill(&mut bytes);
            let (file, before, action) = (binary(bytes), volume.disk().clone(), random.u8(..4));
            let result = match action {
                0 => volume.delete(&name),
                1 => volume.rename(&name, &other),
                _ => volume.write(&name, &file),
            };
            match (result, action) {
                (Err(Error::NotFound(_)), _) => assert!(!model.contains_key(&name)),
                (Err(Error::Exists(_)), _) => assert!(model.contains_key(&other)),
                (Err(Error::DiskFull(_)), _) => volume = Volume::open(&before).unwrap(),
                (Err(error), _) => panic!("{error}"),
                (Ok(()), 0) => drop(model.remove(&name)),
                (Ok(()), 1) => {
                    let moved = model.remove(&name).unwrap();
                    model.insert(other, moved);
                }
                (Ok(()), _) => drop(model.insert(name, file)),
            }
        }
        let mut volume = Volume::open(volume.disk()).unwrap();
        assert_eq!(volume.entries().unwrap().len(), model.len());
        for (name, file) in model {
            assert!(volume.read(&name).unwrap() == file, "{name}");
            volume.delete(&name).unwrap();
        }
        assert_eq!(volume.free_bytes(), empty);
    }
}

#[test]
fn a_sparse_file_takes_only_its_data() {
    let mut bytes = vec![0; 500_000];
    (bytes[70_000], bytes[499_999]) = (1, 2);
    let file = File::new(FileType::TEXT, 0, bytes);
    for mut volume in [
        Volume::new_prodos("A", 280, 0).unwrap(),
        Volume::new_dos().unwrap(),
    ] {
        volume.write("RECORDS", &file).unwrap();
        assert!(volume.find("records").unwrap().size < 5000);
        assert!(volume.read("RECORDS").unwrap() == file);
    }
}

#[test]
fn directories_grow_and_give_their_blocks_back() {
    let mut volume = prodos();
    let empty = volume.free_bytes();
    let paths: Vec<_> = (0..40).map(|number| format!("A/B/F{number}")).collect();
    for path in &paths {
        volume.write(path, &binary([1])).unwrap();
    }
    assert_eq!(volume.delete("A/B"), Err(Error::NotEmpty("A/B".into())));
    volume.rename("A", "C").unwrap();
    assert_eq!(volume.find("/test/c/b").unwrap().length, 4 * 512);
    volume.rename("C", "A").unwrap();
    for path in paths.iter().map(String::as_str).chain(["A/B", "A"]) {
        volume.delete(path).unwrap();
    }
    assert_eq!(volume.free_bytes(), empty);
}

#[test]
fn a_locked_file_is_not_changed() {
    for mut volume in [prodos(), Volume::new_dos().unwrap()] {
        volume.write("A", &binary([1])).unwrap();
        volume.set_locked("A", true).unwrap();
        let mut volume = Volume::open(volume.disk()).unwrap();
        for result in [
            volume.delete("A"),
            volume.rename("A", "B"),
            volume.write("A", &binary([2])),
        ] {
            assert_eq!(result, Err(Error::Locked("A".into())));
        }
    }
}

#[test]
fn a_directory_that_loops_or_leaves_the_image_is_refused() {
    let mut volume = prodos();
    volume.write("D/A", &binary([1])).unwrap();
    let mut dos = Volume::new_dos().unwrap();
    for number in 0..7 {
        dos.write(&format!("F{number}"), &binary([1])).unwrap();
    }
    for (disk, cause) in [
        (patched(&volume, "po", &[(5 * 512 + 2, &[3, 0])]), "loops"),
        (
            patched(&volume, "po", &[(2 * 512 + 0x2B + 0x11, &[2, 0])]),
            "loops",
        ),
        (
            patched(&volume, "po", &[(7 * 512 + 2, &[0xFF, 0x7F])]),
            "outside",
        ),
        (patched(&dos, "dsk", &[(0x11F01, &[17, 15])]), "loop"),
        (patched(&dos, "dsk", &[(0x11F01, &[99, 0])]), "outside"),
    ] {
        let message = Volume::open(&disk).err().unwrap().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_wrong_bitmap_costs_no_file_and_shared_blocks_stop_all_changes() {
    let mut volume = prodos();
    volume.write("A", &binary([1])).unwrap();
    volume.write("B", &binary([2])).unwrap();
    let mut all_free = Volume::open(&patched(&volume, "po", &[(6 * 512, &[0xFF, 0xFF])])).unwrap();
    all_free.write("C", &binary([3; 9000])).unwrap();
    assert_eq!(all_free.read("A").unwrap().bytes, [1]);

    let mut shared =
        Volume::open(&patched(&volume, "po", &[(2 * 512 + 0x52 + 0x11, &[7])])).unwrap();
    let message = shared.delete("A").unwrap_err().to_string();
    assert_eq!(message, "the disk is damaged: in B, block 7 is used twice");
}

#[test]
fn a_damaged_disk_is_refused_or_usable() {
    let mut random = fastrand::Rng::with_seed(2);
    for (mut volume, extension, places) in [
        (
            Volume::new_prodos("A", 64, 0).unwrap(),
            "hdv",
            [1024, 7 * 512, 8 * 512],
        ),
        (
            Volume::new_dos().unwrap(),
            "dsk",
            [0x11000, 0x11F00, 0x12F00],
        ),
    ] {
        volume.write("D/A", &binary([1; 2000])).unwrap();
        volume.write("B", &binary([2; 600])).unwrap();
        for _ in 0..100 {
            let damage = [(); 6].map(|()| {
                (
                    places[random.usize(..3)] + random.usize(..100),
                    [random.u8(..)],
                )
            });
            let patches = damage.each_ref().map(|(at, byte)| (*at, &byte[..]));
            let Ok(mut damaged) = Volume::open(&patched(&volume, extension, &patches)) else {
                continue;
            };
            let before = damaged.read("B");
            if damaged.write("NEW", &binary([3; 3000])).is_ok() {
                assert_eq!(damaged.read("NEW").unwrap().bytes, [3; 3000]);
                assert_eq!(damaged.read("B"), before);
            }
        }
    }
}

#[test]
fn files_can_be_kept_away_from_a_running_prodos() {
    let mut volume = Volume::open_placing(prodos().disk(), Placement::Last).unwrap();
    volume.write("A", &binary([9])).unwrap();
    assert_eq!(volume.disk().read_block(1599).unwrap()[0], 9);
}

#[test]
fn names_are_mapped_both_ways() {
    for (host, prodos) in [
        ("level_1.dat", "LEVEL.1.DAT"),
        ("2048", "X2048"),
        ("a very long name.system", "A.VERY.L.SYSTEM"),
        ("é", "X."),
    ] {
        assert_eq!(prodos_name(host), prodos);
    }
    for (name, host) in [
        ("../A", "%2E.%2FA#062000"),
        ("AUX.S", "%41UX.S#062000"),
        ("A\x1B%", "A%1B%25#062000"),
    ] {
        let typed = HostName {
            name: name.into(),
            file_type: FileType::BINARY,
            aux_type: 0x2000,
        };
        assert_eq!(typed.to_string(), host);
        assert_eq!(HostName::parse(host), Some(typed));
    }
}

#[test]
fn a_new_file_does_not_uncover_what_lies_after_the_end_of_a_dos_catalog() {
    let mut disk = Volume::new_dos().unwrap().disk().clone();
    let mut catalog = disk.read_sector(17, 15).unwrap();
    catalog[0x0B + 35] = 0xA0;
    disk.write_sector(17, 15, &catalog).unwrap();
    let outcome = Volume::open(&disk)
        .unwrap()
        .write("A", &File::new(FileType::BINARY, 0, [1]));
    assert!(matches!(outcome, Err(dhr_volume::Error::Damaged(_))));
}

#[test]
fn both_forks_of_a_file_from_the_iigs_are_read() {
    let mut volume = Volume::new_prodos("A", 64, 0).unwrap();
    volume
        .write("F", &File::new(FileType::BINARY, 0, [1]))
        .unwrap();
    let mut disk = volume.disk().clone();
    let mut directory = disk.read_block(2).unwrap();
    directory[4 + 39] = 0x51;
    let mut key = [0; 512];
    key[..8].copy_from_slice(&[1, 20, 0, 1, 0, 2, 0, 0]);
    key[256..264].copy_from_slice(&[1, 21, 0, 1, 0, 3, 0, 0]);
    let key_number = usize::from(directory[4 + 39 + 0x11]);
    for (number, block) in [
        (2, directory),
        (key_number, key),
        (20, [b'd'; 512]),
        (21, [b'r'; 512]),
    ] {
        disk.write_block(number, &block).unwrap();
    }
    let volume = Volume::open(&disk).unwrap();
    assert_eq!(volume.read("F").unwrap().bytes, b"dd");
    let resources = volume.resource_fork(volume.find("F").unwrap());
    assert_eq!(resources, Ok(Some(b"rrr".to_vec())));
}
