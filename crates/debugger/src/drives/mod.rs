//! Which disk is in which drive, and the files behind them.

mod medium;
mod saving;

use std::{mem, path::Path, time::Instant};

use dhr_disk::{Disk, Drive};
use dhr_diskfile::DiskFile;
use dhr_history::{History, Input, State};
use dhr_machine::CYCLES_PER_SECOND;
use medium::Medium;

use crate::{Debugger, DriveStatus, Error};

pub(crate) const DISK_II_BOOT: u16 = 0xC600;
pub(crate) const BLOCK_BOOT: u16 = 0xC700;

/// The part of the motor's second of running down in which a program has most likely finished with the disk.
const IDLE_RUN_DOWN: u64 = CYCLES_PER_SECOND * 9 / 10;

/// Every disk that has been in a drive during this history. [`State::disk_ids`] says which is where.
#[derive(Default)]
pub(crate) struct Drives {
    media: Vec<Medium>,
    rests_until: Option<Instant>,
}

fn disk_in(state: &State, drive: Drive) -> Option<(usize, &Disk)> {
    state.disk_ids[drive.index()].zip(state.machine.slots().disk(drive))
}

fn inserted(state: &State) -> impl Iterator<Item = (Drive, usize, &Disk)> {
    Drive::ALL
        .into_iter()
        .filter_map(|drive| disk_in(state, drive).map(|(id, disk)| (drive, id, disk)))
}

/// Whether a drive that is left alone is still busy in so many cycles.
fn is_busy(state: &State, drive: Drive, cycles_on: u64) -> bool {
    state
        .machine
        .slots()
        .is_busy(drive, state.machine.device_time().saturating_add(cycles_on))
}

impl Drives {
    fn add(&mut self, medium: Medium) -> usize {
        self.media.push(medium);
        self.media.len() - 1
    }

    /// Takes in a snapshot's disks. One that is just what an open file of its name holds goes on with that file.
    pub fn adopt(&mut self, state: &mut State, names: [Option<String>; 4]) {
        for (drive, name) in Drive::ALL.into_iter().zip(names) {
            state.disk_ids[drive.index()] = state.machine.slots().disk(drive).map(|disk| {
                let name = name.unwrap_or_else(|| "disk".into());
                let mut namesakes = self
                    .media
                    .iter_mut()
                    .rev()
                    .filter(|medium| medium.name == name);
                let file = namesakes
                    .find_map(|medium| medium.file.take_if(|file| !file.has_unsaved(disk)));
                self.add(Medium::new(name, file, disk))
            });
        }
    }

    /// Moves the disks into a machine that is about to replace this history's.
    pub fn carry_over(&mut self, history: &History, state: &mut State) {
        self.forget_future(history.state());
        for (drive, id, disk) in inserted(history.state()) {
            state.machine.slots_mut().insert(drive, disk.clone());
            state.disk_ids[drive.index()] = Some(id);
        }
    }

    /// Lets go of the disks that a new history has no use for.
    pub fn begin_history(&mut self, state: &mut State) {
        let mut old: Vec<_> = mem::take(&mut self.media).into_iter().map(Some).collect();
        for id in &mut state.disk_ids {
            *id = id
                .and_then(|id| old[id].take())
                .map(|medium| self.add(medium.restarted()));
        }
    }

    /// Whatever came after `state` is being discarded.
    pub fn forget_future(&mut self, state: &State) {
        for (id, medium) in self.media.iter_mut().enumerate() {
            match inserted(state).find(|&(_, other, _)| other == id) {
                Some((_, _, disk)) => medium.forget_after(state.machine.cycles(), disk),
                None => medium.trouble = None,
            }
        }
    }

    pub fn has_unsaved_writes(&self, history: &History) -> bool {
        let is_unsaved = |(_, id, disk): (_, usize, _)| self.media[id].has_unsaved(disk);
        !history.is_in_the_past() && inserted(history.state()).any(is_unsaved)
    }

    pub fn names(&self, state: &State) -> [Option<String>; 4] {
        state.disk_ids.map(|id| Some(self.media[id?].name.clone()))
    }

    pub fn status(&self, state: &State) -> [Option<DriveStatus>; 4] {
        Drive::ALL.map(|drive| {
            let (id, disk) = disk_in(state, drive)?;
            let medium = &self.media[id];
            Some(DriveStatus {
                name: medium.name.clone(),
                path: medium.file.as_ref().map(|file| file.path().into()),
                busy: is_busy(state, drive, 0),
                write_protected: disk.write_protected(),
                trouble: medium.trouble.as_ref().map(|trouble| trouble.cause.clone()),
            })
        })
    }
}

impl Debugger {
    /// Whether a program is waiting for a floppy. It ends soon after the motor is switched off, so that running fast
    /// until then does not skip the first second of what was loaded.
    pub fn disk_is_spinning(&self) -> bool {
        inserted(self.history.state())
            .any(|(drive, ..)| is_busy(self.history.state(), drive, IDLE_RUN_DOWN))
    }

    pub(crate) fn insert_file(&mut self, drive: Drive, path: &Path) -> Result<(), Error> {
        // It may be the very file that a disk is waiting to be saved to.
        self.flush_disks_now();
        let earlier = self.drives.media.iter().flat_map(|medium| &medium.file);
        let (file, disk) = DiskFile::open(path, earlier).map_err(Error::named)?;
        // Drives 1 and 2 are whichever pair can read the disk.
        let drive = match drive {
            Drive::Floppy1 if !disk.fits(drive) => Drive::Block1,
            Drive::Floppy2 if !disk.fits(drive) => Drive::Block2,
            _ => drive,
        };
        self.save_disk(drive)?;
        self.insert(drive, file, disk);
        Ok(())
    }

    pub(crate) fn insert_blank(&mut self, drive: Drive, path: &Path) -> Result<(), Error> {
        self.save_disk(drive)?;
        DiskFile::create_blank(path).map_err(Error::named)?;
        self.insert_file(drive, path)
    }

    /// The first disk goes where it boots. The others keep out of the block device's drive 1, which would boot sooner.
    pub(crate) fn insert_where_free(&mut self, file: DiskFile, disk: Disk) {
        let ids = self.history.state().disk_ids;
        let is_free = |&drive: &Drive| disk.fits(drive) && ids[drive.index()].is_none();
        let boot_drive =
            (ids == [None; 4]).then(|| disk.boot_drive(self.session.has_own_disk_rom()));
        match boot_drive.or_else(|| {
            [Drive::Floppy1, Drive::Floppy2, Drive::Block2]
                .into_iter()
                .find(is_free)
        }) {
            Some(drive) => self.insert(drive, file, disk),
            None => self.notices.push(format!(
                "{}: there is no free drive for it",
                file.path().display()
            )),
        }
    }

    fn insert(&mut self, drive: Drive, file: DiskFile, disk: Disk) {
        let id = self.drives.add(Medium::of(file, &disk));
        self.apply(Input::Disk(drive, Some((Box::new(disk), id))));
    }

    pub(crate) fn eject(&mut self, drive: Drive, discard: bool) -> Result<(), Error> {
        if !discard {
            self.save_disk(drive)?;
        }
        if let Some(id) = self.history.state().disk_ids[drive.index()] {
            self.drives.media[id].trouble = None;
        }
        self.apply(Input::Disk(drive, None));
        Ok(())
    }

    /// Moves a ProDOS disk that cannot boot in floppy drive 1 to the block device, and tells whether it did.
    pub(crate) fn move_boot_disk(&mut self) -> bool {
        let state = self.history.state();
        if let Some((id, disk)) = disk_in(state, Drive::Floppy1)
            && disk_in(state, Drive::Block1).is_none()
            && disk.boot_drive(self.session.has_own_disk_rom()) == Drive::Block1
        {
            self.apply(Input::Disk(
                Drive::Block1,
                Some((Box::new(disk.clone()), id)),
            ));
            self.apply(Input::Disk(Drive::Floppy1, None));
            return true;
        }
        false
    }
}
