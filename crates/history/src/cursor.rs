//! A position in history.

use crate::{Event, State, Watch, input::Log, probe};

#[derive(Clone)]
pub struct Cursor {
    pub state: State,
    /// The number of inputs applied so far.
    pub(crate) next_input: usize,
}

impl Cursor {
    pub(crate) fn new(state: State) -> Self {
        Self {
            state,
            next_input: 0,
        }
    }

    pub fn cycles(&self) -> u64 {
        self.state.machine.cycles()
    }

    /// Applies the inputs stamped with this cycle, and tells whether there were any.
    pub(crate) fn apply_due(&mut self, log: &Log) -> bool {
        let first = self.next_input;
        while let Some((_, input)) = log
            .get(self.next_input)
            .filter(|(cycle, _)| *cycle <= self.cycles())
        {
            input.apply(&mut self.state);
            self.next_input += 1;
        }
        self.next_input != first
    }

    /// Runs to `until`, the next input or an event, whichever is first.
    pub(crate) fn run(&mut self, log: &Log, until: u64, watch: &mut Watch) -> Event {
        let next_input = log
            .get(self.next_input)
            .map_or(u64::MAX, |(cycle, _)| *cycle);
        probe::run(&mut self.state, until.min(next_input), watch)
    }
}
