//! Copies of unsaved work, kept so that it survives a crash or a signal.
//!
//! Each window has a folder under `drafts`, with a lock file that it holds. A folder whose lock is free was left by a
//! window that has gone.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
};

use dhr_host::MEGABYTE;
use serde::{Deserialize, Serialize};

use crate::context::Draft;

const VERSION: u32 = 1;
const FILE: &str = "drafts.ron";
const LARGEST_FILE: u64 = 512 * MEGABYTE;

/// A draft, and the name of the panel that it belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PanelDraft {
    pub panel: String,
    pub draft: Draft,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    version: u32,
    drafts: Vec<PanelDraft>,
}

/// One window's drafts. The folder is removed when this is dropped with none in it.
pub struct DraftFolder {
    path: PathBuf,
    drafts: Vec<PanelDraft>,
    lock: File,
}

impl DraftFolder {
    pub fn create(settings_folder: &Path) -> io::Result<Self> {
        let parent = settings_folder.join("drafts");
        fs::create_dir_all(&parent)?;
        let path = tempfile::Builder::new()
            .prefix("window-")
            .tempdir_in(parent)?
            .keep();
        Self::lock(path)
    }

    /// The drafts of windows that ended without saving them. A file that cannot be read is left where it is.
    pub fn abandoned(settings_folder: &Path) -> Vec<Self> {
        let entries = fs::read_dir(settings_folder.join("drafts"))
            .into_iter()
            .flatten();
        let read = |path: PathBuf| {
            let bytes = dhr_host::read(&path.join(FILE), LARGEST_FILE).ok()?;
            let contents: Contents = ron::de::from_bytes(&bytes).ok()?;
            if contents.version > VERSION {
                return None;
            }
            let mut folder = Self::lock(path).ok()?;
            folder.drafts = contents.drafts;
            Some(folder)
        };
        entries
            .flatten()
            .filter_map(|entry| read(entry.path()))
            .collect()
    }

    fn lock(path: PathBuf) -> io::Result<Self> {
        let lock = File::create(path.join("lock"))?;
        lock.try_lock()?;
        Ok(Self {
            path,
            drafts: Vec::new(),
            lock,
        })
    }

    pub fn drafts(&self) -> &[PanelDraft] {
        &self.drafts
    }

    /// Replaces the drafts. Nothing is written if they have not changed.
    pub fn keep(&mut self, drafts: Vec<PanelDraft>) -> io::Result<()> {
        if drafts == self.drafts {
            return Ok(());
        }
        let (path, contents) = (
            self.path.join(FILE),
            Contents {
                version: VERSION,
                drafts,
            },
        );
        if contents.drafts.is_empty() {
            fs::remove_file(path)?;
        } else {
            let text = ron::to_string(&contents).map_err(io::Error::other)?;
            dhr_host::overwrite(&path, text.as_bytes()).map_err(io::Error::other)?;
        }
        self.drafts = contents.drafts;
        Ok(())
    }
}

impl Drop for DraftFolder {
    fn drop(&mut self) {
        if self.drafts.is_empty() {
            _ = self.lock.unlock();
            _ = fs::remove_dir_all(&self.path);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn drafts_are_offered_only_after_their_window_has_gone_and_only_to_one_window() {
        let settings = tempfile::tempdir().unwrap();
        let drafts = vec![PanelDraft {
            panel: "Source".into(),
            draft: Draft {
                path: "A.S".into(),
                bytes: vec![0, b'"', 0xFF],
            },
        }];
        let mut first = DraftFolder::create(settings.path()).unwrap();
        first.keep(drafts.clone()).unwrap();
        assert!(DraftFolder::abandoned(settings.path()).is_empty());

        drop(first);
        let mut found = DraftFolder::abandoned(settings.path());
        assert_eq!(found[0].drafts(), drafts);
        assert!(DraftFolder::abandoned(settings.path()).is_empty());

        found[0].keep(Vec::new()).unwrap();
        drop(found);
        assert_eq!(
            fs::read_dir(settings.path().join("drafts"))
                .unwrap()
                .count(),
            0
        );
    }
}
