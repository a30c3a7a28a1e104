//! What must hold of any disk, however damaged, on either file system.

use dhr_disk::Disk;
use dhr_volume::{File, FileType, Volume};

/// Reading the longest sparse files would take most of the time.
const LONGEST_READ: usize = 200_000;

/// `image` is in ProDOS order. As a hard disk it is far quicker to read than a floppy's bits.
pub fn exercise(image: &[u8]) {
    let Ok(disk) = Disk::from_image(image, "hdv") else {
        return;
    };
    let Ok(mut volume) = Volume::open(&disk) else {
        return;
    };
    let entries = volume.entries().unwrap();
    let contents = |volume: &Volume| -> Vec<_> {
        let short = entries.iter().filter(|entry| entry.length < LONGEST_READ);
        short.map(|entry| volume.read_entry(entry)).collect()
    };
    let before = contents(&volume);

    // A file that is added harms no other.
    let new = File::new(FileType::BINARY, 0, [7; 1500]);
    if volume.find("NEW").is_ok() || volume.write("NEW", &new).is_err() {
        return;
    }
    let mut reopened = Volume::open(volume.disk()).unwrap();
    assert_eq!(reopened.read("NEW").as_ref(), Ok(&new));
    assert!(contents(&volume) == before);
    reopened.check().unwrap();

    // Nor does replacing, renaming or deleting the others harm it.
    for (turn, entry) in entries.iter().rev().enumerate() {
        let mut changed = Volume::open(volume.disk()).unwrap();
        let path = entry.path();
        if changed.find(&path) != Ok(entry) {
            continue;
        }
        let outcome = changed
            .set_locked(&path, false)
            .and_then(|()| match turn % 4 {
                0 => changed.delete(&path),
                1 => changed.erase(&path),
                2 => changed.rename(&path, "RENAMED"),
                _ => changed.write(&path, &File::new(FileType::TEXT, 0, [9; 600])),
            });
        if outcome.is_ok() {
            volume = changed;
        }
    }
    let mut reopened = Volume::open(volume.disk()).unwrap();
    assert_eq!(reopened.read("NEW"), Ok(new));
    reopened.check().unwrap();
}
