//! The places where some bytes or text were found, and the bar that goes through them.

use dhr_debugger::{Error, Pattern, Region};
use dhr_machine::{Location, Machine};
use egui::{Button, Label, RichText, Ui};
use egui_phosphor::regular as icon;

use crate::panels::rows::grouped;

pub struct Search {
    text: String,
    size: u16,
    found: Vec<Location>,
    current: usize,
}

pub enum Step {
    Show(Region),
    Close,
}

impl Search {
    /// Starts at the first place at or after `from`.
    pub fn new(text: &str, from: Location, machine: &Machine) -> Result<Self, Error> {
        let pattern = Pattern::parse(text)?;
        let found = pattern.find(machine);
        let order = |at: Location| (at.bank(), at.address());
        Ok(Self {
            text: text.into(),
            size: pattern.size(),
            current: found
                .iter()
                .position(|&at| order(at) >= order(from))
                .unwrap_or(0),
            found,
        })
    }

    pub fn current(&self) -> Option<Region> {
        let at = *self.found.get(self.current)?;
        Some(Region {
            start: at.into(),
            end: at.address() + (self.size - 1),
        })
    }

    pub fn ui(&mut self, ui: &mut Ui) -> Option<Step> {
        let (count, mut step) = (self.found.len(), None);
        let moves = [
            (icon::CARET_UP, "The one before", count.saturating_sub(1)),
            (icon::CARET_DOWN, "The next one", 1),
        ];
        for (icon, help, distance) in moves {
            if ui
                .add_enabled(count > 0, Button::new(icon))
                .on_hover_text(help)
                .clicked()
            {
                self.current = (self.current + distance) % count;
                step = self.current().map(Step::Show);
            }
        }
        if ui.button(icon::X).on_hover_text("End the search").clicked() {
            step = Some(Step::Close);
        }
        ui.label(match count {
            0 => "Not found in any bank:".into(),
            _ => format!(
                "{} of {}:",
                grouped(self.current as u64 + 1),
                grouped(count as u64)
            ),
        });
        ui.add(Label::new(RichText::new(&self.text).monospace()).truncate());
        step
    }
}
