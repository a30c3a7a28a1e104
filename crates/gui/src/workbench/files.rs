//! Why a file is asked for, and what is done with it.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use dhr_bundle::Demo;
use dhr_debugger::{Command, FileKind, Output};
use dhr_disk::Drive;
use dhr_ntsc::{HEIGHT, WIDTH};

use super::Workbench;
use crate::{
    chooser::{Chooser, Question, Wanted},
    panels::Context,
};

#[derive(Clone, Copy)]
pub enum Purpose {
    Open,
    Symbols,
    Roms,
    Insert(Drive),
    NewDisk(Drive),
    SaveDisk(Drive),
    SaveSource,
    CopyDemo(&'static Demo),
    /// The assembled program, in the form that has this extension.
    Export(&'static str),
    Screenshot,
    Picture,
    Record,
    Snapshot,
}

impl Workbench {
    pub(super) fn choose(&mut self, purpose: Purpose) {
        if self.chooser.is_none() {
            self.chooser = Some((Chooser::ask(self.question(purpose), &self.egui), purpose));
        }
    }

    fn question(&self, purpose: Purpose) -> Question {
        let program = Path::new(self.view.title.as_deref().unwrap_or("untitled"));
        let stem = program.file_stem().unwrap_or_default().display();
        let named = |extension| Wanted::NewFile(format!("{stem}.{extension}"));
        let like = |path: &Path| {
            Wanted::NewFile(
                path.file_name()
                    .unwrap_or_default()
                    .to_string_lossy()
                    .into(),
            )
        };
        let source = self.panels.source.suggested_path();
        let (title, wanted) = match purpose {
            Purpose::Open => ("Open", Wanted::Files),
            Purpose::Symbols => ("Attach symbols", Wanted::OneFile),
            Purpose::Roms => ("Use ROM files", Wanted::Files),
            Purpose::Insert(_) => ("Insert a disk", Wanted::OneFile),
            Purpose::NewDisk(Drive::Floppy1 | Drive::Floppy2) => {
                ("New blank disk", like("blank.dsk".as_ref()))
            }
            Purpose::NewDisk(_) => ("New blank disk", like("blank.hdv".as_ref())),
            Purpose::SaveDisk(drive) => {
                let disk = self.view.drives[drive as usize].as_ref();
                (
                    "Save the disk as",
                    like(disk.map_or("disk.woz", |disk| &disk.name).as_ref()),
                )
            }
            Purpose::SaveSource => ("Save the source as", like(&source)),
            Purpose::CopyDemo(demo) => ("Copy the demo's source to", like(demo.file.as_ref())),
            Purpose::Export(extension) => ("Export the program", named(extension)),
            Purpose::Screenshot => ("Save a screenshot", named("png")),
            Purpose::Picture => ("Save the double hi-res picture", named("a2fc")),
            Purpose::Record => ("Record an animated GIF", named("gif")),
            Purpose::Snapshot => ("Save a snapshot", named("dhrsnap")),
        };
        let near = matches!(purpose, Purpose::SaveSource)
            .then_some(&source)
            .into_iter()
            .chain(&self.settings.recent);
        let folder = near
            .filter_map(|file| file.parent())
            .find(|folder| folder.is_dir())
            .unwrap_or(Path::new("."));
        Question {
            title,
            wanted,
            folder: path::absolute(folder).unwrap_or_default(),
        }
    }

    pub(super) fn chooser_ui(&mut self) {
        let Some(mut paths) = self
            .chooser
            .as_mut()
            .and_then(|(chooser, _)| chooser.answer(&self.egui))
        else {
            return;
        };
        let (Some((_, purpose)), Some(first)) = (self.chooser.take(), paths.first_mut()) else {
            return;
        };
        let question = self.question(purpose);
        if let Wanted::NewFile(offered) = &question.wanted
            && let Some(whole) = with_extension_of(offered.as_ref(), first)
        {
            // The dialog has not asked about replacing a file of this name, so it gets another turn.
            if let (true, Some(folder), Some(name)) =
                (whole.exists(), whole.parent(), whole.file_name())
            {
                let again = Question {
                    folder: folder.into(),
                    wanted: Wanted::NewFile(name.to_string_lossy().into()),
                    ..question
                };
                self.chooser = Some((Chooser::ask(again, &self.egui), purpose));
                return self
                    .messages
                    .notify(format!("{} exists already.", name.display()));
            }
            *first = whole;
        }
        if let Err(error) = self.chosen(purpose, first.clone(), paths) {
            self.messages.complain(error.to_string());
        }
    }

    fn chosen(
        &mut self,
        purpose: Purpose,
        path: PathBuf,
        all: Vec<PathBuf>,
    ) -> Result<(), dhr_host::WriteError> {
        let command = match purpose {
            Purpose::Open => Command::Open(all),
            Purpose::Symbols => Command::Symbols(path),
            Purpose::Roms => {
                let kept = self
                    .settings
                    .roms
                    .iter()
                    .filter(|old| old.exists() && !all.contains(old));
                Command::Roms(kept.chain(&all).cloned().collect())
            }
            Purpose::Insert(drive) => Command::Insert(drive, path),
            Purpose::NewDisk(drive) => Command::InsertBlank(drive, path),
            Purpose::SaveDisk(drive) => Command::SaveDiskAs(drive, path),
            Purpose::SaveSource => {
                self.panels.source.save_as(
                    &path,
                    &mut Context {
                        view: &self.view,
                        out: &mut self.actions,
                    },
                );
                self.settings.remember(&path);
                return Ok(());
            }
            Purpose::CopyDemo(demo) => {
                dhr_host::overwrite(&path, demo.source.as_bytes())?;
                Command::Open(all)
            }
            Purpose::Export(_) => Command::Write(Output::Program, path),
            Purpose::Screenshot => {
                dhr_host::overwrite(&path, &self.panels.screen.screen().png())?;
                self.messages.notify(format!("Saved {}", path.display()));
                return Ok(());
            }
            Purpose::Picture => Command::Write(
                Output::Picture(self.panels.screen.display(&self.view).page),
                path,
            ),
            Purpose::Record => Command::Record(Some(path)),
            Purpose::Snapshot => Command::Write(Output::Snapshot, path),
        };
        self.send(command);
        Ok(())
    }

    pub(super) fn quick_snapshot(&self) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join("quick.dhrsnap"))
    }

    pub(super) fn quick_save(&mut self) {
        let Some(path) = self.quick_snapshot() else {
            return self.choose(Purpose::Snapshot);
        };
        // If the folder cannot be made, the write says so.
        _ = path.parent().map(fs::create_dir_all);
        self.send(Command::Write(Output::Snapshot, path));
    }

    pub(super) fn quick_load(&mut self) {
        match self.quick_snapshot().filter(|path| path.exists()) {
            Some(path) => self.send(Command::Open(vec![path])),
            None => self
                .messages
                .notify("There is no quick snapshot yet. File > Quick save makes one.".into()),
        }
    }

    pub(super) fn copy_picture(&mut self) {
        let rgba = self.panels.screen.screen().doubled();
        self.egui
            .copy_image(egui::ColorImage::from_rgba_unmultiplied(
                [WIDTH, 2 * HEIGHT],
                &rgba,
            ));
        self.messages.notify("Copied the picture.".into());
    }

    pub(super) fn copy_text(&mut self) {
        self.egui.copy_text(
            self.view
                .machine
                .text()
                .map(|line| format!("{}\n", line.trim_end()))
                .concat(),
        );
        self.messages.notify("Copied the text page.".into());
    }
}

/// `chosen` with the extension that was offered, if it lacks one. A source such as `DH.PLOT` has dots of its own.
fn with_extension_of(offered: &Path, chosen: &Path) -> Option<PathBuf> {
    let is_source = |path| FileKind::of(path) == FileKind::Source;
    let lacks_one = if is_source(offered) {
        !is_source(chosen)
    } else {
        chosen.extension().is_none()
    };
    Some(chosen.with_added_extension(offered.extension()?)).filter(|_| lacks_one)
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
