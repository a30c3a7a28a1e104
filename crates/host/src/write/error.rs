//! Why a file was not written.

use std::{
    io,
    path::{Path, PathBuf},
};

use crate::{read::Fingerprint, text::printable_line};

/// After this, every file is as it was.
#[derive(Debug, thiserror::Error)]
#[error("{}: {refusal}", printable_line(&path.to_string_lossy()))]
pub struct WriteError {
    pub path: PathBuf,
    pub refusal: Refusal,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("this file is open or is an input, so it was not overwritten")]
    Input,
    #[error("the file that is there is not {0}, so it was not overwritten")]
    OtherKind(&'static str),
    #[error("two outputs name this file")]
    OtherOutput,
    #[error("something else has changed the file since it was opened")]
    Changed,
    #[error("there is already a file of that name")]
    Exists,
    #[error("the file is read-only")]
    ReadOnly,
    #[error("this is a folder")]
    Folder,
    #[error("Windows keeps this name for a device, so choose another")]
    DeviceName,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl WriteError {
    pub fn new(path: &Path, refusal: impl Into<Refusal>) -> Self {
        Self {
            path: path.into(),
            refusal: refusal.into(),
        }
    }

    /// Whether forcing would lift this refusal, so that the caller can say how.
    pub fn can_be_forced(&self) -> bool {
        matches!(self.refusal, Refusal::Input | Refusal::OtherKind(_))
    }
}

impl Refusal {
    /// Compares what a file holds with what was `expected`. `None` stands for no file.
    pub fn unless_expected(
        found: Option<&[u8]>,
        expected: Option<Fingerprint>,
    ) -> Result<(), Self> {
        match expected {
            _ if found.map(Fingerprint::of) == expected => Ok(()),
            Some(_) => Err(Self::Changed),
            None => Err(Self::Exists),
        }
    }
}
