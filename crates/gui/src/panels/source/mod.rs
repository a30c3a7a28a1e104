//! The source editor: a tab for each file, with the build and the machine shown in its margin.
//!
//! The text may be edited at any time. An [`alignment`] ties each line to the line that was built, and a [`listing`]
//! ties that to its bytes.

mod alignment;
mod bars;
mod buffer;
mod checker;
mod completion;
mod document;
mod editor;
mod find;
mod follow;
mod help;
mod index;
mod instructions;
mod keys;
mod labels;
mod layout;
mod line;
mod listing;
mod margin;
mod menu;
mod problems;
mod style;
mod syntax;
mod tabs;
mod typing;
mod viewport;

use std::{path::Path, sync::Arc};
pub use viewport::release_focus;

use dhr_debugger::{Position, SourceLine};
use dhr_program::{Place, Program};
use dhr_session::Command;
use egui::{CentralPanel, Frame, Id, TopBottomPanel, Ui};

use self::{
    bars::Choice,
    checker::Sources,
    completion::Completion,
    document::{Document, Origin},
    editor::Editor,
    find::Find,
    follow::Follower,
    index::Location,
    tabs::Tabs,
};
use super::rows::footer;
use crate::{
    chooser::Question,
    context::{Context, Draft, Panel, Tab},
    dialogs::{self, Unsaved},
    picker::{Entry, Picker},
};

#[derive(Default)]
pub struct SourcePanel {
    tabs: Tabs,
    follower: Follower,
    find: Find,
    completion: Completion,
    /// Whether the tab in front is to be closed, once its edits have been saved or discarded.
    is_closing: bool,
}

impl Panel for SourcePanel {
    fn update(&mut self, context: &mut Context) {
        if self.is_closing {
            return self.close_front(context);
        }
        let front = |tabs: &Tabs| tabs.front().map(|document| document.path.clone());
        let before = front(&self.tabs);
        let is_typing = viewport::has_focus(context.egui);
        self.follower
            .follow(&mut self.tabs, context.view, is_typing);
        // Keys that were meant for one file must not go into another.
        if front(&self.tabs) != before {
            release_focus(context.egui);
        }
        self.follower
            .check_edits(&mut self.tabs, context.view, context.egui);
        self.tabs.update_folder();
    }

    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let view = context.view;
        match bars::tabs_ui(ui, &mut self.tabs, &mut self.follower, view) {
            Some(Choice::Close) => self.is_closing = true,
            Some(Choice::Save) => self.save(context),
            Some(Choice::SaveAs) => self.ask_where_to_save(context),
            Some(Choice::Find) => self.find(),
            Some(Choice::Outline) => self.outline(context),
            None => {}
        }
        let Some(document) = self.tabs.front_mut() else {
            return bars::empty_ui(ui, &mut self.tabs, context);
        };
        document.check_disk();
        bars::conflict_ui(ui, document);
        self.find.ui(ui, document);

        let status = TopBottomPanel::bottom("source status").frame(footer());
        status.show_inside(ui, |ui| {
            // A list that came and went while the user typed would move the text.
            let found = &self.follower.problems;
            if found.are_from_build
                && !found.list.is_empty()
                && let Some(problem) = problems::list(ui, &found.list)
            {
                follow::show_problem(&mut self.tabs, problem);
                self.tabs.focus();
            }
            if bars::status_ui(ui, &self.tabs, &self.follower, context) {
                self.assemble(context);
            }
        });
        CentralPanel::default()
            .frame(Frame::NONE)
            .show_inside(ui, |ui| {
                let pc = self.follower.pc(view);
                let document = &mut self.tabs.documents[self.tabs.active];
                let editor = Editor::new(ui, document, pc.as_ref());
                if editor.ui(ui, &mut self.find, &mut self.completion, context) {
                    self.references(context);
                }
            });
    }

    fn drafts(&self) -> Vec<Draft> {
        let unsaved = self
            .tabs
            .documents
            .iter()
            .filter(|document| document.is_unsaved());
        unsaved
            .map(|document| Draft {
                path: document.path.clone(),
                bytes: document.buffer.text().into(),
            })
            .collect()
    }

    /// The draft becomes an edit of its file, so Undo shows what the file holds now.
    fn restore(&mut self, draft: Draft, _: &mut Context) {
        match self.tabs.position(&draft.path) {
            Some(index) if self.tabs.documents[index].is_unsaved() => self.tabs.new_file(),
            Some(index) => self.tabs.active = index,
            None => {
                let document =
                    Document::stored(&draft.path).unwrap_or_else(|| Document::untitled(draft.path));
                self.tabs.active = self.tabs.add(document);
            }
        }
        let document = &mut self.tabs.documents[self.tabs.active];
        document
            .buffer
            .replace_all(&String::from_utf8_lossy(&draft.bytes));
    }

    fn save(&mut self, context: &mut Context) {
        match self.tabs.front_mut() {
            Some(document) if document.origin == Origin::Disk => match document.save() {
                Ok(()) => context.notify(format!("Saved {}", document.path.display())),
                Err(error) => context.complain(error),
            },
            _ => self.ask_where_to_save(context),
        }
    }

    /// Stops at a file that needs a name or cannot be saved, and leaves it in front.
    fn save_all(&mut self, context: &mut Context) {
        while let Some(index) = self.tabs.documents.iter().position(Document::is_unsaved) {
            self.tabs.active = index;
            self.save(context);
            if self.tabs.documents[index].is_unsaved() {
                break;
            }
        }
    }
}

impl SourcePanel {
    pub fn new_file(&mut self) {
        self.tabs.new_file();
    }

    pub fn new_basic_file(&mut self) {
        self.tabs.new_file_ending("bas");
    }

    /// Puts text in a new tab.
    pub fn paste(&mut self, text: &str) {
        self.tabs.new_file();
        let document = &mut self.tabs.documents[self.tabs.active];
        document
            .buffer
            .replace_all(&dhr_host::text::with_newlines(text));
    }

    pub fn find(&mut self) {
        if let Some(document) = self.tabs.front() {
            self.find.open(&document.buffer);
        }
    }

    pub fn show_line(&mut self, line: &SourceLine) {
        self.follower.show_line(&mut self.tabs, line);
    }

    pub fn show_place(&mut self, program: &Arc<Program>, place: Place) {
        self.follower.show_place(&mut self.tabs, program, place);
    }

    pub fn ask_where_to_save(&mut self, context: &mut Context) {
        // Another tab may have come to the front by the time the dialog closes.
        let Some(old) = self.tabs.front().map(|document| document.path.clone()) else {
            return;
        };
        let question = Question::save("Save the source as", self.tabs.suggested_path());
        context.choose_one(question, |new, context| {
            context.with_panel(move |panel: &mut Self, context| panel.save_as(&old, &new, context));
        });
    }

    fn save_as(&mut self, old: &Path, new: &Path, context: &mut Context) {
        let new = std::path::absolute(new).unwrap_or_else(|_| new.into());
        let Some(index) = self.tabs.position(old) else {
            return context.complain(format!(
                "Nothing was saved, because {} is no longer open.",
                old.display()
            ));
        };
        let replaced = self.tabs.position(&new).filter(|&other| other != index);
        if replaced.is_some_and(|other| self.tabs.documents[other].is_unsaved()) {
            let name = dialogs::file_name(&new);
            return context.complain(format!(
                "{name} has unsaved edits in another tab. Save or close that first."
            ));
        }
        if let Err(error) = self.tabs.documents[index].save_as(&new) {
            return context.complain(error);
        }
        context.notify(format!("Saved {}", new.display()));
        context.settings.remember(&new);
        self.tabs.active = index;
        if let Some(replaced) = replaced {
            self.tabs.close(replaced);
        }
        // The copy is built, so that it is the file that is watched for changes.
        let was_main = context
            .view
            .main_source
            .as_ref()
            .is_some_and(|main| main.path == old);
        if was_main {
            self.assemble(context);
        }
    }

    fn close_front(&mut self, context: &mut Context) {
        let Some(document) = self.tabs.front_mut() else {
            return self.is_closing = false;
        };
        let mut answer = Some(Unsaved::Discard);
        if document.is_unsaved() {
            self.is_closing = dialogs::show(context.egui, Id::new("close tab"), |ui| {
                answer = dialogs::ask_about_unsaved(ui, [&*document.path]);
            });
        }
        match answer {
            Some(Unsaved::Save) => {
                self.save(context);
                // A file that needs a name, or could not be saved, stays open.
                self.is_closing = self
                    .tabs
                    .front()
                    .is_some_and(|document| !document.is_unsaved());
            }
            Some(Unsaved::Discard) => {
                self.is_closing = false;
                self.tabs.close(self.tabs.active);
            }
            None => {}
        }
    }

    /// Builds and runs the program that the file in front belongs to, with every tab's text as it stands.
    pub fn assemble(&mut self, context: &mut Context) {
        context.send(match self.tabs.sources(context.view) {
            Some(Sources { main, edited }) => Command::Assemble { main, edited },
            None => Command::Restart,
        });
    }

    pub fn toggle_comment(&mut self) {
        if let Some(document) = self.tabs.front_mut() {
            typing::toggle_comment(&mut document.buffer, document.language);
        }
    }

    /// Lists the global labels and macros of the file in front. A number goes to that line.
    pub fn outline(&mut self, context: &mut Context) {
        let Some(document) = self.tabs.front() else {
            return;
        };
        let labels = index::definitions(document.buffer.text()).filter(|label| !label.is_local());
        let (equates, others): (Vec<_>, Vec<_>) = labels.partition(index::Definition::is_equate);
        let entries = others.into_iter().chain(equates).map(|label| {
            let location = Location {
                path: document.path.clone(),
                line: label.line,
                text: format!("{} {}", label.name, label.rest),
            };
            entry(location)
        });
        let picker = Picker::new("A label, or a line number", entries.collect());
        picker.or_else(line_entry).open(context);
    }

    pub fn go_to_line(context: &mut Context) {
        Picker::new("Line number", Vec::new())
            .or_else(line_entry)
            .open(context);
    }

    /// Lists the lines that define or use the label at the caret, in all of the program's files.
    pub fn references(&mut self, context: &mut Context) {
        let Some(document) = self.tabs.front() else {
            return;
        };
        let buffer = &document.buffer;
        let label = buffer.text()[buffer.word_at(buffer.selection().caret)].trim_end_matches(':');
        let mut found = Vec::new();
        for (path, built_text) in index::files(document) {
            let open = self
                .tabs
                .position(path)
                .map(|index| self.tabs.documents[index].buffer.text());
            found.extend(index::references(
                path,
                open.unwrap_or(built_text),
                document.language,
                label,
            ));
        }
        if label.starts_with(':') {
            let scope = index::scope(buffer.text(), buffer.caret_line());
            found.retain(|found| found.path == document.path && scope.contains(&found.line));
        }
        if found.is_empty() {
            return context.notify("Put the caret on a label to find its references.");
        }
        Picker::new(
            "Narrow the references",
            found.into_iter().map(entry).collect(),
        )
        .open(context);
    }

    /// The line with the caret, or the next one that was built.
    pub fn cursor_position(&self) -> Option<Position> {
        let document = self.tabs.front()?;
        let built = document.built.as_ref()?;
        let mut lines = document.buffer.caret_line()..document.buffer.line_count();
        Some(built.position(lines.find_map(|line| built.place(line))?))
    }
}

fn entry(Location { path, line, text }: Location) -> Entry {
    let name = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let note = format!("{}:{}", dialogs::file_name(&path), line + 1);
    Entry::new(name, note, move |context| {
        let path = path.clone();
        context.with_panel(move |panel: &mut SourcePanel, _| panel.tabs.go_to(&path, line));
        context.reveal(Tab::SOURCE);
    })
}

fn line_entry(query: &str) -> Option<Entry> {
    let number: usize = query.parse().ok()?;
    Some(Entry::new(format!("Line {number}"), "", move |context| {
        context.with_panel(move |panel: &mut SourcePanel, _| {
            if let Some(path) = panel.tabs.front().map(|document| document.path.clone()) {
                panel.tabs.go_to(&path, number.saturating_sub(1));
            }
        });
        context.reveal(Tab::SOURCE);
    }))
}
