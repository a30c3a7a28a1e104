//! A machine's whole screen: as a frame, as text and as a picture file.

use std::array;

use super::{Display, Frame, Mode, Page, Pixel, Scanner, frame::Source, pixel::character};
use crate::{Bank, Location, Machine};

impl Frame {
    /// Memory as it stands, shown in any mode.
    pub fn still(machine: &Machine, display: Display) -> Self {
        Self::whole(source(machine, display), machine.cycles())
    }
}

impl Scanner {
    /// Starts from memory as it stands.
    pub fn new(machine: &Machine) -> Self {
        Self::starting_with(source(machine, machine.display()), machine.cycles())
    }
}

fn source(machine: &Machine, display: Display) -> Source<'_> {
    Source {
        memory: &machine.board.memory,
        display,
        timing: machine.timing(),
        rgb_mode: machine.rgb_mode(),
    }
}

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
