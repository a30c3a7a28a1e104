//! The bottom bar: what the machine is doing, the history slider and the drive lights.

use dhr_debugger::{Activity, Language, Motion, Stop};
use dhr_session::{Command, Describe, View};
use egui::{Align, Label, Layout, RichText, Slider, Ui, vec2};

use crate::{context::Context, panels::drives, settings, theme::Colours};

pub fn ui(ui: &mut Ui, context: &mut Context) {
    ui.horizontal(|ui| {
        let size = vec2(ui.available_width() * 0.365, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            activity(ui, context.view);
            if context.is_stopped()
                && context.view.language != Language::Basic
                && context.settings.layout == settings::Layout::Code
            {
                registers(ui, context.view);
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            drives::lights(ui, context);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                history(ui, context);
            });
        });
    });
}

fn activity(ui: &mut Ui, view: &View) {
    let colours = Colours::of(ui);
    let (colour, text) = match &view.activity {
        Activity::Running => (colours.on, "Running".into()),
        Activity::Searching(done) => (
            colours.accent,
            format!("Searching history: {:.0}%. Pause stops it", done * 100.0),
        ),
        Activity::Stopped(stop) => {
            let pc = view.machine.registers().pc;
            let line = view
                .source
                .as_ref()
                .map(|line| format!(", {line}"))
                .unwrap_or_default();
            let why = if matches!(stop, Stop::Done | Stop::Paused) {
                String::new()
            } else {
                format!(": {}", stop.describe())
            };
            let place = match &view.source {
                Some(source) if view.language == Language::Basic => source.to_string(),
                _ => format!("${pc:04X}{line}"),
            };
            (colours.warning, format!("Paused at {place}{why}"))
        }
    };
    ui.colored_label(colour, "●");
    ui.add(Label::new(text).truncate());
}

/// For the layout that has no Registers panel.
fn registers(ui: &mut Ui, view: &View) {
    let dhr_machine::Registers { a, x, y, s, p, .. } = view.machine.registers();
    let text = format!(" A={a:02X} X={x:02X} Y={y:02X} S={s:02X} P={p:02X}");
    if ui.available_width() > 120.0 {
        ui.add(
            Label::new(
                RichText::new(text)
                    .monospace()
                    .color(Colours::of(ui).number),
            )
            .truncate(),
        );
    }
}

fn history(ui: &mut Ui, context: &mut Context) {
    let (history, mut cycle) = (context.view.history.clone(), context.view.machine.cycles());
    let timing = context.view.machine.timing();
    let seconds = |cycles| timing.seconds(cycles);
    let behind = history.end().saturating_sub(cycle);
    let length = seconds(history.end() - history.start());
    let place = match behind {
        0 => format!("{length:.1} s kept"),
        1..10_000 => format!("{behind} cycles back"),
        _ => format!("{:.2} of {length:.1} s back", seconds(behind)),
    };

    let name = ui.weak("History");
    ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(40.0);
    ui.spacing_mut().slider_rail_height = 4.0;
    let slider = Slider::new(&mut cycle, history)
        .show_value(false)
        .smart_aim(false);
    let slider = ui
        .add(slider.handle_shape(egui::style::HandleShape::Circle))
        .labelled_by(name.id)
        .on_hover_text("Drag to any moment. Running on from there replays it");
    // A handle that is held still reports a change whenever the nearest instruction is not exactly under it.
    let moved = slider.drag_started() || slider.drag_delta().x != 0.0 || !slider.dragged();
    if slider.changed() && moved {
        context.send(Command::Move(Motion::Seek(cycle)));
    }
    ui.add(Label::new(RichText::new(place).weak()).truncate());
}
