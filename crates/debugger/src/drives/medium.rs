//! One disk's file. The disk travels in time with the machine; the file only ever goes forwards.

use std::path::Path;

use dhr_disk::Disk;
use dhr_diskfile::{DiskFile, Error};
use dhr_host::Outputs;

pub(super) struct Medium {
    pub name: String,
    /// A disk from a snapshot has none.
    pub file: Option<DiskFile>,
    /// The disk when it last had nothing to lose. After going back, the file may hold more than this.
    settled: Disk,
    settled_at: u64,
    pub trouble: Option<Trouble>,
}

/// Why a disk's writes are not in its file.
pub(super) struct Trouble {
    pub cause: String,
    /// The disk as it was then.
    pub disk: Disk,
}

impl Medium {
    pub fn new(name: String, file: Option<DiskFile>, disk: &Disk) -> Self {
        Self {
            name,
            file,
            settled: disk.clone(),
            settled_at: 0,
            trouble: None,
        }
    }

    pub fn of(file: DiskFile, disk: &Disk) -> Self {
        Self::new(file.name(), Some(file), disk)
    }

    pub fn has_unsaved(&self, disk: &Disk) -> bool {
        !self.settled.same_contents(disk)
    }

    /// From `cycle` on, only what differs from `disk` needs saving.
    pub fn settle(&mut self, disk: &Disk, cycle: u64) {
        (self.settled, self.settled_at, self.trouble) = (disk.clone(), cycle, None);
    }

    /// What happened after `cycle`, when the disk was `disk`, has been discarded.
    pub fn forget_after(&mut self, cycle: u64, disk: &Disk) {
        if self.settled_at > cycle {
            self.settle(disk, cycle);
        } else if !self.has_unsaved(disk) {
            self.trouble = None;
        }
    }

    /// For a history whose cycles count from somewhere else.
    pub fn restarted(self) -> Self {
        Self {
            settled_at: 0,
            ..self
        }
    }

    pub fn save(&mut self, disk: &Disk, cycle: u64) -> Result<(), String> {
        let name = &self.name;
        let file = self
            .file
            .as_mut()
            .ok_or_else(|| format!("{name}: a disk from a snapshot has no file"))?;
        if file.has_unsaved(&self.settled) && file.has_unsaved(disk) {
            return Err(format!(
                "{name}: the file holds writes from after the moment that you went back to"
            ));
        }
        file.save(disk).map_err(|error| error.to_string())?;
        self.settle(disk, cycle);
        Ok(())
    }

    pub fn save_as(&mut self, path: &Path, disk: &Disk, cycle: u64) -> Result<(), Error> {
        let file = match &self.file {
            Some(file) => file.save_elsewhere(path, disk, Outputs::default())?,
            None => DiskFile::save_as(path, disk, Outputs::default())?,
        };
        *self = Self {
            settled_at: cycle,
            ..Self::of(file, disk)
        };
        Ok(())
    }
}
