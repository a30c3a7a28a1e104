//! The submenus, whose entries are not fixed.

use dhr_debugger::Input;
use dhr_disk::Drive;
use dhr_session::{Command, Speed};
use egui::{Button, Slider, ThemePreference, Ui};

use crate::{
    context::{Action, Context},
    files,
    panels::{PANELS, drives},
    settings::Joystick,
};

/// Each form of a program, and its extension.
pub const EXPORTS: [(&str, &str); 5] = [
    ("Self-booting disk…", "dsk"),
    ("Binary…", "bin"),
    ("Monitor dump, to paste into a real Apple…", "txt"),
    ("AppleSingle…", "as"),
    ("The BASIC program in memory, as text…", "bas"),
];

pub const THEMES: [(ThemePreference, &str); 3] = [
    (ThemePreference::Dark, "Dark"),
    (ThemePreference::Light, "Light"),
    (ThemePreference::System, "As the system"),
];

pub fn recent(ui: &mut Ui, context: &mut Context) {
    for path in context.settings.recent.clone() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if ui
            .button(name)
            .on_hover_text(path.to_string_lossy())
            .clicked()
        {
            context.send(Command::Open(vec![path]));
        }
    }
    if context.settings.recent.is_empty() {
        ui.weak("Nothing yet");
        return;
    }
    ui.separator();
    if ui.button("Forget these").clicked() {
        context.settings.recent.clear();
    }
}

pub fn exports(ui: &mut Ui, context: &mut Context) {
    for (name, extension) in EXPORTS {
        if ui.button(name).clicked() {
            files::export(extension, context);
        }
    }
}

pub fn speeds(ui: &mut Ui, context: &mut Context) {
    for speed in Speed::STEPS {
        ui.selectable_value(&mut context.settings.speed, speed, speed.to_string());
    }
}

pub fn drives(ui: &mut Ui, context: &mut Context) {
    for drive in Drive::ALL {
        ui.menu_button(drives::name(drive), |ui| drives::menu(ui, drive, context));
    }
}

pub fn roms(ui: &mut Ui, context: &mut Context) {
    for path in &context.settings.roms {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        ui.weak(name).on_hover_text(path.to_string_lossy());
    }
    let help = "An enhanced IIe's system, video or Disk II ROM. The machine restarts";
    if ui.button("Use my ROM files…").on_hover_text(help).clicked() {
        files::add_roms(context);
    }
    let built_in = Button::new("Use the built-in firmware");
    if ui
        .add_enabled(!context.settings.roms.is_empty(), built_in)
        .clicked()
    {
        context.send(Command::Roms(Vec::new()));
    }
}

pub fn prodos(ui: &mut Ui, context: &mut Context) {
    if let Some(path) = &context.settings.prodos {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        ui.weak(name).on_hover_text(path.to_string_lossy());
    }
    let help =
        "Programs that you open then start with its ProDOS in memory, and their files at hand";
    if ui
        .button("Use my ProDOS disk…")
        .on_hover_text(help)
        .clicked()
    {
        files::choose_prodos(context);
    }
    let none = Button::new("Start programs without ProDOS");
    if ui
        .add_enabled(context.settings.prodos.is_some(), none)
        .clicked()
    {
        context.send(Command::ProDos(None));
    }
}

pub fn volume(ui: &mut Ui, context: &mut Context) {
    ui.add(Slider::new(&mut context.settings.volume, 0.0..=1.0).show_value(false));
}

pub fn joystick(ui: &mut Ui, context: &mut Context) {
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
        let choice = ui.radio_value(&mut context.settings.joystick, joystick, name);
        if choice.on_hover_text(help).changed() {
            context
                .out
                .push(Action::Control(Input::Joystick { x: 128, y: 128 }));
        }
    }
}

pub fn panels(ui: &mut Ui, context: &mut Context) {
    for tab in PANELS.iter().map(|entry| entry.tab) {
        let mut visible = context.visible.contains(&tab);
        if ui.checkbox(&mut visible, tab.0).changed() {
            context.out.push(if visible {
                Action::Reveal(tab)
            } else {
                Action::Close(tab)
            });
        }
    }
}

pub fn themes(ui: &mut Ui, context: &mut Context) {
    for (theme, name) in THEMES {
        ui.radio_value(&mut context.settings.theme, theme, name);
    }
}
