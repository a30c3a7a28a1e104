//! The selected bytes, and the keys that move among them.

use std::ops::RangeInclusive;

use egui::Key;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Cursor {
    pub caret: u16,
    anchor: u16,
    /// The first digit of a byte that is being typed.
    pub digit: Option<u8>,
}

impl Cursor {
    pub fn over(range: RangeInclusive<u16>) -> Self {
        Self {
            caret: *range.start(),
            anchor: *range.end(),
            digit: None,
        }
    }

    pub fn range(self) -> RangeInclusive<u16> {
        self.caret.min(self.anchor)..=self.caret.max(self.anchor)
    }

    pub fn move_to(&mut self, caret: u16, extend: bool) {
        *self = Self {
            caret,
            anchor: if extend { self.anchor } else { caret },
            digit: None,
        };
    }

    pub fn press(&mut self, key: Key, extend: bool, per_row: u16) {
        let caret = match key {
            Key::ArrowLeft => self.caret.checked_sub(1),
            Key::ArrowRight => self.caret.checked_add(1),
            Key::ArrowUp => self.caret.checked_sub(per_row),
            Key::ArrowDown => self.caret.checked_add(per_row),
            Key::PageUp => self.caret.checked_sub(0x100),
            Key::PageDown => self.caret.checked_add(0x100),
            Key::Home => Some(self.caret & !(per_row - 1)),
            Key::End => Some(self.caret | (per_row - 1)),
            Key::Backspace | Key::Escape => Some(self.caret),
            _ => None,
        };
        if let Some(caret) = caret {
            self.move_to(caret, extend);
        }
    }

    /// The second digit gives the byte and where it goes, and moves on.
    pub fn type_digit(&mut self, digit: u8) -> Option<(u16, u8)> {
        let Some(first) = self.digit else {
            self.digit = Some(digit);
            return None;
        };
        let at = self.caret;
        self.move_to(at.saturating_add(1), false);
        Some((at, first << 4 | digit))
    }
}
