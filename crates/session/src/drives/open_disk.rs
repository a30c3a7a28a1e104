//! One disk's file. The disk goes back in time with the machine, but the file only ever goes forwards.

use std::path::Path;

use dhr_debugger::DiskId;
use dhr_disk::Disk;
use dhr_diskfile::DiskFile;
use dhr_host::Outputs;

pub(super) struct OpenDisk {
    pub id: DiskId,
    pub name: String,
    /// A disk from a snapshot or a source has none.
    pub file: Option<DiskFile>,
    /// It was built from the open source, and the next build replaces it, so its writes need no saving.
    pub is_built: bool,
    /// The disk when it last had nothing to lose, and the cycle. After going back, the file may hold more than this.
    clean: Disk,
    clean_at: u64,
    pub failure: Option<SaveFailure>,
    /// A copy of a folder that the user did not name. What is written to it is not kept.
    pub is_copy: bool,
    /// Why a folder's changes cannot be taken in, so that it is said only once.
    pub refresh_failure: Option<String>,
}

/// Why a disk's writes are not in its file.
pub(super) struct SaveFailure {
    pub cause: String,
    /// The format cannot hold one of its tracks, which is so for a moment whenever a sector is being written.
    pub is_unfit: bool,
    /// The disk as it was then.
    pub disk: Disk,
}

impl OpenDisk {
    pub fn new(name: String, file: Option<DiskFile>, disk: &Disk) -> Self {
        Self {
            id: DiskId::default(),
            name,
            file,
            is_built: false,
            clean: disk.clone(),
            clean_at: 0,
            failure: None,
            is_copy: false,
            refresh_failure: None,
        }
    }

    pub fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(DiskFile::path)
    }

    /// The memory that `disk` takes beyond what this one does.
    pub fn bytes_not_shared_by(&self, disk: &Disk) -> usize {
        disk.bytes_not_shared_with(Some(&self.clean))
    }

    pub fn has_unsaved(&self, disk: &Disk) -> bool {
        !self.is_built && !self.clean.same_contents(disk)
    }

    /// From `cycle` on, only what differs from `disk` needs saving.
    pub fn mark_clean(&mut self, disk: &Disk, cycle: u64) {
        (self.clean, self.clean_at, self.failure) = (disk.clone(), cycle, None);
    }

    /// What happened after `cycle`, when the disk was `disk`, has been discarded.
    pub fn forget_after(&mut self, cycle: u64, disk: &Disk) {
        if self.clean_at > cycle {
            self.mark_clean(disk, cycle);
        } else if !self.has_unsaved(disk) {
            self.failure = None;
        }
    }

    /// For a history whose cycles count from somewhere else.
    pub fn restart_cycles(&mut self) {
        self.clean_at = 0;
    }

    pub fn save(&mut self, disk: &Disk, cycle: u64) -> Result<(), Box<SaveFailure>> {
        let failure = |cause, is_unfit| {
            Box::new(SaveFailure {
                cause,
                is_unfit,
                disk: disk.clone(),
            })
        };
        let name = &self.name;
        let Some(file) = &mut self.file else {
            return Err(failure(
                format!("{name}: a disk from a snapshot has no file"),
                false,
            ));
        };
        if file.has_unsaved(&self.clean) && file.has_unsaved(disk) {
            return Err(failure(
                format!(
                    "{name}: the file holds writes from after the moment that you went back to"
                ),
                false,
            ));
        }
        file.save(disk)
            .map_err(|error| failure(error.to_string(), error.is_unfit()))?;
        self.mark_clean(disk, cycle);
        Ok(())
    }

    /// For a folder, the disk with the host's changes, if it has any. Writes that are not saved hold them back.
    pub fn refreshed(&mut self, disk: &Disk) -> Result<Option<Disk>, dhr_diskfile::Error> {
        let is_saved = !self.has_unsaved(disk);
        let Some(file) = self.file.as_mut().filter(|_| is_saved) else {
            return Ok(None);
        };
        let mut refreshed = file
            .refresh()?
            .filter(|new| !new.same_contents(disk))
            .cloned();
        if let Some(new) = &mut refreshed {
            new.set_write_protected(disk.write_protected());
        }
        Ok(refreshed)
    }

    pub fn save_as(
        &mut self,
        path: &Path,
        outputs: Outputs,
        disk: &Disk,
        cycle: u64,
    ) -> Result<(), dhr_diskfile::Error> {
        let file = match &self.file {
            Some(file) => file.save_elsewhere(path, disk, outputs)?,
            None => DiskFile::save_as(path, disk, outputs)?,
        };
        self.name = file.name();
        self.is_copy = false;
        self.file = Some(file);
        self.is_built = false;
        self.mark_clean(disk, cycle);
        Ok(())
    }
}
