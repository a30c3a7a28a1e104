//! Messages to the user. News is shown beside the menus for a few seconds. Failures stay in a strip of their own
//! until they are dismissed, so that neither covers a panel.

use std::time::Duration;

use egui::{Align, Frame, Layout, Margin, RichText, ScrollArea, TopBottomPanel, Ui};
use egui_phosphor::regular as icon;

use crate::{
    context::{Context, Remedy},
    theme::Colours,
};

const NEWS_SECONDS: f64 = 5.0;
const MOST_FAILURES: usize = 3;

#[derive(Default)]
pub struct Messages {
    news: Option<String>,
    /// When the news was first shown, in egui's time.
    news_since: Option<f64>,
    failures: Vec<Failure>,
}

struct Failure {
    text: String,
    remedy: Option<Remedy>,
}

impl Messages {
    pub fn notify(&mut self, text: String) {
        (self.news, self.news_since) = (Some(text), None);
    }

    pub fn complain(&mut self, text: String) {
        self.complain_and_offer(text, None);
    }

    pub fn complain_and_offer(&mut self, text: String, remedy: Option<Remedy>) {
        self.withdraw(&text);
        if self.failures.len() == MOST_FAILURES {
            self.failures.remove(0);
        }
        self.failures.push(Failure { text, remedy });
    }

    /// Removes a failure that has since been put right.
    pub fn withdraw(&mut self, text: &str) {
        self.failures.retain(|failure| failure.text != text);
    }

    /// The news to show in this frame.
    pub fn news(&mut self, egui: &egui::Context) -> Option<&str> {
        let now = egui.input(|input| input.time);
        let left = *self.news_since.get_or_insert(now) + NEWS_SECONDS - now;
        if left <= 0.0 {
            self.news = None;
        } else if self.news.is_some() {
            egui.request_repaint_after(Duration::from_secs_f64(left));
        }
        self.news.as_deref()
    }

    pub fn show_failures(&mut self, context: &mut Context) {
        let egui = context.egui;
        if self.failures.is_empty() {
            return;
        }
        let frame = Frame::side_top_panel(&egui.style()).inner_margin(Margin::symmetric(4, 4));
        let strip = TopBottomPanel::bottom("failures").frame(frame);
        strip.show_separator_line(false).show(egui, |ui| {
            self.failures
                .retain(|failure| !failure_ui(ui, failure, context));
        });
    }
}

/// True if it was dismissed.
fn failure_ui(ui: &mut Ui, Failure { text, remedy }: &Failure, context: &mut Context) -> bool {
    let colours = Colours::of(ui);
    let frame = Frame::NONE.fill(colours.window.lerp_to_gamma(colours.error, 0.18));
    let frame = frame.corner_radius(6).inner_margin(Margin::symmetric(8, 5));
    let mut dismissed = false;
    frame.show(ui, |ui| {
        ui.horizontal_top(|ui| {
            ui.label(
                RichText::new(icon::WARNING_CIRCLE)
                    .size(16.0)
                    .color(colours.error),
            );
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - if remedy.is_some() { 220.0 } else { 70.0 });
                let area = ScrollArea::vertical().id_salt(text);
                area.min_scrolled_height(64.0)
                    .max_height(64.0)
                    .show(ui, |ui| ui.label(text));
            });
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                dismissed = ui.button("Dismiss").clicked();
                if let Some(remedy) = remedy
                    && ui.button(remedy.label).clicked()
                {
                    (remedy.run)(context);
                }
            });
        });
    });
    dismissed
}
