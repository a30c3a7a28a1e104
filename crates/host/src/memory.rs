//! Files that exist only in memory, for tests and fuzzing.

use std::{
    collections::{BTreeMap, BTreeSet},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use crate::{
    host::{Entry, Host},
    read::{FileError, Fingerprint, read_within},
    write::{Refusal, WriteError},
};

#[derive(Debug, Default)]
pub struct MemoryHost {
    files: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
}

impl MemoryHost {
    pub fn insert(&self, path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) {
        self.files().insert(path.into(), bytes.into());
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for MemoryHost {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        match self.files().get(path) {
            Some(bytes) => read_within(&bytes[..], bytes.len() as u64, limit),
            None => Err(io::ErrorKind::NotFound.into()),
        }
        .map_err(|cause| FileError::new(path, cause))
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        let files = self.files();
        if files.contains_key(path) {
            Some(Entry::File)
        } else if files.keys().any(|file| file.starts_with(path)) {
            Some(Entry::Folder)
        } else {
            None
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let child =
            |file: &PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.iter().next()?));
        let children: BTreeSet<_> = self.files().keys().filter_map(child).collect();
        Ok(children.into_iter().collect())
    }

    fn touched(&self, _: &Path) -> Option<SystemTime> {
        None
    }

    fn replace(
        &self,
        path: &Path,
        expected: Option<Fingerprint>,
        bytes: &[u8],
    ) -> Result<(), WriteError> {
        let mut files = self.files();
        Refusal::unless_expected(files.get(path).map(Vec::as_slice), expected)
            .map_err(|refusal| WriteError::new(path, refusal))?;
        files.insert(path.into(), bytes.into());
        Ok(())
    }
}
