use std::{fs, path::PathBuf};

use dhr_disk::{Disk, DiskFile, Drive, SaveError, Unfit};
use tempfile::TempDir;

use crate::{
    guest::Guest,
    images::{
        COMMENT, DOS_ORDER, FLOPPY_SIZE, PRODOS_ORDER, Sectors, WRITABLE, Woz, random, two_img,
    },
};

/// An image on the host, open and spinning in drive 1.
struct Opened {
    folder: TempDir,
    path: PathBuf,
    file: DiskFile,
    guest: Guest,
}

impl Opened {
    fn new(extension: &str, image: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder
            .path()
            .join("disk")
            .with_extension(extension.to_uppercase());
        fs::write(&path, image).unwrap();
        let (file, disk) = DiskFile::open(&path).unwrap();
        Self {
            folder,
            path,
            file,
            guest: Guest::spinning(disk),
        }
    }

    fn save(&mut self) -> Result<Vec<u8>, SaveError> {
        self.file
            .save(self.guest.floppy())
            .map(|()| fs::read(&self.path).unwrap())
    }

    fn reopen(&self) -> Disk {
        DiskFile::open(&self.path).unwrap().1
    }
}

#[test]
fn reading_leaves_nothing_to_save() {
    for (extension, image) in Sectors::random(1).in_every_format() {
        let mut opened = Opened::new(extension, &image);
        opened.guest.nibbles(7000);
        assert!(!opened.file.has_unsaved(opened.guest.floppy()));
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
        assert!(!opened.file.has_unsaved(opened.guest.floppy()));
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
        assert!(
            matches!(opened.save(), Err(SaveError::Unfit { unfit, .. }) if unfit == Unfit::Track { quarter_track })
        );
        assert!(
            fs::read(&opened.path).unwrap() == image
                && opened.file.has_unsaved(opened.guest.floppy())
        );
        let elsewhere = opened.folder.path().join("rescued.woz");
        DiskFile::save_as(&elsewhere, opened.guest.floppy()).unwrap();
        assert_eq!(
            DiskFile::open(&elsewhere).unwrap().1,
            *opened.guest.floppy()
        );
    }
}

#[test]
fn a_file_that_changed_underneath_is_left_alone() {
    let mut opened = Opened::new("dsk", &random(1, FLOPPY_SIZE));
    fs::write(&opened.path, random(2, FLOPPY_SIZE)).unwrap();
    opened.guest.write_sector(0, 0, &[1; 256]);
    assert!(matches!(opened.save(), Err(SaveError::Changed { .. })));
    assert!(fs::read(&opened.path).unwrap() == random(2, FLOPPY_SIZE));
}

#[test]
fn a_volume_in_a_2mg_keeps_its_header_and_comment() {
    let mut blocks = random(1, 1600 * 512);
    let mut opened = Opened::new("2mg", &two_img(1, 0, &blocks));
    let mut guest = Guest::new(Drive::Block1, opened.reopen());
    guest.call(2, 0x70, 0x800, 7);
    opened
        .file
        .save(guest.slots.disk(Drive::Block1).unwrap())
        .unwrap();
    blocks[7 * 512..8 * 512].fill(0);
    assert!(fs::read(&opened.path).unwrap() == two_img(1, 0, &blocks));
}

#[test]
fn a_copy_of_the_same_kind_keeps_the_extras() {
    let opened = Opened::new("woz", &Woz::new(1, Sectors::random(1).tracks()).bytes());
    let copy = opened.folder.path().join("copy.woz");
    opened
        .file
        .save_elsewhere(&copy, opened.guest.floppy())
        .unwrap();
    assert!(fs::read(copy).unwrap() == fs::read(&opened.path).unwrap());
}

#[test]
fn locked_images_and_read_only_files_are_write_protected() {
    let mut woz = Woz::new(2, Sectors::random(1).tracks());
    woz.info[2] = 1;
    assert!(Opened::new("woz", &woz.bytes()).reopen().write_protected());
    assert!(
        Opened::new("2mg", &two_img(0, 1 << 31, &vec![0; FLOPPY_SIZE]))
            .reopen()
            .write_protected()
    );

    let opened = Opened::new("dsk", &vec![0; FLOPPY_SIZE]);
    assert!(!opened.reopen().write_protected());
    let mut permissions = fs::metadata(&opened.path).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&opened.path, permissions).unwrap();
    assert!(opened.reopen().write_protected());
}

#[test]
fn a_blank_disk_is_made_in_any_format_but_never_over_a_file() {
    let folder = tempfile::tempdir().unwrap();
    for extension in WRITABLE {
        let path = folder.path().join("blank").with_extension(extension);
        DiskFile::create_blank(&path).unwrap();
        let (_, disk) = DiskFile::open(&path).unwrap();
        assert_eq!(
            disk.block_count(),
            if extension == "hdv" { 65_535 } else { 280 }
        );
        assert_eq!(disk.read_block(279), Some([0; 512]));
        assert!(matches!(
            DiskFile::create_blank(&path),
            Err(SaveError::Exists { .. })
        ));
    }
}
