//! Keeps a copy of the panels' unsaved work while it is edited, and offers the copies that an earlier run left.

use std::{
    io,
    path::Path,
    time::{Duration, Instant},
};

use egui::Id;

use crate::{
    context::Context,
    dialogs,
    panels::Panels,
    storage::drafts::{DraftFolder, PanelDraft},
};

/// The longest that an edit waits before it is copied.
const DELAY: Duration = Duration::from_millis(500);

pub struct Recovery {
    own: DraftFolder,
    abandoned: Vec<DraftFolder>,
    copy_due: Option<Instant>,
}

impl Recovery {
    pub fn new(settings_folder: &Path) -> io::Result<Self> {
        Ok(Self {
            abandoned: DraftFolder::abandoned(settings_folder),
            own: DraftFolder::create(settings_folder)?,
            copy_due: None,
        })
    }

    /// Notes that the user has done something, which may have been an edit.
    pub fn schedule(&mut self) {
        self.copy_due.get_or_insert_with(|| Instant::now() + DELAY);
    }

    /// Called each frame.
    pub fn update(&mut self, panels: &mut Panels, context: &mut Context) {
        let mut result = self.offer(panels, context);
        if let Some(due) = self.copy_due {
            if let Some(wait) = due.checked_duration_since(Instant::now()) {
                context.egui.request_repaint_after(wait);
            } else {
                self.copy_due = None;
                result = self.copy(panels);
            }
        }
        if let Err(error) = result {
            context.complain(format!(
                "Unsaved work could not be copied, so a crash would lose it: {error}"
            ));
        }
    }

    pub fn copy(&mut self, panels: &mut Panels) -> io::Result<()> {
        self.own.keep(drafts(panels))
    }

    /// Forgets the copies, after the user has saved or discarded the work.
    pub fn clear(&mut self) -> io::Result<()> {
        self.own.keep(Vec::new())
    }

    /// Offers one earlier window's work at a time. Closing the dialog leaves it for the next start.
    fn offer(&mut self, panels: &mut Panels, context: &mut Context) -> io::Result<()> {
        let Some(mut folder) = self.abandoned.pop() else {
            return Ok(());
        };
        let (mut restore, mut discard) = (false, false);
        let is_open = dialogs::show(context.egui, Id::new("recovery"), |ui| {
            ui.heading("Restore your unsaved work?");
            ui.label("The window closed before these edits were saved:");
            for PanelDraft { draft, .. } in folder.drafts() {
                ui.strong(dialogs::file_name(&draft.path))
                    .on_hover_text(draft.path.to_string_lossy());
            }
            ui.horizontal(|ui| {
                restore = ui.add(dialogs::main_button(ui, "Restore")).clicked();
                discard = ui.button("Discard").clicked();
                dialogs::closing_button(ui, "Ask me next time");
            });
        });
        if restore {
            for PanelDraft { panel, draft } in folder.drafts() {
                if let Some((tab, panel)) = panels.iter_mut().find(|(tab, _)| tab.0 == panel) {
                    panel.restore(draft.clone(), context);
                    context.reveal(tab);
                }
            }
            // The old copy goes only when the new one exists.
            self.copy(panels)?;
        }
        if restore || discard {
            folder.keep(Vec::new())?;
        } else if is_open {
            self.abandoned.push(folder);
        }
        Ok(())
    }
}

/// All the panels' unsaved work.
pub fn drafts(panels: &mut Panels) -> Vec<PanelDraft> {
    let mut all = Vec::new();
    for (tab, panel) in panels.iter_mut() {
        all.extend(panel.drafts().into_iter().map(|draft| PanelDraft {
            panel: tab.0.into(),
            draft,
        }));
    }
    all
}
