//! What lies above and below the text: the tabs, the notice of a change on the disk, and the status line.

use dhr_debugger::{Activity, Stop};
use dhr_session::View;
use egui::{
    Align, Button, Frame, Id, Layout, RichText, ScrollArea, Sides, Ui,
    scroll_area::ScrollBarVisibility,
};

use super::{
    document::{Document, Origin},
    follow::Follower,
    problems::is_error,
    syntax::Language,
    tabs::Tabs,
};
use crate::context::{Action, Context};
use crate::dialogs::file_name;
use crate::{panels::rows::explain, theme::Colours};

/// What was chosen in the row of tabs, for the panel to do.
#[derive(Clone, Copy)]
pub enum Choice {
    Close,
    Save,
    SaveAs,
    Find,
    Outline,
}

pub fn tabs_ui(
    ui: &mut Ui,
    tabs: &mut Tabs,
    follower: &mut Follower,
    view: &View,
) -> Option<Choice> {
    let mut choice = None;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.menu_button("…", |ui| choice = files_menu(ui, tabs, follower, view))
                .response
                .on_hover_text("Files");
            let outline = ui
                .button(egui_phosphor::regular::LIST_BULLETS)
                .on_hover_text("Outline: go to a label in this file");
            if outline.clicked() {
                choice = Some(Choice::Outline);
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.style_mut().always_scroll_the_only_direction = true;
                ui.spacing_mut().item_spacing.x = 1.0;
                let area = ScrollArea::horizontal()
                    .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
                area.id_salt("tabs").animated(false).show(ui, |ui| {
                    for index in 0..tabs.documents.len() {
                        if tab_ui(ui, tabs, index) {
                            choice = Some(Choice::Close);
                        }
                    }
                });
            });
        });
    });
    choice
}

/// True if the tab should close. It is then the one in front.
fn tab_ui(ui: &mut Ui, tabs: &mut Tabs, index: usize) -> bool {
    let (document, colours, is_active) = (
        &tabs.documents[index],
        Colours::of(ui),
        index == tabs.active,
    );
    let has_errors = document.problems.iter().any(is_error);
    let colour = match (has_errors, is_active) {
        (true, _) => colours.error,
        (_, true) => colours.text,
        _ => colours.dim,
    };
    let name = document.name() + if document.is_unsaved() { " ●" } else { "" };
    let mut name = RichText::new(name).size(11.5).color(colour);
    if document.is_preview() {
        name = name.italics();
    }
    let tab = ui.selectable_label(is_active, name);
    let tab = tab.on_hover_text(match document.origin {
        Origin::Disk => document.path.display().to_string(),
        Origin::BuiltIn => "Built in. Edit it and run it as it is, or save a copy.".into(),
        Origin::Untitled => "Not saved yet".into(),
    });
    let mut closes = tab.middle_clicked();
    if is_active {
        let cross = ui
            .add(Button::new("×").frame_when_inactive(false))
            .on_hover_text("Close this file");
        closes |= cross.clicked();
        let scrolled_to = Id::new("tab scrolled to");
        if ui.data(|data| data.get_temp(scrolled_to)) != Some(tab.id) {
            ui.data_mut(|data| data.insert_temp(scrolled_to, tab.id));
            ui.scroll_to_rect(tab.rect.union(cross.rect), None);
        }
    }
    if tab.clicked() || closes {
        tabs.active = index;
    }
    if tab.double_clicked() {
        tabs.documents[index].keep_open();
    }
    closes
}

fn files_menu(
    ui: &mut Ui,
    tabs: &mut Tabs,
    follower: &mut Follower,
    view: &View,
) -> Option<Choice> {
    let mut choice = None;
    if ui.button("New").clicked() {
        tabs.new_file();
    }
    if let Some(is_unsaved) = tabs.documents.get(tabs.active).map(Document::is_unsaved) {
        if ui.button("Save").clicked() {
            choice = Some(Choice::Save);
        }
        if ui.button("Save as…").clicked() {
            choice = Some(Choice::SaveAs);
        }
        let revert = ui.add_enabled(is_unsaved, Button::new("Revert"));
        if revert
            .on_hover_text("Go back to the saved text. Undo brings your edits back.")
            .clicked()
        {
            tabs.documents[tabs.active].revert();
        }
        if ui.button("Find and replace").clicked() {
            choice = Some(Choice::Find);
        }
    }
    ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        for program in view.symbols.programs() {
            ui.separator();
            for (index, file) in program.files.iter().enumerate() {
                if ui
                    .button(file_name(&file.path))
                    .on_hover_text(file.path.display().to_string())
                    .clicked()
                {
                    follower.show_file(tabs, program, index);
                }
            }
        }
    });
    choice
}

pub fn empty_ui(ui: &mut Ui, tabs: &mut Tabs, context: &mut Context) {
    ui.add_space(ui.available_height() / 4.0);
    explain(
        ui,
        "No source is open. Open a file or a demo, or paste Merlin source on the screen.",
    );
    ui.add_space(6.0);
    ui.vertical_centered(|ui| {
        if ui.button("New source file").clicked() {
            tabs.new_file();
        }
        if ui.button("Show the disassembly").clicked() {
            context
                .out
                .push(Action::ShowCode(context.view.machine.registers().pc));
        }
    });
}

/// True if the program should be built and run.
pub fn status_ui(ui: &mut Ui, tabs: &Tabs, follower: &Follower, context: &mut Context) -> bool {
    let (view, mut places) = (context.view, Vec::new());
    let main_path = tabs.main_path(view);
    let main = main_path.map(file_name);
    let is_basic = (main_path.and_then(|path| tabs.position(path)))
        .is_some_and(|index| tabs.documents[index].language == Language::Basic);
    let verb = if is_basic { "Run" } else { "Assemble" };
    let is_stale = |document: &Document| {
        document
            .built
            .as_ref()
            .is_some_and(|built| !built.alignment.lines.is_exact())
    };
    let wants_building =
        tabs.documents.iter().any(is_stale) || tabs.documents[tabs.active].built.is_none();
    let ((), run) = Sides::new().shrink_left().truncate().show(
        ui,
        |ui| location_ui(ui, tabs, follower, view, &mut places),
        |ui| match main {
            Some(main) => ui
                .add(Button::new(format!("{verb} {main}")).selected(wants_building))
                .on_hover_text("Run the text as it stands, saved or not (F7)"),
            None => ui
                .button("Restart")
                .on_hover_text("This program is built elsewhere: save, then rebuild it there."),
        },
    );
    context.out.append(&mut places);
    run.clicked()
}

/// Says why the build failed, or else where the PC is, through each `PUT` and macro.
fn location_ui(ui: &mut Ui, tabs: &Tabs, follower: &Follower, view: &View, out: &mut Vec<Action>) {
    let errors = follower
        .problems
        .list
        .iter()
        .filter(|problem| is_error(problem))
        .count();
    if errors > 0 {
        let failed = if follower.problems.are_from_build {
            "Not built: "
        } else {
            ""
        };
        let text = format!(
            "{failed}{errors} error{}",
            if errors == 1 { "" } else { "s" }
        );
        let first = follower
            .problems
            .list
            .iter()
            .find(|problem| is_error(problem));
        ui.colored_label(Colours::of(ui).error, text)
            .on_hover_text(first.map(ToString::to_string).unwrap_or_default());
    } else if view.activity == Activity::Stopped(Stop::Returned) {
        ui.weak("The program has returned");
    } else if let Some(pc) = follower.pc(view) {
        ui.spacing_mut().item_spacing.x = 4.0;
        let places: Vec<_> = pc.program.places_of(pc.span()).collect();
        for (depth, &place) in places.iter().rev().enumerate() {
            ui.weak(if depth == 0 { "At" } else { "›" });
            if ui.link(pc.name(place)).clicked() {
                out.push(Action::ShowPlace(pc.program.clone(), place));
            }
        }
    } else if let Some(pc) = follower.movement.pc(view) {
        ui.weak("No source for");
        if ui
            .link(format!("${pc:04X}"))
            .on_hover_text("Show the disassembly")
            .clicked()
        {
            out.push(Action::ShowCode(pc));
        }
    } else {
        ui.weak(format!(
            "Line {}",
            tabs.documents[tabs.active].buffer.caret_line() + 1
        ));
    }
}

pub fn conflict_ui(ui: &mut Ui, document: &mut Document) {
    if document.conflict.is_none() {
        return;
    }
    Frame::NONE
        .fill(Colours::of(ui).warning.gamma_multiply(0.2))
        .inner_margin(5)
        .corner_radius(4)
        .show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal_wrapped(|ui| {
                ui.label("Another program changed this file.");
                if ui
                    .button("Keep my edits")
                    .on_hover_text("Saving will then replace the other program's text")
                    .clicked()
                {
                    document.keep_edits();
                }
                if ui
                    .button("Load the file")
                    .on_hover_text("Undo brings your edits back")
                    .clicked()
                {
                    document.revert();
                }
            });
        });
}
