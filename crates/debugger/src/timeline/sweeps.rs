//! Each frame's picture as the beam drew it.

use std::ops::Range;

use dhr_machine::{Frame, Scanner, Timing};

use crate::debuggee::History;

/// A vertical blanking and the picture after it. Programs start their work as blanking begins,
/// so this keeps most stores together with the picture that shows them.
pub struct Sweep {
    /// The first sweep and the last may be cut short.
    pub cycles: Range<u64>,
    /// The cycle at which its picture is complete, or will be.
    pub complete_at: u64,
    pub picture: Frame,
}

/// The start of the sweep that a cycle is in.
pub(super) fn start_of(cycle: u64, timing: Timing) -> u64 {
    (timing.next_blanking(cycle)).saturating_sub(timing.cycles_per_frame())
}

pub(super) fn replay(history: &History, cycles: &Range<u64>) -> Vec<Sweep> {
    let mut cursor = history.moment(cycles.start);
    let mut scanner = Scanner::new(&cursor.state.machine);
    let (timing, mut start) = (cursor.state.machine.timing(), cycles.start);
    let mut sweeps = Vec::new();
    while start < cycles.end {
        let complete_at = timing.next_blanking(start);
        let end = complete_at.min(cycles.end);
        history.replay_to(&mut cursor, end, &mut (), Some(&mut scanner));
        sweeps.push(Sweep {
            cycles: start..end,
            complete_at,
            picture: scanner.frame().clone(),
        });
        start = end;
    }
    sweeps
}
