//! Asking for files: with the system's dialog, or with one inside the window where the system has none.

use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use egui_file_dialog::{DialogState, FileDialog};

/// A system with no dialog answers as if it had been cancelled, only sooner than a person could.
const QUICKEST_PERSON: Duration = Duration::from_millis(800);

#[derive(Clone)]
pub struct Question {
    pub title: &'static str,
    pub folder: PathBuf,
    pub wanted: Wanted,
}

#[derive(Clone)]
pub enum Wanted {
    OneFile,
    Files,
    /// A file to write, with a name to start from.
    NewFile(String),
}

/// A question that is being asked.
pub struct Chooser {
    question: Question,
    dialog: Dialog,
}

enum Dialog {
    /// Gives `None` if the system has no dialog.
    System(Receiver<Option<Vec<PathBuf>>>),
    Own(Box<FileDialog>),
}

impl Chooser {
    pub fn ask(question: Question, egui: &egui::Context) -> Self {
        let (sender, answer) = mpsc::channel();
        let (asked, egui) = (question.clone(), egui.clone());
        thread::spawn(move || {
            _ = sender.send(ask_system(asked));
            egui.request_repaint();
        });
        Self {
            question,
            dialog: Dialog::System(answer),
        }
    }

    /// The files that were chosen, once the dialog has closed; none if it was cancelled.
    pub fn answer(&mut self, egui: &egui::Context) -> Option<Vec<PathBuf>> {
        match &mut self.dialog {
            Dialog::System(answer) => answer.try_recv().ok()?.or_else(|| {
                self.dialog = Dialog::Own(Box::new(own_dialog(self.question.clone())));
                egui.request_repaint();
                None
            }),
            Dialog::Own(dialog) => match dialog.update(egui).state() {
                DialogState::Open => None,
                DialogState::Picked(path) => Some(vec![path.clone()]),
                _ => Some(Vec::new()),
            },
        }
    }
}

fn ask_system(question: Question) -> Option<Vec<PathBuf>> {
    let asked = Instant::now();
    let dialog = rfd::FileDialog::new()
        .set_title(question.title)
        .set_directory(question.folder);
    let answer = match question.wanted {
        Wanted::OneFile => dialog.pick_file().map(|path| vec![path]),
        Wanted::Files => dialog.pick_files(),
        Wanted::NewFile(name) => dialog
            .set_file_name(name)
            .save_file()
            .map(|path| vec![path]),
    };
    answer.or_else(|| (asked.elapsed() > QUICKEST_PERSON).then(Vec::new))
}

fn own_dialog(question: Question) -> FileDialog {
    let mut dialog = FileDialog::new()
        .title(question.title)
        .initial_directory(question.folder)
        .canonicalize_paths(false)
        .show_devices(false)
        .anchor(egui::Align2::CENTER_CENTER, egui::Vec2::ZERO);
    match question.wanted {
        // Only a dialog for one file takes a path that is typed.
        Wanted::OneFile | Wanted::Files => dialog.pick_file(),
        Wanted::NewFile(name) => {
            dialog = dialog.default_file_name(&name);
            dialog.save_file();
        }
    }
    dialog
}
