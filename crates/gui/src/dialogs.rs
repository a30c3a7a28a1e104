//! The small modal dialogs, and the parts that all dialogs share.

use std::path::{Path, PathBuf};

use dhr_session::Command;
use egui::{
    Button, Frame, Grid, Id, Key, Modal, RichText, ScrollArea, Sides, TextEdit, Ui, Vec2, vec2,
};
use egui_phosphor::regular as icon;

use crate::{
    NAME,
    context::{Action, Context, Tab},
    theme::Colours,
};

const APPLE_KEYS: [(&str, &str); 5] = [
    ("Left Alt", "Open Apple, button 0"),
    ("Right Alt", "Closed Apple, button 1"),
    ("Backspace", "Left arrow, or Delete"),
    ("Delete", "Delete"),
    ("Caps Lock", "Caps Lock, down at first"),
];

/// Draws a modal dialog for one frame. False once it has been closed.
pub fn show(egui: &egui::Context, id: Id, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::popup(&egui.style())
        .inner_margin(16.0)
        .corner_radius(10);
    let modal = Modal::new(id).frame(frame).show(egui, |ui| {
        ui.set_max_width(420.0);
        ui.spacing_mut().item_spacing.y = 8.0;
        ui.spacing_mut().button_padding = vec2(10.0, 4.0);
        contents(ui);
    });
    !modal.should_close()
}

/// The most that a dialog's contents may take, below its title.
pub fn room(ui: &Ui) -> Vec2 {
    ui.ctx().content_rect().size() - vec2(80.0, 120.0)
}

/// A heading, with a button that closes the dialog.
pub fn title(ui: &mut Ui, text: &str) {
    let close = Button::new(RichText::new(icon::X).size(16.0)).frame_when_inactive(false);
    let (_, close) = Sides::new().show(ui, |ui| ui.heading(text), |ui| ui.add(close));
    if close.on_hover_text("Close (Esc)").clicked() {
        ui.close();
    }
}

/// The button for the answer that most users want.
pub fn main_button(ui: &Ui, text: &str) -> Button<'static> {
    let colours = Colours::of(ui);
    Button::new(RichText::new(text).color(colours.field)).fill(colours.accent)
}

pub fn closing_button(ui: &mut Ui, text: &str) -> bool {
    let clicked = ui.button(text).clicked();
    if clicked {
        ui.close();
    }
    clicked
}

pub fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

#[derive(Clone, Copy)]
pub enum Unsaved {
    Save,
    Discard,
}

/// Asks what should become of unsaved files. Cancel closes the dialog.
pub fn ask_about_unsaved<'a>(
    ui: &mut Ui,
    paths: impl IntoIterator<Item = &'a Path>,
) -> Option<Unsaved> {
    ui.heading("Save your edits?");
    for path in paths {
        ui.label(format!("{} has edits that are not saved.", file_name(path)));
    }
    let mut answer = None;
    ui.horizontal(|ui| {
        if ui.add(main_button(ui, "Save")).clicked() {
            answer = Some(Unsaved::Save);
        }
        if ui.button("Discard").clicked() {
            answer = Some(Unsaved::Discard);
        }
        closing_button(ui, "Cancel");
    });
    answer
}

/// Says why a disk's writes would be lost, and performs `action` if the user accepts that.
pub fn confirm_loss(why: String, choice: &'static str, action: Action, context: &mut Context) {
    let mut action = Some(action);
    context.dialog(move |ui, context| {
        ui.heading("Something is not saved");
        ui.label(&why);
        ui.horizontal(|ui| {
            if closing_button(ui, "Go back and save it elsewhere") {
                context.reveal(Tab::DRIVES);
            }
            if closing_button(ui, choice) {
                context.out.extend(action.take());
            }
        });
    });
}

/// Says why a file should not be replaced, and calls `replace` if the user insists.
pub fn confirm_replace(
    why: String,
    replace: impl FnOnce(&mut Context) + 'static,
    context: &mut Context,
) {
    let mut replace = Some(replace);
    context.dialog(move |ui, context| {
        ui.heading("Replace this file?");
        ui.label(&why);
        ui.horizontal(|ui| {
            closing_button(ui, "Keep it");
            if closing_button(ui, "Replace it")
                && let Some(replace) = replace.take()
            {
                replace(context);
            }
        });
    });
}

/// Asks where a binary should be loaded, and loads it.
pub fn ask_address(path: PathBuf, context: &mut Context) {
    let mut text = String::new();
    context.dialog(move |ui, context| {
        ui.heading(format!("Where does {} go?", file_name(&path)));
        ui.label("Its name and contents give no address. If it is a binary, it will be loaded and started at:");
        ui.horizontal(|ui| {
            let label = ui.label("Address in hex, such as 6000");
            let field = TextEdit::singleline(&mut text).font(egui::TextStyle::Monospace);
            ui.add(field.desired_width(60.0)).labelled_by(label.id).request_focus();
        });
        let address = u16::from_str_radix(text.trim().trim_start_matches('$'), 16).ok();
        ui.horizontal(|ui| {
            let load = ui.add_enabled(address.is_some(), main_button(ui, "Load and run"));
            if let Some(address) = address
                && (load.clicked() || ui.input(|input| input.key_pressed(Key::Enter)))
            {
                context.send(Command::OpenBinary { path: path.clone(), address });
                ui.close();
            }
            closing_button(ui, "Cancel");
        });
    });
}

/// The shortcuts of one menu: each row has the keys and what they do.
pub struct KeyTable {
    pub title: &'static str,
    pub rows: Vec<(String, &'static str)>,
}

pub fn shortcuts(ui: &mut Ui, tables: &[KeyTable]) {
    let room = room(ui) - vec2(0.0, 30.0);
    ui.set_width(room.x.min(900.0));
    title(ui, "Shortcuts");
    ui.weak("Keys go to the Apple unless a text field has them. Escape or a click elsewhere gives them back.");
    let area = ScrollArea::both()
        .min_scrolled_height(room.y)
        .max_height(room.y);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.columns_const(|columns: &mut [Ui; 3]| {
            for table in tables {
                let column = match table.title {
                    "Run" | "Machine" => 0,
                    "File" | "Edit" => 1,
                    _ => 2,
                };
                key_table(&mut columns[column], table.title, &table.rows);
            }
            key_table(&mut columns[2], "The Apple's keys", &APPLE_KEYS);
        });
    });
}

fn key_table(ui: &mut Ui, title: &str, rows: &[(impl AsRef<str>, &str)]) {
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

pub fn about(ui: &mut Ui) {
    title(ui, &format!("{NAME} {}", env!("CARGO_PKG_VERSION")));
    ui.label(concat!(
        env!("CARGO_PKG_DESCRIPTION"),
        ", under the MIT licence."
    ));
    ui.label("It grew from Jonathan Graham's article on drawing double hi-res lines. Each demo credits its own idea.");
    ui.label("The icons are from Phosphor Icons, under the MIT licence.");
    ui.weak("The firmware and font are the project's own. Apple is a trademark of Apple Inc., which has no part in this.");
}
