//! Copies of the state, close together near the present and ever further apart with age.

use std::collections::VecDeque;

use dhr_machine::Location;

use crate::{cursor::Cursor, replayable::Replayable};

/// About an emulated second. Replaying it takes a millisecond or two, and copying the machine under 1% of that.
pub(crate) const INTERVAL: u64 = 1 << 20;
/// An input counts as this many cycles of replay, since scripts can make any number of edits in no emulated time.
const INPUT_COST: u64 = 256;
/// Within this many cycles of the present or of the end, no gap grows past [`INTERVAL`].
const DENSE: u64 = 64 * INTERVAL;
/// Further away, about this many checkpoints are kept for each doubling of age.
const PER_DOUBLING: u64 = 24;
/// A very long history shares this many among all its doublings, so that its size stays level.
const OLD_CHECKPOINTS: u64 = 6 * PER_DOUBLING;
/// Past this many bytes, which takes heavy disk writing or loading, the oldest history is forgotten.
const BUDGET: usize = 192 << 20;

pub(crate) struct Checkpoint<S: Replayable> {
    machine: dhr_machine::Checkpoint,
    notes: S::Notes,
    pub counts: S::Counts,
    pub next_input: usize,
    /// The bytes that it does not share with the one before.
    size: usize,
}

impl<S: Replayable> Checkpoint<S> {
    pub fn cycles(&self) -> u64 {
        self.machine.cycles()
    }

    pub fn restore(&self) -> Cursor<S> {
        Cursor {
            state: S::from_parts(self.machine.restore(), &self.notes),
            next_input: self.next_input,
        }
    }

    /// The work of replaying from here to a later moment, in cycles.
    fn replay_cost(&self, cycles: u64, next_input: usize) -> u64 {
        cycles - self.cycles() + (next_input - self.next_input) as u64 * INPUT_COST
    }
}

/// In order of time, and never empty.
pub(crate) struct Checkpoints<S: Replayable> {
    all: VecDeque<Box<Checkpoint<S>>>,
    size: usize,
    /// The last one that was gone back to. Each step back starts from it again, and a whole copy is quicker to copy.
    restored: Option<Cursor<S>>,
}

impl<S: Replayable> Checkpoints<S> {
    pub fn new(first: &Cursor<S>) -> Self {
        let mut checkpoints = Self {
            all: VecDeque::new(),
            size: 0,
            restored: None,
        };
        checkpoints.insert(0, first);
        checkpoints
    }

    pub fn first(&self) -> &Checkpoint<S> {
        &self.all[0]
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The last one that is `early_enough`, or else the first.
    pub fn last_where(&self, early_enough: impl Fn(&Checkpoint<S>) -> bool) -> &Checkpoint<S> {
        let count = self.all.partition_point(|point| early_enough(point));
        &self.all[count.saturating_sub(1)]
    }

    /// The state at [`Self::last_where`].
    pub fn go_back_to(&mut self, early_enough: impl Fn(&Checkpoint<S>) -> bool) -> Cursor<S> {
        let last = self.restored.take();
        let point = self.last_where(early_enough);
        let is_same = |last: &Cursor<S>| {
            (last.cycles(), last.next_input) == (point.cycles(), point.next_input)
        };
        let cursor = last.filter(is_same).unwrap_or_else(|| point.restore());
        self.restored.insert(cursor).clone()
    }

    pub fn forget_after(&mut self, cycle: u64) {
        self.restored.take_if(|last| last.cycles() > cycle);
        while self.all.back().is_some_and(|last| last.cycles() > cycle) {
            self.remove(self.all.len() - 1);
        }
    }

    /// Copies `now` if a checkpoint is due, and gives the cycle at which the next will be.
    pub fn add_if_due(&mut self, now: &Cursor<S>, end: u64, log_size: usize) -> u64 {
        let previous = self.last_where(|point| point.cycles() <= now.cycles());
        if previous.replay_cost(now.cycles(), now.next_input) < INTERVAL
            && self.size + log_size <= BUDGET
        {
            return previous.cycles() + INTERVAL;
        }
        self.add(now, end, log_size);
        now.cycles() + INTERVAL
    }

    /// Copies `now`, and drops the checkpoints that it makes needless or leaves no room for.
    pub fn add(&mut self, now: &Cursor<S>, end: u64, log_size: usize) {
        let index = self
            .all
            .partition_point(|point| point.cycles() <= now.cycles());
        self.insert(index, now);
        self.thin(now.cycles(), end);
        while self.size + log_size > BUDGET
            && let Some(second) = self.all.get(1)
            && second.cycles() <= now.cycles()
        {
            self.remove(0);
        }
    }

    /// Drops each checkpoint whose neighbours are close enough together for their age.
    fn thin(&mut self, now: u64, end: u64) {
        let length = end - self.first().cycles();
        let doublings = u64::from((length / DENSE).max(2).ilog2());
        let per_doubling = PER_DOUBLING.min(OLD_CHECKPOINTS / doublings);
        for index in (1..self.all.len() - 1).rev() {
            let cycle = self.all[index].cycles();
            let distance = cycle.abs_diff(now);
            let age = distance.min(end - cycle);
            let widest_gap = if age >= DENSE {
                age / per_doubling
            } else {
                distance.min(INTERVAL)
            };
            let (before, after) = (&self.all[index - 1], &self.all[index + 1]);
            if before.replay_cost(after.cycles(), after.next_input) <= widest_gap {
                self.remove(index);
            }
        }
    }

    fn insert(&mut self, index: usize, cursor: &Cursor<S>) {
        let before = index.checked_sub(1).map(|index| &self.all[index].machine);
        let point = Checkpoint {
            machine: dhr_machine::Checkpoint::new(cursor.state.machine(), before),
            notes: cursor.state.notes(),
            counts: cursor.state.counts(),
            next_input: cursor.next_input,
            size: 0,
        };
        self.all.insert(index, Box::new(point));
        self.update_size(index);
        self.update_size(index + 1);
    }

    fn remove(&mut self, index: usize) {
        if let Some(removed) = self.all.remove(index) {
            self.size -= removed.size;
        }
        self.update_size(index);
    }

    fn update_size(&mut self, index: usize) {
        if index >= self.all.len() {
            return;
        }
        let size = match index.checked_sub(1) {
            Some(before) => {
                self.all[index]
                    .machine
                    .bytes_not_shared_with(&self.all[before].machine)
                    + size_of::<S::Notes>()
            }
            None => Location::COUNT,
        };
        self.size = self.size + size - self.all[index].size;
        self.all[index].size = size;
    }
}
