//! A player who sees the cave and chooses a key. It is cautious and not clever.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::rig::Rig;

const CELL_COUNT: usize = 220;
const SPACE: u8 = b' ';

/// The game's four directions, in its order.
const STEPS: [isize; 4] = [-1, 1, -20, 20];
const ARROWS: [u8; 4] = [0x08, 0x15, 0x0B, 0x0A];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Floor,
    Fire,
    /// A gem, a prize or the open exit.
    Wanted,
    Rock,
    Ore,
    Keg,
    /// Dynamite or a keg that is about to go off.
    Lit,
    Solid,
}

/// The names of the tiles at which each kind of cell begins, in the game's order.
const FIRST_TILES: [(&str, Cell); 9] = [
    ("FLOOR", Cell::Floor),
    ("FIRE", Cell::Fire),
    ("GEM", Cell::Wanted),
    ("ROCK", Cell::Rock),
    ("ORE", Cell::Ore),
    ("RUBBLE", Cell::Solid),
    ("KEG", Cell::Keg),
    ("LIT_KEG", Cell::Lit),
    ("GATE", Cell::Solid),
];

pub struct View {
    cells: Vec<Cell>,
    mole: usize,
    /// Each cell that a monster is leaving or entering.
    monsters: Vec<usize>,
    powder: usize,
}

/// The first step of a way, and where it leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Way {
    cost: usize,
    direction: Option<usize>,
    end: usize,
}

fn next(cell: usize, direction: usize) -> usize {
    cell.wrapping_add_signed(STEPS[direction])
}

fn distance(a: usize, b: usize) -> usize {
    (a % 20).abs_diff(b % 20) + (a / 20).abs_diff(b / 20)
}

impl View {
    pub fn of(rig: &Rig) -> Self {
        let firsts = FIRST_TILES.map(|(name, cell)| (rig.number(name), cell));
        let cell = |tile: u8| {
            firsts
                .iter()
                .rfind(|(first, _)| *first <= tile.into())
                .unwrap()
                .1
        };
        let [kinds, places, facings] = ["KIND", "CELL", "FACING"].map(|name| rig.bytes(name, 6));
        let monsters = (1..6).filter(|&actor| (1..=3).contains(&kinds[actor]));
        let both = |actor: usize| {
            let place = usize::from(places[actor]);
            [place, next(place, facings[actor].into())]
        };
        Self {
            cells: rig
                .bytes("CELLS", CELL_COUNT)
                .into_iter()
                .map(cell)
                .collect(),
            mole: places[0].into(),
            monsters: monsters.flat_map(both).collect(),
            powder: rig.get("POWDER").into(),
        }
    }

    /// Whether every gem, and the gate, can be reached by blasting.
    pub fn can_be_cleared(&self, gate: usize) -> bool {
        let through = |cell: usize| (self.cells[cell] != Cell::Solid || cell == gate).then_some(1);
        let is_needed = |&cell: &usize| matches!(self.cells[cell], Cell::Wanted | Cell::Ore);
        let mut needed = (0..CELL_COUNT).filter(is_needed).chain([gate]);
        needed.all(|goal| self.way(|cell| cell == goal, through).is_some())
    }

    pub fn key(&self) -> Option<u8> {
        let lit = (0..CELL_COUNT).filter(|&cell| self.cells[cell] == Cell::Lit);
        let blast = self.blast(lit.collect());
        let is_lit = blast.contains(&true);
        let is_threatened = self.is_near_monster(self.mole, 2);
        if !is_lit && self.is_near_monster(self.mole, 3) && self.can_lay() {
            return Some(SPACE);
        }
        if blast[self.mole] || is_threatened {
            return Some(ARROWS[self.escape(&blast)?.direction?]);
        }

        // Fire spreads, so it is not enough to keep out of what is burning now.
        if self.cells.contains(&Cell::Fire) {
            return None;
        }
        let cost = |cell: usize| match self.cells[cell] {
            Cell::Floor | Cell::Wanted if self.is_near_monster(cell, 1) => Some(12),
            Cell::Floor | Cell::Wanted | Cell::Fire => Some(1),
            Cell::Rock | Cell::Ore | Cell::Keg => Some(8),
            Cell::Lit | Cell::Solid => None,
        };
        let is_goal = |cell: usize| matches!(self.cells[cell], Cell::Wanted | Cell::Ore);
        let direction = self.way(is_goal, cost)?.direction?;
        let ahead = next(self.mole, direction);
        if self.is_open(ahead) {
            (!blast[ahead] && !self.is_near_monster(ahead, 2)).then_some(ARROWS[direction])
        } else {
            (!is_lit && self.can_lay()).then_some(SPACE)
        }
    }

    fn is_open(&self, cell: usize) -> bool {
        matches!(self.cells[cell], Cell::Floor | Cell::Wanted)
    }

    fn is_near_monster(&self, cell: usize, cells: usize) -> bool {
        self.monsters
            .iter()
            .any(|&monster| distance(monster, cell) < cells)
    }

    fn can_lay(&self) -> bool {
        let escape = self.escape(&self.blast(vec![self.mole]));
        self.cells[self.mole] == Cell::Floor && escape.is_some_and(|way| way.cost <= 5)
    }

    fn escape(&self, blast: &[bool]) -> Option<Way> {
        let is_safe = |cell: usize| !blast[cell] && !self.is_near_monster(cell, 2);
        let cost = |cell| (self.is_open(cell) && !self.is_near_monster(cell, 1)).then_some(1);
        self.way(is_safe, cost)
    }

    /// By cell, whether it is burning or would burn if these went off.
    fn blast(&self, mut sources: Vec<usize>) -> Vec<bool> {
        let mut burns: Vec<_> = self.cells.iter().map(|&cell| cell == Cell::Fire).collect();
        while let Some(source) = sources.pop() {
            burns[source] = true;
            let is_keg = self.cells[source] == Cell::Keg;
            for direction in 0..4 {
                let mut cell = source;
                for _ in 0..if is_keg { 3 } else { self.powder.max(3) } {
                    cell = next(cell, direction);
                    if self.cells[cell] == Cell::Keg && !burns[cell] {
                        sources.push(cell);
                    }
                    if !matches!(self.cells[cell], Cell::Floor | Cell::Fire) {
                        break;
                    }
                    burns[cell] = true;
                }
            }
        }
        burns
    }

    /// The cheapest way from the mole to a goal. `cost` is that of entering a cell.
    fn way(
        &self,
        is_goal: impl Fn(usize) -> bool,
        cost: impl Fn(usize) -> Option<usize>,
    ) -> Option<Way> {
        let mut seen = [false; CELL_COUNT];
        let mut ways = BinaryHeap::from([Reverse(Way {
            cost: 0,
            direction: None,
            end: self.mole,
        })]);
        while let Some(Reverse(way)) = ways.pop() {
            if is_goal(way.end) {
                return Some(way);
            }
            if std::mem::replace(&mut seen[way.end], true) {
                continue;
            }
            ways.extend((0..4).filter_map(|direction| {
                let end = next(way.end, direction);
                Some(Reverse(Way {
                    cost: way.cost + cost(end)?,
                    direction: way.direction.or(Some(direction)),
                    end,
                }))
            }));
        }
        None
    }
}
