//! When the CPU takes an interrupt, and how long it may run before that needs another look.
//!
//! The 65C02 samples the IRQ line and its I flag in the last cycle but one of each instruction. `CLI`, `SEI` and `PLP`
//! change the flag after that, so their effect is an instruction late; `RTI` changes it before.
//! Source: "CPU interrupts" on the NESdev wiki, which describes the same logic in the 6502.

use serde::{Deserialize, Serialize};

/// From the cycle in which the line falls to the first instruction boundary at which the CPU can have seen it.
const LATENCY: u64 = 2;

const NEVER: u64 = u64::MAX;

/// The CPU's memory of its last sample. Times are cycle counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct InterruptLogic {
    /// The end of the last instruction that changed the I flag too late for its own sample.
    pub(crate) mask_changed_at: Option<u64>,
}

impl InterruptLogic {
    /// Whether an interrupt is taken at the instruction boundary `now`.
    pub(crate) fn is_due(self, seen_from: u64, now: u64, masked: bool) -> bool {
        let was_masked = masked != (self.mask_changed_at == Some(now));
        seen_from <= now && !was_masked
    }
}

/// The first instruction boundary at which the CPU sees a line that falls at a device time.
pub(crate) fn seen_from(falls_at: Option<u64>, uncounted_cycles: u64) -> u64 {
    falls_at.map_or(NEVER, |time| {
        time.saturating_add(LATENCY)
            .saturating_sub(uncounted_cycles)
    })
}

/// Where the CPU's inner loop must stop. It is the default between runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct RunLimit {
    pub end: u64,
    /// No interrupt can be due before this cycle.
    interrupt: u64,
}

impl RunLimit {
    /// For a stretch that starts at `now`, where no interrupt is due.
    pub fn new(until: u64, seen_from: u64, now: u64, masked: bool) -> Self {
        let is_ignored = masked && seen_from <= now;
        Self {
            end: if is_ignored {
                until
            } else {
                until.min(seen_from.max(now + 1))
            },
            interrupt: seen_from,
        }
    }

    /// An access to a card may have brought its interrupt forward.
    pub fn expect_interrupt(&mut self, seen_from: u64) {
        self.interrupt = seen_from;
        self.heed_interrupt();
    }

    /// The I flag may have been cleared, so a line that is low can no longer be ignored.
    #[inline(always)]
    pub fn heed_interrupt(&mut self) {
        self.end = self.end.min(self.interrupt);
    }
}
