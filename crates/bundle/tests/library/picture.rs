//! The model of the screen: a colour number for each pixel.

use std::collections::BTreeSet;

use dhr_machine::{Bank, Location, Machine};
use fastrand::Rng;

pub const WIDTH: i32 = 140;
pub const HEIGHT: i32 = 192;
pub const PAGES: [u16; 2] = [0x2000, 0x4000];

pub type Point = (i32, i32);

#[derive(Clone, PartialEq, Eq)]
pub struct Picture(Vec<u8>);

pub fn is_on_screen((x, y): Point) -> bool {
    (0..WIDTH).contains(&x) && (0..HEIGHT).contains(&y)
}

pub fn all_points() -> impl Iterator<Item = Point> {
    (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)))
}

/// Where each of a row's 80 bytes is.
pub fn bytes_of_row(page: u16, y: i32) -> impl Iterator<Item = Location> {
    let row = page + (y % 8 * 0x400 + y / 8 % 8 * 0x80 + y / 64 * 0x28) as u16;
    (row..row + 40)
        .flat_map(|address| [Bank::Aux, Bank::Main].map(|bank| Location::new(bank, address)))
}

impl Picture {
    pub fn from_fn(colour: impl FnMut(Point) -> u8) -> Self {
        Self(all_points().map(colour).collect())
    }

    pub fn noise(rng: &mut Rng) -> Self {
        Self::from_fn(|_| rng.u8(..16))
    }

    /// Noise on which every pixel drawn in `colour` shows.
    pub fn noise_without(colour: u8, rng: &mut Rng) -> Self {
        Self::from_fn(|_| (colour + rng.u8(1..16)) % 16)
    }

    pub fn read(machine: &Machine, page: u16) -> Self {
        let mut pixels = Vec::new();
        for y in 0..HEIGHT {
            let (mut dots, mut count) = (0_u32, 0);
            for at in bytes_of_row(page, y) {
                dots |= u32::from(machine.peek_at(at) & 0x7F) << count;
                count += 7;
                while count >= 4 {
                    pixels.push((dots as u8).reverse_bits() >> 4);
                    (dots, count) = (dots >> 4, count - 4);
                }
            }
        }
        Self(pixels)
    }

    pub fn write(&self, machine: &mut Machine, page: u16) {
        for y in 0..HEIGHT {
            for (byte, at) in (0..).zip(bytes_of_row(page, y)) {
                let dot = |dot: i32| self.get((dot / 4, y)) >> (3 - dot % 4) & 1;
                machine.poke_at(at, (0..7).map(|bit| dot(byte * 7 + bit) << bit).sum());
            }
        }
    }

    pub fn get(&self, (x, y): Point) -> u8 {
        self.0[(y * WIDTH + x) as usize]
    }

    /// Does nothing off the screen.
    pub fn plot(&mut self, point @ (x, y): Point, colour: u8) {
        if is_on_screen(point) {
            self.0[(y * WIDTH + x) as usize] = colour;
        }
    }

    pub fn differences(&self, other: &Self) -> BTreeSet<Point> {
        let differing = (0..)
            .zip(self.0.iter().zip(&other.0))
            .filter(|(_, (ours, theirs))| ours != theirs);
        differing
            .map(|(index, _)| (index % WIDTH, index / WIDTH))
            .collect()
    }

    #[track_caller]
    pub fn assert_is(&self, wanted: &Self, what: &str) {
        assert!(
            self == wanted,
            "{what}: wrong at {:?}",
            self.differences(wanted).iter().take(8).collect::<Vec<_>>()
        );
    }
}
