//! Whole screens, as text and as picture files.

use std::array;

use super::{Display, Mode, Page, Pixel};
use crate::{Bank, Location, Machine};

impl Machine {
    /// The text page that the switches select, in 40 or 80 columns, even while graphics hide it.
    pub fn text(&self) -> [String; 24] {
        let shown = self.display();
        let (mode, width) = if shown.wide_text {
            (Mode::Text80, 7)
        } else {
            (Mode::Text40, 14)
        };
        array::from_fn(|row| {
            (0..560)
                .step_by(width)
                .map(|dot| {
                    Pixel::at(Display { mode, ..shown }, dot, row as u16 * 8)
                        .value(|at| self.peek_at(at))
                })
                .map(|code| character(code, shown.alternate_characters))
                .collect()
        })
    }

    /// A double hi-res page as a 16 KB file holds it, auxiliary half first.
    pub fn picture(&self, page: Page) -> Vec<u8> {
        page.picture_locations()
            .map(|at| self.peek_at(at))
            .collect()
    }
}

impl Page {
    /// Where each byte of a 16 KB picture file belongs.
    pub fn picture_locations(self) -> impl Iterator<Item = Location> {
        [Bank::Aux, Bank::Main].into_iter().flat_map(move |bank| {
            self.addresses(true)
                .map(move |address| Location::new(bank, address))
        })
    }
}

/// The ASCII character behind a screen code. A MouseText picture gives the capital that selects it.
pub(super) fn character(code: u8, alternate_characters: bool) -> char {
    match if code < 0x80 && !alternate_characters {
        code & 0x3F
    } else {
        code & 0x7F
    } {
        control @ ..0x20 => char::from(control + 0x40),
        0x7F => '▒',
        ascii => char::from(ascii),
    }
}
