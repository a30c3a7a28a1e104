//! The rows around the canvas: tabs and menus, the toolbar, a conflict, and the status line.

use dhr_art::{Document, Kind, Place};

use egui::{Button, Frame, RichText, ScrollArea, Sides, Ui};
use egui_phosphor::regular as icon;

use super::{
    brush::icon_button,
    canvas::Canvas,
    commands::{self, HISTORY, SELECTION, ZOOM},
    ink::ink_name,
    program::remembered_places,
};
use crate::{chooser::Question, context::Context, panels::rows::explain, theme::Colours};

/// What the user chose that the panel must carry out.
pub enum Choice {
    New,
    OpenFile,
    Open(Place),
    Close,
    Save,
    SaveAs,
    Resize,
    Cut,
}

pub fn empty_ui(ui: &mut Ui, choice: &mut Option<Choice>, context: &Context) {
    ui.add_space(ui.available_height() / 8.0);
    ui.vertical_centered(|ui| ui.weak(egui::RichText::new(icon::PAINT_BRUSH).size(48.0)));
    explain(
        ui,
        "Draw a sprite, tiles, a font or a picture. Saving it changes the program that uses it.",
    );
    ui.add_space(6.0);
    ui.vertical_centered(|ui| {
        ui.set_max_width(260.0);
        ui.spacing_mut().button_padding.y = 4.0;
        ScrollArea::vertical().show(ui, |ui| {
            ui.vertical_centered_justified(|ui| open_menu(ui, choice, context))
        });
    });
}

fn open_menu(ui: &mut Ui, choice: &mut Option<Choice>, context: &Context) {
    if ui.button(format!("{} New art…", icon::FILE_PLUS)).clicked() {
        *choice = Some(Choice::New);
    }
    if ui
        .button(format!("{} Open art…", icon::FOLDER_OPEN))
        .clicked()
    {
        *choice = Some(Choice::OpenFile);
    }
    let places = remembered_places(context);
    if !places.is_empty() {
        ui.add_space(6.0);
        ui.weak("In this program");
    }
    for place in places {
        let text = format!("{} ({})", place.name(), place.kind.name());
        if ui
            .button(text)
            .on_hover_text(place.path.display().to_string())
            .clicked()
        {
            *choice = Some(Choice::Open(place));
        }
    }
}

pub fn tabs_ui(
    ui: &mut Ui,
    documents: &[Document],
    active: &mut usize,
    choice: &mut Option<Choice>,
    context: &Context,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        for (index, document) in documents.iter().enumerate() {
            let name = document.place().name() + if document.is_unsaved() { " ●" } else { "" };
            let tab = ui.selectable_label(index == *active, RichText::new(name).size(11.5));
            if tab
                .on_hover_text(document.place().path.display().to_string())
                .clicked()
            {
                *active = index;
            }
            if index == *active {
                let cross = ui.add(Button::new("×").frame_when_inactive(false));
                if cross.on_hover_text("Close this art").clicked() {
                    *choice = Some(Choice::Close);
                }
            }
        }
        ui.add_space(4.0);
        let menu = ui.menu_button("+", |ui| {
            ScrollArea::vertical().show(ui, |ui| open_menu(ui, choice, context))
        });
        menu.response
            .on_hover_text("New art, a file, or this program's art");
    });
}

pub fn toolbar_ui(
    ui: &mut Ui,
    document: &mut Document,
    canvas: &mut Canvas,
    saves_strokes: &mut bool,
    choice: &mut Option<Choice>,
    context: &mut Context,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        if icon_button(ui, icon::FLOPPY_DISK, "Save art", false)
            .on_hover_text("Save (Ctrl+S)")
            .clicked()
        {
            *choice = Some(Choice::Save);
        }
        for group in [HISTORY, SELECTION, ZOOM] {
            ui.separator();
            commands::buttons(ui, group, document, canvas);
        }
        ui.separator();
        let grid = icon_button(ui, icon::GRID_FOUR, "Grid", !canvas.hides_grid);
        canvas.hides_grid ^= grid.on_hover_text("Lines between the pixels").clicked();
        let onion_skin = icon_button(ui, icon::STACK_SIMPLE, "Onion skin", canvas.onion_skin);
        canvas.onion_skin ^= onion_skin
            .on_hover_text("Show the frame before, faintly")
            .clicked();
        ui.separator();
        ui.checkbox(saves_strokes, "Save as I draw")
            .on_hover_text("Save after every stroke, so that the running program follows it");
        ui.add_space(4.0);
        ui.menu_button("More", |ui| more_menu(ui, document, choice, context));
    });
}

fn more_menu(
    ui: &mut Ui,
    document: &mut Document,
    choice: &mut Option<Choice>,
    context: &mut Context,
) {
    if ui.button("Save as…").clicked() {
        *choice = Some(Choice::SaveAs);
    }
    if ui
        .add_enabled(document.is_unsaved(), Button::new("Revert"))
        .clicked()
    {
        document.revert();
    }
    ui.separator();
    ui.add_enabled_ui(document.can_resize(), |ui| {
        if ui.button("Resize the frames…").clicked() {
            *choice = Some(Choice::Resize);
        }
        if ui.button("Cut into frames…").clicked() {
            *choice = Some(Choice::Cut);
        }
    });
    ui.separator();
    if let Some(line) = document.convert_line()
        && ui
            .button("Copy the CONVERT line")
            .on_hover_text(&line)
            .clicked()
    {
        ui.ctx().copy_text(line + "\n");
        context.notify("Copied the line. Paste it in the source, before PUT DH.END.");
    }
    if ui
        .button("Export the palette…")
        .on_hover_text("For GIMP, Aseprite or Krita")
        .clicked()
    {
        let file = dhr_picture::palette::gimp_file().into();
        crate::files::save_as(
            Question::save("Export the palette", "apple.gpl"),
            dhr_host::Kind::text("a palette", |text| text.starts_with("GIMP Palette")),
            file,
            context,
        );
    }
}

pub fn conflict_ui(ui: &mut Ui, document: &mut Document) {
    let frame = Frame::NONE.fill(Colours::of(ui).warning.gamma_multiply(0.2));
    frame.inner_margin(5).corner_radius(4).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label("Another program changed this art.");
            if ui.button("Keep my drawing").clicked() {
                document.keep_edits();
            }
            if ui
                .button("Load the file")
                .on_hover_text("Undo brings your drawing back")
                .clicked()
            {
                document.revert();
            }
        });
    });
}

/// Says so if the program would cut the image into other frames than those that are being drawn.
pub fn mismatch_ui(ui: &mut Ui, document: &Document, context: &Context) {
    let (sheet, places) = (document.editor.sheet(), remembered_places(context));
    let Some(used) = places.iter().find(|it| it.is_same_art(document.place())) else {
        return;
    };
    let option = match used.kind {
        Kind::Sprite => "frame",
        Kind::Tiles => "tile",
        Kind::Font | Kind::Picture | Kind::Map => return,
    };
    let size = sheet.frame_size();
    if used.frame.unwrap_or(sheet.image_size()) != size {
        let text = format!("To use these frames, its CONVERT line needs {option}={size}.");
        ui.colored_label(Colours::of(ui).warning, text);
    }
}

pub fn status_ui(ui: &mut Ui, document: &Document, canvas: &Canvas) {
    let (editor, size) = (&document.editor, document.editor.sheet().frame_size());
    let mut parts = vec![format!("{} x {}", size.width, size.height)];
    if editor.sheet().count() > 1 {
        let what = match document.place().kind {
            Kind::Tiles => "tiles",
            Kind::Font => "characters",
            Kind::Sprite | Kind::Picture | Kind::Map => "frames",
        };
        parts.push(format!("{} {what}", editor.sheet().count()));
    }
    if let Some(area) = editor.selection() {
        parts.push(format!("{} x {} selected", area.width(), area.height()));
    }
    let pointed = canvas
        .hovered
        .map(|at| format!("{}, {}: {}", at.x, at.y, ink_name(at.get(editor.frame()))));
    Sides::new().show(
        ui,
        |ui| ui.weak(parts.join(", ")),
        |ui| ui.weak(pointed.unwrap_or_default()),
    );
}
