//! The rebuild loop: noticing that an opened file has changed outside, and starting again from it.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::SystemTime,
};

use dhr_merlin::Diagnostic;

use super::{Content, Request, absolute, read::read_source};
use crate::{Debugger, Error, Reply, refuse};

type Stamp = Option<(SystemTime, u64)>;

/// The files that what is running came from, each as it was when it was read.
#[derive(Default)]
pub(crate) struct Stamps {
    files: BTreeMap<PathBuf, Stamp>,
    /// A source that did not build, and is tried again when it changes.
    pub(super) broken: Option<Request>,
}

fn stamp(path: &Path) -> Stamp {
    let file = fs::metadata(path).ok()?;
    Some((file.modified().ok()?, file.len()))
}

impl Stamps {
    pub(super) fn watch(&mut self, path: Option<&Path>, content: &Content) {
        match content {
            Content::Snapshot(_) => return,
            Content::Source(assembly) => {
                assembly
                    .program
                    .files
                    .iter()
                    .filter(|file| !file.built_in)
                    .for_each(|file| self.note(&file.path));
            }
            _ => {}
        }
        path.into_iter().for_each(|path| self.note(path));
    }

    pub(super) fn await_repair(&mut self, request: &Request, diagnostics: &[Diagnostic]) {
        let blamed = diagnostics
            .iter()
            .map(|diagnostic| diagnostic.path.clone())
            .filter(|path| path.is_file());
        request
            .path()
            .into_iter()
            .chain(blamed)
            .for_each(|path| self.note(&path));
        self.broken = Some(request.clone());
    }

    /// Takes a file as it now is, if it is watched: for when we have written it ourselves.
    pub fn accept(&mut self, path: &Path) {
        self.files
            .entry(absolute(path))
            .and_modify(|old| *old = stamp(path));
    }

    fn note(&mut self, path: &Path) {
        self.files.insert(absolute(path), stamp(path));
    }
}

impl Debugger {
    /// When one of these changes, send [`crate::Command::Reload`].
    pub fn watched_files(&self) -> Vec<PathBuf> {
        self.session.stamps.files.keys().cloned().collect()
    }

    pub(crate) fn reload(&mut self) -> Result<Reply, Error> {
        let old = &self.session.stamps.files;
        let found: BTreeMap<_, _> = old.keys().map(|path| (path.clone(), stamp(path))).collect();
        let changed: Vec<_> = old
            .keys()
            .filter(|path| old[*path] != found[*path])
            .cloned()
            .collect();
        let Some(first) = changed.first() else {
            return Ok(Reply::Done);
        };
        if self.drives.has_unsaved_writes(&self.history) {
            refuse!(
                "{} has changed, but was not reloaded: a disk has writes that are not saved",
                first.display()
            );
        }
        let mut requests = self
            .session
            .stamps
            .broken
            .clone()
            .map_or_else(|| self.session.requests.clone(), |broken| vec![broken]);
        let outcome = (requests
            .iter_mut()
            .try_for_each(|request| request.drop_text_of(&changed)))
        .and_then(|()| self.open_all(requests, true));
        if let Err(Error::File(cause)) = outcome {
            // The rest of it will bring another change, and another try.
            return Ok(Reply::Message(format!(
                "Waiting for the build to finish ({cause})."
            )));
        }
        // These stamps are from before the files were read, so a write that overtook the reading still counts as a
        // change. They also keep watch on a symbol file that the build has yet to replace.
        self.session.stamps.files.extend(found);
        outcome
    }
}

impl Request {
    /// The editor's text gives way to a file that was saved after it was sent.
    fn drop_text_of(&mut self, changed: &[PathBuf]) -> Result<(), Error> {
        if let Self::Source { main, edited } = self {
            edited.retain(|path, _| !changed.contains(&absolute(path)));
            if changed.contains(&absolute(&main.path)) {
                *main = read_source(&main.path)?;
            }
        }
        Ok(())
    }
}
