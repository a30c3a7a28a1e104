//! The files on the disk in one drive, as the Apple has it at this moment.

use std::path::PathBuf;

use dhr_disk::{Disk, Drive};
use dhr_host::{Outputs, printable_line};
use dhr_session::{Command, DiskChange};
use dhr_volume::{Entry, HostName, System, Volume};
use egui::{Button, Key, Label, Response, RichText, ScrollArea, TextEdit, Ui, vec2};
use egui_phosphor::regular as icon;

use super::preview::Preview;
use crate::{chooser::Question, context::Context, theme::Colours};

pub struct Browser {
    drive: Drive,
    /// The disk that `catalog` was read from.
    disk: Option<Disk>,
    catalog: Result<Catalog, String>,
    /// The path of the file that is selected.
    selected: Option<String>,
    preview: Option<Preview>,
}

struct Catalog {
    volume: Volume,
    entries: Vec<Entry>,
    title: String,
}

impl Catalog {
    fn of(disk: &Disk) -> Result<Self, dhr_volume::Error> {
        let volume = Volume::open(disk)?;
        let name = match volume.system() {
            System::ProDos => format!("/{}", printable_line(&volume.name())),
            System::Dos => format!("DOS 3.3 volume {}", volume.name()),
        };
        Ok(Self {
            entries: volume.entries()?,
            title: format!("{name}, {}K free", volume.free_bytes() / 1024),
            volume,
        })
    }
}

impl Browser {
    pub fn new(drive: Drive) -> Self {
        Self {
            drive,
            disk: None,
            catalog: Err("The drive is empty.".into()),
            selected: None,
            preview: None,
        }
    }

    /// Says whether the user has left it.
    pub fn ui(&mut self, ui: &mut Ui, context: &mut Context) -> bool {
        self.follow_drive(context);
        let mut has_left = false;
        ui.horizontal_wrapped(|ui| {
            has_left = ui.button(format!("{} Drives", icon::CARET_LEFT)).clicked();
            self.disk_buttons(ui, context);
        });
        ui.separator();
        if let Err(cause) = &self.catalog {
            ui.colored_label(Colours::of(ui).warning, cause);
            return has_left;
        }
        ui.columns_const(|[left, right]| {
            self.list(left, context);
            self.selection(right, context);
        });
        has_left
    }

    /// A directory may be half written while the drive is busy, so the last one stays until it stops.
    fn follow_drive(&mut self, context: &Context) {
        let is_busy = context.view.drives[self.drive.index()]
            .as_ref()
            .is_some_and(|status| status.busy);
        let disk = context.view.machine.slots().disk(self.drive);
        if self.disk.as_ref() == disk || is_busy && self.disk.is_some() && !context.is_stopped() {
            return;
        }
        self.catalog = match disk {
            Some(disk) => {
                Catalog::of(disk).map_err(|error| printable_line(&error.to_string()).into())
            }
            None => Err("The drive is empty.".into()),
        };
        (self.disk, self.preview) = (disk.cloned(), None);
    }

    fn selected(&self) -> Option<(&Volume, &Entry)> {
        let volume = &self.catalog.as_ref().ok()?.volume;
        Some((volume, volume.find(self.selected.as_ref()?).ok()?))
    }

    /// Where new files go: into the selected directory, or beside the selected file.
    fn directory(&self) -> String {
        match self.selected() {
            Some((_, entry)) if entry.is_directory => entry.path(),
            Some((_, entry)) => entry.directory.clone(),
            None => String::new(),
        }
    }

    fn disk_buttons(&self, ui: &mut Ui, context: &mut Context) {
        let Ok(catalog) = &self.catalog else { return };
        let (drive, directory) = (self.drive, self.directory());
        let mut button = |text, help| ui.button(text).on_hover_text(help).clicked();
        let ways = [
            (
                "Add…",
                "Copy files onto the disk, beside the selected one",
                false,
            ),
            (
                "Add text…",
                "The same, with the Apple's line ends, so that Merlin and BASIC can read them",
                true,
            ),
        ];
        for (text, help, is_text) in ways {
            if button(text, help) {
                let directory = directory.clone();
                context.choose(
                    Question::open_several("Add files to the disk"),
                    move |paths, context| {
                        let add = DiskChange::Add {
                            paths,
                            directory,
                            is_text,
                        };
                        context.send(Command::ChangeDisk(drive, add));
                    },
                );
            }
        }
        if catalog.volume.system() == System::ProDos && button("New directory…", "Make a directory")
        {
            ask_name(
                context,
                "Name of the new directory",
                String::new(),
                move |name| {
                    Command::ChangeDisk(
                        drive,
                        DiskChange::MakeDirectory(format!("{directory}/{name}")),
                    )
                },
            );
        }
        if button("Extract all…", "Copy every file into a folder") {
            extract(&catalog.volume, catalog.entries.clone(), context);
        }
        ui.add(Label::new(RichText::new(&catalog.title).weak()).truncate());
    }

    fn list(&mut self, ui: &mut Ui, context: &mut Context) {
        let Ok(catalog) = &self.catalog else { return };
        if catalog.entries.is_empty() {
            ui.weak("There are no files.");
        }
        let height = ui.spacing().interact_size.y;
        let area = ScrollArea::vertical().id_salt("files").auto_shrink(false);
        area.show_rows(ui, height, catalog.entries.len(), |ui, rows| {
            for entry in &catalog.entries[rows] {
                let path = entry.path();
                let is_selected = self.selected.as_ref() == Some(&path);
                let response = row(ui, entry, is_selected, height);
                if response.double_clicked() {
                    open(self.drive, entry, context);
                } else if response.clicked() {
                    (self.selected, self.preview) = (Some(path), None);
                }
            }
        });
    }

    fn selection(&mut self, ui: &mut Ui, context: &mut Context) {
        let preview = self.preview.take();
        let Some((volume, entry)) = self.selected() else {
            ui.weak("Select a file to see it.");
            return;
        };
        ui.horizontal_wrapped(|ui| file_buttons(ui, self.drive, volume, entry, context));
        if !entry.is_directory {
            let mut preview = preview.unwrap_or_else(|| Preview::of(volume, entry));
            preview.ui(ui, context);
            self.preview = Some(preview);
        }
    }
}

fn row(ui: &mut Ui, entry: &Entry, is_selected: bool, height: f32) -> Response {
    let depth = entry
        .directory
        .split('/')
        .filter(|name| !name.is_empty())
        .count();
    let lock = if entry.is_locked { '*' } else { ' ' };
    let name = format!(
        "{lock}{} {}{}",
        entry.file_type,
        "  ".repeat(depth),
        printable_line(&entry.name)
    );
    let length = if entry.is_directory {
        String::new()
    } else {
        entry.length.to_string()
    };
    let button = Button::selectable(is_selected, RichText::new(name).monospace())
        .right_text(RichText::new(length).monospace().weak())
        .truncate()
        .min_size(vec2(ui.available_width(), height));
    ui.add(button).on_hover_ui(|ui| {
        ui.label(format!(
            "{}\n{} bytes, address ${:04X}",
            printable_line(&entry.path()),
            entry.length,
            entry.aux_type
        ));
        if let Some(date) = entry.modified {
            ui.label(date.to_string());
        }
    })
}

fn file_buttons(ui: &mut Ui, drive: Drive, volume: &Volume, entry: &Entry, context: &mut Context) {
    let path = entry.path();
    let change = move |change| Command::ChangeDisk(drive, change);
    if host_path(drive, entry, context).is_some()
        && ui
            .button("Open")
            .on_hover_text("Run it, or show it")
            .clicked()
    {
        open(drive, entry, context);
    }
    if ui
        .button("Extract…")
        .on_hover_text("Copy it into a folder")
        .clicked()
    {
        extract(volume, vec![entry.clone()], context);
    }
    if ui
        .add_enabled(!entry.is_locked, Button::new("Rename…"))
        .clicked()
    {
        let path = path.clone();
        ask_name(context, "New name", entry.name.clone(), move |name| {
            change(DiskChange::Rename {
                path: path.clone(),
                name: name.into(),
            })
        });
    }
    if ui
        .add_enabled(!entry.is_locked, Button::new("Delete…"))
        .clicked()
    {
        let path = path.clone();
        context.dialog(move |ui, context| {
            ui.label(format!("Delete {} from the disk?", printable_line(&path)));
            ui.horizontal(|ui| {
                if ui.button("Delete").clicked() {
                    context.send(change(DiskChange::Delete(path.clone())));
                    ui.close();
                }
                if ui.button("Cancel").clicked() {
                    ui.close();
                }
            });
        });
    }
    let mut is_locked = entry.is_locked;
    if ui.checkbox(&mut is_locked, "Locked").changed() {
        context.send(change(DiskChange::SetLocked { path, is_locked }));
    }
}

/// The path that leads to a file through its image. A folder's files have their own, and a snapshot's have none.
fn host_path(drive: Drive, entry: &Entry, context: &Context) -> Option<PathBuf> {
    let image = context.view.drives[drive.index()]
        .as_ref()?
        .image
        .as_ref()?;
    (!entry.is_directory).then(|| {
        image
            .join(&entry.directory)
            .join(HostName::escape(&entry.name))
    })
}

fn open(drive: Drive, entry: &Entry, context: &mut Context) {
    if let Some(path) = host_path(drive, entry, context) {
        context.send(Command::Open(vec![path]));
    }
}

fn extract(volume: &Volume, entries: Vec<Entry>, context: &mut Context) {
    let disk = volume.disk().clone();
    context.choose_one(Question::folder("Extract into"), move |folder, context| {
        let Ok(volume) = Volume::open(&disk) else {
            return;
        };
        match dhr_diskfile::extract_files(&volume, &entries, &folder, Outputs::default()) {
            Ok(1) => context.notify(format!("Extracted 1 file into {}.", folder.display())),
            Ok(count) => context.notify(format!(
                "Extracted {count} files into {}.",
                folder.display()
            )),
            Err(error) => context.complain(error.to_string()),
        }
    });
}

fn ask_name(
    context: &mut Context,
    title: &'static str,
    mut name: String,
    command: impl Fn(&str) -> Command + 'static,
) {
    let mut is_new = true;
    context.dialog(move |ui, context| {
        let label = ui.label(title);
        let field = ui
            .add(TextEdit::singleline(&mut name))
            .labelled_by(label.id);
        if std::mem::take(&mut is_new) {
            field.request_focus();
        }
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        ui.horizontal(|ui| {
            if ui.button("OK").clicked() || is_entered {
                context.send(command(name.trim()));
                ui.close();
            }
            if ui.button("Cancel").clicked() {
                ui.close();
            }
        });
    });
}
