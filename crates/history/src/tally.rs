//! The profiler's counts.

use std::collections::BTreeMap;

use dhr_machine::Location;

/// How often each instruction and subroutine ran, and for how long.
pub struct Tally {
    /// Count and cycles, by location.
    instructions: Vec<[u64; 2]>,
    visited: Vec<Location>,
    subroutines: Box<Subroutines>,
}

#[derive(Clone, Default)]
struct Subroutines {
    /// Calls and cycles, by entry point.
    totals: BTreeMap<u16, [u64; 2]>,
    /// The entry point, S inside it and first cycle of each call that has not returned.
    open: Vec<(u16, u8, u64)>,
}

impl Default for Tally {
    fn default() -> Self {
        Self {
            instructions: vec![[0; 2]; Location::COUNT],
            visited: Vec::new(),
            subroutines: Box::default(),
        }
    }
}

impl Tally {
    #[inline(always)]
    pub(crate) fn add(&mut self, at: Location, spent: u64) {
        let [count, cycles] = &mut self.instructions[at.index()];
        if *count == 0 {
            note_visit(&mut self.visited, at);
        }
        *count += 1;
        *cycles += spent;
    }

    /// A call, which has left the stack at `s`.
    pub fn enter(&mut self, routine: u16, s: u8, cycle: u64) {
        self.leave(s.saturating_add(1), cycle);
        self.subroutines.totals.entry(routine).or_default()[0] += 1;
        // A recursive call's time is already in its outermost one's.
        if self
            .subroutines
            .open
            .iter()
            .all(|&(outer, ..)| outer != routine)
        {
            self.subroutines.open.push((routine, s, cycle));
        }
    }

    /// Ends the calls that the stack has risen past. Going by S copes with routines that drop return addresses.
    pub fn leave(&mut self, s: u8, cycle: u64) {
        self.subroutines.close(s, cycle);
    }

    /// Each instruction that ran, with its count and cycles.
    pub fn instructions(&self) -> impl Iterator<Item = (Location, [u64; 2])> {
        self.visited
            .iter()
            .map(|&at| (at, self.instructions[at.index()]))
    }

    /// Each subroutine, with its calls and their cycles up to `now`, callees included.
    pub fn subroutines(&self, now: u64) -> BTreeMap<u16, [u64; 2]> {
        let mut subroutines = self.subroutines.clone();
        subroutines.close(u8::MAX, now);
        subroutines.totals
    }
}

impl Subroutines {
    fn close(&mut self, s: u8, cycle: u64) {
        while let Some((routine, _, began)) = self.open.pop_if(|(_, inside, _)| *inside < s) {
            self.totals.entry(routine).or_default()[1] += cycle.saturating_sub(began);
        }
    }
}

#[cold]
fn note_visit(visited: &mut Vec<Location>, at: Location) {
    visited.push(at);
}
