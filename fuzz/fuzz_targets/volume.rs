#![no_main]

use std::sync::LazyLock;

use dhr_disk::Disk;
use dhr_volume::{File, FileType, Volume};

/// A ProDOS and a DOS 3.3 disk with files of each shape, and the blocks that hold their structure.
static SEEDS: LazyLock<[(Disk, Vec<usize>); 2]> = LazyLock::new(|| {
    let filled = |mut volume: Volume| {
        let mut sparse = vec![0; 140_000];
        sparse[139_999] = 1;
        for (name, file_type, bytes) in [
            ("D/A", FileType::BINARY, vec![1; 600]),
            ("B", FileType::TEXT, sparse),
            ("C", FileType::BASIC, vec![2; 10]),
        ] {
            volume.write(name, &File::new(file_type, 0, bytes)).unwrap();
        }
        // As blocks, which are far quicker to read than a floppy's bits.
        Disk::from_image(&volume.disk().to_image("hdv").unwrap(), "hdv").unwrap()
    };
    [
        (
            filled(Volume::new_prodos("A", 64, 0).unwrap()),
            (2..18).collect(),
        ),
        (filled(Volume::new_dos().unwrap()), (136..152).collect()),
    ]
});

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((system, patches)) = data.split_first() else {
        return;
    };
    let (mut disk, blocks) = SEEDS[usize::from(system & 1)].clone();
    for &[place, offset, byte] in patches.as_chunks().0 {
        let number = blocks[usize::from(place >> 1) % blocks.len()];
        let mut block = disk.read_block(number).unwrap();
        block[256 * usize::from(place & 1) + usize::from(offset)] = byte;
        disk.write_block(number, &block);
    }
    let Ok(mut volume) = Volume::open(&disk) else {
        return;
    };
    let entries = volume.entries().unwrap();
    let small = || entries.iter().filter(|entry| entry.length < 200_000);
    let before: Vec<_> = small().map(|entry| volume.read_entry(entry)).collect();

    // Whatever the damage, a file that is added harms no other.
    let new = File::new(FileType::BINARY, 0, [7; 1500]);
    if volume.find("NEW").is_err() && volume.write("NEW", &new).is_ok() {
        assert_eq!(Volume::open(volume.disk()).unwrap().read("NEW"), Ok(new));
        assert!(small().map(|entry| volume.read_entry(entry)).eq(before));
        for entry in entries.iter().rev() {
            let _ = volume.rename(&entry.path(), "RENAMED");
            let _ = volume.delete(&entry.path());
            let _ = volume.delete("RENAMED");
        }
        let _ = Volume::open(volume.disk()).map(|mut volume| volume.check());
    }
});
