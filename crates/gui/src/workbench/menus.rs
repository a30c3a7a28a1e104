//! Menus whose entries are not fixed.

use dhr_bundle::DEMOS;
use dhr_debugger::Command;
use egui::{ScrollArea, Slider, TextFormat, TextStyle, ThemePreference, Ui, text::LayoutJob, vec2};
use strum::VariantArray;

use super::{Workbench, files::Purpose};
use crate::{
    dock::Tab,
    settings::Joystick,
    theme::Colours,
    worker::{Request, Speed},
};

pub fn demos(workbench: &mut Workbench, ui: &mut Ui) {
    let (colours, room) = (Colours::of(ui), ui.ctx().content_rect().size());
    ui.set_width((room.x - 300.0).min(760.0));
    ScrollArea::vertical()
        .min_scrolled_height(room.y - 90.0)
        .max_height(room.y - 90.0)
        .show(ui, |ui| {
            for demo in DEMOS {
                let mut text = LayoutJob::default();
                let format = |style: TextStyle, colour| {
                    TextFormat::simple(style.resolve(ui.style()), colour)
                };
                text.append(demo.title, 0.0, format(TextStyle::Body, colours.accent));
                text.append(demo.credit, 12.0, format(TextStyle::Small, colours.dim));
                text.append(
                    &format!("\n{}", demo.watch),
                    0.0,
                    format(TextStyle::Body, colours.text),
                );
                if ui
                    .add(egui::Button::new(text).wrap().min_size(vec2(0.0, 38.0)))
                    .clicked()
                {
                    workbench.send(Command::Demo(demo.name.into()));
                }
            }
        });
    ui.separator();
    ui.menu_button("Copy out to edit", |ui| {
        for demo in DEMOS {
            if ui
                .button(format!("{}…", demo.file))
                .on_hover_text(demo.title)
                .clicked()
            {
                workbench.choose(Purpose::CopyDemo(demo));
            }
        }
    });
}

pub fn recent(workbench: &mut Workbench, ui: &mut Ui) {
    for path in &workbench.settings.recent {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui
            .button(name)
            .on_hover_text(path.to_string_lossy())
            .clicked()
        {
            workbench.send(Command::Open(vec![path.clone()]));
        }
    }
    ui.separator();
    if ui.button("Forget these").clicked() {
        workbench.settings.recent.clear();
    }
}

pub fn exports(workbench: &mut Workbench, ui: &mut Ui) {
    for (name, extension) in [
        ("Self-booting disk…", "dsk"),
        ("Binary…", "bin"),
        ("Monitor dump, to paste into a real Apple…", "txt"),
        ("AppleSingle…", "as"),
    ] {
        if ui.button(name).clicked() {
            workbench.choose(Purpose::Export(extension));
        }
    }
}

pub fn speeds(workbench: &mut Workbench, ui: &mut Ui) {
    for speed in Speed::STEPS {
        ui.selectable_value(&mut workbench.speed, speed, speed.to_string());
    }
}

pub fn roms(workbench: &mut Workbench, ui: &mut Ui) {
    for path in &workbench.settings.roms {
        ui.weak(path.file_name().unwrap_or_default().to_string_lossy())
            .on_hover_text(path.to_string_lossy());
    }
    let own = ui
        .button("Use my ROM files…")
        .on_hover_text("An enhanced IIe's system, video or Disk II ROM. The machine restarts");
    if own.clicked() {
        workbench.choose(Purpose::Roms);
    }
    if ui
        .add_enabled(
            !workbench.settings.roms.is_empty(),
            egui::Button::new("Use the built-in firmware"),
        )
        .clicked()
    {
        workbench.send(Command::Roms(Vec::new()));
    }
}

pub fn volume(workbench: &mut Workbench, ui: &mut Ui) {
    ui.add(Slider::new(&mut workbench.settings.volume, 0.0..=1.0).show_value(false));
}

pub fn joystick(workbench: &mut Workbench, ui: &mut Ui) {
    for (joystick, name, help) in [
        (
            Joystick::GamepadOnly,
            "Gamepad only",
            "A gamepad always works, as soon as it is plugged in",
        ),
        (
            Joystick::Mouse,
            "Mouse",
            "Point at the screen. The mouse's buttons are the joystick's",
        ),
        (
            Joystick::ArrowKeys,
            "Arrow keys",
            "The two Alt keys are the buttons",
        ),
    ] {
        if ui
            .radio_value(&mut workbench.settings.joystick, joystick, name)
            .on_hover_text(help)
            .changed()
        {
            workbench.worker.request(Request::Joystick([128; 2]));
        }
    }
}

pub fn panels(workbench: &mut Workbench, ui: &mut Ui) {
    for &tab in Tab::VARIANTS {
        let mut open = workbench.layout.is_open(tab);
        match (ui.checkbox(&mut open, tab.to_string()).changed(), open) {
            (true, true) => workbench.reveal(tab),
            (true, false) => workbench.layout.close(tab),
            (false, _) => {}
        }
    }
}

pub fn themes(workbench: &mut Workbench, ui: &mut Ui) {
    for (theme, name) in [
        (ThemePreference::Dark, "Dark"),
        (ThemePreference::Light, "Light"),
        (ThemePreference::System, "As the system"),
    ] {
        if ui
            .radio_value(&mut workbench.settings.theme, theme, name)
            .changed()
        {
            ui.ctx().set_theme(theme);
        }
    }
}
