//! Nothing that is unsaved is closed until the user has said what becomes of it.

use egui::{Frame, Id, Modal};

use super::SourcePanel;
use crate::panels::{Action, Context};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Closing {
    /// The tab in front.
    Tab,
    Window,
}

impl SourcePanel {
    /// True if nothing would be lost. Otherwise the user is asked, and [`Action::Quit`] follows once that is so.
    pub fn request_quit(&mut self) -> bool {
        self.closing = self
            .documents
            .iter()
            .any(super::Document::is_unsaved)
            .then_some(Closing::Window);
        self.closing.is_none()
    }

    pub(super) fn closing_ui(&mut self, egui: &egui::Context, context: &mut Context) {
        let Some(closing) = self.closing else { return };
        let at_stake = |&index: &usize| {
            (closing == Closing::Window || index == self.active)
                && self.documents[index].is_unsaved()
        };
        let unsaved: Vec<_> = (0..self.documents.len()).filter(at_stake).collect();
        if unsaved.is_empty() {
            self.closing = None;
            return match closing {
                Closing::Tab => self.close(self.active),
                Closing::Window => context.out.push(Action::Quit),
            };
        }

        let modal = Modal::new(Id::new("unsaved edits"))
            .frame(Frame::popup(&egui.style()).inner_margin(16.0))
            .show(egui, |ui| {
                ui.set_width(340.0);
                ui.spacing_mut().item_spacing.y = 8.0;
                ui.heading("Save your edits?");
                for &index in &unsaved {
                    ui.label(format!(
                        "{} has edits that are not saved.",
                        self.documents[index].name()
                    ));
                }

                ui.horizontal(|ui| {
                    if ui.button("Save").clicked() {
                        self.save_each(&unsaved, context);
                    }
                    if ui.button("Discard").clicked() {
                        unsaved
                            .iter()
                            .for_each(|&index| self.documents[index].revert());
                    }
                    if ui.button("Cancel").clicked() {
                        ui.close();
                    }
                });
            });
        if modal.should_close() {
            self.closing = None;
        }
    }

    /// Stops at a file that needs a name or cannot be saved, and leaves it in front.
    fn save_each(&mut self, unsaved: &[usize], context: &mut Context) {
        for &index in unsaved {
            self.active = index;
            self.save(context);
            if self.documents[index].is_unsaved() {
                break;
            }
        }
    }
}
