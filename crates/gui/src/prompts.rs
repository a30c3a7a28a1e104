//! The dialog or file chooser that is waiting for the user. A chooser goes in front of a dialog.

use egui::Id;

use crate::{
    chooser::{Chooser, Question},
    context::{Context, DialogUi, OnChosen},
    dialogs,
};

#[derive(Default)]
pub struct Prompts {
    dialog: Option<(Id, DialogUi)>,
    chooser: Option<(Chooser, OnChosen)>,
}

impl Prompts {
    pub fn is_open(&self) -> bool {
        self.dialog.is_some() || self.chooser.is_some()
    }

    /// It replaces any other dialog.
    pub fn open_dialog(&mut self, dialog: DialogUi, egui: &egui::Context) {
        // A new id makes egui measure the dialog afresh.
        self.dialog = Some((Id::new(egui.cumulative_pass_nr()), dialog));
    }

    pub fn close_dialog(&mut self) {
        self.dialog = None;
    }

    /// Does nothing while another chooser is open, since the system's dialog cannot be withdrawn.
    pub fn choose(&mut self, question: Question, then: OnChosen, context: &Context) {
        let ask = || {
            (
                Chooser::ask(question, &context.settings.recent, context.egui),
                then,
            )
        };
        self.chooser.get_or_insert_with(ask);
    }

    pub fn show(&mut self, context: &mut Context) {
        let egui = context.egui;
        if let Some((chooser, _)) = &mut self.chooser {
            if let Some(paths) = chooser.answer(egui)
                && let Some((_, then)) = self.chooser.take()
                && !paths.is_empty()
            {
                then(paths, context);
            }
        } else if let Some((id, dialog)) = &mut self.dialog
            && !dialogs::show(egui, *id, |ui| dialog(ui, context))
        {
            self.dialog = None;
        }
    }
}
