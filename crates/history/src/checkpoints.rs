//! Copies of the machine, close together near the present and ever further apart with age.

use std::collections::VecDeque;

use dhr_machine::{CYCLES_PER_SECOND, Location};

use crate::Cursor;

/// Replaying this many cycles takes a millisecond or two, and copying the machine under 1% of that.
pub(crate) const INTERVAL: u64 = 1 << 20;
/// An input counts as this many cycles of replay, since scripts can make any number of edits in no emulated time.
const INPUT_EFFORT: u64 = 256;
/// This near the present or the end, no gap grows past [`INTERVAL`].
const DENSE: u64 = 64 * CYCLES_PER_SECOND;
/// Beyond that, a gap may grow to this fraction of its distance, which keeps about this many for each doubling of age.
const GAPS_PER_DISTANCE: u64 = 24;
/// The doublings of a longer history share about this many, so that its size stays level.
const OLD_CHECKPOINTS: u64 = 6 * GAPS_PER_DISTANCE;
/// Past this many bytes, which takes heavy disk writing or loading, the oldest history is forgotten.
const BUDGET: usize = 192 << 20;

struct Checkpoint {
    cursor: Box<Cursor>,
    /// The bytes that it does not share with the one before.
    size: usize,
}

/// In order of time, and never empty.
pub(crate) struct Checkpoints {
    all: VecDeque<Checkpoint>,
    size: usize,
}

impl Checkpoints {
    pub fn new(first: Cursor) -> Self {
        let mut checkpoints = Self {
            all: VecDeque::new(),
            size: 0,
        };
        checkpoints.insert(0, first);
        checkpoints
    }

    pub fn first(&self) -> &Cursor {
        &self.all[0].cursor
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The last one that is `early_enough`, or else the first.
    pub fn last_where(&self, early_enough: impl Fn(&Cursor) -> bool) -> &Cursor {
        &self.all[self
            .all
            .partition_point(|point| early_enough(&point.cursor))
            .saturating_sub(1)]
        .cursor
    }

    pub fn truncate(&mut self, end: u64) {
        while self
            .all
            .back()
            .is_some_and(|last| last.cursor.cycles() > end)
        {
            self.remove(self.all.len() - 1);
        }
    }

    /// Copies `now` if a checkpoint is due, and gives the cycle at which the next will be.
    pub fn keep(&mut self, now: &Cursor, end: u64, other_bytes: usize) -> u64 {
        let previous = self.last_where(|cursor| cursor.cycles() <= now.cycles());
        if effort(previous, now) < INTERVAL && self.size + other_bytes <= BUDGET {
            return previous.cycles() + INTERVAL;
        }
        self.add(now, end, other_bytes);
        now.cycles() + INTERVAL
    }

    /// Copies `now`, and drops those that it makes needless or leaves no room for.
    pub fn add(&mut self, now: &Cursor, end: u64, other_bytes: usize) {
        self.insert(
            self.all
                .partition_point(|point| point.cursor.cycles() <= now.cycles()),
            now.clone(),
        );
        self.thin(now.cycles(), end);
        while self.size + other_bytes > BUDGET
            && self
                .all
                .get(1)
                .is_some_and(|next| next.cursor.cycles() <= now.cycles())
        {
            self.remove(0);
        }
    }

    fn thin(&mut self, now: u64, end: u64) {
        let doublings = u64::from(((end - self.first().cycles()) / DENSE).max(2).ilog2());
        let gaps = GAPS_PER_DISTANCE.min(OLD_CHECKPOINTS / doublings);
        for index in (1..self.all.len() - 1).rev() {
            let [before, at, after] =
                [index - 1, index, index + 1].map(|index| &*self.all[index].cursor);
            let distance = at.cycles().abs_diff(now);
            let widest_gap = match distance.min(end - at.cycles()) {
                age @ DENSE.. => age / gaps,
                _ => distance.min(INTERVAL),
            };
            if effort(before, after) <= widest_gap {
                self.remove(index);
            }
        }
    }

    fn insert(&mut self, index: usize, cursor: Cursor) {
        self.all.insert(
            index,
            Checkpoint {
                cursor: Box::new(cursor),
                size: 0,
            },
        );
        self.weigh(index);
        self.weigh(index + 1);
    }

    fn remove(&mut self, index: usize) {
        self.size -= self.all.remove(index).map_or(0, |removed| removed.size);
        self.weigh(index);
    }

    fn weigh(&mut self, index: usize) {
        let slots = |index: usize| {
            self.all
                .get(index)
                .map(|point| point.cursor.state.machine.slots())
        };
        let Some(own) = slots(index) else { return };
        let size = Location::COUNT
            + index
                .checked_sub(1)
                .and_then(slots)
                .map_or(0, |before| own.bytes_not_shared_with(before));
        self.size = self.size + size - std::mem::replace(&mut self.all[index].size, size);
    }
}

/// The work of replaying from one to the other, in cycles.
fn effort(from: &Cursor, to: &Cursor) -> u64 {
    to.cycles() - from.cycles() + (to.next_input - from.next_input) as u64 * INPUT_EFFORT
}
