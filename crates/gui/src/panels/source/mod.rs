//! The source editor: a tab for each file, with the build and the machine shown in its margin.
//!
//! The text may be edited at any time. An [`alignment`] ties each line to the line that was built, and a [`listing`]
//! ties that to its bytes.

mod alignment;
mod bars;
mod buffer;
mod closing;
mod document;
mod editor;
mod find;
mod follow;
mod keys;
mod labels;
mod layout;
mod line;
mod listing;
mod margin;
mod menu;
mod problems;
mod syntax;

use std::path::{Path, PathBuf};

use dhr_debugger::{Command, Spot, View};
use dhr_program::SourceFile;
use egui::{CentralPanel, Frame, TopBottomPanel, Ui};

use self::{
    closing::Closing,
    document::{Document, Home},
    editor::Editor,
    find::Find,
    follow::Seen,
};
use super::{Action, Context, rows::footer};

#[derive(Default)]
pub struct SourcePanel {
    documents: Vec<Document>,
    active: usize,
    /// The tab that the row of tabs was last scrolled to.
    tab_in_sight: Option<egui::Id>,
    find: Find,
    seen: Seen,
    closing: Option<Closing>,
    /// Of the file in front, or else another that is or was open. A new file starts there, and so finds what it `PUT`s there.
    folder: PathBuf,
}

impl SourcePanel {
    /// For every frame, even while the panel is hidden.
    pub fn update(&mut self, egui: &egui::Context, context: &mut Context) {
        // The tabs hold still while the user is asked about them.
        if self.closing.is_none() {
            let in_front = |panel: &Self| {
                panel
                    .documents
                    .get(panel.active)
                    .map(|document| document.path.clone())
            };
            let before = in_front(self);
            self.follow(context.view, editor::has_focus(egui));
            // Keys that were meant for one file must not land in another.
            if in_front(self) != before {
                editor::release_focus(egui);
            }
        }
        let mut front_first = self
            .documents
            .get(self.active)
            .into_iter()
            .chain(&self.documents);
        let on_disk = front_first.find(|document| document.home == Home::Disk);
        if let Some(folder) = on_disk.and_then(|document| document.path.parent()) {
            folder.clone_into(&mut self.folder);
        }
        self.closing_ui(egui, context);
    }

    pub fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let view = context.view;
        self.tabs_ui(ui, context);
        let Some(document) = self.documents.get_mut(self.active) else {
            return self.empty_ui(ui, context);
        };
        document.check_disk();
        bars::conflict_ui(ui, document);
        self.find.ui(ui, document);

        TopBottomPanel::bottom("source status")
            .frame(footer())
            .show_inside(ui, |ui| {
                if !view.diagnostics.is_empty()
                    && let Some(problem) = problems::list(ui, &view.diagnostics)
                {
                    self.show_problem(problem);
                    self.focus();
                }
                self.status_ui(ui, context);
            });
        CentralPanel::default()
            .frame(Frame::NONE)
            .show_inside(ui, |ui| {
                let pc = self.seen.pc(view);
                Editor::new(ui, &mut self.documents[self.active], pc.as_ref()).ui(
                    ui,
                    &mut self.find,
                    context,
                );
            });
    }

    pub fn new_file(&mut self) {
        let name = |number| {
            self.folder.join(if number == 1 {
                "Untitled.S".into()
            } else {
                format!("Untitled{number}.S")
            })
        };
        let free = (1..u32::MAX)
            .map(name)
            .find(|name| self.position(name).is_none() && !name.exists());
        self.active = self.add(Document::untitled(free.unwrap_or_default()));
        self.focus();
    }

    /// Puts text in a new tab.
    pub fn paste(&mut self, text: &str) {
        self.new_file();
        self.documents[self.active]
            .buffer
            .replace_all(&keys::plain_line_ends(text));
    }

    pub fn find(&mut self) {
        if let Some(document) = self.documents.get(self.active) {
            self.find.open(&document.buffer);
        }
    }

    /// Saves the file in front, or asks where if it is not yet on the disk.
    pub fn save(&mut self, context: &mut Context) {
        let Some(document) = self.documents.get_mut(self.active) else {
            return;
        };
        context.out.push(match document.home {
            Home::Disk => document
                .save()
                .map_or_else(Action::Complain, |()| saved(document)),
            Home::Untitled | Home::BuiltIn => Action::SaveSourceAs,
        });
    }

    /// What Save As offers.
    pub fn suggested_path(&self) -> PathBuf {
        self.documents
            .get(self.active)
            .map(|document| self.folder.join(&document.path))
            .unwrap_or_default()
    }

    pub fn save_as(&mut self, path: &Path, context: &mut Context) {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let other = self.position(&path).filter(|&other| other != self.active);
        if let Some(other) = other
            .map(|other| &self.documents[other])
            .filter(|other| other.is_unsaved())
        {
            let refusal = format!(
                "{} has unsaved edits in another tab. Save or close that first.",
                other.name()
            );
            return context.out.push(Action::Complain(refusal));
        }
        let Some(document) = self.documents.get_mut(self.active) else {
            return;
        };
        let was_main = context
            .view
            .main_source
            .as_ref()
            .is_some_and(|main| main.path == document.path);
        if let Err(error) = document.save_as(&path) {
            return context.out.push(Action::Complain(error));
        }
        context.out.push(saved(document));
        other.into_iter().for_each(|other| self.close(other));
        // The copy takes over, so that it is the one that is watched for changes.
        if was_main && self.closing.is_none() {
            self.assemble(context);
        }
    }

    /// Builds and runs the program that the file in front belongs to, with every tab's text as it stands.
    pub fn assemble(&mut self, context: &mut Context) {
        let unsaved = self
            .documents
            .iter()
            .filter(|document| document.is_unsaved());
        let edited = unsaved
            .map(|document| (document.path.clone(), document.buffer.text().into()))
            .collect();
        let main = self
            .main_path(context.view)
            .map(|path| match self.position(path) {
                Some(index) => Some(self.documents[index].source_file()),
                None => context
                    .view
                    .main_source
                    .as_ref()
                    .map(|file| Document::of(file).source_file()),
            });
        context.send(
            main.flatten()
                .map_or(Command::Restart, |main| Command::Assemble { main, edited }),
        );
    }

    /// The line with the caret, or the next one that was built.
    pub fn cursor_spot(&self) -> Option<Spot> {
        let document = self.documents.get(self.active)?;
        let built = document.built.as_ref()?;
        let place = (document.buffer.caret_line()..document.buffer.line_count())
            .find_map(|line| built.place(line))?;
        Some(built.spot(place))
    }

    /// The file that `assemble` starts from. There is none for a program that is built elsewhere.
    fn main_path<'a>(&'a self, view: &'a View) -> Option<&'a Path> {
        let own = self
            .documents
            .get(self.active)
            .filter(|document| !document.is_part);
        own.map(|document| &*document.path)
            .or(view.main_source.as_ref().map(|file| &*file.path))
    }

    fn position(&self, path: &Path) -> Option<usize> {
        self.documents
            .iter()
            .position(|document| document.path == path)
    }

    fn add(&mut self, document: Document) -> usize {
        self.documents.push(document);
        self.documents.len() - 1
    }

    /// The tab of a file that a build used, opened if need be.
    fn tab_of(&mut self, file: &SourceFile) -> usize {
        self.position(&file.path).unwrap_or_else(|| {
            let mut document = Document::of(file);
            document.is_part = true;
            self.add(document)
        })
    }

    fn close(&mut self, index: usize) {
        self.documents.remove(index);
        if self.active > index || self.active == self.documents.len() {
            self.active = self.active.saturating_sub(1);
        }
    }

    fn focus(&mut self) {
        if let Some(document) = self.documents.get_mut(self.active) {
            document.viewport.wants_focus = true;
        }
    }
}

fn saved(document: &Document) -> Action {
    Action::Notify(format!("Saved {}", document.path.display()))
}
