//! The settings folder, which several windows may use at once.
//!
//! Each window takes the lowest free number, by locking a file for as long as it runs. Its quick snapshot is kept
//! under that number. The settings file is shared.

pub mod drafts;
pub mod settings_file;

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use self::settings_file::SettingsFile;
use crate::{dock::Dock, launch::LastProgram, settings::Settings};

/// More windows than anyone opens at once.
const MOST_WINDOWS: u32 = 100;

pub struct Storage {
    folder: PathBuf,
    number: u32,
    _lock: File,
    /// The settings as this window last read or wrote them.
    saved: Settings,
    saved_program: LastProgram,
}

impl Storage {
    pub fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        for number in 1..=MOST_WINDOWS {
            let lock = File::create(folder.join(format!("window-{number}.lock")))?;
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
                return Ok(Self {
                    folder: folder.into(),
                    number,
                    _lock: lock,
                    saved: Settings::default(),
                    saved_program: LastProgram::default(),
                });
            }
        }
        Err(io::Error::other("too many windows are open"))
    }

    pub fn load_settings(&mut self) -> Result<SettingsFile, String> {
        let file = SettingsFile::load(&self.folder)?;
        self.saved = file.settings.clone();
        self.saved_program = file.last_program.clone();
        Ok(file)
    }

    /// Writes only if the program or its breakpoints have changed.
    pub fn save_program(&mut self, program: LastProgram) -> io::Result<()> {
        if program == self.saved_program {
            return Ok(());
        }
        self.saved_program = program;
        SettingsFile::update(&self.folder, |file| {
            file.last_program = self.saved_program.clone();
        })
    }

    pub fn has_changed(&self, settings: &Settings) -> bool {
        self.saved != *settings
    }

    pub fn save_settings(&mut self, settings: &Settings, dock: &Dock) -> io::Result<()> {
        let old = std::mem::replace(&mut self.saved, settings.clone());
        SettingsFile::update(&self.folder, |file| {
            file.merge(&old, settings);
            dock.store(&mut file.layouts);
        })
    }

    pub fn quick_snapshot(&self) -> PathBuf {
        self.folder.join(match self.number {
            1 => "quick.dhrsnap".into(),
            number => format!("quick-{number}.dhrsnap"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_open_window_has_its_own_quick_snapshot() {
        let folder = tempfile::tempdir().unwrap();
        let open = || Storage::open(folder.path()).unwrap();
        let (first, second) = (open(), open());
        assert!(first.quick_snapshot().ends_with("quick.dhrsnap"));
        assert!(second.quick_snapshot().ends_with("quick-2.dhrsnap"));
        drop(first);
        assert!(open().quick_snapshot().ends_with("quick.dhrsnap"));
    }
}
