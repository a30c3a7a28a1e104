//! The menu bar and toolbar above the panels, and the timeline below them.

use dhr_debugger::{Activity, Command, Goal, Spot, Stop};
use dhr_machine::CYCLES_PER_SECOND;
use egui::{
    Align, Button, ComboBox, Frame, Label, Layout, Margin, MenuBar, PopupCloseBehavior, RichText,
    Slider, TopBottomPanel, Ui,
    containers::menu::{MenuConfig, SubMenuButton},
    vec2,
};

use super::{
    Workbench,
    controls::{Control, Effect, MENUS},
    menus,
};
use crate::{dock::Tab, theme::Colours, worker::Speed};

const PLOT_FILE: &str = "DH.PLOT.S";

impl Workbench {
    pub(super) fn bars(&mut self) {
        let egui = self.egui.clone();
        let frame = Frame::side_top_panel(&egui.style()).inner_margin(Margin::symmetric(8, 4));
        TopBottomPanel::top("bars")
            .frame(frame)
            .show_separator_line(false)
            .show(&egui, |ui| {
                MenuBar::new().ui(ui, |ui| self.menu_bar(ui));
                ui.spacing_mut().interact_size.y = 24.0;
                ui.horizontal_wrapped(|ui| self.toolbar(ui));
            });
        TopBottomPanel::bottom("timeline")
            .frame(frame)
            .show_separator_line(false)
            .show(&egui, |ui| {
                ui.horizontal(|ui| {
                    self.status(ui);
                    self.timeline(ui);
                });
            });
    }

    fn menu_bar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().button_padding.x = 6.0;
        for menu in MENUS {
            ui.menu_button(menu.name, |ui| {
                for (index, group) in menu.groups.iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for control in *group {
                        ui.add_enabled_ui((control.is_enabled)(self), |ui| {
                            self.menu_entry(ui, control)
                        });
                    }
                }
            });
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if self.view.recording
                && ui
                    .button(RichText::new("⏺ Finish recording").color(Colours::of(ui).error))
                    .clicked()
            {
                self.send(Command::Record(None));
            }
            if let Some(demo) = dhr_bundle::DEMOS
                .iter()
                .find(|demo| self.view.title.as_deref() == Some(demo.name))
            {
                ui.add(Label::new(RichText::new(demo.watch).weak()).truncate())
                    .on_hover_text(demo.credit);
            }
        });
    }

    fn menu_entry(&mut self, ui: &mut Ui, control: &Control) {
        let text = match control.effect {
            Effect::Entries(entries) => return entries(self, ui),
            Effect::Form(entries) => {
                let stays_open =
                    MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                SubMenuButton::new(control.name)
                    .config(stays_open)
                    .ui(ui, |ui| entries(self, ui));
                return;
            }
            Effect::Submenu(entries) => {
                ui.menu_button(control.name, |ui| entries(self, ui));
                return;
            }
            Effect::Toggle(flag) => {
                format!("{} {}", if *flag(self) { '☑' } else { '☐' }, control.name)
            }
            Effect::Do(_) => control.name.into(),
        };
        let keys = control
            .shortcut
            .map(|shortcut| self.egui.format_shortcut(&shortcut))
            .unwrap_or_default();
        if ui
            .add(Button::new(text).shortcut_text(keys))
            .on_hover_text(control.help)
            .clicked()
        {
            control.perform(self);
        }
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding = vec2(8.0, 4.0);
        let groups = MENUS.iter().flat_map(|menu| menu.groups);
        for group in groups.filter(|group| group.iter().any(|control| control.button.is_some())) {
            group.iter().for_each(|control| self.tool(ui, control));
            ui.add_space(10.0);
        }

        let speed = RichText::new(self.speed.to_string());
        let speed = if self.speed == Speed::REAL {
            speed
        } else {
            speed.color(Colours::of(ui).warning)
        };
        let speeds = ComboBox::from_id_salt("speed")
            .selected_text(speed)
            .width(130.0)
            .height(400.0);
        speeds
            .show_ui(ui, |ui| menus::speeds(self, ui))
            .response
            .on_hover_text("Speed (Ctrl+PageUp, Ctrl+PageDown)");

        if self.plot_routine().is_some() {
            ui.add_space(10.0);
            let colours = Colours::of(ui);
            let button = ui.add(
                Button::new(RichText::new("Stop at DH.PLOT").color(colours.field))
                    .fill(colours.accent),
            );
            if button
                .on_hover_text(
                    "Run to the first instruction of the plot routine (F3), then press Step",
                )
                .clicked()
            {
                self.stop_at_plot();
            }
        }
    }

    fn tool(&mut self, ui: &mut Ui, control: &Control) {
        let Some(text) = control.button else { return };
        let keys = control
            .shortcut
            .map(|shortcut| self.egui.format_shortcut(&shortcut))
            .unwrap_or_default();
        let tip = format!("{} ({keys})\n{}", control.name, control.help);
        let button = ui.add_enabled((control.is_enabled)(self), Button::new(text));
        if button
            .on_hover_text(&tip)
            .on_disabled_hover_text(tip)
            .clicked()
        {
            control.perform(self);
        }
    }

    /// The start of the article's plot routine, if the program has one.
    pub(super) fn plot_routine(&self) -> Option<Spot> {
        let mut files = self
            .view
            .symbols
            .programs()
            .flat_map(|program| &program.files);
        let file = files.find(|file| {
            file.path
                .file_name()
                .is_some_and(|name| name.eq_ignore_ascii_case(PLOT_FILE))
        })?;
        Some(Spot::Line {
            path: file.path.clone(),
            line: 1,
        })
    }

    pub(super) fn stop_at_plot(&mut self) {
        if let Some(spot) = self.plot_routine() {
            self.send(Command::Run(Goal::Until { spot, arrivals: 1 }));
            self.reveal(Tab::Source);
        }
    }

    fn status(&self, ui: &mut Ui) {
        let (colours, machine) = (Colours::of(ui), &self.view.machine);
        let (colour, text) = match &self.view.activity {
            Activity::Running => (colours.on, "Running".into()),
            Activity::Searching(done) => (
                colours.accent,
                format!("Searching history: {:.0}%. Pause stops it", done * 100.0),
            ),
            Activity::Stopped(stop) => {
                let pc = machine.registers().pc;
                let line = self
                    .view
                    .symbols
                    .source_at(machine, pc)
                    .map(|line| format!(", {line}"))
                    .unwrap_or_default();
                let why = if *stop == Stop::Done {
                    String::new()
                } else {
                    format!(": {stop}")
                };
                (colours.warning, format!("Paused at ${pc:04X}{line}{why}"))
            }
        };
        let size = vec2(ui.available_width() * 0.3, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.colored_label(colour, "●");
            ui.add(Label::new(text).truncate());
        });
    }

    fn timeline(&self, ui: &mut Ui) {
        let (history, mut cycle) = (self.view.history.clone(), self.view.machine.cycles());
        let seconds = |cycles: u64| cycles as f64 / CYCLES_PER_SECOND as f64;
        let (behind, length) = (
            history.end().saturating_sub(cycle),
            history.end() - history.start(),
        );
        let place = match behind {
            0 => format!("{:.1} s kept", seconds(length)),
            1..10_000 => format!("{behind} cycles back"),
            _ => format!("{:.2} of {:.1} s back", seconds(behind), seconds(length)),
        };

        let name = ui.weak("History");
        ui.spacing_mut().slider_width = (ui.available_width() - 130.0).max(40.0);
        let slider = Slider::new(&mut cycle, history)
            .show_value(false)
            .smart_aim(false);
        let slider = ui
            .add(slider)
            .labelled_by(name.id)
            .on_hover_text("Drag to any moment. Running on from there replays it");
        // A held handle reports a change whenever the nearest instruction is not exactly under it.
        let moved = slider.drag_started() || slider.drag_delta().x != 0.0 || !slider.dragged();
        if slider.changed() && moved {
            self.send(Command::Seek(cycle));
        }
        ui.weak(place);
    }
}
