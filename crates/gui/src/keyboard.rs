//! The host's keys, as the Apple's. Characters go by what the key types, so any layout works.

use winit::keyboard::{Key, ModifiersState, NamedKey};

/// The ASCII code that a key gives, if the Apple has such a key.
pub fn code(key: &Key, modifiers: ModifiersState, caps_lock: bool) -> Option<u8> {
    let character = match key {
        _ if modifiers.super_key() => return None,
        Key::Named(named) => return named_code(*named).filter(|_| !modifiers.control_key()),
        Key::Character(text) => text.parse::<char>().ok().filter(char::is_ascii)? as u8,
        _ => return None,
    };
    // The host's own Caps Lock has no say in the case: the Apple's has.
    let capital = character.to_ascii_uppercase();
    match capital {
        // Windows reports AltGr as Ctrl with Alt.
        _ if modifiers.control_key() && modifiers.alt_key() && !capital.is_ascii_alphabetic() => {
            Some(capital)
        }
        b'@'..=b'_' if modifiers.control_key() => Some(capital & 0x1F),
        _ if modifiers.control_key() => None,
        _ if caps_lock || modifiers.shift_key() => Some(capital),
        _ => Some(character.to_ascii_lowercase()),
    }
}

fn named_code(key: NamedKey) -> Option<u8> {
    Some(match key {
        // Apple II programs rub out with the left arrow.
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

/// The arrow keys that are down, as a joystick.
#[derive(Default)]
pub struct Arrows([bool; 4]);

impl Arrows {
    /// The stick's new position, if `key` is an arrow.
    pub fn set(&mut self, key: &Key, down: bool) -> Option<[u8; 2]> {
        let arrows = [
            NamedKey::ArrowLeft,
            NamedKey::ArrowRight,
            NamedKey::ArrowUp,
            NamedKey::ArrowDown,
        ];
        self.0[arrows.iter().position(|arrow| key == arrow)?] = down;
        Some([0, 2].map(|axis| match (self.0[axis], self.0[axis + 1]) {
            (true, false) => 0,
            (false, true) => 255,
            _ => 128,
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const NONE: ModifiersState = ModifiersState::empty();
    const CTRL: ModifiersState = ModifiersState::CONTROL;

    #[test]
    fn characters_follow_the_apples_caps_lock_and_ctrl() {
        for (text, modifiers, caps_lock, expected) in [
            ("a", NONE, true, Some(b'A')),
            ("A", NONE, false, Some(b'a')),
            ("A", ModifiersState::SHIFT, false, Some(b'A')),
            ("c", CTRL, true, Some(3)),
            ("]", CTRL, true, Some(0x1D)),
            ("1", CTRL, true, None),
            ("[", CTRL | ModifiersState::ALT, true, Some(b'[')),
            ("q", ModifiersState::ALT, true, Some(b'Q')),
            ("v", ModifiersState::SUPER, true, None),
            ("é", NONE, true, None),
        ] {
            assert_eq!(
                code(&Key::Character(text.into()), modifiers, caps_lock),
                expected,
                "{text} {modifiers:?}"
            );
        }
    }

    #[test]
    fn named_keys_have_the_iies_codes() {
        let keys = [
            NamedKey::ArrowRight,
            NamedKey::Delete,
            NamedKey::Tab,
            NamedKey::F5,
        ];
        assert_eq!(
            keys.map(|key| code(&key.into(), NONE, true)),
            [Some(0x15), Some(0x7F), Some(9), None]
        );
    }

    #[test]
    fn opposite_arrows_cancel() {
        let mut arrows = Arrows::default();
        assert_eq!(arrows.set(&NamedKey::ArrowUp.into(), true), Some([128, 0]));
        assert_eq!(
            arrows.set(&NamedKey::ArrowRight.into(), true),
            Some([255, 0])
        );
        assert_eq!(
            arrows.set(&NamedKey::ArrowDown.into(), true),
            Some([255, 128])
        );
        assert_eq!(arrows.set(&NamedKey::Space.into(), true), None);
    }
}
