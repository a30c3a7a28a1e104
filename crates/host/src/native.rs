//! The files of the computer that we run on.

use std::{
    fs, io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    host::{Entry, Host},
    read::{self, FileError, Fingerprint},
    write::{self, WriteError},
};

#[derive(Clone, Copy, Debug, Default)]
pub struct Native;

impl Host for Native {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        read::read(path, limit)
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        match fs::metadata(Path::new(".").join(path)) {
            Ok(found) if found.is_dir() => Some(Entry::Folder),
            Ok(found) if found.is_file() => Some(Entry::File),
            _ => None,
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let list = || -> io::Result<Vec<PathBuf>> {
            fs::read_dir(Path::new(".").join(folder))?
                .map(|entry| Ok(folder.join(entry?.file_name())))
                .collect()
        };
        let mut paths = list().map_err(|cause| FileError::new(folder, cause))?;
        paths.sort();
        Ok(paths)
    }

    /// Unix's change time is used because `cp -p` and `tar` can set the modification time back.
    #[cfg(unix)]
    fn touched(&self, path: &Path) -> Option<SystemTime> {
        use std::{os::unix::fs::MetadataExt, time::Duration};
        let found = fs::metadata(path).ok()?;
        let since_epoch = Duration::new(found.ctime().try_into().ok()?, found.ctime_nsec() as u32);
        SystemTime::UNIX_EPOCH.checked_add(since_epoch)
    }

    #[cfg(not(unix))]
    fn touched(&self, path: &Path) -> Option<SystemTime> {
        fs::metadata(path).ok()?.modified().ok()
    }

    fn replace(
        &self,
        path: &Path,
        expected: Option<Fingerprint>,
        bytes: &[u8],
    ) -> Result<(), WriteError> {
        write::replace(path, expected, bytes)
    }
}
