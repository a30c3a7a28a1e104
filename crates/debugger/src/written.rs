//! Which bytes of RAM have been written since the power came on.
//!
//! The CPU's stores are found by replaying history, and only when something asks. All else is in [`Written`].

use std::sync::{Arc, LazyLock};

use dhr_machine::{Bank, Location, Machine};

/// A bit for each [`Location::index`], lowest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LocationSet(pub Vec<u8>);

impl LocationSet {
    pub fn all() -> Self {
        Self(vec![0xFF; Location::COUNT / 8])
    }

    #[inline]
    fn has_index(&self, index: usize) -> bool {
        (self.0.get(index / 8)).is_some_and(|bits| bits >> (index % 8) & 1 == 1)
    }

    fn add_index(&mut self, index: usize) {
        self.0.resize(Location::COUNT / 8, 0);
        self.0[index / 8] |= 1 << (index % 8);
    }
}

type LazySet = LazyLock<LocationSet, Box<dyn FnOnce() -> LocationSet + Send>>;

/// What a replay cannot find. It is part of the debuggee, and so goes back in time with it.
#[derive(Clone)]
pub struct Written {
    /// The cycle at which history began or the power came on.
    since: u64,
    before: Arc<LazySet>,
    /// By loads and edits.
    from_outside: Arc<LocationSet>,
}

impl Written {
    /// For a machine at cycle `since`. `before` is called only if it is needed.
    pub fn new(since: u64, before: impl FnOnce() -> LocationSet + Send + 'static) -> Self {
        Self {
            since,
            before: Arc::new(LazyLock::new(Box::new(before))),
            from_outside: Arc::default(),
        }
    }

    /// RAM is zero at power-on, so a page that holds anything else counts as written.
    pub(crate) fn pages_in_use(machine: &Machine) -> Self {
        let machine = machine.clone();
        Self::new(machine.cycles(), move || {
            let mut written = LocationSet::default();
            for bank in Bank::RAM {
                for first in (0..=0xFF00).step_by(0x100) {
                    let page =
                        || (first..=first + 0xFF).map(|address| Location::new(bank, address));
                    if page().any(|at| machine.peek_at(at) != 0) {
                        page().for_each(|at| written.add_index(at.index()));
                    }
                }
            }
            written
        })
    }

    pub(crate) fn since(&self) -> u64 {
        self.since
    }

    pub(crate) fn add(&mut self, at: Location) {
        if !self.from_outside.has_index(at.index()) {
            Arc::make_mut(&mut self.from_outside).add_index(at.index());
        }
    }
}

/// When each byte was first written. That holds for every moment since power-on, so going back changes nothing.
pub(crate) struct FirstWrites {
    /// By location: the cycle after the start of that instruction, or 0 if it was before [`Written::since`].
    cycles: Vec<u64>,
    pub since: u64,
    pub seen_until: u64,
}

impl FirstWrites {
    const NEVER: u64 = u64::MAX;

    /// Before any of the CPU's stores have been seen.
    pub fn new(written: &Written) -> Self {
        let first = |index| {
            if written.before.has_index(index) {
                0
            } else {
                Self::NEVER
            }
        };
        Self {
            cycles: (0..Location::COUNT).map(first).collect(),
            since: written.since,
            seen_until: written.since,
        }
    }

    /// For a history whose beginning has been forgotten, so that any byte may have been written.
    pub fn assume_all_written(&mut self, now: u64) {
        self.cycles.fill(0);
        self.seen_until = now;
    }

    /// A store by the instruction that began at `cycle`.
    #[inline]
    pub fn add(&mut self, at: Location, cycle: u64) {
        let first = &mut self.cycles[at.index()];
        *first = (*first).min(cycle + 1);
    }

    #[inline]
    pub fn is_unwritten(&self, at: Location, cycle: u64, written: &Written) -> bool {
        self.cycles[at.index()] > cycle
            && at.is_ram()
            && !written.from_outside.has_index(at.index())
    }

    pub fn forget_after(&mut self, cycle: u64) {
        for first in self.cycles.iter_mut().filter(|first| **first > cycle) {
            *first = Self::NEVER;
        }
        self.seen_until = self.seen_until.min(cycle);
    }

    /// All that had been written at a cycle.
    pub fn until(&self, cycle: u64, written: &Written) -> LocationSet {
        let mut all = LocationSet::clone(&written.from_outside);
        for (index, _) in (self.cycles.iter().enumerate()).filter(|(_, first)| **first <= cycle) {
            all.add_index(index);
        }
        all
    }
}
