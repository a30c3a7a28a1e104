//! Where keys, pastes and dropped files go.

use dhr_debugger::Command;
use egui::{Event, Popup, text_selection::LabelSelectionState};
use winit::{
    event::KeyEvent,
    keyboard::{Key, KeyLocation, ModifiersState, NamedKey},
};

use super::{Workbench, controls};
use crate::{
    dock::Tab, keyboard, panels::Context, paste::Paste, settings::Joystick, worker::Request,
};

const CTRL_C: u8 = 0x03;

impl Workbench {
    /// Offers a key to the Apple, which has the keyboard unless a field, menu or dialog has. True if it took it.
    pub fn key(&mut self, event: &KeyEvent, modifiers: ModifiersState) -> bool {
        let (key, down) = (&event.logical_key, event.state.is_pressed());
        if down
            && (self.egui.wants_keyboard_input()
                || self.is_asking()
                || Popup::is_any_open(&self.egui))
        {
            return false;
        }
        if *key == NamedKey::Alt {
            self.worker.request(Request::Button(
                usize::from(event.location == KeyLocation::Right),
                down,
            ));
            return false;
        }
        if self.settings.joystick == Joystick::ArrowKeys
            && let Some(position) = self.arrows.set(key, down)
        {
            self.worker.request(Request::Joystick(position));
            return down;
        }
        if !down {
            if self
                .held_keys
                .extract_if(.., |held| *held == event.physical_key)
                .count()
                > 0
                && self.held_keys.is_empty()
            {
                self.send(Command::KeyUp);
            }
            return false;
        }
        if *key == NamedKey::CapsLock && !event.repeat {
            self.settings.caps_lock ^= true;
        }
        let Some(code) = keyboard::code(key, modifiers, self.settings.caps_lock) else {
            return false;
        };
        let copies = code == CTRL_C
            && self
                .egui
                .plugin::<LabelSelectionState>()
                .lock()
                .has_selection();
        if copies || !self.settings.all_control_keys && is_the_windows(key, modifiers) {
            return false;
        }
        self.held_keys.push(event.physical_key);
        self.send(Command::KeyDown(code));
        true
    }

    pub(super) fn is_asking(&self) -> bool {
        self.dialog.is_some()
            || self.chooser.is_some()
            || self
                .egui
                .memory(|memory| memory.top_modal_layer().is_some())
    }

    pub(super) fn take_input(&mut self) {
        let dropped: Vec<_> = self.egui.input_mut(|input| {
            input
                .raw
                .dropped_files
                .drain(..)
                .filter_map(|file| file.path)
                .collect()
        });
        if !dropped.is_empty() {
            self.send(Command::Open(dropped));
        }
        if !self.is_asking() && !self.egui.wants_keyboard_input() {
            for event in self.egui.input_mut(|input| {
                input
                    .events
                    .extract_if(.., |event| matches!(event, Event::Paste(_)))
                    .collect::<Vec<_>>()
            }) {
                if let Event::Paste(text) = event {
                    self.paste(text);
                }
            }
        }
    }

    fn paste(&mut self, text: String) {
        match Paste::of(&text) {
            Paste::Dump => {
                self.panels.console.paste(
                    text,
                    &mut Context {
                        view: &self.view,
                        out: &mut self.actions,
                    },
                );
                self.layout.reveal(Tab::Console);
            }
            Paste::Source => {
                self.panels.source.paste(&text);
                self.reveal(Tab::Source);
                self.messages
                    .notify("The source is in a new tab. Assemble (F7) runs it.".into());
            }
            Paste::Keys(keys) => {
                self.messages.notify(format!(
                    "Typing {} keys, each when the program asks for one.",
                    keys.len()
                ));
                self.send(Command::Type(keys));
            }
            Paste::Untypable { line, character } => {
                self.messages.complain(format!(
                    "Nothing was typed: the Apple has no key for '{character}', in line {line}."
                ));
            }
        }
    }
}

/// Whether a Ctrl key means something to the window: a paste, or one of its shortcuts.
fn is_the_windows(key: &Key, modifiers: ModifiersState) -> bool {
    let letter = key.to_text().and_then(egui::Key::from_name);
    let held = egui::Modifiers {
        ctrl: true,
        command: !cfg!(target_os = "macos"),
        shift: modifiers.shift_key(),
        ..Default::default()
    };
    let mut shortcuts = controls::all().filter_map(|control| control.shortcut);
    modifiers.control_key()
        && shortcuts.any(|shortcut| {
            Some(shortcut.logical_key) == letter && held.matches_logically(shortcut.modifiers)
        })
}
