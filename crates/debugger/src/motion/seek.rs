//! Moving the present to another moment. A seek passes breakpoints, and no instrument sees it.

use dhr_history::Replayable;

use super::faults::fault;
use crate::{
    debuggee::{Counts, History},
    stop::Stop,
    watch::{Records, Runs, Watch},
};

/// The cycles that a seek or a search covers between chances to stop it.
pub(super) const SLICE: u64 = 1 << 20;

pub(crate) struct Seek {
    /// It ends at the first moment at which `measure` gives this.
    target: u64,
    measure: fn(Counts) -> u64,
    first_measure: u64,
    /// How it reports its arrival.
    arrival: Stop,
    /// The end of history when it began. Beyond that the program runs for the first time, and may stop by itself.
    known_until: u64,
}

impl Seek {
    pub fn to_cycle(history: &mut History, cycle: u64, arrival: Stop) -> Self {
        let measure = |counts: Counts| counts.cycles;
        history.approach(cycle, measure);
        Self::new(history, cycle, measure, arrival)
    }

    pub fn to_start(history: &mut History) -> Self {
        Self::to_cycle(history, 0, Stop::Start)
    }

    /// From outside an interrupt handler, handlers are passed over and not counted, as in a step forwards.
    pub fn back(history: &mut History, instructions: u64) -> Self {
        let measure = if history.state().is_in_handler() {
            |counts: Counts| counts.instructions
        } else {
            |counts: Counts| counts.foreground_instructions
        };
        let Some(target) = measure(history.state().counts()).checked_sub(instructions) else {
            return Self::to_start(history);
        };
        // The count stands still during a handler, so the first moment that has it is approached from below.
        if instructions > 0 {
            history.approach(target.saturating_sub(1), measure);
        }
        Self::new(history, target, measure, Stop::Done)
    }

    fn new(history: &History, target: u64, measure: fn(Counts) -> u64, arrival: Stop) -> Self {
        let first_measure = measure(history.state().counts());
        let is_before_start = first_measure > target && history.cycles() == *history.span().start();
        Self {
            target,
            measure,
            first_measure,
            arrival: if is_before_start {
                Stop::Start
            } else {
                arrival
            },
            known_until: *history.span().end(),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self, history: &History) -> f32 {
        let done = (self.measure)(history.state().counts()) - self.first_measure;
        done as f32 / self.target.saturating_sub(self.first_measure).max(1) as f32
    }

    /// Gives a stop if it has ended. It goes at most `max_cycles` past the end of history.
    pub fn advance(&self, history: &mut History, max_cycles: u64) -> Option<Stop> {
        let pause = history.cycles() + SLICE;
        let limit = self.known_until.saturating_add(max_cycles);
        let mut watch = Watch::default();
        loop {
            let now = history.cycles();
            let left = self
                .target
                .saturating_sub((self.measure)(history.state().counts()));
            if left == 0 {
                return Some(self.arrival.clone());
            } else if now >= limit {
                return Some(Stop::Limit(max_cycles));
            } else if now >= pause {
                return None;
            }
            let until = now.saturating_add(left).min(pause);
            if now < self.known_until {
                history.run(until.min(self.known_until), &mut (), None);
            } else if let Some(stop) = fault(history.state(), watch.trap) {
                return Some(stop);
            } else {
                watch.traps_brk = true;
                watch.run(
                    Runs::Present(history, None),
                    until.min(limit),
                    Records::default(),
                );
            }
        }
    }
}
