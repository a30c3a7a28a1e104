//! When the guest's writes reach their files, and what happens when they cannot.

use std::{path::Path, time::Instant};

use dhr_disk::{Disk, Drive};

use super::{disk_in, inserted, is_busy, medium::Trouble};
use crate::{Debugger, Error, refuse};

/// During a run, saving rests this many times as long as it took, so that a large volume cannot hold the run up.
const REST: u32 = 10;

impl Debugger {
    /// Saves the disks whose drives have stopped.
    pub(crate) fn flush_disks(&mut self) {
        if self.task.is_some()
            && self
                .drives
                .rests_until
                .is_some_and(|end| Instant::now() < end)
        {
            return;
        }
        for drive in Drive::ALL {
            let Some((id, disk)) = self.unsaved(drive) else {
                continue;
            };
            let has_failed = self.drives.media[id]
                .trouble
                .as_ref()
                .is_some_and(|last| last.disk.same_contents(&disk));
            if !has_failed && !is_busy(self.history.state(), drive, 0) {
                self.flush(id, disk);
            }
        }
    }

    pub(crate) fn flush_disks_now(&mut self) {
        for drive in Drive::ALL {
            if let Some((id, disk)) = self.unsaved(drive) {
                self.flush(id, disk);
            }
        }
    }

    /// A disk of the past is never saved. One whose writes have been undone is out of trouble.
    fn unsaved(&mut self, drive: Drive) -> Option<(usize, Disk)> {
        let (id, disk) =
            disk_in(self.history.state(), drive).filter(|_| !self.history.is_in_the_past())?;
        let medium = &mut self.drives.media[id];
        if !medium.has_unsaved(disk) {
            medium.trouble = None;
            return None;
        }
        Some((id, disk.clone()))
    }

    fn flush(&mut self, id: usize, disk: Disk) {
        let (medium, began) = (&mut self.drives.media[id], Instant::now());
        match medium.save(&disk, self.history.cycles()) {
            Ok(()) => medium
                .file
                .iter()
                .for_each(|file| self.session.stamps.accept(file.path())),
            Err(cause) => {
                if medium.trouble.is_none() {
                    self.notices.push(format!(
                        "{cause}. To keep its writes, save the disk under another name."
                    ));
                }
                medium.trouble = Some(Trouble { cause, disk });
            }
        }
        self.drives.rests_until = Some(Instant::now() + began.elapsed() * REST);
    }

    /// Saves every disk, or says which has writes that would be lost.
    pub(crate) fn save_disks(&mut self) -> Result<(), Error> {
        self.flush_disks_now();
        (0..self.drives.media.len()).try_for_each(|id| self.check_saved(id))
    }

    pub(super) fn save_disk(&mut self, drive: Drive) -> Result<(), Error> {
        self.flush_disks_now();
        self.history.state().disk_ids[drive.index()].map_or(Ok(()), |id| self.check_saved(id))
    }

    fn check_saved(&self, id: usize) -> Result<(), Error> {
        let Some(Trouble { cause, .. }) = &self.drives.media[id].trouble else {
            return Ok(());
        };
        let place = inserted(self.history.state()).find(|&(_, other, _)| other == id);
        let remedy = match place {
            Some((drive, ..)) if !self.history.is_in_the_past() => {
                format!("save the disk in {drive}")
            }
            _ => "go forward to the present, and save the disk".into(),
        };
        Err(Error::File(format!(
            "{cause}. Its writes are not saved: {remedy} under another name, or discard it."
        )))
    }

    /// For the end of a script: it named no file for a snapshot's disks, so their writes are worth a notice at most.
    pub fn let_snapshot_disks_go(&mut self) {
        self.flush_disks_now();
        for medium in self
            .drives
            .media
            .iter_mut()
            .filter(|medium| medium.file.is_none())
        {
            if let Some(Trouble { disk, .. }) = medium.trouble.take() {
                medium.settle(&disk, self.history.cycles());
            }
        }
    }

    pub(crate) fn save_disk_as(&mut self, drive: Drive, path: &Path) -> Result<(), Error> {
        let Some((id, disk)) = disk_in(self.history.state(), drive) else {
            refuse!("{drive} is empty")
        };
        self.drives.media[id]
            .save_as(path, disk, self.history.cycles())
            .map_err(Error::named)?;
        self.session.stamps.accept(path);
        Ok(())
    }
}
