//! One disk's file. The disk goes back in time with the machine, but the file only ever goes forwards.

use std::path::Path;

use dhr_debugger::DiskId;
use dhr_disk::Disk;
use dhr_diskfile::DiskFile;
use dhr_host::Outputs;
use dhr_machine::Machine;

use crate::reply::Notices;

pub(super) struct OpenDisk {
    pub id: DiskId,
    pub name: String,
    pub origin: Origin,
    /// The disk when it last had nothing to lose, and the cycle. After going back, the file may hold more than this.
    clean: Disk,
    clean_at: u64,
    pub failure: Option<SaveFailure>,
    /// Why a folder's changes cannot be taken in, so that it is said only once.
    refresh_failure: Option<String>,
}

/// Where a disk came from, which decides what becomes of its writes.
pub(super) enum Origin {
    /// An image or a folder, which gets them.
    File(Box<DiskFile>),
    /// They wait for the user to name a file.
    Snapshot,
    /// The open source. The next build replaces the disk, so they are not kept.
    Build,
    /// A folder that the user did not name. They are not kept, and the user is told once.
    FolderCopy { has_warned: bool },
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

/// Why a disk's writes are not in its file.
pub(super) struct SaveFailure {
    pub cause: String,
    /// The disk as it was then.
    disk: Disk,
}

impl OpenDisk {
    pub fn new(name: String, origin: Origin, disk: &Disk) -> Self {
        Self {
            id: DiskId::default(),
            name,
            origin,
            clean: disk.clone(),
            clean_at: 0,
            failure: None,
            refresh_failure: None,
        }
    }

    pub fn file(&self) -> Option<&DiskFile> {
        match &self.origin {
            Origin::File(file) => Some(file),
            _ => None,
        }
    }

    pub fn file_mut(&mut self) -> Option<&mut DiskFile> {
        match &mut self.origin {
            Origin::File(file) => Some(file),
            _ => None,
        }
    }

    /// Whether it was made for the program that is open, and leaves with it.
    pub fn is_temporary(&self) -> bool {
        matches!(self.origin, Origin::Build | Origin::FolderCopy { .. })
    }

    /// Gives up its file, if that holds just what `disk` does.
    pub fn take_file_holding(&mut self, disk: &Disk) -> Option<Origin> {
        let is_same = !self.file()?.has_unsaved(disk);
        is_same.then(|| std::mem::replace(&mut self.origin, Origin::Snapshot))
    }

    /// The memory that `disk` takes beyond what this one does.
    pub fn bytes_not_shared_by(&self, disk: &Disk) -> usize {
        disk.bytes_not_shared_with(Some(&self.clean))
    }

    /// From `cycle` on, only what differs from `disk` needs saving.
    fn mark_clean(&mut self, disk: &Disk, cycle: u64) {
        (self.clean, self.clean_at, self.failure) = (disk.clone(), cycle, None);
    }

    /// What happened after `cycle`, when the disk was `disk`, has been discarded.
    pub fn forget_after(&mut self, cycle: u64, disk: &Disk) {
        if self.clean_at > cycle {
            self.mark_clean(disk, cycle);
        } else if self.clean.same_contents(disk) {
            self.failure = None;
        }
    }

    /// For a history whose cycles count from somewhere else.
    pub fn restart_cycles(&mut self) {
        self.clean_at = 0;
    }

    /// Gives up the writes to a disk that came from a snapshot and was never given a file.
    pub fn discard_if_fileless(&mut self, cycle: u64) {
        if matches!(self.origin, Origin::Snapshot)
            && let Some(failure) = self.failure.take()
        {
            self.mark_clean(&failure.disk, cycle);
        }
    }

    /// Saves `disk` if it has changed and is one of `which`.
    pub fn save(
        &mut self,
        which: Save,
        disk: &Disk,
        is_busy: bool,
        cycle: u64,
        notices: &mut Notices,
    ) {
        if self.clean.same_contents(disk) {
            self.failure = None;
            return;
        }
        let has_failed = matches!(&self.failure, Some(failure) if failure.disk.same_contents(disk));
        if which != Save::All && has_failed || which == Save::Idle && is_busy {
            return;
        }
        let name = &self.name;
        let outcome = match &mut self.origin {
            Origin::File(file) if file.has_unsaved(&self.clean) && file.has_unsaved(disk) => {
                Err(format!(
                    "{name}: the file holds writes from after the moment that you went back to"
                ))
            }
            Origin::File(file) => match file.save(disk) {
                // No format can hold a track while one of its sectors is being written.
                Err(error) if which == Save::Finished && is_busy && error.is_unfit() => return,
                saved => saved.map_err(|error| error.to_string()),
            },
            Origin::Snapshot => Err(format!("{name}: a disk from a snapshot has no file")),
            Origin::Build => Ok(()),
            Origin::FolderCopy { has_warned } => {
                if !std::mem::replace(has_warned, true) {
                    notices.warn("The program wrote to a copy of its folder. To keep what it writes, open the folder with it.");
                }
                Ok(())
            }
        };
        self.pass_on_notices(notices);
        match outcome {
            Ok(()) => self.mark_clean(disk, cycle),
            Err(cause) => {
                if self.failure.is_none() {
                    notices.warn(format!(
                        "{cause}. To keep its writes, save the disk under another name."
                    ));
                }
                let disk = disk.clone();
                self.failure = Some(SaveFailure { cause, disk });
            }
        }
    }

    /// For a folder, the disk with the host's changes, if it has any. Writes that are not saved hold them back.
    pub fn refresh(
        &mut self,
        disk: &Disk,
        machine: &Machine,
        notices: &mut Notices,
    ) -> Option<Disk> {
        if !self.clean.same_contents(disk) {
            return None;
        }
        let outcome = self
            .file_mut()?
            .refresh(|paths| dhr_prodos::open_among(machine, paths))
            .map(Option::<&Disk>::cloned);
        self.pass_on_notices(notices);
        let failure = outcome.as_ref().err().map(ToString::to_string);
        if let Some(cause) = &failure
            && failure != self.refresh_failure
        {
            notices.warn(format!(
                "{cause}. The Apple still has the folder as it was."
            ));
        }
        self.refresh_failure = failure;
        let mut refreshed = outcome.ok()?.filter(|new| !new.same_contents(disk))?;
        refreshed.set_write_protected(disk.write_protected());
        self.mark_clean(&refreshed, machine.cycles());
        Some(refreshed)
    }

    pub fn save_as(
        &mut self,
        path: &Path,
        outputs: Outputs,
        disk: &Disk,
        cycle: u64,
    ) -> Result<(), dhr_diskfile::Error> {
        let file = match self.file() {
            Some(file) => file.save_elsewhere(path, disk, outputs)?,
            None => DiskFile::save_as(path, disk, outputs)?,
        };
        self.name = file.name();
        self.origin = Origin::File(Box::new(file));
        self.mark_clean(disk, cycle);
        Ok(())
    }

    pub fn pass_on_notices(&mut self, notices: &mut Notices) {
        for notice in self.file_mut().into_iter().flat_map(DiskFile::take_notices) {
            notices.warn(notice);
        }
    }
}
