//! The host's keyboard, as the Apple's. Characters go by what the key types, so any layout works.

use dhr_debugger::Input;
use winit::{
    event::KeyEvent,
    keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey, SmolStr},
    platform::modifier_supplement::KeyEventExtModifierSupplement,
};

use crate::{
    context::Action,
    controls,
    settings::{Joystick, Settings},
};

const ARROWS: [NamedKey; 4] = [
    NamedKey::ArrowLeft,
    NamedKey::ArrowRight,
    NamedKey::ArrowUp,
    NamedKey::ArrowDown,
];

/// A key that went down or up.
#[derive(Clone)]
pub struct Stroke {
    pub key: Key,
    /// What the key would give with no Shift, Alt or dead key.
    pub unmodified: Key,
    pub physical: PhysicalKey,
    /// What it types, after any dead key before it.
    pub text: Option<SmolStr>,
    pub modifiers: ModifiersState,
    pub is_down: bool,
    pub is_repeat: bool,
}

impl Stroke {
    pub fn new(event: &KeyEvent, modifiers: ModifiersState) -> Self {
        Self {
            key: event.logical_key.clone(),
            unmodified: event.key_without_modifiers(),
            physical: event.physical_key,
            text: event.text.clone(),
            modifiers,
            is_down: event.state.is_pressed(),
            is_repeat: event.repeat,
        }
    }

    /// 0 for Open Apple and 1 for Closed Apple. The right Alt key is called AltGraph on many layouts.
    fn apple_key(&self) -> Option<usize> {
        let is_right = self.physical == KeyCode::AltRight;
        if is_right || self.key == NamedKey::AltGraph {
            Some(1)
        } else if self.key == NamedKey::Alt || self.physical == KeyCode::AltLeft {
            Some(0)
        } else {
            None
        }
    }

    /// Whether this is Ctrl with one of the window's shortcuts.
    fn is_shortcut(&self) -> bool {
        let key = self.key.to_text().and_then(egui::Key::from_name);
        let held = egui::Modifiers {
            ctrl: true,
            command: !cfg!(target_os = "macos"),
            shift: self.modifiers.shift_key(),
            ..Default::default()
        };
        let mut shortcuts = controls::all().filter_map(|control| control.shortcut);
        self.modifiers.control_key()
            && shortcuts.any(|shortcut| {
                Some(shortcut.logical_key) == key && held.matches_logically(shortcut.modifiers)
            })
    }
}

#[derive(Default)]
pub struct Keyboard {
    held: Vec<PhysicalKey>,
    apple_keys: [bool; 2],
    /// In the order of [`ARROWS`], while they are the joystick.
    arrows: [bool; 4],
    /// Whether the last key was a dead key, whose character the Apple has already had.
    after_dead_key: bool,
}

impl Keyboard {
    /// Gives a key to the Apple. True if it was used, so that the window should not see it.
    pub fn handle(
        &mut self,
        stroke: &Stroke,
        settings: &mut Settings,
        out: &mut Vec<Action>,
    ) -> bool {
        if let Some(number) = stroke.apple_key() {
            self.apple_keys[number] = stroke.is_down;
            out.push(Action::Control(Input::Button {
                number,
                down: stroke.is_down,
            }));
            return false;
        }
        if settings.joystick == Joystick::ArrowKeys
            && let Some(arrow) = ARROWS.iter().position(|arrow| stroke.key == *arrow)
        {
            self.arrows[arrow] = stroke.is_down;
            out.push(Action::Control(self.stick()));
            return stroke.is_down;
        }
        if !stroke.is_down {
            if self.held == [stroke.physical] {
                out.push(Action::Control(Input::KeyUp));
            }
            self.held.retain(|held| *held != stroke.physical);
            return false;
        }
        if stroke.key == NamedKey::CapsLock && !stroke.is_repeat {
            settings.caps_lock ^= true;
        }
        if !settings.all_control_keys && stroke.is_shortcut() {
            return false;
        }
        self.press(stroke, settings, out)
    }

    /// For when the window loses the keyboard, after which some systems report no releases.
    pub fn release_all(&mut self, out: &mut Vec<Action>) {
        if !self.held.is_empty() {
            out.push(Action::Control(Input::KeyUp));
        }
        if self.arrows.contains(&true) {
            out.push(Action::Control(Input::Joystick { x: 128, y: 128 }));
        }
        self.release_apple_keys(out);
        *self = Self::default();
    }

    fn press(&mut self, stroke: &Stroke, settings: &Settings, out: &mut Vec<Action>) -> bool {
        let Some(code) = self.code(stroke, settings) else {
            return false;
        };
        let is_dead = matches!(stroke.key, Key::Dead(_)) && stroke.text.is_none();
        // People type a dead key's own character by following it with a space.
        if std::mem::replace(&mut self.after_dead_key, is_dead) && code == b' ' {
            return true;
        }
        // AltGr and Option are held to type symbols such as `[`, and are not Apple keys then.
        let is_symbol = code.is_ascii_punctuation() && character(&stroke.unmodified) != Some(code);
        if is_symbol && !stroke.modifiers.shift_key() {
            self.release_apple_keys(out);
        }
        if !self.held.contains(&stroke.physical) {
            self.held.push(stroke.physical);
        }
        out.push(Action::Control(Input::KeyDown(code)));
        true
    }

    fn release_apple_keys(&mut self, out: &mut Vec<Action>) {
        for (number, was_down) in std::mem::take(&mut self.apple_keys).into_iter().enumerate() {
            if was_down {
                out.push(Action::Control(Input::Button {
                    number,
                    down: false,
                }));
            }
        }
    }

    /// The ASCII code that a key gives, if the Apple has such a key.
    fn code(&self, stroke: &Stroke, settings: &Settings) -> Option<u8> {
        let (control, alt) = (stroke.modifiers.control_key(), stroke.modifiers.alt_key());
        if stroke.modifiers.super_key() {
            return None;
        }
        // Where a dead key does not say what it is, its character comes with the next key.
        let composed = stroke.text.as_deref().and_then(ascii);
        if let Key::Named(key) = stroke.key {
            return match key {
                _ if control => None,
                NamedKey::Space if !self.after_dead_key => composed.or(Some(b' ')),
                _ => named_code(key, settings),
            };
        }
        // An Alt key or a dead key may have turned a letter into one that the Apple lacks.
        let is_altered = self.after_dead_key || self.apple_keys.contains(&true);
        let typed = match character(&stroke.key) {
            None if is_altered => character(&stroke.unmodified)?,
            typed => typed?,
        };
        // The case follows the Apple's Caps Lock, not the host's.
        let capital = typed.to_ascii_uppercase();
        match capital {
            // Windows reports AltGr as Ctrl with Alt.
            _ if control && alt && !capital.is_ascii_alphabetic() => Some(capital),
            b'@'..=b'_' if control => Some(capital & 0x1F),
            _ if control => None,
            _ if settings.caps_lock || stroke.modifiers.shift_key() => Some(capital),
            _ => Some(typed.to_ascii_lowercase()),
        }
    }

    fn stick(&self) -> Input {
        let [x, y] = [0, 2].map(|axis| match (self.arrows[axis], self.arrows[axis + 1]) {
            (true, false) => 0,
            (false, true) => 255,
            _ => 128,
        });
        Input::Joystick { x, y }
    }
}

fn ascii(text: &str) -> Option<u8> {
    match text.as_bytes() {
        &[byte] => Some(byte),
        _ => None,
    }
}

fn character(key: &Key) -> Option<u8> {
    match key {
        // Programs that type for the user end a line with the Linefeed key.
        Key::Character(text) if text == "\n" => Some(b'\r'),
        Key::Character(text) => ascii(text),
        Key::Dead(Some('´')) => Some(b'\''),
        Key::Dead(Some('¨')) => Some(b'"'),
        Key::Dead(Some(accent)) if accent.is_ascii() => Some(*accent as u8),
        _ => None,
    }
}

fn named_code(key: NamedKey, settings: &Settings) -> Option<u8> {
    Some(match key {
        NamedKey::Backspace if settings.backspace_is_delete => 0x7F,
        // Most Apple II programs erase with the left arrow.
        NamedKey::ArrowLeft | NamedKey::Backspace => 0x08,
        NamedKey::Tab => 0x09,
        NamedKey::ArrowDown => 0x0A,
        NamedKey::ArrowUp => 0x0B,
        NamedKey::Enter => 0x0D,
        NamedKey::ArrowRight => 0x15,
        NamedKey::Escape => 0x1B,
        NamedKey::Space => b' ',
        NamedKey::Delete => 0x7F,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CTRL: ModifiersState = ModifiersState::CONTROL;

    fn down(key: impl Into<Key>) -> Stroke {
        let key = key.into();
        Stroke {
            text: key.to_text().map(SmolStr::new),
            unmodified: key.clone(),
            key,
            physical: KeyCode::KeyA.into(),
            modifiers: ModifiersState::empty(),
            is_down: true,
            is_repeat: false,
        }
    }

    fn letter(text: &str) -> Stroke {
        down(Key::Character(text.into()))
    }

    fn with(modifiers: ModifiersState, text: &str) -> Stroke {
        Stroke {
            modifiers,
            ..letter(text)
        }
    }

    /// `text`, typed on the key that gives `plain` by itself.
    fn altered(text: &str, plain: &str) -> Stroke {
        Stroke {
            unmodified: letter(plain).key,
            ..letter(text)
        }
    }

    /// What the Apple gets: keys as themselves, and the rest in brackets.
    fn received(mut settings: Settings, strokes: &[Stroke]) -> String {
        let (mut keyboard, mut out) = (Keyboard::default(), Vec::new());
        for stroke in strokes {
            keyboard.handle(stroke, &mut settings, &mut out);
        }
        let describe = |action| match action {
            Action::Control(Input::KeyDown(code)) => char::from(code).to_string(),
            Action::Control(Input::Button { number, down }) => format!("(button {number} {down})"),
            Action::Control(Input::Joystick { x, y }) => format!("[{x}, {y}]"),
            _ => "(up)".into(),
        };
        out.into_iter().map(describe).collect()
    }

    #[test]
    fn characters_follow_the_apples_caps_lock_and_ctrl() {
        let strokes = [
            letter("a"),
            letter("A"),
            with(ModifiersState::SHIFT, "A"),
            with(CTRL, "c"),
            with(CTRL, "]"),
            with(CTRL | ModifiersState::ALT, "["),
            with(CTRL, "7"),
            with(CTRL, "s"),
            with(ModifiersState::SUPER, "v"),
            letter("é"),
        ];
        assert_eq!(received(Settings::default(), &strokes), "AAA\x03\x1D[");
        let settings = Settings {
            caps_lock: false,
            all_control_keys: true,
            ..Settings::default()
        };
        assert_eq!(received(settings, &strokes), "aaA\x03\x1D[\x13");
    }

    #[test]
    fn the_linefeed_key_is_return_and_ctrl_j_is_not() {
        let strokes = [letter("\n"), with(CTRL, "j")];
        assert_eq!(received(Settings::default(), &strokes), "\r\n");
    }

    #[test]
    fn named_keys_have_the_iies_codes() {
        let strokes = [
            NamedKey::ArrowRight,
            NamedKey::Delete,
            NamedKey::F5,
            NamedKey::Backspace,
        ]
        .map(down);
        assert_eq!(received(Settings::default(), &strokes), "\x15\x7F\x08");
        let settings = Settings {
            backspace_is_delete: true,
            ..Settings::default()
        };
        assert_eq!(received(settings, &strokes), "\x15\x7F\x7F");
    }

    #[test]
    fn altgr_is_closed_apple_unless_it_types_a_symbol() {
        let strokes = [
            down(NamedKey::AltGraph),
            altered("æ", "a"),
            altered("@", "q"),
        ];
        assert_eq!(
            received(Settings::default(), &strokes),
            "(button 1 true)A(button 1 false)@"
        );
    }

    #[test]
    fn a_dead_key_types_its_character_once() {
        let dead = |accent| down(Key::Dead(accent));
        let space = |text: &str| Stroke {
            text: Some(text.into()),
            ..down(NamedKey::Space)
        };
        let strokes = [
            dead(Some('"')),
            altered("ä", "a"),
            dead(Some('^')),
            space("^"),
            space(" "),
            dead(None),
            space("'"),
        ];
        assert_eq!(received(Settings::default(), &strokes), "\"A^ '");
    }

    #[test]
    fn opposite_arrows_cancel() {
        let settings = Settings {
            joystick: Joystick::ArrowKeys,
            ..Settings::default()
        };
        let strokes = [NamedKey::ArrowUp, NamedKey::ArrowRight, NamedKey::ArrowDown].map(down);
        assert_eq!(received(settings, &strokes), "[128, 0][255, 0][255, 128]");
    }
}
