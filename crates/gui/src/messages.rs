//! Messages that float over the window: news fades, and failures stay until they are dismissed.

use std::time::Duration;

use egui::{Align2, Area, Frame, Id, Order, ScrollArea, Stroke, vec2};

use crate::theme::Colours;

const NEWS_SECONDS: f64 = 4.0;
const MOST: usize = 4;

#[derive(Default)]
pub struct Messages(Vec<Message>);

struct Message {
    text: String,
    is_failure: bool,
    first_shown: Option<f64>,
}

impl Messages {
    pub fn notify(&mut self, text: String) {
        self.0.retain(|message| message.is_failure);
        self.add(text, false);
    }

    pub fn complain(&mut self, text: String) {
        self.add(text, true);
    }

    /// Withdraws a failure that has since been put right.
    pub fn withdraw(&mut self, text: &str) {
        self.0.retain(|message| message.text != text);
    }

    fn add(&mut self, text: String, is_failure: bool) {
        self.withdraw(&text);
        self.0.drain(..self.0.len().saturating_sub(MOST - 1));
        self.0.push(Message {
            text,
            is_failure,
            first_shown: None,
        });
    }

    pub fn show(&mut self, egui: &egui::Context) {
        if self.0.is_empty() {
            return;
        }
        let now = egui.input(|input| input.time);
        let area = Area::new(Id::new("messages"))
            .anchor(Align2::RIGHT_BOTTOM, vec2(-12.0, -40.0))
            .order(Order::Foreground);
        area.show(egui, |ui| {
            ui.set_width(440.0);
            self.0.retain_mut(|message| {
                let left = *message.first_shown.get_or_insert(now) + NEWS_SECONDS - now;
                if !message.is_failure {
                    egui.request_repaint_after(Duration::from_secs_f64(left.max(0.0)));
                }
                !message.ui(ui) && (message.is_failure || left > 0.0)
            });
        });
    }
}

impl Message {
    /// True if it was dismissed.
    fn ui(&self, ui: &mut egui::Ui) -> bool {
        let colours = Colours::of(ui);
        let edge = Stroke::new(
            1.0,
            if self.is_failure {
                colours.error
            } else {
                colours.accent
            },
        );
        let frame = Frame::popup(ui.style())
            .stroke(edge)
            .inner_margin(10.0)
            .show(ui, |ui| {
                ui.horizontal_top(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width(ui.available_width() - 70.0);
                        let text = ScrollArea::vertical()
                            .id_salt(&self.text)
                            .min_scrolled_height(140.0)
                            .max_height(140.0);
                        text.show(ui, |ui| ui.label(&self.text));
                    });
                    ui.button("Dismiss").clicked()
                })
            });
        frame.inner.inner
    }
}
