//! The files behind the disks in the drives, and when the guest's writes reach them.

mod change;
mod open_disk;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

pub use change::DiskChange;
use dhr_debugger::{Debuggee, Debugger, DiskId, Input, Insertion};
use dhr_disk::{Disk, Drive};
use dhr_diskfile::DiskFile;
use dhr_host::Outputs;
use open_disk::OpenDisk;

use crate::{
    error::{Error, refuse},
    reply::Notices,
};

/// A look at the folders that takes longer than this is followed by a rest of ten times as long.
const QUICK_LOOK: Duration = Duration::from_millis(2);

#[derive(Default)]
pub(crate) struct Drives {
    /// Every disk that history can still reach. The debuggee says which is in which drive.
    disks: Vec<OpenDisk>,
    /// The user's choice for each file, which stays with it like the notch of a floppy.
    protected: HashMap<PathBuf, bool>,
    /// The volume that was last a program's prefix under ProDOS.
    home: Option<DiskId>,
    folders_rest_until: Option<Instant>,
    has_warned_of_copy: bool,
}

/// A disk that has been read from its file, and is in no drive yet.
pub(crate) struct ReadDisk {
    pub file: DiskFile,
    pub disk: Disk,
}

#[derive(Clone, Debug)]
pub struct DriveStatus {
    pub name: String,
    /// `None` for a disk that came from a snapshot or a source.
    pub path: Option<PathBuf>,
    /// The path through which the files inside an image can be opened.
    pub image: Option<PathBuf>,
    /// Whether it is a folder, or a copy of one.
    pub holds_folder: bool,
    pub busy: bool,
    pub write_protected: bool,
    /// Why its writes are not in its file. Saving it under another name rescues them.
    pub save_failure: Option<String>,
}

/// Which disks to save.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Save {
    /// Those whose drives have stopped.
    Idle,
    /// All but those that are in the middle of a write.
    Finished,
    All,
}

/// Which disk is where.
impl Drives {
    fn in_drive<'a>(&self, debuggee: &'a Debuggee, drive: Drive) -> Option<(&OpenDisk, &'a Disk)> {
        let (id, disk) = debuggee.disk(drive)?;
        Some((self.disks.iter().find(|open| open.id == *id)?, disk))
    }

    fn in_drive_mut<'a>(
        &mut self,
        debuggee: &'a Debuggee,
        drive: Drive,
    ) -> Option<(&mut OpenDisk, &'a Disk)> {
        let (id, disk) = debuggee.disk(drive)?;
        Some((self.disks.iter_mut().find(|open| open.id == *id)?, disk))
    }

    fn add(&mut self, open: OpenDisk) -> DiskId {
        let id = open.id.clone();
        self.disks
            .retain(|open| open.id.is_shared() || open.failure.is_some());
        self.disks.push(open);
        id
    }

    pub fn status(&self, debuggee: &Debuggee) -> [Option<DriveStatus>; 4] {
        Drive::ALL.map(|drive| {
            let (open, disk) = self.in_drive(debuggee, drive)?;
            Some(DriveStatus {
                name: open.name.clone(),
                path: open.path().map(Path::to_owned),
                image: open
                    .file
                    .as_ref()
                    .filter(|file| !file.is_folder())
                    .map(DiskFile::own_path),
                holds_folder: open.is_copy || open.file.as_ref().is_some_and(DiskFile::is_folder),
                busy: is_busy(debuggee, drive, 0),
                write_protected: disk.write_protected(),
                save_failure: open.failure.as_ref().map(|failure| failure.cause.clone()),
            })
        })
    }

    pub fn read(&self, path: &Path) -> Result<ReadDisk, Error> {
        let earlier = self.disks.iter().filter_map(|open| open.file.as_ref());
        let (file, mut disk) = DiskFile::open(path, earlier)?;
        if let Some(&protected) = self.protected.get(&real_path(file.path())) {
            disk.set_write_protected(protected);
        }
        Ok(ReadDisk { file, disk })
    }

    /// Drives 1 and 2 stand for whichever pair can read the disk.
    pub fn insert_file(
        &mut self,
        drive: Drive,
        path: &Path,
        debugger: &mut Debugger,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        // It may be the very file that a disk is waiting to be saved to.
        self.save(Save::All, debugger, notices);
        let read = self.read(path)?;
        let drive = match drive {
            Drive::Floppy1 if !read.disk.fits(drive) => Drive::Block1,
            Drive::Floppy2 if !read.disk.fits(drive) => Drive::Block2,
            _ => drive,
        };
        self.check_saved(drive, debugger)?;
        self.insert(Some(drive), read, debugger, notices);
        Ok(())
    }

    pub fn insert_blank(
        &mut self,
        drive: Drive,
        path: &Path,
        debugger: &mut Debugger,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        self.save(Save::All, debugger, notices);
        self.check_saved(drive, debugger)?;
        DiskFile::create_blank(path)?;
        self.insert_file(drive, path, debugger, notices)
    }

    /// With no drive named, it goes into one that is free.
    pub fn insert(
        &mut self,
        drive: Option<Drive>,
        read: ReadDisk,
        debugger: &mut Debugger,
        notices: &mut Notices,
    ) {
        let ReadDisk { mut file, disk } = read;
        let Some(drive) = drive.or_else(|| free_drive(&disk, debugger.debuggee())) else {
            return notices.warn(format!(
                "{}: there is no free drive for it",
                file.path().display()
            ));
        };
        for notice in file.take_notices() {
            notices.warn(notice);
        }
        self.place(
            drive,
            OpenDisk::new(file.name(), Some(file), &disk),
            disk,
            debugger,
        );
    }

    /// Puts the disk that a source has built into drive 1, unless the disk there has writes that would be lost.
    pub fn insert_built(&mut self, disk: Disk, debugger: &mut Debugger, notices: &mut Notices) {
        let drive = Drive::Floppy1;
        self.save(Save::All, debugger, notices);
        if self.check_saved(drive, debugger).is_err() {
            return notices.warn(format!(
                "the program's own disk is not in {drive}, because the disk there is not saved"
            ));
        }
        if let Some((old, _)) = self.in_drive(debugger.debuggee(), drive)
            && !old.is_built
        {
            notices.warn(format!(
                "{} has left {drive}, to make room for the program's own disk",
                old.name
            ));
        }
        let mut open = OpenDisk::new("built.dsk".into(), None, &disk);
        open.is_built = true;
        self.place(drive, open, disk, debugger);
    }

    fn place(&mut self, drive: Drive, open: OpenDisk, disk: Disk, debugger: &mut Debugger) {
        let sizes = self
            .disks
            .iter()
            .map(|open| open.bytes_not_shared_by(&disk));
        let size = sizes
            .min()
            .unwrap_or_else(|| disk.bytes_not_shared_with(None));
        let id = self.add(open);
        debugger.apply(Input::Insert(Box::new(Insertion {
            drive,
            disk,
            id,
            size,
        })));
    }

    pub fn eject(
        &mut self,
        drive: Drive,
        discard: bool,
        debugger: &mut Debugger,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        if !discard {
            self.save(Save::All, debugger, notices);
            self.check_saved(drive, debugger)?;
        }
        if let Some((open, _)) = self.in_drive_mut(debugger.debuggee(), drive) {
            open.failure = None;
        }
        debugger.apply(Input::Eject(drive));
        Ok(())
    }

    pub fn protect(
        &mut self,
        drive: Drive,
        protected: bool,
        debugger: &mut Debugger,
    ) -> Result<(), Error> {
        let Some((open, _)) = self.in_drive(debugger.debuggee(), drive) else {
            refuse!("{drive} is empty")
        };
        if let Some(path) = open.path() {
            self.protected.insert(real_path(path), protected);
        }
        debugger.apply(Input::WriteProtect(drive, protected));
        Ok(())
    }

    /// Takes in a snapshot's disks. One that is just what an open file of its name holds goes on with that file.
    pub fn adopt(&mut self, debuggee: &mut Debuggee, names: [Option<String>; 4]) {
        for (drive, name) in Drive::ALL.into_iter().zip(names) {
            let Some(disk) = debuggee.machine.slots_mut().disk_mut(drive) else {
                continue;
            };
            let name = name.unwrap_or_else(|| "disk".into());
            let mut namesakes = self.disks.iter_mut().rev().filter(|open| open.name == name);
            let file = namesakes.find_map(|open| open.file.take_if(|file| !file.has_unsaved(disk)));
            if let Some(file) = &file
                && self.protected.get(&real_path(file.path())) == Some(&true)
            {
                disk.set_write_protected(true);
            }
            let id = self.add(OpenDisk::new(name, file, disk));
            debuggee.set_disk_id(drive, id);
        }
    }

    /// Moves the disks into a machine that is about to replace the present one.
    pub fn carry_over(&mut self, from: &Debuggee, to: &mut Debuggee) {
        self.forget_future(from);
        for drive in Drive::ALL {
            if let Some((open, disk)) = self.in_drive_mut(from, drive) {
                open.restart_cycles();
                to.insert(drive, disk.clone(), open.id.clone());
            }
        }
    }

    /// Whatever came after `now` has been discarded.
    pub fn forget_future(&mut self, now: &Debuggee) {
        for open in &mut self.disks {
            let mut inserted = Drive::ALL.into_iter().filter_map(|drive| now.disk(drive));
            match inserted.find(|(id, _)| **id == open.id) {
                Some((_, disk)) => open.forget_after(now.machine.cycles(), disk),
                None => open.failure = None,
            }
        }
    }
}

/// The volumes of a program that starts under ProDOS.
impl Drives {
    /// Puts a disk into a free drive, unless its file is in one already, and says which it is in.
    pub fn insert_once(
        &mut self,
        read: ReadDisk,
        debugger: &mut Debugger,
        notices: &mut Notices,
    ) -> Option<Drive> {
        let debuggee = debugger.debuggee();
        let own_path = real_path(&read.file.own_path());
        let holds_it = |&drive: &Drive| {
            let file = self
                .in_drive(debuggee, drive)
                .and_then(|(open, _)| open.file.as_ref());
            file.is_some_and(|file| real_path(&file.own_path()) == own_path)
        };
        let is_free = |&drive: &Drive| debuggee.disk(drive).is_none() && read.disk.fits(drive);
        let drives = [Drive::Block1, Drive::Block2, Drive::Floppy1, Drive::Floppy2];
        let drive = drives
            .into_iter()
            .find(holds_it)
            .or(drives.into_iter().find(is_free));
        // A disk whose writes could not be saved must stay.
        if drive.is_none_or(|drive| self.check_saved(drive, debugger).is_ok()) {
            self.insert(drive, read, debugger, notices);
        }
        drive
    }

    pub fn insert_copy(
        &mut self,
        name: String,
        disk: Disk,
        debugger: &mut Debugger,
    ) -> Option<Drive> {
        let is_free = |&drive: &Drive| debugger.debuggee().disk(drive).is_none();
        let drive = [Drive::Block1, Drive::Block2].into_iter().find(is_free)?;
        let mut open = OpenDisk::new(name, None, &disk);
        open.is_copy = true;
        let id = self.add(open);
        put_in(drive, disk, id, debugger);
        Some(drive)
    }

    pub fn eject_copy(&mut self, debugger: &mut Debugger) {
        for drive in Drive::ALL {
            if self
                .in_drive(debugger.debuggee(), drive)
                .is_some_and(|(open, _)| open.is_copy)
            {
                debugger.apply(Input::Eject(drive));
            }
        }
    }

    pub fn home(&self, debuggee: &Debuggee) -> Option<Drive> {
        let holds_it = |&drive: &Drive| {
            debuggee
                .disk(drive)
                .is_some_and(|(id, _)| Some(id) == self.home.as_ref())
        };
        Drive::ALL.into_iter().find(holds_it)
    }

    pub fn set_home(&mut self, drive: Option<Drive>, debuggee: &Debuggee) {
        self.home = drive
            .and_then(|drive| debuggee.disk(drive))
            .map(|(id, _)| id.clone());
    }
}

/// Keeping the files and the disks the same.
impl Drives {
    /// Changes the files on a disk as the Apple might have, and saves it.
    pub fn change(
        &mut self,
        drive: Drive,
        change: &DiskChange,
        debugger: &mut Debugger,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        let Some((open, disk)) = self.in_drive(debugger.debuggee(), drive) else {
            refuse!("{drive} is empty")
        };
        if debugger.history().is_in_the_past() {
            refuse!("go forward to the present to change a disk's files");
        }
        put_in(
            drive,
            change.made_to(disk, &open.name, notices)?,
            open.id.clone(),
            debugger,
        );
        self.save(Save::All, debugger, notices);
        Ok(())
    }

    /// Gives the Apple the changes that were made on the host to the folders in its drives. Each is an input, so a
    /// replay meets it at the same cycle.
    pub fn refresh_folders(&mut self, debugger: &mut Debugger, notices: &mut Notices) {
        let holds_folder = |open: &OpenDisk| open.file.as_ref().is_some_and(DiskFile::is_folder);
        if !self.disks.iter().any(holds_folder) || debugger.history().is_in_the_past() {
            return;
        }
        let began = Instant::now();
        if self.folders_rest_until.is_some_and(|end| began < end) {
            return;
        }
        for drive in Drive::ALL {
            let Some((open, disk)) = self.in_drive_mut(debugger.debuggee(), drive) else {
                continue;
            };
            let refreshed = open.refreshed(disk);
            let failure = refreshed.as_ref().err().map(ToString::to_string);
            if let Some(cause) = failure.as_ref().filter(|_| failure != open.refresh_failure) {
                notices.warn(format!(
                    "{cause}. The Apple still has the folder as it was."
                ));
            }
            open.refresh_failure = failure;
            if let Ok(Some(disk)) = refreshed {
                open.mark_clean(&disk, debugger.machine().cycles());
                put_in(drive, disk, open.id.clone(), debugger);
            }
            for notice in open.file.iter_mut().flat_map(DiskFile::take_notices) {
                notices.warn(notice);
            }
        }
        let took = began.elapsed();
        self.folders_rest_until = (took > QUICK_LOOK).then(|| began + took * 11);
    }

    /// A disk of the past is never saved.
    pub fn save(&mut self, which: Save, debugger: &Debugger, notices: &mut Notices) {
        if debugger.history().is_in_the_past() {
            return;
        }
        let debuggee = debugger.debuggee();
        for drive in Drive::ALL {
            let Some((open, disk)) = self.in_drive_mut(debuggee, drive) else {
                continue;
            };
            if !open.has_unsaved(disk) {
                open.failure = None;
                continue;
            }
            if open.is_copy {
                open.mark_clean(disk, debuggee.machine.cycles());
                if !std::mem::replace(&mut self.has_warned_of_copy, true) {
                    notices.warn("The program wrote to a copy of its folder. To keep what it writes, open the folder with it.");
                }
                continue;
            }
            let is_busy = is_busy(debuggee, drive, 0);
            let has_failed = open
                .failure
                .as_ref()
                .is_some_and(|failure| failure.disk.same_contents(disk));
            if which != Save::All && has_failed || which == Save::Idle && is_busy {
                continue;
            }
            match open.save(disk, debuggee.machine.cycles()) {
                Ok(()) => open
                    .file
                    .iter_mut()
                    .flat_map(DiskFile::take_notices)
                    .for_each(|notice| notices.warn(notice)),
                Err(failure) if which == Save::Finished && is_busy && failure.is_unfit => {}
                Err(failure) => {
                    if open.failure.is_none() {
                        notices.warn(format!(
                            "{}. To keep its writes, save the disk under another name.",
                            failure.cause
                        ));
                    }
                    open.failure = Some(*failure);
                }
            }
        }
    }

    /// Says which disk has writes that would be lost, if any has.
    pub fn check_all_saved(&self, debugger: &Debugger) -> Result<(), Error> {
        for drive in Drive::ALL {
            self.check_saved(drive, debugger)?;
        }
        match self.disks.iter().find_map(|open| open.failure.as_ref()) {
            Some(failure) => Err(not_saved(&failure.cause, None)),
            None => Ok(()),
        }
    }

    fn check_saved(&self, drive: Drive, debugger: &Debugger) -> Result<(), Error> {
        match self.in_drive(debugger.debuggee(), drive) {
            Some((
                OpenDisk {
                    failure: Some(failure),
                    ..
                },
                _,
            )) => {
                let is_in_present = !debugger.history().is_in_the_past();
                Err(not_saved(&failure.cause, is_in_present.then_some(drive)))
            }
            _ => Ok(()),
        }
    }

    /// Gives up the writes to disks that came from a snapshot and were never given a file.
    pub fn discard_fileless_writes(&mut self, cycle: u64) {
        for open in self.disks.iter_mut().filter(|open| open.file.is_none()) {
            if let Some(failure) = open.failure.take() {
                open.mark_clean(&failure.disk, cycle);
            }
        }
    }

    pub fn save_as(
        &mut self,
        drive: Drive,
        path: &Path,
        outputs: Outputs,
        debuggee: &Debuggee,
    ) -> Result<(), Error> {
        let Some((open, disk)) = self.in_drive_mut(debuggee, drive) else {
            refuse!("{drive} is empty")
        };
        open.save_as(path, outputs, disk, debuggee.machine.cycles())?;
        self.protected
            .insert(real_path(path), disk.write_protected());
        Ok(())
    }

    /// The files of the disks in the drives that something else has changed.
    pub fn changed_files(&mut self, debuggee: &Debuggee) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for drive in Drive::ALL {
            if let Some((
                OpenDisk {
                    file: Some(file), ..
                },
                _,
            )) = self.in_drive_mut(debuggee, drive)
                && file.has_changed()
            {
                changed.push(file.path().into());
            }
        }
        changed
    }

    /// Reads again each disk in a drive that is behind its file, unless it has writes that could not be saved.
    pub fn read_outdated(&mut self, debuggee: &Debuggee) -> Result<Vec<(Drive, ReadDisk)>, Error> {
        let mut outdated = Vec::new();
        for drive in Drive::ALL {
            if let Some((
                OpenDisk {
                    file: Some(file),
                    failure: None,
                    ..
                },
                disk,
            )) = self.in_drive_mut(debuggee, drive)
                && (file.has_changed() || file.has_unsaved(disk))
            {
                let path = file.own_path();
                outdated.push((drive, self.read(&path)?));
            }
        }
        Ok(outdated)
    }
}

/// Puts a disk in the place of whatever the drive holds.
fn put_in(drive: Drive, disk: Disk, id: DiskId, debugger: &mut Debugger) {
    let size = disk.bytes_not_shared_with(debugger.machine().slots().disk(drive));
    debugger.apply(Input::Insert(Box::new(Insertion {
        drive,
        disk,
        id,
        size,
    })));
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
fn is_busy(debuggee: &Debuggee, drive: Drive, cycles: u64) -> bool {
    let machine = &debuggee.machine;
    machine
        .slots()
        .is_busy(drive, machine.device_time().saturating_add(cycles))
}

/// The first disk goes where it boots. The others keep out of the block device's drive 1, which would boot sooner.
fn free_drive(disk: &Disk, debuggee: &Debuggee) -> Option<Drive> {
    let is_empty = |drive: Drive| debuggee.disk(drive).is_none();
    let candidates: &[Drive] = if Drive::ALL.into_iter().all(is_empty) {
        &[Drive::Floppy1, Drive::Block1]
    } else {
        &[Drive::Floppy1, Drive::Floppy2, Drive::Block2]
    };
    candidates
        .iter()
        .copied()
        .find(|&drive| is_empty(drive) && disk.fits(drive))
}

fn not_saved(cause: &str, drive: Option<Drive>) -> Error {
    let remedy = match drive {
        Some(drive) => format!("save the disk in {drive}"),
        None => "go forward to the present, and save the disk".into(),
    };
    Error::File(format!(
        "{cause}. Its writes are not saved: {remedy} under another name, or discard it."
    ))
}

/// The same for every name that a file has.
fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
