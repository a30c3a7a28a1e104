//! The changes that are tried along a line, in each resolution.

use std::array;

use dhr_machine::hi_res_cell;
use dhr_ntsc::WIDTH;

use super::{
    lanes::{LANES, Lanes},
    line::{Patterns, Tables, Visit},
};

/// Random amounts to add to costs, so that a pattern is chosen with the Boltzmann probability of
/// its cost (the Gumbel-max method).
pub struct Noise<'a> {
    /// From [`Self::samples`].
    pub samples: &'a [f32],
    pub temperature: f32,
    pub random: fastrand::Rng,
}

impl Noise<'_> {
    pub fn samples() -> Vec<f32> {
        let mut random = fastrand::Rng::with_seed(0);
        let mut uniform = || f32::from(random.u16(1..)) / 65536.0;
        (0..4096).map(|_| (-uniform().ln()).ln()).collect()
    }

    #[inline(always)]
    fn draw(&mut self) -> Lanes {
        let at = self.random.u32(..(self.samples.len() - LANES) as u32);
        Lanes::load(self.samples, at as usize) * self.temperature
    }
}

/// Double hi-res: all sixteen patterns of four dots, at every second dot.
pub struct DoubleMoves([Patterns<10>; 2]);

impl DoubleMoves {
    pub fn new(tables: &Tables) -> Self {
        Self([0, 2].map(|x| Patterns::new(tables, x, |lane| lane as u16)))
    }

    #[inline(always)]
    pub fn improve(&self, visit: &mut Visit, noise: &mut Noise) {
        for x in (0..=WIDTH - 4).step_by(2) {
            let (byte, bit) = (x / 7, x % 7);
            let next = visit.line.bytes.get(byte + 1).copied().unwrap_or(0);
            let both = u16::from(visit.line.bytes[byte]) | u16::from(next) << 7;
            let old = both >> bit & 15;
            let dark = visit.without(x, old);
            let new = (visit.costs(x, &dark, &self.0[x / 2 % 2]) + noise.draw()).least() as u16;
            if new != old {
                visit.set::<10>(x, &dark, new);
                let both = both ^ (old ^ new) << bit;
                visit.line.bytes[byte] = both as u8 & 0x7F;
                if let Some(next) = visit.line.bytes.get_mut(byte + 1) {
                    *next = (both >> 7) as u8;
                }
            }
        }
    }
}

/// Hi-res: all 256 values of each byte, sixteen at a time, for each of its [`Neighbours`].
pub struct SingleMoves(Vec<[Patterns<15>; 16]>);

/// All that a hi-res byte's colours depend on, other than itself.
#[derive(Clone, Copy)]
struct Neighbours(usize);

impl Neighbours {
    const COUNT: usize = 8;
    const ODD_COLUMN: usize = 1;
    const LAST_DOT_BEFORE_IS_LIT: usize = 2;
    const NEXT_IS_DELAYED: usize = 4;

    fn of(bytes: &[u8], column: usize) -> Self {
        let is_lit = column > 0 && bytes[column - 1] & 0x40 != 0;
        Self(
            (column % 2 * Self::ODD_COLUMN)
                | (usize::from(is_lit) * Self::LAST_DOT_BEFORE_IS_LIT)
                | (usize::from(bytes[column + 1] >> 7) * Self::NEXT_IS_DELAYED),
        )
    }

    /// A byte's fourteen dots, and the first of the next byte if that repeats this one's last.
    fn dots(self, byte: u8) -> u16 {
        let has = |flag: usize| u16::from(self.0 & flag != 0);
        let own = hi_res_cell(byte.into(), has(Self::LAST_DOT_BEFORE_IS_LIT) << 6);
        own | hi_res_cell(has(Self::NEXT_IS_DELAYED) << 7, byte.into()) << 14
    }
}

impl SingleMoves {
    pub fn new(tables: &Tables) -> Self {
        let patterns = |neighbours: Neighbours| {
            let x = 14 * (neighbours.0 & Neighbours::ODD_COLUMN);
            array::from_fn(|high| {
                Patterns::new(tables, x, |low| neighbours.dots((high << 4 | low) as u8))
            })
        };
        Self(
            (0..Neighbours::COUNT)
                .map(Neighbours)
                .map(patterns)
                .collect(),
        )
    }

    #[inline(always)]
    pub fn improve(&self, visit: &mut Visit, noise: &mut Noise) {
        for column in 0..40 {
            let (x, old) = (14 * column, visit.line.bytes[column]);
            let neighbours = Neighbours::of(&visit.line.bytes, column);
            let dark = visit.without(x, neighbours.dots(old));
            let (mut least, mut new) = (f32::INFINITY, old);
            for (high, patterns) in self.0[neighbours.0].iter().enumerate() {
                let penalty = half_dot_penalty(&visit.line.bytes, column, (high << 4) as u8);
                let costs = visit.costs(x, &dark, patterns) + noise.draw() + penalty;
                let low = costs.least();
                if costs.0[low] < least {
                    (least, new) = (costs.0[low], (high << 4 | low) as u8);
                }
            }
            if new != old {
                visit.set::<15>(x, &dark, neighbours.dots(new));
                visit.line.bytes[column] = new;
            }
        }
    }
}

/// A delayed byte's last dot is cut in half by an undelayed byte after it. Such dim dots suit dark
/// areas, but they can only fall at the ends of bytes, where they would line up as stripes.
#[inline(always)]
fn half_dot_penalty(bytes: &[u8], column: usize, byte: u8) -> f32 {
    let is_cut = |byte: u8, next: u8| byte & 0xE0 == 0xC0 && next & 0x80 == 0;
    if is_cut(byte, bytes[column + 1]) || column > 0 && is_cut(bytes[column - 1], byte) {
        1000.0
    } else {
        0.0
    }
}
