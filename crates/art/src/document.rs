//! A piece of art that is open: its edits, and what its file holds.

use std::{
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
};

use dhr_host::{Fingerprint, Host, MEGABYTE, Stamps};
use dhr_picture::Grid;
use dhr_sprites::{BLOCK, Size};

use crate::{Editor, Error, Kind, Place, Problem, Sheet, format};

const LARGEST_FILE: u64 = 64 * MEGABYTE;

pub struct Document {
    pub editor: Editor,
    id: u64,
    place: Place,
    /// The art as it was last read or saved.
    saved: Sheet,
    /// What the file holds, if that changed under unsaved edits and the user has yet to choose.
    conflict: Option<Sheet>,
    stamps: Stamps,
}

impl Document {
    /// Empty art, whose file does not exist yet.
    pub fn blank(place: Place) -> Self {
        let sheet = match place.kind {
            Kind::Font => Sheet::cut(&Grid::from_fn(96, 48, |_, _| None), Some(Size::new(6, 8))),
            Kind::Picture | Kind::Map => Sheet::filled(Size::SCREEN, Some(0)),
            Kind::Sprite | Kind::Tiles => {
                let size = place.frame.filter(|&size| Self::can_hold(size, 1));
                Sheet::filled(size.unwrap_or(Size::new(11, 16)), None)
            }
        };
        Self::new(place, sheet)
    }

    fn new(place: Place, sheet: Sheet) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let blank = format::is_fixed(&place).then_some(0);
        Self {
            editor: Editor::new(sheet.clone(), blank),
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            place,
            saved: sheet,
            conflict: None,
            stamps: Stamps::default(),
        }
    }

    pub fn open(place: Place, host: &dyn Host) -> Result<Self, Error> {
        let file = host.read(&place.path, LARGEST_FILE)?;
        let mut document = Self::from_file(place, &file)?;
        document.stamps.note(&document.place.path, &file);
        Ok(document)
    }

    /// For a file that is not on the disk, such as a built-in one.
    pub fn from_file(mut place: Place, file: &[u8]) -> Result<Self, Error> {
        let sheet = format::read(&place, file).map_err(|problem| problem.at(&place))?;
        // No sprite is the size of the screen.
        if place.kind != Kind::Map && sheet.frame_size() == Size::SCREEN {
            place.kind = Kind::Picture;
        }
        Ok(Self::new(place, sheet))
    }

    /// No other document has it, even one of the same file.
    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn place(&self) -> &Place {
        &self.place
    }

    pub fn is_unsaved(&self) -> bool {
        !self.editor.sheet().looks_like(&self.saved)
    }

    /// Whether it must be saved with [`Self::save_as`]: it is new, built in, or not a PNG.
    pub fn needs_name(&self) -> bool {
        self.place.path.is_relative() || !format::is_writable(&self.place)
    }

    /// What to offer for [`Self::save_as`].
    pub fn suggested_path(&self) -> PathBuf {
        match &self.place.label {
            Some(label) => self.place.path.with_file_name(format!("{label}.png")),
            None if format::is_writable(&self.place) => self.place.path.clone(),
            None => self.place.path.with_extension("png"),
        }
    }

    /// The line by which a source in the same folder would use the art, unless it is typed in one.
    pub fn convert_line(&self) -> Option<String> {
        let (place, sheet) = (&self.place, self.editor.sheet());
        let stem = place
            .path
            .file_stem()
            .filter(|_| place.label.is_none())?
            .to_string_lossy();
        let mut label = stem
            .to_uppercase()
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        if !label.starts_with(char::is_alphabetic) {
            label.insert_str(0, "ART_");
        }
        let mut file = place.name();
        if file.contains([' ', ',', ';']) {
            file = format!("\"{file}\"");
        }
        let size = match place.kind {
            Kind::Sprite => format!(",frame={}", sheet.frame_size()),
            Kind::Tiles => format!(",tile={}", sheet.frame_size()),
            Kind::Map => format!(",tile={}", place.frame.unwrap_or(BLOCK)),
            Kind::Font | Kind::Picture => String::new(),
        };
        Some(format!(
            "{label:<9} CONVERT {},{file}{size}",
            place.kind.name()
        ))
    }

    pub fn can_add_frame(&self) -> bool {
        let sheet = self.editor.sheet();
        matches!(self.place.kind, Kind::Sprite | Kind::Tiles)
            && self.can_resize()
            && Self::can_hold(sheet.frame_size(), sheet.count() + 1)
    }

    /// Whether the frames can change in size and number.
    pub fn can_resize(&self) -> bool {
        !format::is_fixed(&self.place)
    }

    /// Whether so many frames of this size would be small enough to open again.
    pub fn can_hold(frame: Size, count: usize) -> bool {
        frame.width.saturating_mul(frame.height) <= format::MAX_PIXELS / count
    }

    pub fn has_conflict(&self) -> bool {
        self.conflict.is_some()
    }

    /// Loads a change made by another program, unless that would lose edits. Undo reverses it.
    pub fn check_file(&mut self, host: &dyn Host) {
        if self.editor.is_drawing() || self.stamps.changed(host).is_empty() {
            return;
        }
        // A file that is missing or half written is left for the next change, or the next save.
        if let Ok(file) = host.read(&self.place.path, LARGEST_FILE) {
            _ = self.take_in(&file);
        }
    }

    /// Resolves a conflict in favour of the edits.
    pub fn keep_edits(&mut self) {
        if let Some(found) = self.conflict.take() {
            self.saved = found;
        }
    }

    /// Goes back to what the file holds, as a step that can be undone.
    pub fn revert(&mut self) {
        self.keep_edits();
        self.editor.replace(self.saved.clone());
    }

    /// Changes only the art. The rest of a source may have been edited since it was opened.
    pub fn save(&mut self, host: &dyn Host) -> Result<(), Error> {
        let path = self.place.path.clone();
        let old = match host.read(&path, LARGEST_FILE) {
            Err(error) if error.is_not_found() => None,
            read => Some(read?),
        };
        let new = self
            .contents(old.as_deref())
            .map_err(|problem| problem.at(&self.place))?;
        host.replace(&path, old.as_deref().map(Fingerprint::of), &new)?;
        self.mark_as_saved(&new);
        Ok(())
    }

    /// For a name that the user has confirmed in a dialog.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        let place = Place {
            path: path.into(),
            label: None,
            ..self.place.clone()
        };
        let new = format::write(&place, self.editor.sheet(), None).map_err(|it| it.at(&place))?;
        dhr_host::overwrite(path, &new)?;
        // The new file may have no transparency where the old one had, or the other way round.
        if format::is_fixed(&place) != format::is_fixed(&self.place) {
            *self = Self::from_file(place.clone(), &new)?;
        }
        self.place = place;
        self.mark_as_saved(&new);
        Ok(())
    }

    fn contents(&mut self, old: Option<&[u8]>) -> Result<Vec<u8>, Problem> {
        if let Some(old) = old {
            self.take_in(old)?;
            if self.has_conflict() {
                return Err(Problem::Conflict);
            }
        }
        format::write(&self.place, self.editor.sheet(), old)
    }

    fn take_in(&mut self, file: &[u8]) -> Result<(), Problem> {
        self.stamps.note(&self.place.path, file);
        let sheet = self.editor.sheet();
        let place = Place {
            frame: (sheet.count() > 1)
                .then(|| sheet.frame_size())
                .or(self.place.frame),
            ..self.place.clone()
        };
        let found = format::read(&place, file)?;
        self.conflict = None;
        if found.looks_like(&self.saved) || found.looks_like(sheet) {
            self.saved = found;
        } else if self.is_unsaved() {
            self.conflict = Some(found);
        } else {
            self.saved = found;
            self.revert();
        }
        Ok(())
    }

    fn mark_as_saved(&mut self, file: &[u8]) {
        self.stamps = Stamps::default();
        self.stamps.note(&self.place.path, file);
        (self.saved, self.conflict) = (self.editor.sheet().clone(), None);
    }
}
