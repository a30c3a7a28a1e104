//! What a drive is doing, and what it holds.

use std::path::PathBuf;

use dhr_debugger::Debuggee;
use dhr_disk::{Disk, Drive};
use dhr_diskfile::DiskFile;

use super::open_disk::OpenDisk;

#[derive(Clone, Debug)]
pub struct DriveStatus {
    pub name: String,
    /// `None` for a disk that came from a snapshot or was made for the program.
    pub path: Option<PathBuf>,
    /// The path through which the files inside an image can be opened.
    pub image: Option<PathBuf>,
    /// Whether it was made for the program that is open, so that its writes are not kept.
    pub is_temporary: bool,
    pub busy: bool,
    pub write_protected: bool,
    /// Why its writes are not in its file. Saving it under another name rescues them.
    pub save_failure: Option<String>,
}

impl DriveStatus {
    pub(super) fn new(open: &OpenDisk, disk: &Disk, busy: bool) -> Self {
        let image = open.file().filter(|file| !file.is_folder());
        Self {
            name: open.name.clone(),
            path: open.file().map(|file| file.path().into()),
            image: image.map(DiskFile::own_path),
            is_temporary: open.is_temporary(),
            busy,
            write_protected: disk.write_protected(),
            save_failure: open.failure.as_ref().map(|failure| failure.cause.clone()),
        }
    }

    /// Whether it is a folder or a copy of one. Only their names have a slash, and a snapshot keeps no more than that.
    pub fn holds_folder(&self) -> bool {
        self.name.contains('/')
    }
}

/// Whether a program is waiting for a disk.
///
/// This ends a tenth of a second after the motor is switched off, though it runs on for a second. Otherwise, running
/// fast while the disk spins would skip the beginning of what was loaded.
pub(crate) fn is_spinning(debuggee: &Debuggee) -> bool {
    let most_of_a_second = debuggee.machine.timing().cycles_per_second() * 9 / 10;
    Drive::ALL
        .into_iter()
        .any(|drive| debuggee.disk(drive).is_some() && is_busy(debuggee, drive, most_of_a_second))
}

/// Whether a drive that is left alone is still busy after so many cycles.
pub(super) fn is_busy(debuggee: &Debuggee, drive: Drive, cycles: u64) -> bool {
    let machine = &debuggee.machine;
    machine
        .slots()
        .is_busy(drive, machine.device_time().saturating_add(cycles))
}
