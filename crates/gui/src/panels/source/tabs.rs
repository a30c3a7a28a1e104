//! The open files, and which of them is in front.

use std::path::{Path, PathBuf};

use dhr_program::SourceFile;
use dhr_session::View;

use super::{
    checker::Sources,
    document::{Document, Origin},
    syntax::Language,
};

#[derive(Default)]
pub struct Tabs {
    pub documents: Vec<Document>,
    pub active: usize,
    /// The folder of the last file on disk that was open. A new file starts there, so that its `PUT`s look there.
    folder: PathBuf,
}

impl Tabs {
    pub fn front(&self) -> Option<&Document> {
        self.documents.get(self.active)
    }

    pub fn front_mut(&mut self) -> Option<&mut Document> {
        self.documents.get_mut(self.active)
    }

    pub fn position(&self, path: &Path) -> Option<usize> {
        self.documents
            .iter()
            .position(|document| document.path == path)
    }

    pub fn add(&mut self, document: Document) -> usize {
        self.documents.push(document);
        self.documents.len() - 1
    }

    /// The tab of a file that a build used, opened if need be.
    pub fn open(&mut self, file: &SourceFile) -> usize {
        self.position(&file.path).unwrap_or_else(|| {
            let mut document = Document::of(file);
            document.is_included = true;
            self.add(document)
        })
    }

    /// As [`Self::open`], but a new tab is a preview, and replaces the last preview unless that was edited.
    pub fn preview(&mut self, file: &SourceFile) -> usize {
        if let Some(index) = self.position(&file.path) {
            return index;
        }
        if let Some(old) = self.documents.iter().position(Document::is_preview) {
            self.close(old);
        }
        let index = self.open(file);
        self.documents[index].mark_as_preview();
        index
    }

    /// The tab of a file that is on the disk or built in, opened if need be.
    pub fn open_stored(&mut self, path: &Path) -> Option<usize> {
        self.position(path).or_else(|| {
            let mut document = Document::stored(path)?;
            document.is_included = true;
            Some(self.add(document))
        })
    }

    /// Puts the caret on a line of a file, counted from 0.
    pub fn go_to(&mut self, path: &Path, line: usize) {
        if let Some(index) = self.open_stored(path) {
            self.active = index;
            self.documents[index].go_to(line);
            self.focus();
        }
    }

    /// What a build would assemble now.
    pub fn sources(&self, view: &View) -> Option<Sources> {
        let main = match self.position(self.main_path(view)?) {
            Some(index) => self.documents[index].source_file(),
            None => Document::of(view.main_source.as_ref()?).source_file(),
        };
        let unsaved = self
            .documents
            .iter()
            .filter(|document| document.is_unsaved());
        let edited = unsaved.map(|document| (document.path.clone(), document.buffer.text().into()));
        Some(Sources {
            main,
            edited: edited.collect(),
        })
    }

    pub fn new_file(&mut self) {
        self.new_file_ending("S");
    }

    pub fn new_file_ending(&mut self, extension: &str) {
        let name = |number| match number {
            1 => self.folder.join(format!("Untitled.{extension}")),
            _ => self.folder.join(format!("Untitled{number}.{extension}")),
        };
        let free = (1..u32::MAX)
            .map(name)
            .find(|name| self.position(name).is_none() && !name.exists());
        self.active = self.add(Document::untitled(free.unwrap_or_default()));
        self.focus();
    }

    pub fn close(&mut self, index: usize) {
        self.documents.remove(index);
        if self.active > index || self.active == self.documents.len() {
            self.active = self.active.saturating_sub(1);
        }
    }

    pub fn focus(&mut self) {
        if let Some(document) = self.front_mut() {
            document.viewport.wants_focus = true;
        }
    }

    pub fn update_folder(&mut self) {
        let mut front_first = self
            .documents
            .get(self.active)
            .into_iter()
            .chain(&self.documents);
        if let Some(document) = front_first.find(|document| document.origin == Origin::Disk)
            && let Some(folder) = document.path.parent()
        {
            folder.clone_into(&mut self.folder);
        }
    }

    /// What Save As offers.
    pub fn suggested_path(&self) -> PathBuf {
        self.front()
            .map(|document| self.folder.join(&document.path))
            .unwrap_or_default()
    }

    /// The file that a build starts from. There is none for a program that is built elsewhere.
    pub fn main_path<'a>(&'a self, view: &'a View) -> Option<&'a Path> {
        match self.front() {
            Some(document) if !document.is_included || document.language == Language::Basic => {
                Some(&document.path)
            }
            _ => Some(&view.main_source.as_ref()?.path),
        }
    }
}
