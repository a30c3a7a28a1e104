//! Changes to a folder that stay inside it and lose no file.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use dhr_host::{Fingerprint, Refusal, WriteError};

use crate::names::file_name;

/// Where files are put that would otherwise be lost. It is hidden, so the Apple does not see it.
const KEPT: &str = ".dhr-kept";

/// Every path given to it is relative to `root`, and made of plain names.
#[derive(Clone)]
pub struct Fence {
    /// With no symbolic link in it.
    pub root: PathBuf,
}

impl Fence {
    /// The whole path of a folder, which is made if it is missing, and refused if a link leads to
    /// it.
    pub fn folder(&self, folder: &Path) -> Result<PathBuf, WriteError> {
        let mut whole = self.root.clone();
        for name in folder {
            whole.push(name);
            match fs::symlink_metadata(&whole) {
                Ok(found) if found.is_dir() => Ok(()),
                Ok(_) => Err(io::Error::other(
                    "this is a link or a file, so nothing is written inside it",
                )),
                Err(_) => fs::create_dir(&whole),
            }
            .map_err(|cause| WriteError::new(&whole, cause))?;
        }
        Ok(whole)
    }

    fn whole(&self, path: &Path) -> Result<PathBuf, WriteError> {
        let folder = self.folder(path.parent().unwrap_or(Path::new("")))?;
        Ok(folder.join(path.file_name().unwrap_or_default()))
    }

    /// As [`dhr_host::replace`], but a link is never written through.
    pub fn replace(
        &self,
        path: &Path,
        expected: Option<Fingerprint>,
        bytes: &[u8],
    ) -> Result<(), WriteError> {
        let whole = self.whole(path)?;
        match fs::symlink_metadata(&whole) {
            Ok(found) if !found.is_file() || has_other_names(&whole) => {
                Err(WriteError::new(&whole, Refusal::Exists))
            }
            _ => dhr_host::replace(&whole, expected, bytes),
        }
    }

    /// Stores bytes among the kept files, and returns their path.
    pub fn keep_copy(&self, path: &Path, bytes: &[u8]) -> Result<PathBuf, WriteError> {
        let kept = self.unused_kept_path(path);
        self.replace(&kept, None, bytes)?;
        Ok(kept)
    }

    /// Moves a file to the kept ones, and returns its new path.
    pub fn set_aside(&self, path: &Path) -> Result<PathBuf, WriteError> {
        let (whole, kept) = (self.whole(path)?, self.unused_kept_path(path));
        fs::rename(&whole, self.whole(&kept)?).map_err(|cause| WriteError::new(&whole, cause))?;
        Ok(kept)
    }

    /// A folder that still holds something stays.
    pub fn remove_if_empty(&self, folder: &Path) {
        if let Ok(whole) = self.whole(folder) {
            let _ = fs::remove_dir(whole);
        }
    }

    /// Later files of one name get a number in front.
    fn unused_kept_path(&self, path: &Path) -> PathBuf {
        let first = Path::new(KEPT).join(path);
        let (mut kept, mut number) = (first.clone(), 1);
        while fs::symlink_metadata(self.root.join(&kept)).is_ok() {
            number += 1;
            kept = first.with_file_name(format!("{number}-{}", file_name(path)));
        }
        kept
    }
}

fn has_other_names(path: &Path) -> bool {
    fs::File::open(path).is_ok_and(|file| dhr_host::has_hard_links(&file))
}
