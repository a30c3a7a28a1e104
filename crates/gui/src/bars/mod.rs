//! The bars above and below the panels.

mod menu_bar;
mod status_bar;
mod toolbar;

use egui::{Frame, Margin, TopBottomPanel};

use crate::context::Context;

/// `news` is a passing message, shown beside the menus.
pub fn show(context: &mut Context, news: Option<&str>) {
    let egui = context.egui;
    let frame = Frame::side_top_panel(&egui.style()).inner_margin(Margin::symmetric(8, 4));
    let top = TopBottomPanel::top("menus and tools");
    top.frame(frame)
        .show_separator_line(false)
        .show(egui, |ui| {
            menu_bar::ui(ui, news, context);
            toolbar::ui(ui, context);
        });
    let bottom = TopBottomPanel::bottom("status");
    bottom
        .frame(frame)
        .show_separator_line(false)
        .show(egui, |ui| status_bar::ui(ui, context));
}
