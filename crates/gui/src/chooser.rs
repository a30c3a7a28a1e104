//! Asking for files: with the system's dialog, or with one inside the window where the system has none.

use std::{
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use dhr_session::FileKind;
use egui_file_dialog::{DialogState, FileDialog};

/// A system with no dialog reports a cancellation at once. One that comes sooner than this is taken to mean that.
const QUICKEST_CANCEL: Duration = Duration::from_millis(800);

#[derive(Clone)]
pub struct Question {
    title: &'static str,
    /// Where the dialog starts. If this is not a folder, it starts beside the latest file.
    folder: PathBuf,
    wanted: Wanted,
}

#[derive(Clone)]
enum Wanted {
    OneFile,
    Files,
    Folder,
    /// A file to write, with a suggested name.
    NewFile(String),
}

impl Question {
    pub fn open(title: &'static str) -> Self {
        Self {
            title,
            folder: PathBuf::new(),
            wanted: Wanted::OneFile,
        }
    }

    pub fn open_several(title: &'static str) -> Self {
        Self {
            wanted: Wanted::Files,
            ..Self::open(title)
        }
    }

    pub fn folder(title: &'static str) -> Self {
        Self {
            wanted: Wanted::Folder,
            ..Self::open(title)
        }
    }

    /// A name that is typed without an extension gets that of `suggested`.
    pub fn save(title: &'static str, suggested: impl AsRef<Path>) -> Self {
        let suggested = suggested.as_ref();
        let name = suggested.file_name().unwrap_or_default().to_string_lossy();
        Self {
            title,
            folder: suggested.parent().map(Path::to_owned).unwrap_or_default(),
            wanted: Wanted::NewFile(name.into()),
        }
    }
}

/// A file dialog that is open.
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
    pub fn ask(mut question: Question, recent: &[PathBuf], egui: &egui::Context) -> Self {
        let recent_folders = recent.iter().filter_map(|file| file.parent());
        let mut folders = std::iter::once(&*question.folder).chain(recent_folders);
        let folder = folders
            .find(|folder| folder.is_dir())
            .unwrap_or(Path::new("."));
        question.folder = std::path::absolute(folder).unwrap_or_default();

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

    /// The files that were chosen, once the dialog has closed; an empty list if it was cancelled.
    pub fn answer(&mut self, egui: &egui::Context) -> Option<Vec<PathBuf>> {
        let paths = self.poll(egui)?;
        if let (Wanted::NewFile(offered), [chosen]) = (&self.question.wanted, &paths[..])
            && let Some(completed) = with_extension_of(offered.as_ref(), chosen)
        {
            if !completed.exists() {
                return Some(vec![completed]);
            }
            // The dialog did not ask about replacing a file of the completed name, so it is shown again.
            *self = Self::ask(Question::save(self.question.title, completed), &[], egui);
            return None;
        }
        Some(paths)
    }

    fn poll(&mut self, egui: &egui::Context) -> Option<Vec<PathBuf>> {
        match &mut self.dialog {
            Dialog::System(answer) => {
                let paths = answer.try_recv().ok()?;
                if paths.is_none() {
                    self.dialog = Dialog::Own(Box::new(own_dialog(self.question.clone())));
                    egui.request_repaint();
                }
                paths
            }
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
        Wanted::Folder => dialog.pick_folder().map(|path| vec![path]),
        Wanted::NewFile(name) => dialog
            .set_file_name(name)
            .save_file()
            .map(|path| vec![path]),
    };
    let has_dialog = cfg!(any(windows, target_os = "macos")) || asked.elapsed() > QUICKEST_CANCEL;
    answer.or_else(|| has_dialog.then(Vec::new))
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
        Wanted::Folder => dialog.pick_directory(),
        Wanted::NewFile(name) => {
            dialog = dialog.default_file_name(&name);
            dialog.save_file();
        }
    }
    dialog
}

/// `chosen` with the extension that was offered, if it lacks one. A source such as `DH.PLOT` has dots of its own.
fn with_extension_of(offered: &Path, chosen: &Path) -> Option<PathBuf> {
    let is_source = |path| FileKind::of(path) == FileKind::Source;
    let lacks_one = if is_source(offered) {
        !is_source(chosen)
    } else {
        chosen.extension().is_none()
    };
    let extension = offered.extension()?;
    lacks_one.then(|| chosen.with_added_extension(extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_without_an_extension_gets_the_one_that_was_offered() {
        for (offered, chosen, expected) in [
            ("Untitled.S", "DH.PLOT", Some("DH.PLOT.S")),
            ("Untitled.S", "game.asm", None),
            ("lines.dsk", "game", Some("game.dsk")),
            ("lines.dsk", "game.po", None),
            ("main.c", "other.c", None),
        ] {
            assert_eq!(
                with_extension_of(offered.as_ref(), chosen.as_ref()),
                expected.map(PathBuf::from)
            );
        }
    }
}
