//! Changes that the user makes to the files on a disk that is in a drive.

use std::path::PathBuf;

use dhr_disk::Disk;
use dhr_diskfile::Replacing;
use dhr_volume::{Placement, Volume};

use crate::{
    error::{Error, refuse},
    reply::Notices,
};

#[derive(Clone, Debug)]
pub enum DiskChange {
    /// Adds files and folders of the host. It replaces none that is on the disk.
    Add {
        paths: Vec<PathBuf>,
        directory: String,
        /// Whether text files get the Apple's line ends.
        is_text: bool,
    },
    Delete(String),
    Rename {
        path: String,
        name: String,
    },
    SetLocked {
        path: String,
        is_locked: bool,
    },
    MakeDirectory(String),
}

impl DiskChange {
    /// The disk as it is afterwards. `name` is that of its file.
    pub(super) fn made_to(
        &self,
        disk: &Disk,
        name: &str,
        notices: &mut Notices,
    ) -> Result<Disk, Error> {
        if disk.write_protected() {
            refuse!("{name} is write-protected");
        }
        let failed = |cause| Error::in_file(name.as_ref(), cause);
        let mut volume = Volume::open_placing(disk, Placement::Last).map_err(failed)?;
        match self {
            Self::Add {
                paths,
                directory,
                is_text,
            } => {
                let mut remarks = Vec::new();
                let mut files = dhr_diskfile::gather(paths, &[], &mut remarks)?;
                if *is_text {
                    for file in &mut files {
                        file.make_apple_text(volume.system())?;
                    }
                }
                let added =
                    dhr_diskfile::add_files(&mut volume, directory, &files, Replacing::Nothing);
                added.map(|renamings| {
                    for remark in remarks.into_iter().chain(renamings) {
                        notices.warn(remark);
                    }
                })
            }
            Self::Delete(path) => volume.delete(path),
            Self::Rename { path, name } => volume.rename(path, name),
            Self::SetLocked { path, is_locked } => volume.set_locked(path, *is_locked),
            Self::MakeDirectory(path) => volume.make_directory(path).map(drop),
        }
        .map_err(failed)?;
        Ok(volume.disk().clone())
    }
}
