//! The stopwatch: the cycles between arrivals at one place.

use std::collections::VecDeque;

use dhr_machine::Machine;

use crate::{Lap, Spot, Symbols, symbols::Site};

const REMEMBERED: usize = 100_000;

pub(crate) struct Stopwatch {
    pub spot: Spot,
    pub sites: Vec<Site>,
    arrivals: VecDeque<u64>,
    /// No arrival up to this cycle has been missed.
    watched_until: u64,
}

impl Stopwatch {
    pub fn new(spot: Spot, symbols: &Symbols, machine: &Machine) -> Self {
        let sites = symbols.sites(&spot);
        let mut stopwatch = Self {
            spot,
            sites,
            arrivals: VecDeque::new(),
            watched_until: machine.cycles(),
        };
        stopwatch.note(machine.cycles(), machine, symbols);
        stopwatch
    }

    /// Looks at the machine, which has run here from cycle `from` without passing the marker.
    pub fn note(&mut self, from: u64, machine: &Machine, symbols: &Symbols) {
        let now = machine.cycles();
        if from > self.watched_until {
            self.arrivals.clear();
        }
        if now < self.watched_until {
            return;
        }
        self.watched_until = now;
        if self.arrivals.back() != Some(&now)
            && self.sites.iter().any(|site| symbols.is_at(site, machine))
        {
            if self.arrivals.len() > REMEMBERED {
                self.arrivals.pop_front();
            }
            self.arrivals.push_back(now);
        }
    }

    pub fn forget_after(&mut self, cycle: u64) {
        self.arrivals.truncate(self.count_until(cycle));
        self.watched_until = self.watched_until.min(cycle);
    }

    /// The laps finished by cycle `now`, latest last.
    pub fn laps(&self, now: u64) -> impl DoubleEndedIterator<Item = u64> {
        (1..self.count_until(now)).map(|index| self.arrivals[index] - self.arrivals[index - 1])
    }

    pub fn view(&self, now: u64) -> Option<Lap> {
        let addresses = self.sites.iter().map(|site| site.address.offset).collect();
        (!self.sites.is_empty()).then(|| Lap {
            spot: self.spot.clone(),
            addresses,
            latest: self.laps(now).next_back(),
        })
    }

    fn count_until(&self, cycle: u64) -> usize {
        self.arrivals.partition_point(|&arrival| arrival <= cycle)
    }
}
