//! Questions and pages that cover the window until they are answered.

use std::path::PathBuf;

use dhr_debugger::Command;
use dhr_disk::Drive;
use egui::{Button, Grid, Id, Key, Modal, RichText, ScrollArea, TextEdit, Ui};

use super::{Workbench, controls::MENUS};
use crate::{NAME, dock::Tab, theme::Colours};

const APPLE_KEYS: [(&str, &str); 5] = [
    ("Left Alt", "Open Apple, button 0"),
    ("Right Alt", "Closed Apple, button 1"),
    ("Backspace", "Left arrow"),
    ("Delete", "Delete"),
    ("Caps Lock", "Caps Lock, down at first"),
];

pub enum Dialog {
    /// Where a binary should be loaded.
    Address {
        path: PathBuf,
        text: String,
    },
    /// With the reason why something would be lost.
    QuitAnyway(String),
    EjectAnyway(Drive, String),
    Shortcuts,
    About,
}

impl Workbench {
    pub(super) fn dialog_ui(&mut self) {
        let Some(mut dialog) = self.dialog.take() else {
            return;
        };
        let modal = Modal::new(Id::new(std::mem::discriminant(&dialog)));
        let modal = modal
            .frame(egui::Frame::popup(&self.egui.style()).inner_margin(16.0))
            .show(&self.egui.clone(), |ui| {
                ui.set_max_width(420.0);
                ui.spacing_mut().item_spacing.y = 8.0;
                match &mut dialog {
                    Dialog::Address { path, text } => {
                        if let Some(address) = ask_address(ui, path, text) {
                            self.send(Command::OpenBinary {
                                path: path.clone(),
                                address,
                            });
                        }
                    }
                    Dialog::QuitAnyway(why) => {
                        self.has_quit = self.confirm_loss(ui, why, "Quit and lose it")
                    }
                    Dialog::EjectAnyway(drive, why) => {
                        if self.confirm_loss(ui, why, "Eject and lose it") {
                            self.send(Command::Eject {
                                drive: *drive,
                                discard: true,
                            });
                        }
                    }
                    Dialog::Shortcuts => shortcuts(ui),
                    Dialog::About => about(ui),
                }
            });
        if !modal.should_close() {
            self.dialog.get_or_insert(dialog);
        }
    }

    fn confirm_loss(&mut self, ui: &mut Ui, why: &str, choice: &str) -> bool {
        ui.heading("Something is not saved");
        ui.label(why);
        let buttons = ui.horizontal(|ui| {
            if closing_button(ui, "Go back and save it elsewhere") {
                self.reveal(Tab::Drives);
            }
            closing_button(ui, choice)
        });
        buttons.inner
    }
}

fn closing_button(ui: &mut Ui, text: &str) -> bool {
    let clicked = ui.button(text).clicked();
    if clicked {
        ui.close();
    }
    clicked
}

fn ask_address(ui: &mut Ui, path: &std::path::Path, text: &mut String) -> Option<u16> {
    let name = path.file_name().unwrap_or_default().display();
    ui.heading(format!("Where does {name} go?"));
    ui.label("Its name and contents give no address. If it is a binary, it will be loaded and started at:");
    ui.horizontal(|ui| {
        let label = ui.label("Address in hex, such as 6000");
        let field = TextEdit::singleline(text)
            .font(egui::TextStyle::Monospace)
            .desired_width(60.0);
        ui.add(field).labelled_by(label.id).request_focus();
    });
    let address = u16::from_str_radix(text.trim().trim_start_matches('$'), 16).ok();
    let buttons = ui.horizontal(|ui| {
        let load = ui
            .add_enabled(address.is_some(), Button::new("Load and run"))
            .clicked();
        closing_button(ui, "Cancel");
        load || ui.input(|input| input.key_pressed(Key::Enter))
    });
    address.filter(|_| buttons.inner).inspect(|_| ui.close())
}

fn shortcuts(ui: &mut Ui) {
    let room = ui.ctx().content_rect().size() - egui::vec2(80.0, 150.0);
    ui.set_width(room.x.min(860.0));
    ui.heading("Shortcuts");
    ui.weak("Keys go to the Apple unless a text field has them. Escape or a click elsewhere gives them back.");
    ScrollArea::both()
        .min_scrolled_height(room.y)
        .max_height(room.y)
        .show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.columns_const(|columns: &mut [Ui; 3]| {
                for menu in MENUS {
                    let controls = menu.groups.iter().copied().flatten();
                    let rows: Vec<_> = controls
                        .filter_map(|control| {
                            Some((
                                columns[0].ctx().format_shortcut(&control.shortcut?),
                                control.name,
                            ))
                        })
                        .collect();
                    let column = match menu.name {
                        "Run" => 0,
                        "File" | "Edit" | "Machine" => 1,
                        _ => 2,
                    };
                    key_table(&mut columns[column], menu.name, &rows);
                }
                key_table(&mut columns[2], "The Apple's keys", &APPLE_KEYS);
            });
        });
    closing_button(ui, "Close");
}

fn key_table(ui: &mut Ui, title: &str, rows: &[(impl AsRef<str>, &str)]) {
    if rows.is_empty() {
        return;
    }
    ui.label(RichText::new(title).color(Colours::of(ui).accent));
    Grid::new(title)
        .min_col_width(112.0)
        .min_row_height(0.0)
        .show(ui, |ui| {
            for (keys, name) in rows {
                ui.monospace(keys.as_ref());
                ui.label(*name);
                ui.end_row();
            }
        });
    ui.add_space(8.0);
}

fn about(ui: &mut Ui) {
    ui.heading(format!("{NAME} {}", env!("CARGO_PKG_VERSION")));
    ui.label(concat!(
        env!("CARGO_PKG_DESCRIPTION"),
        ", under the MIT licence."
    ));
    ui.label("It grew from Jonathan Graham's article on drawing double hi-res lines. Each demo credits its own idea.");
    ui.weak(
        "The firmware and font are the project's own. Apple is a trademark of Apple Inc., which has no part in this.",
    );
    closing_button(ui, "Close");
}
