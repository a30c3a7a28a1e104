//! One tab's file: its text, how that stands to the disk, and how to the last build.

use std::{
    fs,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
    time::SystemTime,
};

use dhr_debugger::{ProfileReport, Spot};
use dhr_host::{Host, Native, Text};
use dhr_merlin::limits::FILE_SIZE;
use dhr_program::{Place, SourceFile};

use super::{
    alignment::Alignment,
    buffer::Buffer,
    editor::{Reveal, Viewport},
    listing::{Heat, Listing},
    syntax::Language,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Untitled,
    BuiltIn,
    Disk,
}

pub struct Document {
    /// Only a name if it is built in, or new with no folder to start in.
    pub path: PathBuf,
    pub home: Home,
    pub buffer: Buffer,
    pub language: Language,
    /// Whether it is built as part of some other file, and never by itself.
    pub is_part: bool,
    /// What the disk holds, if that changed under unsaved edits and the user has yet to choose.
    pub conflict: Option<Text>,
    pub built: Option<Built>,
    /// Against the text that the present errors and warnings are about, if it has any.
    pub diagnosed: Option<Alignment>,
    pub viewport: Viewport,
    saved: Text,
    stamp: Option<(SystemTime, u64)>,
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

    pub fn spot(&self, place: Place) -> Spot {
        Spot::Line {
            path: self.listing.program.files[place.file].path.clone(),
            line: place.line,
        }
    }
}

impl Document {
    pub fn untitled(name: PathBuf) -> Self {
        Self::new(name, Home::Untitled, Text::new(""))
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
            Some((_, text)) => Some(Self::new(path.into(), Home::BuiltIn, Text::new(text))),
            None if path.is_absolute() => Some(Self::new(
                path.into(),
                Home::Disk,
                Native.read_text(path, FILE_SIZE).ok()?,
            )),
            None => None,
        }
    }

    /// A file that a build used: as it is stored, or else as it was built.
    pub fn of(file: &SourceFile) -> Self {
        let home = if file.built_in {
            Home::BuiltIn
        } else {
            Home::Disk
        };
        Self::stored(&file.path)
            .unwrap_or_else(|| Self::new(file.path.clone(), home, Text::new(&file.text)))
    }

    fn new(path: PathBuf, home: Home, saved: Text) -> Self {
        Self {
            language: Language::of(&path, saved.text()),
            buffer: Buffer::new(saved.text().to_string()),
            path,
            home,
            is_part: false,
            conflict: None,
            built: None,
            diagnosed: None,
            viewport: Viewport::default(),
            saved,
            stamp: None,
        }
    }

    pub fn name(&self) -> String {
        file_name(&self.path)
    }

    pub fn is_unsaved(&self) -> bool {
        self.buffer.text() != &**self.saved.text()
    }

    pub fn source_file(&self) -> SourceFile {
        SourceFile {
            path: self.path.clone(),
            built_in: self.home != Home::Disk && self.path.is_relative(),
            text: self.buffer.text().into(),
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
            let alignment = Alignment::new(files[file].text.clone(), &self.buffer);
            self.built = Some(Built {
                listing: listing.clone(),
                file,
                alignment,
                heat: None,
                focus: 0,
            });
        }
        // An include file may have nothing in it that gives its assembler away.
        if listing.is_foreign && self.language == Language::Merlin {
            self.language = Language::Assembly;
        }
        true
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

    /// Takes in a change made by another program, unless that would lose edits. Undo takes it back.
    pub fn check_disk(&mut self) {
        let stamp = if self.home == Home::Disk {
            stamp(&self.path)
        } else {
            None
        };
        if std::mem::replace(&mut self.stamp, stamp) == stamp {
            return;
        }
        let Ok(found) = Native.read_text(&self.path, FILE_SIZE) else {
            return;
        };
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

    /// Settles a conflict for the edits. `revert` settles it for the disk.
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
        self.save_as(&self.path.clone())
    }

    pub fn save_as(&mut self, path: &Path) -> Result<(), String> {
        let edited = self
            .saved
            .edited(self.buffer.text())
            .map_err(|error| format!("{}: {error}", file_name(path)))?;
        dhr_host::overwrite(path, edited.bytes()).map_err(|error| error.to_string())?;
        self.saved = edited;
        self.language = Language::of(path, self.saved.text());
        (self.path, self.home, self.conflict, self.stamp) =
            (path.into(), Home::Disk, None, stamp(path));
        Ok(())
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
