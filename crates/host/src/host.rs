//! A place where files are kept.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use crate::{
    read::{FileError, Fingerprint},
    text::Text,
    write::WriteError,
};

/// What a path names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File,
    Folder,
}

pub trait Host: Send + Sync {
    /// Refuses a file of more than `limit` bytes.
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError>;

    fn entry(&self, path: &Path) -> Option<Entry>;

    /// The paths of all that is in a folder, sorted. The empty path is the current folder.
    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError>;

    /// When the file was last touched, if that is known. It saves [`crate::Stamps`] from reading
    /// the file again.
    fn touched(&self, path: &Path) -> Option<SystemTime>;

    /// Saves a file only if it still has the contents `expected`. With `None`, there must be no
    /// such file yet.
    fn replace(
        &self,
        path: &Path,
        expected: Option<Fingerprint>,
        bytes: &[u8],
    ) -> Result<(), WriteError>;

    fn read_text(&self, path: &Path, limit: u64) -> Result<Text, FileError> {
        Text::from_bytes(self.read(path, limit)?)
            .map_err(|cause| FileError::new(path, std::io::Error::other(cause)))
    }

    fn is_file(&self, path: &Path) -> bool {
        self.entry(path) == Some(Entry::File)
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.entry(path) == Some(Entry::Folder)
    }
}
