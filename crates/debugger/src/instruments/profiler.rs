//! The profiler. It counts each cycle of history once, from the moment that it was turned on.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use dhr_applesoft::interpreter::{PROMPT, STATEMENT};
use dhr_machine::{Location, Machine};

use super::{
    instrument::{Instrument, Needs, Stretch},
    report::ProfileReport,
};
use crate::{
    basic,
    debuggee::Debuggee,
    symbols::{SourceLine, Symbols},
    tally::{SavedTally, Tally},
};

/// The counts are saved this often, so that after going back only the cycles since then need counting again.
const SAVE_INTERVAL: u64 = 1 << 24;
const MOST_SAVED: usize = 16;
/// Making one row of a report takes about as long as running this many cycles.
const CYCLES_PER_ROW: u64 = 25;

pub(crate) struct Profiler {
    tally: Tally,
    start: u64,
    counted_until: u64,
    /// Earlier counts, each with the cycle that it reaches.
    saved: VecDeque<(u64, SavedTally)>,
    /// Each instruction's line, found while its overlay was still in memory.
    lines: HashMap<Location, SourceLine>,
    /// The last report, and the cycle that it reaches.
    report: Option<(u64, Arc<ProfileReport>)>,
}

impl Profiler {
    pub fn new(now: u64) -> Self {
        Self {
            tally: Tally::new(),
            start: now,
            counted_until: now,
            saved: VecDeque::new(),
            lines: HashMap::new(),
            report: None,
        }
    }

    /// With `may_lag`, an earlier report will do if the machine has not yet run for as long as a new one would take.
    pub fn report(
        &mut self,
        machine: &Machine,
        symbols: &Symbols,
        may_lag: bool,
    ) -> Arc<ProfileReport> {
        if let Some((cycle, report)) = &self.report {
            let allowed_lag = if may_lag {
                CYCLES_PER_ROW * report.instructions.len() as u64
            } else {
                0
            };
            if self.counted_until - cycle <= allowed_lag {
                return report.clone();
            }
        }
        for (at, _) in self.tally.instructions() {
            if !self.lines.contains_key(&at)
                && let Some(line) = symbols.source_at(machine, at.address())
            {
                self.lines.insert(at, line);
            }
        }
        let report = Arc::new(ProfileReport::new(
            &self.tally,
            self.counted_until,
            &self.lines,
            machine,
            symbols,
        ));
        self.report = Some((self.counted_until, report.clone()));
        report
    }
}

impl Instrument for Profiler {
    fn addresses(&self) -> Vec<u16> {
        vec![STATEMENT, PROMPT]
    }

    fn before_stretch<'a>(&'a mut self, now: &Debuggee, needs: &mut Needs<'a>) {
        let machine = &now.machine;
        if machine.cycles() < self.counted_until {
            needs.until = needs.until.min(self.counted_until);
            return;
        }
        // A routine that is called from outside has no JSR for the tally to see.
        if let Some(call) = now.pending_calls.last()
            && call.resume.is_some()
            && call.began == machine.cycles()
        {
            self.tally
                .enter(machine.registers().pc, machine.registers().s, call.began);
        }
        if let line @ Some(_) = basic::starting_statement(machine) {
            self.tally.start_statement(
                line,
                basic::memory(machine).is_at_start_of_line(),
                machine.cycles(),
            );
        } else if basic::has_ended(machine) {
            self.tally.start_statement(None, false, machine.cycles());
        }
        needs.records.tally = Some(&mut self.tally);
    }

    fn after_stretch(&mut self, stretch: &Stretch) {
        if stretch.from < self.counted_until {
            return;
        }
        self.counted_until = stretch.now.machine.cycles();
        let last_saved = self.saved.back().map_or(self.start, |(cycle, _)| *cycle);
        if self.counted_until >= last_saved + SAVE_INTERVAL {
            if self.saved.len() == MOST_SAVED {
                self.saved.pop_front();
            }
            self.saved
                .push_back((self.counted_until, self.tally.save()));
        }
    }

    fn seen_until(&self) -> Option<u64> {
        Some(self.counted_until)
    }

    fn forget_after(&mut self, cycle: u64) {
        if self.counted_until <= cycle {
            return;
        }
        self.start = self.start.min(cycle);
        self.saved.retain(|(reaches, _)| *reaches <= cycle);
        let nothing = (self.start, SavedTally::default());
        let (reaches, counts) = self.saved.back().unwrap_or(&nothing);
        self.tally.restore(counts);
        self.counted_until = *reaches;
        self.report = None;
    }

    fn restart(&mut self, now: &Debuggee, _: &Symbols) {
        *self = Self::new(now.machine.cycles());
    }
}
