//! The drives and their disks: as a panel, as menus, and as lights for the status bar.

mod browser;
mod preview;

use browser::Browser;
use dhr_disk::Drive;
use dhr_session::{Command, DriveStatus};
use egui::{
    Align, Atom, Button, Color32, Label, Layout, Popup, Rect, RichText, ScrollArea, Ui, WidgetInfo,
    WidgetType, vec2,
};

use crate::{
    chooser::Question,
    context::{Context, Panel, Tab},
    files,
    theme::Colours,
};

#[derive(Default)]
pub struct DrivesPanel {
    /// Shown in place of the drives.
    browser: Option<Browser>,
}

impl Panel for DrivesPanel {
    fn ui(&mut self, ui: &mut Ui, context: &mut Context) {
        if let Some(browser) = &mut self.browser {
            if browser.ui(ui, context) {
                self.browser = None;
            }
            return;
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for drive in Drive::ALL {
                let disk = context.view.drives[drive as usize].as_ref();
                ui.horizontal(|ui| {
                    let (_, rect) = ui.allocate_space(vec2(12.0, 12.0));
                    light(ui, rect, disk);
                    ui.label(name(drive)).on_hover_text(description(drive));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        buttons(ui, drive, context);
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            disk_name(ui, disk);
                        });
                    });
                });
                if let Some(error) = disk.and_then(|disk| disk.save_failure.as_ref()) {
                    ui.colored_label(Colours::of(ui).error, error);
                }
            }
        });
    }
}

pub fn name(drive: Drive) -> &'static str {
    ["Drive 1", "Drive 2", "Block 1", "Block 2"][drive as usize]
}

fn description(drive: Drive) -> &'static str {
    [
        "Disk II, slot 6, drive 1",
        "Disk II, slot 6, drive 2",
        "ProDOS block device, slot 7, drive 1",
        "ProDOS block device, slot 7, drive 2",
    ][drive as usize]
}

fn is_floppy(drive: Drive) -> bool {
    matches!(drive, Drive::Floppy1 | Drive::Floppy2)
}

/// A light and a menu for each Disk II drive, and for each block drive that has a disk. Drawn from right to left.
pub fn lights(ui: &mut Ui, context: &mut Context) {
    for drive in Drive::ALL.into_iter().rev() {
        let disk = context.view.drives[drive as usize].as_ref();
        let text = match disk {
            Some(disk) if disk.name.chars().count() > 18 => {
                RichText::new(disk.name.chars().take(17).chain(['…']).collect::<String>())
            }
            Some(disk) => RichText::new(&disk.name),
            None if is_floppy(drive) => RichText::new(name(drive)).weak(),
            None => continue,
        };
        let id = ui.id().with(name(drive));
        let button = Button::new((Atom::custom(id, vec2(12.0, 12.0)), text));
        let button = button.fill(Colours::of(ui).panel).atom_ui(ui);
        if let Some(rect) = button.rect(id) {
            light(ui, rect, disk);
        }
        let response = button.response.on_hover_text(description(drive));
        response.widget_info(|| {
            WidgetInfo::labeled(WidgetType::Button, true, format!("{} light", name(drive)))
        });
        Popup::menu(&response).show(|ui| menu(ui, drive, context));
    }
}

/// Red while the drive is busy, and yellow if its disk has writes that could not be saved.
fn light(ui: &Ui, rect: Rect, disk: Option<&DriveStatus>) {
    let colours = Colours::of(ui);
    let colour = match disk {
        Some(disk) if disk.busy => {
            ui.painter()
                .circle_filled(rect.center(), 7.0, colours.breakpoint.gamma_multiply(0.3));
            colours.breakpoint
        }
        Some(disk) if disk.save_failure.is_some() => colours.warning,
        Some(_) => colours.breakpoint.lerp_to_gamma(Color32::BLACK, 0.6),
        None => colours.outline,
    };
    ui.painter().circle_filled(rect.center(), 4.0, colour);
}

pub fn menu(ui: &mut Ui, drive: Drive, context: &mut Context) {
    let disk = context.view.drives[drive as usize].as_ref();
    disk_name(ui, disk);
    if let Some(error) = disk.and_then(|disk| disk.save_failure.as_ref()) {
        ui.colored_label(Colours::of(ui).error, error);
    }
    ui.separator();
    buttons(ui, drive, context);
}

fn disk_name(ui: &mut Ui, disk: Option<&DriveStatus>) {
    let Some(disk) = disk else {
        ui.weak("empty");
        return;
    };
    let place = match &disk.path {
        Some(path) => path.to_string_lossy(),
        None if disk.is_temporary => "What the Apple writes to it is not kept".into(),
        None => "From a snapshot, with no file of its own".into(),
    };
    ui.add(Label::new(&disk.name).truncate())
        .on_hover_text(place);
}

fn buttons(ui: &mut Ui, drive: Drive, context: &mut Context) {
    let mut button = |text, help| ui.button(text).on_hover_text(help).clicked();
    if button("Insert…", "Insert a disk without restarting the machine") {
        insert(drive, context);
    }
    let Some(disk) = &context.view.drives[drive as usize] else {
        if button("New…", "Make a blank disk and insert it") {
            let name = if is_floppy(drive) {
                "blank.dsk"
            } else {
                "blank.hdv"
            };
            context.choose_one(
                Question::save("New blank disk", name),
                move |path, context| {
                    context.send(Command::InsertBlank(drive, path));
                },
            );
        }
        if !is_floppy(drive) && button("Folder…", "Insert a folder as a ProDOS volume") {
            context.choose_one(Question::folder("Insert a folder"), move |path, context| {
                context.send(Command::Insert(drive, path));
            });
        }
        return;
    };
    if button("Files", "Look at the files on the disk, and change them") {
        context.with_panel(move |panel: &mut DrivesPanel, _| {
            panel.browser = Some(Browser::new(drive));
        });
        context.reveal(Tab::DRIVES);
    }
    if button("Eject", "Its changes are saved first") {
        context.send(Command::Eject {
            drive,
            discard: false,
        });
    }
    if button("Save as…", "Save the disk as it is now to another file") {
        context.choose_one(
            Question::save("Save the disk as", &disk.name),
            move |path, context| {
                context.send(Command::SaveDiskAs(drive, files::unforced(path)));
            },
        );
    }
    let mut protected = disk.write_protected;
    if ui
        .checkbox(&mut protected, "Protect")
        .on_hover_text("Write-protect the disk")
        .changed()
    {
        context.send(Command::WriteProtect(drive, protected));
    }
}

pub fn insert(drive: Drive, context: &mut Context) {
    context.choose_one(Question::open("Insert a disk"), move |path, context| {
        context.send(Command::Insert(drive, path));
    });
}
