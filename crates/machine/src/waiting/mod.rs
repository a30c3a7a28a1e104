//! Passes over loops that only wait: for a key, the beam, an interrupt, or a counter to run out.
//!
//! Now and then a run traces one turn of whatever loop it is in. If the trace proves that the next turns will be the
//! same, their cycles and instructions are added without running them. The machine ends up exactly as it would have.

mod trace;
mod turn;

pub use trace::Trace;
pub use turn::{Counter, Repeats, Turn};

/// About as many cycles as could be run in the time that a trace takes.
const TRACE_COST: i64 = 400;

/// Traces that fail may take one part in this many of the time.
const OVERHEAD: i64 = 128;

/// Savings pay for no more failures than this, so that tracing soon stops when the waiting does.
const MOST_CREDIT: i64 = 4 * TRACE_COST;

/// Lets a loop that has just run out get to the next one.
const SHORTEST_GAP: u64 = 24;

/// When to trace next. It has no effect on what the machine does, so all schedules are equal.
#[derive(Clone, Copy, Default)]
pub struct Schedule {
    next: u64,
    /// Cycles saved, less the cost of the traces.
    credit: i64,
}

impl Schedule {
    /// The cycle of the next trace in a run that ends at `until`.
    pub fn next(self, now: u64, until: u64) -> u64 {
        let next = self.next.max(now);
        if until.saturating_sub(next) < TRACE_COST as u64 {
            until
        } else {
            next
        }
    }

    /// After a trace. Nothing more can be passed over before `resume`.
    pub fn record(&mut self, saved: u64, resume: u64) {
        let credit = self.credit + saved.min(i32::MAX as u64) as i64 - TRACE_COST;
        self.next = resume + SHORTEST_GAP + (credit.min(0) * OVERHEAD).unsigned_abs();
        self.credit = credit.clamp(0, MOST_CREDIT);
    }
}

impl PartialEq for Schedule {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
