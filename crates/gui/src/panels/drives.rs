//! The drives, and the disks in them.

use dhr_debugger::{Command, DriveStatus};
use dhr_disk::Drive;
use egui::{Align, Label, Layout, ScrollArea, Ui};

use super::{Action, Context};
use crate::theme::Colours;

const NAMES: [(&str, &str); 4] = [
    ("Drive 1", "Disk II, slot 6, drive 1"),
    ("Drive 2", "Disk II, slot 6, drive 2"),
    ("Block 1", "ProDOS block device, slot 7, drive 1"),
    ("Block 2", "ProDOS block device, slot 7, drive 2"),
];

pub fn ui(ui: &mut Ui, context: &mut Context) {
    let colours = Colours::of(ui);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for ((drive, (name, kind)), disk) in
            Drive::ALL.into_iter().zip(NAMES).zip(&context.view.drives)
        {
            ui.horizontal(|ui| {
                let busy = disk.as_ref().is_some_and(|disk| disk.busy);
                ui.colored_label(
                    if busy {
                        colours.breakpoint
                    } else {
                        colours.control
                    },
                    "●",
                );
                ui.monospace(name).on_hover_text(kind);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    buttons(ui, context, drive, disk.as_ref());
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        label(ui, disk.as_ref())
                    });
                });
            });
            if let Some(trouble) = disk.as_ref().and_then(|disk| disk.trouble.as_ref()) {
                ui.colored_label(colours.error, trouble);
            }
        }
    });
}

fn label(ui: &mut Ui, disk: Option<&DriveStatus>) {
    let Some(disk) = disk else {
        ui.weak("empty");
        return;
    };
    let place = disk
        .path
        .as_ref()
        .map_or("From a snapshot, with no file of its own".into(), |path| {
            path.to_string_lossy()
        });
    ui.add(Label::new(&disk.name).truncate())
        .on_hover_text(place);
}

/// From right to left.
fn buttons(ui: &mut Ui, context: &mut Context, drive: Drive, disk: Option<&DriveStatus>) {
    let mut button = |text, help, action| {
        if ui.button(text).on_hover_text(help).clicked() {
            context.out.push(action);
        }
    };
    button(
        "New…",
        "Make a blank disk and insert it",
        Action::NewDisk(drive),
    );
    button(
        "Insert…",
        "Insert a disk without restarting the machine",
        Action::InsertDisk(drive),
    );
    let Some(disk) = disk else { return };
    button(
        "Eject",
        "Its changes are saved first",
        Action::Debugger(Command::Eject {
            drive,
            discard: false,
        }),
    );
    button(
        "Save as…",
        "Save the disk as it is now to another file",
        Action::SaveDiskAs(drive),
    );
    let mut protected = disk.write_protected;
    if ui.checkbox(&mut protected, "Write-protect").changed() {
        context.send(Command::WriteProtect(drive, protected));
    }
}
