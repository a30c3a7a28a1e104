//! The profiler's counts, kept as the CPU runs.

use std::collections::BTreeMap;

use dhr_machine::Location;

/// What the CPU takes to enter an interrupt handler.
pub(crate) const INTERRUPT_CYCLES: u64 = 7;

/// How often something ran, and for how long in all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Total {
    pub count: u64,
    pub cycles: u64,
}

pub(crate) struct Tally {
    /// By location.
    instructions: Vec<Total>,
    /// The locations that have a count.
    visited: Vec<Location>,
    calls: Box<Calls>,
}

/// A tally in little memory.
#[derive(Clone, Default)]
pub(crate) struct SavedTally {
    instructions: Vec<(Location, Total)>,
    calls: Calls,
}

#[derive(Clone, Default)]
struct Calls {
    /// By entry point, callees included.
    subroutines: BTreeMap<u16, Total>,
    /// How many interrupts each handler has had.
    interrupts: BTreeMap<Location, u64>,
    open: Vec<OpenCall>,
    /// By BASIC line number.
    basic_lines: BTreeMap<u16, Total>,
    /// The line of the BASIC statement that is running, and the cycle at which that began.
    statement: Option<(u16, u64)>,
}

#[derive(Clone, Copy)]
struct OpenCall {
    routine: u16,
    /// The stack pointer inside it.
    s: u8,
    began: u64,
    is_interrupt: bool,
}

impl Tally {
    pub fn new() -> Self {
        Self {
            instructions: vec![Total::default(); Location::COUNT],
            visited: Vec::new(),
            calls: Box::default(),
        }
    }

    pub fn save(&self) -> SavedTally {
        SavedTally {
            instructions: self.instructions().collect(),
            calls: Calls::clone(&self.calls),
        }
    }

    pub fn restore(&mut self, saved: &SavedTally) {
        for at in self.visited.drain(..) {
            self.instructions[at.index()] = Total::default();
        }
        for &(at, total) in &saved.instructions {
            self.instructions[at.index()] = total;
            self.visited.push(at);
        }
        *self.calls = saved.calls.clone();
    }

    #[inline(always)]
    pub fn add(&mut self, at: Location, cycles: u64) {
        let total = &mut self.instructions[at.index()];
        if total.count == 0 {
            note_visit(&mut self.visited, at);
        }
        total.count += 1;
        total.cycles += cycles;
    }

    /// A call, which has left the stack at `s`.
    pub fn enter(&mut self, routine: u16, s: u8, cycle: u64) {
        self.calls.enter(OpenCall {
            routine,
            s,
            began: cycle,
            is_interrupt: false,
        });
    }

    /// An interrupt, which began at `cycle` and has left the stack at `s`.
    pub fn interrupt(&mut self, routine: u16, at: Location, s: u8, cycle: u64) {
        *self.calls.interrupts.entry(at).or_default() += 1;
        self.calls.enter(OpenCall {
            routine,
            s,
            began: cycle,
            is_interrupt: true,
        });
    }

    /// Ends the calls that the stack has risen past. Going by S copes with routines that drop return addresses.
    pub fn leave(&mut self, s: u8, cycle: u64) {
        self.calls.leave(s, cycle);
    }

    /// A statement of this BASIC line starts, or with `None` the program ends.
    pub fn start_statement(&mut self, line: Option<u16>, starts_line: bool, cycle: u64) {
        let calls = &mut *self.calls;
        if let Some((previous, began)) = calls.statement {
            // Looking twice at one moment must not count it twice.
            if began == cycle {
                return;
            }
            calls.basic_lines.entry(previous).or_default().cycles += cycle - began;
        }
        calls.statement = line.map(|line| (line, cycle));
        if let Some(line) = line {
            calls.basic_lines.entry(line).or_default().count += u64::from(starts_line);
        }
    }

    /// Counting a statement that is still running up to cycle `now`.
    pub fn basic_lines(&self, now: u64) -> BTreeMap<u16, Total> {
        let mut lines = self.calls.basic_lines.clone();
        if let Some((line, began)) = self.calls.statement {
            lines.entry(line).or_default().cycles += now - began;
        }
        lines
    }

    pub fn instructions(&self) -> impl Iterator<Item = (Location, Total)> {
        self.visited
            .iter()
            .map(|&at| (at, self.instructions[at.index()]))
    }

    /// How many interrupts went to each handler.
    pub fn interrupts(&self) -> &BTreeMap<Location, u64> {
        &self.calls.interrupts
    }

    /// Each subroutine and handler by its entry point, counting those that are still running up to cycle `now`.
    pub fn subroutines(&self, now: u64) -> BTreeMap<u16, Total> {
        let mut calls = self.calls.clone();
        calls.leave(u8::MAX, now);
        calls.subroutines
    }
}

impl Calls {
    fn enter(&mut self, call: OpenCall) {
        self.leave(call.s.saturating_add(1), call.began);
        self.subroutines.entry(call.routine).or_default().count += 1;
        // A recursive call's time is already in its outermost one's.
        if self.open.iter().all(|outer| outer.routine != call.routine) {
            self.open.push(call);
        }
    }

    fn leave(&mut self, s: u8, cycle: u64) {
        while let Some(call) = self.open.pop_if(|call| call.s < s) {
            let cycles = cycle.saturating_sub(call.began);
            self.subroutines.entry(call.routine).or_default().cycles += cycles;
            // A handler's time is no part of the routines that it interrupted.
            if call.is_interrupt {
                for outer in &mut self.open {
                    outer.began += cycles;
                }
            }
        }
    }
}

#[cold]
fn note_visit(visited: &mut Vec<Location>, at: Location) {
    visited.push(at);
}
