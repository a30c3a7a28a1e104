//! Whether files have changed. Only their contents count, so `touch` is no change.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    time::{Duration, SystemTime},
};

use crate::{
    host::{Entry, Host},
    read::{FileError, Fingerprint, MEGABYTE},
    write::WriteError,
};

/// Above the largest file that is ever opened.
const SIZE_LIMIT: u64 = 256 * MEGABYTE;

/// FAT keeps times to two seconds, so a file can change again within that and keep its time.
const TIME_STEP: Duration = Duration::from_secs(2);

/// The contents that some files were last known to have.
#[derive(Clone, Debug, Default)]
pub struct Stamps(BTreeMap<PathBuf, Stamp>);

#[derive(Clone, Debug)]
struct Stamp {
    /// `None` for a file that could not be read.
    known: Option<Fingerprint>,
    /// What the last look found, which holds for as long as the file keeps its time.
    seen: Option<Seen>,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    touched: SystemTime,
    contents: Option<Fingerprint>,
}

impl Stamps {
    /// Notes the bytes that were just read from a file or written to it.
    pub fn note(&mut self, path: &Path, bytes: &[u8]) {
        self.note_fingerprint(path, Some(Fingerprint::of(bytes)));
    }

    /// Notes whatever a file holds now. If it is missing, its arrival is a change.
    pub fn note_current(&mut self, host: &dyn Host, path: &Path) {
        self.note_fingerprint(path, contents(host, path));
    }

    /// `None` stands for no file.
    pub fn note_fingerprint(&mut self, path: &Path, known: Option<Fingerprint>) {
        self.0.insert(path.into(), Stamp { known, seen: None });
    }

    pub fn forget(&mut self, path: &Path) {
        self.0.remove(path);
    }

    pub fn extend(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.0.keys().map(PathBuf::as_path)
    }

    pub fn fingerprint(&self, path: &Path) -> Option<Fingerprint> {
        self.0.get(path)?.known
    }

    /// The files that differ from what was noted. This is cheap enough to poll: a file is read only
    /// when its time has moved.
    pub fn changed(&mut self, host: &dyn Host) -> Vec<PathBuf> {
        let mut changed = Vec::new();
        for (path, stamp) in &mut self.0 {
            if stamp.look(host, path) != stamp.known {
                changed.push(path.clone());
            }
        }
        changed
    }
}

impl Stamp {
    fn look(&mut self, host: &dyn Host, path: &Path) -> Option<Fingerprint> {
        let touched = host.touched(path);
        if let Some(seen) = self.seen
            && Some(seen.touched) == touched
        {
            return seen.contents;
        }
        let settled = touched.filter(|time| time.elapsed().is_ok_and(|age| age > TIME_STEP));
        let contents = contents(host, path);
        self.seen = settled.map(|touched| Seen { touched, contents });
        contents
    }
}

/// Anything but a plain file counts as missing, since reading a pipe again would wait for ever.
fn contents(host: &dyn Host, path: &Path) -> Option<Fingerprint> {
    if !host.is_file(path) {
        return None;
    }
    Some(Fingerprint::of(&host.read(path, SIZE_LIMIT).ok()?))
}

/// A host that notes every file that is read through it, so that a build knows its inputs even when
/// it fails.
pub struct Recorder<'a> {
    host: &'a dyn Host,
    stamps: Mutex<Stamps>,
}

impl<'a> Recorder<'a> {
    pub fn new(host: &'a dyn Host) -> Self {
        Self {
            host,
            stamps: Mutex::default(),
        }
    }

    pub fn into_stamps(self) -> Stamps {
        self.stamps
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Host for Recorder<'_> {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let result = self.host.read(path, limit);
        let mut stamps = self.stamps.lock().unwrap_or_else(PoisonError::into_inner);
        match &result {
            Ok(bytes) if self.host.is_file(path) => stamps.note(path, bytes),
            _ => stamps.note_current(self.host, path),
        }
        result
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        self.host.entry(path)
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        self.host.list(folder)
    }

    fn touched(&self, path: &Path) -> Option<SystemTime> {
        self.host.touched(path)
    }

    fn replace(
        &self,
        path: &Path,
        expected: Option<Fingerprint>,
        bytes: &[u8],
    ) -> Result<(), WriteError> {
        self.host.replace(path, expected, bytes)
    }
}
