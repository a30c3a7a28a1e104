//! The dialog that gives an address a name.

use dhr_session::Command;
use egui::{Key, TextEdit, TextStyle, Ui, text::CCursor, text_selection::CCursorRange};

use crate::{
    context::Context,
    dialogs::{closing_button, main_button},
    theme::Colours,
};

/// A menu entry that opens the dialog.
pub fn button(ui: &mut Ui, text: &str, address: u16, context: &mut Context) {
    let help = "The name shows in every panel, works in the console, and goes into an exported disassembly";
    if ui.button(text).on_hover_text(help).clicked() {
        ask(address, context);
    }
}

fn ask(address: u16, context: &mut Context) {
    let old = context.view.symbols.labels().name_at(address);
    let (has_name, mut text) = (old.is_some(), old.unwrap_or_default().to_owned());
    context.dialog(move |ui, context| {
        let heading = ui.heading(format!("Name ${address:04X}"));
        let field = TextEdit::singleline(&mut text).font(TextStyle::Monospace);
        let mut field = field.hint_text("PLOT").desired_width(260.0).show(ui);
        let response = field.response.labelled_by(heading.id);
        if !response.has_focus() {
            response.request_focus();
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), response.id);
        }
        let name = text.trim();
        let checked = context.view.symbols.check_label(address, name);
        if let Err(error) = &checked
            && !name.is_empty()
        {
            ui.colored_label(Colours::of(ui).error, error.to_string());
        }
        ui.horizontal(|ui| {
            let button = ui.add_enabled(checked.is_ok(), main_button(ui, "Name it"));
            if checked.is_ok()
                && (button.clicked() || ui.input(|input| input.key_pressed(Key::Enter)))
            {
                context.send(Command::Label {
                    address,
                    name: Some(name.into()),
                });
                ui.close();
            }
            if has_name && closing_button(ui, "Remove the name") {
                context.send(Command::Label {
                    address,
                    name: None,
                });
            }
            closing_button(ui, "Cancel");
        });
    });
}
