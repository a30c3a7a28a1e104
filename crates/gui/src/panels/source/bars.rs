//! What lies above and below the text: the tabs, the notice of a change on the disk, and the status line.

use dhr_debugger::{Activity, Stop, View};
use egui::{
    Align, Button, Frame, Layout, RichText, ScrollArea, Sides, Ui, scroll_area::ScrollBarVisibility,
};

use super::{
    SourcePanel,
    closing::Closing,
    document::{Document, Home, file_name},
    problems::is_error,
};
use crate::{
    panels::{Action, Context, rows::explain},
    theme::Colours,
};

impl SourcePanel {
    pub(super) fn tabs_ui(&mut self, ui: &mut Ui, context: &mut Context) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.menu_button("…", |ui| self.files_menu(ui, context))
                    .response
                    .on_hover_text("Files");
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.style_mut().always_scroll_the_only_direction = true;
                    ui.spacing_mut().item_spacing.x = 1.0;
                    let area = ScrollArea::horizontal()
                        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
                    area.id_salt("tabs").animated(false).show(ui, |ui| {
                        (0..self.documents.len())
                            .for_each(|index| self.tab_ui(ui, index, context.view));
                    });
                });
            });
        });
    }

    fn tab_ui(&mut self, ui: &mut Ui, index: usize, view: &View) {
        let (document, colours, is_active) = (
            &self.documents[index],
            Colours::of(ui),
            index == self.active,
        );
        let has_errors = view
            .diagnostics
            .iter()
            .any(|problem| is_error(problem) && problem.path == document.path);
        let colour = match (has_errors, is_active) {
            (true, _) => colours.error,
            (_, true) => colours.text,
            _ => colours.dim,
        };
        let name = document.name() + if document.is_unsaved() { " ●" } else { "" };
        let tab = ui.selectable_label(is_active, RichText::new(name).size(11.5).color(colour));
        let tab = tab.on_hover_text(match document.home {
            Home::Disk => document.path.display().to_string(),
            Home::BuiltIn => "Built in. Edit it and run it as it is, or save a copy.".into(),
            Home::Untitled => "Not saved yet".into(),
        });
        let mut closes = tab.middle_clicked();
        if is_active {
            let cross = ui
                .add(Button::new("×").frame_when_inactive(false))
                .on_hover_text("Close this file");
            closes |= cross.clicked();
            if self.tab_in_sight.replace(tab.id) != Some(tab.id) {
                ui.scroll_to_rect(tab.rect.union(cross.rect), None);
            }
        }
        if tab.clicked() || closes {
            self.active = index;
            self.closing = closes.then_some(Closing::Tab);
        }
    }

    fn files_menu(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.button("New").clicked() {
            self.new_file();
        }
        if let Some(is_unsaved) = self.documents.get(self.active).map(Document::is_unsaved) {
            if ui.button("Save").clicked() {
                self.save(context);
            }
            if ui.button("Save as…").clicked() {
                context.out.push(Action::SaveSourceAs);
            }
            let revert = ui.add_enabled(is_unsaved, Button::new("Revert"));
            if revert
                .on_hover_text("Go back to the saved text. Undo brings your edits back.")
                .clicked()
            {
                self.documents[self.active].revert();
            }
            if ui.button("Find and replace").clicked() {
                self.find();
            }
        }
        ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
            for program in context.view.symbols.programs() {
                ui.separator();
                for (index, file) in program.files.iter().enumerate() {
                    if ui
                        .button(file_name(&file.path))
                        .on_hover_text(file.path.display().to_string())
                        .clicked()
                    {
                        self.show_file(program, index);
                    }
                }
            }
        });
    }

    pub(super) fn empty_ui(&mut self, ui: &mut Ui, context: &mut Context) {
        ui.add_space(ui.available_height() / 4.0);
        explain(
            ui,
            "No source is open. Open a file or a demo, or paste Merlin source on the screen.",
        );
        ui.add_space(6.0);
        ui.vertical_centered(|ui| {
            if ui.button("New source file").clicked() {
                self.new_file();
            }
            if ui.button("Show the disassembly").clicked() {
                context
                    .out
                    .push(Action::ShowCode(context.view.machine.registers().pc));
            }
        });
    }

    pub(super) fn status_ui(&mut self, ui: &mut Ui, context: &mut Context) {
        let (view, mut places) = (context.view, Vec::new());
        let main = self.main_path(view).map(file_name);
        let is_stale = |document: &Document| {
            document
                .built
                .as_ref()
                .is_some_and(|built| !built.alignment.lines.is_exact())
        };
        let wants_building =
            self.documents.iter().any(is_stale) || self.documents[self.active].built.is_none();
        let ((), run) = Sides::new().shrink_left().truncate().show(
            ui,
            |ui| self.whereabouts_ui(ui, view, &mut places),
            |ui| match main {
                Some(main) => ui
                    .add(Button::new(format!("Assemble {main}")).selected(wants_building))
                    .on_hover_text("Assemble the text as it stands, saved or not, and run it (F7)"),
                None => ui
                    .button("Restart")
                    .on_hover_text("This program is built elsewhere: save, then rebuild it there."),
            },
        );
        context.out.append(&mut places);
        if run.clicked() {
            self.assemble(context);
        }
    }

    /// Says why the build failed, or else where the PC is, through each `PUT` and macro.
    fn whereabouts_ui(&self, ui: &mut Ui, view: &View, out: &mut Vec<Action>) {
        let errors = view
            .diagnostics
            .iter()
            .filter(|problem| is_error(problem))
            .count();
        if errors > 0 {
            let text = format!(
                "Not built: {errors} error{}",
                if errors == 1 { "" } else { "s" }
            );
            ui.colored_label(Colours::of(ui).error, text)
                .on_hover_text("The program that was running is left as it was.");
        } else if view.activity == Activity::Stopped(Stop::Returned) {
            ui.weak("The program has returned");
        } else if let Some(pc) = self.seen.pc(view) {
            ui.spacing_mut().item_spacing.x = 4.0;
            let places: Vec<_> = pc.program.places_of(pc.span()).collect();
            for (depth, &place) in places.iter().rev().enumerate() {
                ui.weak(if depth == 0 { "At" } else { "›" });
                if ui
                    .link(format!(
                        "{}:{}",
                        file_name(&pc.program.files[place.file].path),
                        place.line
                    ))
                    .clicked()
                {
                    out.push(Action::ShowPlace(pc.program.clone(), place));
                }
            }
        } else if let Some(pc) = self.seen.motion.pc(view) {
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
                self.documents[self.active].buffer.caret_line() + 1
            ));
        }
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
