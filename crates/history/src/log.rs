//! The inputs in order, each with its cycle.

use std::collections::VecDeque;

use crate::replayable::Replayable;

pub(crate) struct Entry<S: Replayable> {
    pub cycle: u64,
    pub input: S::Input,
}

impl<S: Replayable> Entry<S> {
    fn size(&self) -> usize {
        size_of::<Self>() + S::heap_size(&self.input)
    }
}

/// Entries keep their numbers when earlier ones are forgotten.
pub(crate) struct Log<S: Replayable> {
    entries: VecDeque<Entry<S>>,
    forgotten: usize,
    size: usize,
}

impl<S: Replayable> Log<S> {
    pub fn new() -> Self {
        Self {
            entries: VecDeque::new(),
            forgotten: 0,
            size: 0,
        }
    }

    pub fn get(&self, number: usize) -> Option<&Entry<S>> {
        self.entries.get(number.checked_sub(self.forgotten)?)
    }

    pub fn before(&self, number: usize) -> impl Iterator<Item = &Entry<S>> {
        self.entries.iter().take(number - self.forgotten)
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.size
    }

    pub fn push(&mut self, entry: Entry<S>) {
        self.size += entry.size();
        self.entries.push_back(entry);
    }

    pub fn forget_from(&mut self, number: usize) {
        for entry in self.entries.drain(number - self.forgotten..) {
            self.size -= entry.size();
        }
    }

    pub fn forget_before(&mut self, number: usize) {
        for entry in self.entries.drain(..number - self.forgotten) {
            self.size -= entry.size();
        }
        self.forgotten = number;
    }
}
