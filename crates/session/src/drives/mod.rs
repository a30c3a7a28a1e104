//! The files behind the disks in the drives, and when the guest's writes reach them.

mod change;
mod open_disk;
mod pace;
mod status;

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
};

pub use change::DiskChange;
use dhr_debugger::{Debuggee, Debugger, DiskId, Input, Insertion};
use dhr_disk::{Disk, Drive};
use dhr_diskfile::DiskFile;
use dhr_host::Outputs;
pub(crate) use open_disk::Save;
use open_disk::{OpenDisk, Origin};
pub(crate) use pace::FolderPace;
pub use status::DriveStatus;
use status::is_busy;
pub(crate) use status::is_spinning;

use crate::{
    error::{Error, refuse},
    reply::Notices,
};

#[derive(Default)]
pub(crate) struct Drives {
    /// Every disk that history can still reach. The debuggee says which is in which drive.
    disks: Vec<OpenDisk>,
    /// The user's choice for each file, which stays with it like the notch of a floppy.
    protected: HashMap<PathBuf, bool>,
}

/// A disk that has been read from its file, and is in no drive yet.
pub(crate) struct ReadDisk {
    pub file: DiskFile,
    pub disk: Disk,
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
            Some(DriveStatus::new(open, disk, is_busy(debuggee, drive, 0)))
        })
    }

    /// The drive that holds the image or folder at `path`.
    pub fn holding(&self, path: &Path, debuggee: &Debuggee) -> Option<Drive> {
        let path = real_path(path);
        Drive::ALL.into_iter().find(|&drive| {
            let file = self
                .in_drive(debuggee, drive)
                .and_then(|(open, _)| open.file());
            file.is_some_and(|file| real_path(&file.own_path()) == path)
        })
    }

    pub fn read(&self, path: &Path) -> Result<ReadDisk, Error> {
        let earlier = self.disks.iter().filter_map(OpenDisk::file);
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
        let ReadDisk { file, disk } = read;
        let Some(drive) = drive.or_else(|| free_drive(&disk, debugger.debuggee())) else {
            return notices.warn(format!(
                "{}: there is no free drive for it",
                file.path().display()
            ));
        };
        let mut open = OpenDisk::new(file.name(), Origin::File(Box::new(file)), &disk);
        open.pass_on_notices(notices);
        self.place(drive, open, disk, debugger);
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
        if let Some((old, _)) = self.in_drive(debugger.debuggee(), drive) {
            notices.warn(format!(
                "{} has left {drive}, to make room for the program's own disk",
                old.name
            ));
        }
        let open = OpenDisk::new("built.dsk".into(), Origin::Build, &disk);
        self.place(drive, open, disk, debugger);
    }

    /// Puts a disk whose writes are not kept into an empty drive.
    pub fn insert_copy(&mut self, drive: Drive, name: String, disk: Disk, debugger: &mut Debugger) {
        let open = OpenDisk::new(name, Origin::FolderCopy { has_warned: false }, &disk);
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

    /// Takes out the disks that were made for the last program.
    pub fn eject_temporary(&self, debugger: &mut Debugger) {
        for drive in Drive::ALL {
            if let Some((open, _)) = self.in_drive(debugger.debuggee(), drive)
                && open.is_temporary()
            {
                debugger.apply(Input::Eject(drive));
            }
        }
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
        if let Some(file) = open.file() {
            self.protected.insert(real_path(file.path()), protected);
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
            let origin = namesakes.find_map(|open| open.take_file_holding(disk));
            if let Some(Origin::File(file)) = &origin
                && self.protected.get(&real_path(file.path())) == Some(&true)
            {
                disk.set_write_protected(true);
            }
            let id = self.add(OpenDisk::new(
                name,
                origin.unwrap_or(Origin::Snapshot),
                disk,
            ));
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
        if debugger.history().is_in_the_past() || dhr_prodos::is_changing_files(debugger.machine())
        {
            return;
        }
        for drive in Drive::ALL {
            if let Some((open, disk)) = self.in_drive_mut(debugger.debuggee(), drive)
                && let Some(disk) = open.refresh(disk, debugger.machine(), notices)
            {
                put_in(drive, disk, open.id.clone(), debugger);
            }
        }
    }

    /// A disk of the past is never saved.
    pub fn save(&mut self, which: Save, debugger: &Debugger, notices: &mut Notices) {
        if debugger.history().is_in_the_past() {
            return;
        }
        let (debuggee, cycle) = (debugger.debuggee(), debugger.machine().cycles());
        for drive in Drive::ALL {
            if let Some((open, disk)) = self.in_drive_mut(debuggee, drive) {
                open.save(which, disk, is_busy(debuggee, drive, 0), cycle, notices);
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

    pub fn check_saved(&self, drive: Drive, debugger: &Debugger) -> Result<(), Error> {
        let open = self.in_drive(debugger.debuggee(), drive);
        let Some(failure) = open.and_then(|(open, _)| open.failure.as_ref()) else {
            return Ok(());
        };
        let is_in_present = !debugger.history().is_in_the_past();
        Err(not_saved(&failure.cause, is_in_present.then_some(drive)))
    }

    /// Gives up the writes to disks that came from a snapshot and were never given a file.
    pub fn discard_fileless_writes(&mut self, cycle: u64) {
        for open in &mut self.disks {
            open.discard_if_fileless(cycle);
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
            if let Some((open, _)) = self.in_drive_mut(debuggee, drive)
                && let Some(file) = open.file_mut()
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
            if let Some((open, disk)) = self.in_drive_mut(debuggee, drive)
                && open.failure.is_none()
                && let Some(file) = open.file_mut()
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
pub(crate) fn real_path(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.into())
}
