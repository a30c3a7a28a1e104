//! The model of a plain hi-res screen: 192 rows of 40 bytes.

use dhr_machine::Bank;
use fastrand::Rng;

use crate::{picture::bytes_of_row, rig::Rig};

pub type Screen = Vec<[u8; 40]>;

fn places(page: u16, y: usize) -> impl Iterator<Item = dhr_machine::Location> {
    bytes_of_row(page, y as i32).filter(|at| at.bank() == Bank::Main)
}

/// The eight rows of a character, from the pictures in the font's source.
pub fn glyph(character: u8) -> [u8; 8] {
    let (_, font) = dhr_bundle::LIBRARY
        .iter()
        .find(|(name, _)| *name == "DEMO.HIRES.FONT.S")
        .unwrap();
    let number = usize::from(character - b' ');
    let mut rows = font
        .lines()
        .filter_map(|line| line.strip_prefix("          HR_EIGHT "))
        .skip(number / 8 * 7)
        .take(7);
    [(); 8].map(|()| {
        rows.next().map_or(0, |row| {
            packed(row.split(';').nth(number % 8).unwrap().as_bytes())
        })
    })
}

/// Up to seven dots, written from left to right.
pub fn packed(dots: &[u8]) -> u8 {
    dots.iter()
        .enumerate()
        .map(|(bit, &dot)| u8::from(dot == b'1') << bit)
        .sum()
}

pub fn print(screen: &mut Screen, x: usize, y: usize, text: &str) {
    for (x, character) in (x..).zip(text.bytes()) {
        (y..)
            .zip(glyph(character))
            .for_each(|(y, dots)| screen[y][x] = dots);
    }
}

#[track_caller]
pub fn assert_reads(screen: &Screen, x: usize, y: usize, text: &str) {
    let mut wanted = screen.clone();
    print(&mut wanted, x, y, text);
    assert_same(screen, &wanted, text);
}

#[track_caller]
pub fn assert_same(screen: &Screen, wanted: &Screen, what: &str) {
    (0..192).for_each(|y| assert_eq!(screen[y], wanted[y], "{what}: row {y}"));
}

impl Rig {
    pub fn screen(&self, page: u16) -> Screen {
        let row = |y| {
            places(page, y)
                .map(|at| self.machine.peek_at(at))
                .collect::<Vec<_>>()
                .try_into()
                .unwrap()
        };
        (0..192).map(row).collect()
    }

    /// The page that `DEMO.HIRES` draws on.
    pub fn drawn(&self) -> Screen {
        self.screen(u16::from(self.get("HR_PAGE")) << 8)
    }

    /// Fills that page with noise, and gives it.
    pub fn scribble(&mut self, rng: &mut Rng) -> Screen {
        let page = u16::from(self.get("HR_PAGE")) << 8;
        (0..192)
            .flat_map(|y| places(page, y))
            .for_each(|at| self.machine.poke_at(at, rng.u8(..)));
        self.drawn()
    }
}
