//! The stopwatch: the cycles between arrivals at one position.

use std::collections::VecDeque;

use super::instrument::{Instrument, Stretch};
use crate::{
    debuggee::Debuggee,
    symbols::{CodeAddress, Position, Symbols},
};

/// Eighty megabytes' worth.
const MOST_LAPS: usize = 10_000_000;

/// The lap marker, as a panel shows it.
#[derive(Clone, Debug)]
pub struct Lap {
    pub position: Position,
    pub addresses: Vec<u16>,
    /// The cycles between the last two arrivals.
    pub latest: Option<u64>,
}

#[derive(Clone, Debug, Default)]
pub struct Laps {
    /// The cycles of each, latest last.
    pub times: Vec<u64>,
    /// How many earlier ones there was no room for.
    pub dropped: u64,
}

pub(crate) struct Stopwatch {
    pub position: Position,
    code: Vec<CodeAddress>,
    arrivals: VecDeque<u64>,
    dropped: u64,
    seen_until: u64,
}

impl Stopwatch {
    pub fn new(position: Position, now: &Debuggee, symbols: &Symbols) -> Self {
        let cycle = now.machine.cycles();
        let mut stopwatch = Self {
            code: symbols.locate(&position),
            position,
            arrivals: VecDeque::new(),
            dropped: 0,
            seen_until: cycle,
        };
        stopwatch.after_stretch(&Stretch::new(cycle, now, symbols));
        stopwatch
    }

    /// Those that had finished by cycle `now`.
    pub fn laps(&self, now: u64) -> Laps {
        let times = (1..self.arrivals_by(now)).map(|index| self.lap_ending_at(index));
        Laps {
            times: times.collect(),
            dropped: self.dropped,
        }
    }

    /// `None` while its position is in no program.
    pub fn view(&self, now: u64, symbols: &Symbols) -> Option<Lap> {
        if self.code.is_empty() {
            return None;
        }
        let count = self.arrivals_by(now);
        let latest = (count > 1).then(|| self.lap_ending_at(count - 1));
        Some(Lap {
            position: self.position.clone(),
            addresses: self
                .code
                .iter()
                .filter_map(|code| symbols.shown_at(code))
                .collect(),
            latest,
        })
    }

    /// Finds its position among other symbols. Its laps stand only if that is where it was.
    pub fn relocate(&mut self, now: &Debuggee, symbols: &Symbols) {
        let code = symbols.locate(&self.position);
        if code.len() == self.code.len()
            && code
                .iter()
                .zip(&self.code)
                .all(|(new, old)| new.is_same_place(old))
        {
            self.code = code;
        } else {
            self.restart(now, symbols);
        }
    }

    fn arrivals_by(&self, cycle: u64) -> usize {
        self.arrivals.partition_point(|&arrival| arrival <= cycle)
    }

    fn lap_ending_at(&self, arrival: usize) -> u64 {
        self.arrivals[arrival] - self.arrivals[arrival - 1]
    }
}

impl Instrument for Stopwatch {
    fn addresses(&self) -> Vec<u16> {
        self.code.iter().map(CodeAddress::offset).collect()
    }

    fn after_stretch(&mut self, stretch: &Stretch) {
        let machine = &stretch.now.machine;
        let now = machine.cycles();
        if now < self.seen_until {
            return;
        }
        self.seen_until = now;
        let has_arrived = self
            .code
            .iter()
            .any(|code| stretch.symbols.is_at(code, machine));
        if has_arrived && self.arrivals.back() != Some(&now) {
            if self.arrivals.len() > MOST_LAPS {
                self.arrivals.pop_front();
                self.dropped += 1;
            }
            self.arrivals.push_back(now);
        }
    }

    fn seen_until(&self) -> Option<u64> {
        Some(self.seen_until)
    }

    fn forget_after(&mut self, cycle: u64) {
        self.arrivals.truncate(self.arrivals_by(cycle));
        self.seen_until = self.seen_until.min(cycle);
    }

    fn restart(&mut self, now: &Debuggee, symbols: &Symbols) {
        *self = Self::new(self.position.clone(), now, symbols);
    }
}
