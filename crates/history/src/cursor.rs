//! A moment in history, with the state as it was then.

use dhr_machine::{Observer, Scanner};

use crate::{log::Log, replayable::Replayable};

#[derive(Clone)]
pub struct Cursor<S> {
    pub state: S,
    /// The number of inputs applied so far.
    pub(crate) next_input: usize,
}

impl<S: Replayable> Cursor<S> {
    pub fn cycles(&self) -> u64 {
        self.state.machine().cycles()
    }

    /// Applies the inputs stamped with this cycle, and tells whether there were any.
    pub(crate) fn apply_due(&mut self, log: &Log<S>) -> bool {
        let first = self.next_input;
        while let Some(entry) = log.get(self.next_input)
            && entry.cycle <= self.cycles()
        {
            self.state.apply(&entry.input);
            self.next_input += 1;
        }
        self.next_input != first
    }

    /// Runs towards `until`, but not past the next input.
    pub(crate) fn run(
        &mut self,
        log: &Log<S>,
        until: u64,
        observer: &mut impl Observer,
        scanner: Option<&mut Scanner>,
    ) -> S::Event {
        let next_input = log
            .get(self.next_input)
            .map_or(u64::MAX, |entry| entry.cycle);
        self.state.run(until.min(next_input), observer, scanner)
    }
}
