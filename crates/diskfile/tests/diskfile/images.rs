//! Opening and saving image files.

use std::{
    fs,
    io::{Cursor, Read, Write},
};

use dhr_disk::Disk;
use dhr_diskfile::DiskFile;
use dhr_host::Outputs;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::{Folder, random};

const FLOPPY_SIZE: usize = 143_360;

fn with_block(image: &[u8], number: usize, byte: u8) -> Vec<u8> {
    let mut image = image.to_vec();
    image[512 * number..][..512].fill(byte);
    image
}

fn write_block((file, disk): &mut (DiskFile, Disk), number: usize, byte: u8) -> Result<(), String> {
    disk.write_block(number, &[byte; 512]).unwrap();
    file.save(disk).map_err(|error| error.to_string())
}

#[test]
fn of_two_writers_the_second_is_told() {
    let (folder, image) = (Folder::new(), random(1, FLOPPY_SIZE));
    folder.write("a.PO", &image);
    let (mut first, mut second) = (folder.open("a.PO"), folder.open("a.PO"));
    write_block(&mut first, 1, 1).unwrap();
    assert!(!first.0.has_changed() && second.0.has_changed());
    assert!(
        write_block(&mut second, 2, 2)
            .unwrap_err()
            .contains("something else has changed")
    );
    assert!(folder.read("a.PO") == with_block(&image, 1, 1));

    let path = folder.path("a.PO");
    second
        .0
        .save_elsewhere(&path, &second.1, Outputs::sparing([&path]))
        .unwrap();
    assert!(folder.read("a.PO") == with_block(&image, 2, 2));
}

#[test]
fn saving_under_another_name_replaces_only_a_disk() {
    let folder = Folder::new();
    let disk = Disk::blank(280);
    let save = |name| DiskFile::save_as(&folder.path(name), &disk, Outputs::default());
    for name in ["a.dsk", "a.woz", "a.nib", "a.2mg", "a.hdv"] {
        save(name).unwrap();
        save(name).unwrap();
    }
    folder.write(
        "french.po",
        "msgid \"Open\"\nmsgstr \"Ouvrir\"\n".repeat(512),
    );
    assert!(save("french.po").is_err_and(|error| error.can_be_forced()));
}

#[test]
fn a_gzipped_image_is_saved_gzipped() {
    let (folder, image) = (Folder::new(), random(1, FLOPPY_SIZE));
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(&image).unwrap();
    folder.write("a.po.gz", packed.finish().unwrap());
    write_block(&mut folder.open("a.po.gz"), 9, 7).unwrap();
    let mut saved = Vec::new();
    GzDecoder::new(&folder.read("a.po.gz")[..])
        .read_to_end(&mut saved)
        .unwrap();
    assert!(saved == with_block(&image, 9, 7));
}

#[test]
fn a_zip_file_that_would_not_open_again_is_left_as_it_was() {
    let (folder, zip) = (Folder::new(), include_bytes!("zip-in-comment.zip"));
    folder.write("odd.zip", zip);
    assert!(write_block(&mut folder.open("odd.zip"), 1, 0x5A).is_err());
    assert_eq!(folder.read("odd.zip"), zip);
}

#[test]
fn each_disk_of_a_zip_file_is_saved_and_the_rest_is_kept() {
    let (folder, a, b) = (
        Folder::new(),
        random(1, FLOPPY_SIZE),
        random(2, FLOPPY_SIZE),
    );
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let members: [(_, &[u8]); 4] = [
        ("readme", b"Hi"),
        ("g/B.PO", &b),
        ("g/._A.PO", b"x"),
        ("g/A.PO", &a),
    ];
    for (name, bytes) in members {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    folder.write("game.zip", zip.finish().unwrap().into_inner());

    let (mut first, mut second) = (folder.open("game.zip"), folder.open("game.zip/b.po"));
    assert!(first.0.take_notices()[0].ends_with("Name another as game.zip/g/B.PO."));
    write_block(&mut first, 1, 1).unwrap();
    write_block(&mut second, 2, 2).unwrap();
    assert!(!first.0.has_changed() && !second.0.has_changed());
    let mut zip = ZipArchive::new(Cursor::new(folder.read("game.zip"))).unwrap();
    for (name, wanted) in [
        ("readme", b"Hi".into()),
        ("g/A.PO", with_block(&a, 1, 1)),
        ("g/B.PO", with_block(&b, 2, 2)),
    ] {
        let mut found = Vec::new();
        zip.by_name(name).unwrap().read_to_end(&mut found).unwrap();
        assert!(found == wanted, "{name}");
    }
}

#[test]
fn a_volume_that_is_opened_again_costs_only_what_changed() {
    let (folder, image) = (Folder::new(), random(1, 1 << 20));
    folder.write("a.hdv", &image);
    let (file, disk) = folder.open("a.hdv");
    folder.write("a.hdv", with_block(&image, 5, 5));
    let (_, again) = DiskFile::open(&folder.path("a.hdv"), [&file]).unwrap();
    assert_eq!(again.read_block(5), Some([5; 512]));
    assert!(again.bytes_not_shared_with(Some(&disk)) < 4096);
}

#[test]
fn a_read_only_file_is_write_protected() {
    let folder = Folder::new();
    folder.write("a.dsk", vec![0; FLOPPY_SIZE]);
    assert!(!folder.open("a.dsk").1.write_protected());
    let mut permissions = fs::metadata(folder.path("a.dsk")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.path("a.dsk"), permissions).unwrap();
    assert!(folder.open("a.dsk").1.write_protected());
}

#[test]
fn a_blank_disk_is_made_in_any_format_but_never_over_a_file() {
    let folder = Folder::new();
    for name in ["a.dsk", "a.po", "a.nib", "a.woz", "a.2mg", "a.hdv"] {
        DiskFile::create_blank(&folder.path(name)).unwrap();
        let (_, disk) = folder.open(name);
        assert_eq!(
            disk.block_count(),
            if name == "a.hdv" { 65_535 } else { 280 }
        );
        assert_eq!(disk.read_block(279), Some([0; 512]));
        assert!(DiskFile::create_blank(&folder.path(name)).is_err());
    }
}
