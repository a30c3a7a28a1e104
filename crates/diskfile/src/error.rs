//! Why a disk was not opened or saved.

use std::path::{Path, PathBuf};

use dhr_host::{FileError, Refusal, WriteError, printable_line};

/// After any of these the file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] FileError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("{}", printable_line(&format!("{}: {cause}", path.display())))]
    Disk {
        path: PathBuf,
        cause: Box<dyn std::error::Error + Send + Sync>,
    },
}

impl Error {
    pub fn new(path: &Path, cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        Self::Disk {
            path: path.into(),
            cause: cause.into(),
        }
    }

    /// Whether something else changed the file first.
    pub fn is_conflict(&self) -> bool {
        matches!(self, Self::Write(error) if matches!(error.refusal, Refusal::Changed))
    }

    /// Whether the image's format cannot hold the disk as it now is, as while a track is half
    /// written.
    pub fn is_unfit(&self) -> bool {
        matches!(self, Self::Disk { cause, .. } if cause.is::<dhr_disk::Unfit>())
    }

    /// Whether forcing the write would lift this refusal.
    pub fn can_be_forced(&self) -> bool {
        use dhr_volume::Error::{Locked, OtherType};
        match self {
            Self::Write(error) => error.can_be_forced(),
            Self::Disk { cause, .. } => {
                matches!(cause.downcast_ref(), Some(Locked(_) | OtherType(..)))
            }
            Self::Read(_) => false,
        }
    }
}
