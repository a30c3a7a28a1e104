//! The table of what can be done to the art in front. The toolbar and the keys both read it.

use dhr_art::{Document, Flip, Point};
use egui::{Event, Key, KeyboardShortcut, Modifiers, Ui};
use egui_phosphor::regular as icon;

use super::{
    brush::{Brush, icon_button},
    canvas::Canvas,
};
use crate::panels::texture::colour_image;

const PLAIN: Modifiers = Modifiers::NONE;
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;

pub struct Command {
    name: &'static str,
    icon: &'static str,
    shortcut: Option<KeyboardShortcut>,
    is_enabled: fn(&Document) -> bool,
    act: fn(&mut Document, &mut Canvas),
}

const fn command(
    name: &'static str,
    icon: &'static str,
    act: fn(&mut Document, &mut Canvas),
) -> Command {
    Command {
        name,
        icon,
        shortcut: None,
        is_enabled: |_| true,
        act,
    }
}

impl Command {
    const fn key(self, modifiers: Modifiers, key: Key) -> Self {
        Self {
            shortcut: Some(KeyboardShortcut::new(modifiers, key)),
            ..self
        }
    }

    const fn when(self, is_enabled: fn(&Document) -> bool) -> Self {
        Self { is_enabled, ..self }
    }
}

#[rustfmt::skip]
pub const HISTORY: &[Command] = &[
    command("Undo", icon::ARROW_U_UP_LEFT, |it, _| it.editor.undo()).key(CTRL, Key::Z).when(|it| it.editor.can_undo()),
    command("Redo", icon::ARROW_U_UP_RIGHT, |it, _| it.editor.redo()).key(CTRL, Key::Y).when(|it| it.editor.can_redo()),
];

#[rustfmt::skip]
pub const SELECTION: &[Command] = &[
    command("Flip across", icon::FLIP_HORIZONTAL, |it, _| it.editor.flip(Flip::Across)).key(SHIFT, Key::H),
    command("Flip down", icon::FLIP_VERTICAL, |it, _| it.editor.flip(Flip::Down)).key(SHIFT, Key::V),
];

#[rustfmt::skip]
pub const ZOOM: &[Command] = &[
    command("Smaller", icon::MAGNIFYING_GLASS_MINUS, |_, canvas| canvas.zoom_out()).key(PLAIN, Key::Minus),
    command("Larger", icon::MAGNIFYING_GLASS_PLUS, |_, canvas| canvas.zoom_in()).key(PLAIN, Key::Equals),
    command("Fit in the panel", icon::FRAME_CORNERS, |_, canvas| canvas.fit()).key(PLAIN, Key::Num0),
];

#[rustfmt::skip]
pub const FRAMES: &[Command] = &[
    command("Add a copy of this frame", icon::PLUS, |it, _| it.editor.duplicate_frame()).key(PLAIN, Key::N)
        .when(Document::can_add_frame),
    command("Remove this frame", icon::TRASH, |it, _| it.editor.remove_frame())
        .when(|it| it.can_resize() && it.editor.sheet().count() > 1),
    command("Move this frame left", icon::ARROW_LEFT, |it, _| it.editor.swap_frame(it.editor.index() - 1))
        .when(|it| it.editor.index() > 0),
    command("Move this frame right", icon::ARROW_RIGHT, |it, _| it.editor.swap_frame(it.editor.index() + 1))
        .when(|it| it.editor.index() + 1 < it.editor.sheet().count()),
];

#[rustfmt::skip]
const KEYS_ONLY: &[Command] = &[
    command("Redo", "", |it, _| it.editor.redo()).key(CTRL.plus(SHIFT), Key::Z),
    command("Select all", "", |it, _| it.editor.select_all()).key(CTRL, Key::A),
    command("Deselect", "", |it, _| it.editor.deselect()).key(CTRL, Key::D),
    command("Erase", "", |it, _| it.editor.erase()).key(PLAIN, Key::Delete),
    command("Erase", "", |it, _| it.editor.erase()).key(PLAIN, Key::Backspace),
    command("Left", "", |it, _| it.editor.nudge(Point::new(-1, 0))).key(PLAIN, Key::ArrowLeft),
    command("Right", "", |it, _| it.editor.nudge(Point::new(1, 0))).key(PLAIN, Key::ArrowRight),
    command("Up", "", |it, _| it.editor.nudge(Point::new(0, -1))).key(PLAIN, Key::ArrowUp),
    command("Down", "", |it, _| it.editor.nudge(Point::new(0, 1))).key(PLAIN, Key::ArrowDown),
    command("Previous frame", "", |it, _| it.editor.go_to(it.editor.index().saturating_sub(1))).key(PLAIN, Key::Comma),
    command("Next frame", "", |it, _| it.editor.go_to(it.editor.index() + 1)).key(PLAIN, Key::Period),
];

pub fn buttons(ui: &mut Ui, commands: &[Command], document: &mut Document, canvas: &mut Canvas) {
    for command in commands {
        let help = match &command.shortcut {
            Some(keys) => format!("{} ({})", command.name, ui.ctx().format_shortcut(keys)),
            None => command.name.into(),
        };
        let button = |ui: &mut Ui| icon_button(ui, command.icon, command.name, false);
        if ui
            .add_enabled((command.is_enabled)(document), button)
            .on_hover_text(help)
            .clicked()
        {
            (command.act)(document, canvas);
        }
    }
}

/// For when the canvas has the keyboard.
pub fn follow_keys(
    egui: &egui::Context,
    document: &mut Document,
    canvas: &mut Canvas,
    brush: &mut Brush,
) {
    for event in egui.input(|input| input.events.clone()) {
        match event {
            Event::Copy | Event::Cut => {
                egui.copy_image(colour_image(&document.editor.copy().to_image()));
                if event == Event::Cut {
                    document.editor.erase();
                }
            }
            Event::Key {
                key,
                modifiers,
                pressed: true,
                ..
            } => {
                let matches = |keys: KeyboardShortcut| {
                    keys.logical_key == key && modifiers.matches_exact(keys.modifiers)
                };
                let mut all = [HISTORY, SELECTION, ZOOM, FRAMES, KEYS_ONLY]
                    .into_iter()
                    .flatten();
                match all.find(|command| command.shortcut.is_some_and(matches)) {
                    Some(command) if (command.is_enabled)(document) => {
                        (command.act)(document, canvas);
                    }
                    None if modifiers.is_none() => brush.press_key(key),
                    _ => {}
                }
            }
            _ => {}
        }
    }
}
