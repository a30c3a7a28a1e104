//! One tab's file: its text, the text on the disk, and the text that was last built.

use std::{
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

use dhr_debugger::{Position, ProfileReport};
use dhr_diskfile::ImageHost;
use dhr_host::{Fingerprint, Host, Stamps, Text};
use dhr_merlin::{Diagnostic, limits::FILE_SIZE};
use dhr_program::{Place, SourceFile};

use super::{
    alignment::Alignment,
    buffer::Buffer,
    listing::{Heat, Listing},
    syntax::Language,
    viewport::{Reveal, Viewport},
};
use crate::dialogs::file_name;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Untitled,
    BuiltIn,
    Disk,
}

pub struct Document {
    /// Only a name if it is built in, or new with no folder to start in.
    pub path: PathBuf,
    pub origin: Origin,
    pub buffer: Buffer,
    pub language: Language,
    /// Whether it is built as part of some other file, and never by itself.
    pub is_included: bool,
    /// What the disk holds, if that changed under unsaved edits and the user has yet to choose.
    pub conflict: Option<Text>,
    pub built: Option<Built>,
    pub problems: Vec<Diagnostic>,
    /// Maps its lines to those of the text that has the present errors and warnings, if it has any.
    pub diagnosed: Option<Alignment>,
    pub viewport: Viewport,
    /// For a preview, the revision of its text when it was opened.
    preview: Option<u64>,
    saved: Text,
    /// Tells when the file on disk has changed.
    stamps: Stamps,
}

/// A document's part in the program that is loaded.
pub struct Built {
    pub listing: Rc<Listing>,
    pub file: usize,
    pub alignment: Alignment,
    pub heat: Option<Heat>,
    /// The span that was last shown. It picks among the copies of a file or macro that is used twice.
    pub focus: usize,
}

impl Built {
    pub fn place(&self, line: usize) -> Option<Place> {
        Some(Place {
            file: self.file,
            line: self.alignment.lines.earlier(line)? + 1,
        })
    }

    pub fn position(&self, place: Place) -> Position {
        Position::Line {
            path: self.listing.program.files[place.file].path.clone(),
            line: place.line,
        }
    }
}

impl Document {
    pub fn untitled(name: PathBuf) -> Self {
        Self::new(name, Origin::Untitled, Text::new(""))
    }

    /// A file as it is stored, whatever unsaved text a build may have had in its place.
    pub fn stored(path: &Path) -> Option<Self> {
        let demos = dhr_bundle::DEMOS
            .iter()
            .map(|demo| (demo.file, demo.source));
        match demos
            .chain(dhr_bundle::LIBRARY.iter().copied())
            .find(|(name, _)| path == Path::new(name))
        {
            Some((_, text)) => Some(Self::new(path.into(), Origin::BuiltIn, Text::new(text))),
            None if path.is_absolute() => Some(Self::new(
                path.into(),
                Origin::Disk,
                ImageHost::default().read_text(path, FILE_SIZE).ok()?,
            )),
            None => None,
        }
    }

    /// A file that a build used: as it is stored, or else as it was built.
    pub fn of(file: &SourceFile) -> Self {
        let origin = if file.built_in {
            Origin::BuiltIn
        } else {
            Origin::Disk
        };
        Self::stored(&file.path)
            .unwrap_or_else(|| Self::new(file.path.clone(), origin, Text::new(&file.text)))
    }

    fn new(path: PathBuf, origin: Origin, saved: Text) -> Self {
        let mut stamps = Stamps::default();
        if origin == Origin::Disk {
            stamps.note(&path, saved.bytes());
        }
        Self {
            language: Language::of(&path, saved.text()),
            buffer: Buffer::new(saved.text().to_string()),
            path,
            origin,
            is_included: false,
            conflict: None,
            built: None,
            problems: Vec::new(),
            diagnosed: None,
            viewport: Viewport::default(),
            preview: None,
            saved,
            stamps,
        }
    }

    pub fn name(&self) -> String {
        file_name(&self.path)
    }

    /// A preview is a tab that was opened only to show a line, and has not been edited.
    pub fn is_preview(&self) -> bool {
        self.preview == Some(self.buffer.revision())
    }

    pub fn mark_as_preview(&mut self) {
        self.preview = Some(self.buffer.revision());
    }

    pub fn keep_open(&mut self) {
        self.preview = None;
    }

    pub fn is_unsaved(&self) -> bool {
        self.buffer.text() != &**self.saved.text()
    }

    pub fn source_file(&self) -> SourceFile {
        SourceFile {
            path: self.path.clone(),
            built_in: self.origin != Origin::Disk && self.path.is_relative(),
            text: self.buffer.text().into(),
        }
    }

    /// A BASIC program that has no file changes as it is pasted, or typed or loaded in the machine.
    pub fn follow(&mut self, file: &SourceFile) {
        if self.origin == Origin::BuiltIn && self.language == Language::Basic && !self.is_unsaved()
        {
            self.saved = Text::new(&file.text);
            self.revert();
        }
    }

    /// Joins it to a program, if it is one of that program's files.
    pub fn attach(&mut self, listing: &Rc<Listing>) -> bool {
        let files = &listing.program.files;
        let Some(file) = files.iter().position(|file| file.path == self.path) else {
            return false;
        };
        if !self
            .built
            .as_ref()
            .is_some_and(|built| Rc::ptr_eq(&built.listing, listing))
        {
            self.follow(&files[file]);
            let alignment = Alignment::new(files[file].text.clone(), &self.buffer);
            self.built = Some(Built {
                listing: listing.clone(),
                file,
                alignment,
                heat: None,
                focus: 0,
            });
        }
        // An include file may not show which assembler it is for.
        if listing.is_foreign && self.language == Language::Merlin {
            self.language = Language::Assembly;
        }
        true
    }

    /// Takes those of the problems that are its own. They were found in `text`, or else in its present text.
    pub fn set_problems(&mut self, all: &[Diagnostic], text: Option<Arc<str>>) {
        self.problems = all
            .iter()
            .filter(|problem| problem.path == self.path)
            .cloned()
            .collect();
        self.diagnosed = (!self.problems.is_empty()).then(|| {
            Alignment::new(
                text.unwrap_or_else(|| self.buffer.text().into()),
                &self.buffer,
            )
        });
    }

    /// Brings what is known of its lines up to date with the text and the profile.
    pub fn refresh(&mut self, profile: Option<&Arc<ProfileReport>>) {
        if let Some(diagnosed) = &mut self.diagnosed {
            diagnosed.refresh(&self.buffer);
        }
        if let Some(built) = &mut self.built {
            built.alignment.refresh(&self.buffer);
            built.heat = profile.map(|report| {
                let kept = built.heat.take().filter(|heat| heat.is_of(report));
                kept.unwrap_or_else(|| Heat::new(report.clone(), &built.listing.program))
            });
        }
    }

    /// Where a line of the build, counted from 1, is now.
    pub fn line_of(&mut self, built_line: usize) -> usize {
        let line = built_line.saturating_sub(1);
        self.built.as_mut().map_or(line, |built| {
            built.alignment.refresh(&self.buffer);
            built.alignment.lines.present(line)
        })
    }

    pub fn go_to(&mut self, line: usize) {
        self.buffer
            .move_caret(self.buffer.line_range(line).start, false);
        self.viewport.reveal = Some(Reveal::Line(line));
    }

    /// Loads a change made by another program, unless that would lose edits. Undo reverses it.
    pub fn check_disk(&mut self) {
        if self.stamps.changed(&ImageHost::default()).is_empty() {
            return;
        }
        let Ok(found) = ImageHost::default().read_text(&self.path, FILE_SIZE) else {
            return;
        };
        self.stamps.note(&self.path, found.bytes());
        self.conflict = None;
        if found.text() == self.saved.text() || &**found.text() == self.buffer.text() {
            self.saved = found;
        } else if self.is_unsaved() {
            self.conflict = Some(found);
        } else {
            self.saved = found;
            self.revert();
        }
    }

    /// Resolves a conflict by keeping the edits. `revert` resolves it by taking the disk's text.
    pub fn keep_edits(&mut self) {
        if let Some(found) = self.conflict.take() {
            self.saved = found;
        }
    }

    pub fn revert(&mut self) {
        self.keep_edits();
        self.buffer.replace_all(self.saved.text());
    }

    pub fn save(&mut self) -> Result<(), String> {
        self.check_disk();
        if self.conflict.is_some() {
            return Err(format!(
                "{} was changed by another program. Choose which text to keep, then save.",
                self.name()
            ));
        }
        let edited = self.edited()?;
        let host = ImageHost::default();
        // The file is replaced only if it is as it was read, or has been deleted.
        let expected = host
            .is_file(&self.path)
            .then(|| Fingerprint::of(self.saved.bytes()));
        host.replace(&self.path, expected, edited.bytes())
            .map_err(|error| error.to_string())?;
        self.mark_as_saved(self.path.clone(), edited);
        Ok(())
    }

    /// For a name that the user has confirmed in a dialog.
    pub fn save_as(&mut self, path: &Path) -> Result<(), String> {
        let edited = self.edited()?;
        dhr_host::overwrite(path, edited.bytes()).map_err(|error| error.to_string())?;
        self.mark_as_saved(path.into(), edited);
        Ok(())
    }

    /// The saved file with the edits applied, and its other bytes unchanged.
    fn edited(&self) -> Result<Text, String> {
        let edited = self.saved.edited(self.buffer.text());
        edited.map_err(|error| format!("{}: {error}", self.name()))
    }

    fn mark_as_saved(&mut self, path: PathBuf, saved: Text) {
        self.stamps = Stamps::default();
        self.stamps.note(&path, saved.bytes());
        self.language = Language::of(&path, saved.text());
        self.origin = Origin::Disk;
        (self.path, self.saved, self.conflict) = (path, saved, None);
    }
}
