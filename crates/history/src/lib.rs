//! A machine with its past.
//!
//! Running forwards records nothing but a checkpoint about once an emulated second, and each input with its cycle.
//! Any other moment is found again by replaying from a checkpoint. Every instruction takes at least a cycle, so a cycle
//! count names a moment: the start of an instruction, after all the inputs that were made there.

mod checkpoints;
mod cursor;
mod log;
mod replayable;

use std::ops::RangeInclusive;

use checkpoints::{Checkpoint, Checkpoints, INTERVAL};
pub use cursor::Cursor;
use dhr_machine::{Observer, Scanner};
use log::{Entry, Log};
pub use replayable::Replayable;

/// In cycles.
pub const LONGEST_INSTRUCTION: u64 = 8;
/// Replaying this few cycles or instructions costs about as much as copying the machine.
const NEARBY: u64 = 2048;

pub struct History<S: Replayable> {
    now: Cursor<S>,
    log: Log<S>,
    checkpoints: Checkpoints<S>,
    /// The latest cycle reached.
    end: u64,
    next_checkpoint: u64,
}

impl<S: Replayable> History<S> {
    pub fn new(state: S) -> Self {
        let now = Cursor {
            state,
            next_input: 0,
        };
        Self {
            log: Log::new(),
            checkpoints: Checkpoints::new(&now),
            end: now.cycles(),
            next_checkpoint: now.cycles(),
            now,
        }
    }

    pub fn state(&self) -> &S {
        &self.now.state
    }

    pub fn cycles(&self) -> u64 {
        self.now.cycles()
    }

    /// The cycles that can be sought.
    pub fn span(&self) -> RangeInclusive<u64> {
        self.checkpoints.first().cycles()..=self.end
    }

    pub fn is_in_the_past(&self) -> bool {
        self.cycles() < self.end
    }

    /// The inputs that are still kept from before the present, each with its cycle.
    pub fn inputs(&self) -> impl Iterator<Item = (u64, &S::Input)> {
        let entries = self.log.before(self.now.next_input);
        entries.map(|entry| (entry.cycle, &entry.input))
    }

    /// The bytes held by checkpoints and inputs.
    pub fn size(&self) -> usize {
        self.checkpoints.size() + self.log.size()
    }

    /// Does something new, which discards any future.
    pub fn apply(&mut self, input: S::Input) {
        if self.is_in_the_past() {
            self.end = self.cycles();
            self.log.forget_from(self.now.next_input);
            self.checkpoints.forget_after(self.end);
        }
        self.log.push(Entry {
            cycle: self.end,
            input,
        });
        self.now.apply_due(&self.log);
        self.keep_checkpoints();
    }

    /// Moves the present towards `until`, and applies any inputs that were made where it ends. It may return sooner.
    pub fn run(
        &mut self,
        until: u64,
        observer: &mut impl Observer,
        scanner: Option<&mut Scanner>,
    ) -> S::Event {
        let next_checkpoint = self.next_checkpoint.max(self.cycles() + 1);
        let event = self
            .now
            .run(&self.log, until.min(next_checkpoint), observer, scanner);
        self.now.apply_due(&self.log);
        self.end = self.end.max(self.cycles());
        if self.cycles() >= self.next_checkpoint {
            self.keep_checkpoints();
        }
        event
    }

    fn keep_checkpoints(&mut self) {
        self.next_checkpoint = self
            .checkpoints
            .add_if_due(&self.now, self.end, self.log.size());
        self.log.forget_before(self.checkpoints.first().next_input);
    }

    /// Moves the present to a moment at or shortly before `target`, as counted by `measure`: cycles, for example.
    pub fn approach(&mut self, target: u64, measure: impl Fn(S::Counts) -> u64) {
        let is_early_enough = |point: &Checkpoint<S>| measure(point.counts) <= target;
        let nearest = self.checkpoints.last_where(is_early_enough);
        if (measure(nearest.counts)..=target).contains(&measure(self.state().counts())) {
            return;
        }
        let mut cursor = self.checkpoints.go_back_to(is_early_enough);
        cursor.apply_due(&self.log);
        // One step back is often followed by more, so leave checkpoints that lie ever closer to the target.
        while let left @ NEARBY..=INTERVAL = target.saturating_sub(measure(cursor.state.counts()))
            && let next = cursor.cycles() + left * 3 / 4
            && next < self.end
        {
            self.replay_to(&mut cursor, next, &mut (), None);
            self.checkpoints.add(&cursor, self.end, self.log.size());
        }
        self.next_checkpoint = cursor.cycles();
        self.now = cursor;
    }

    /// A copy of the last checkpoint before `cycle`, or of the first, to look at the past without leaving the present.
    pub fn checkpoint_before(&self, cycle: u64) -> Cursor<S> {
        self.checkpoints
            .last_where(|point| point.cycles() < cycle)
            .restore()
    }

    /// The first moment at or past `cycle`.
    pub fn moment(&self, cycle: u64) -> Cursor<S> {
        let mut cursor = self.checkpoint_before(cycle + 1);
        self.replay_to(&mut cursor, cycle, &mut (), None);
        cursor
    }

    /// Applies the inputs that were made at the cursor's cycle, and tells whether there were any.
    pub fn replay_inputs(&self, cursor: &mut Cursor<S>) -> bool {
        cursor.apply_due(&self.log)
    }

    /// Runs a cursor towards `until`. It returns sooner at an input, which [`Self::replay_inputs`] must then apply.
    pub fn replay(
        &self,
        cursor: &mut Cursor<S>,
        until: u64,
        observer: &mut impl Observer,
    ) -> S::Event {
        cursor.run(&self.log, until, observer, None)
    }

    /// Replays to the first moment at or past `until`, with the inputs on the way.
    pub fn replay_to(
        &self,
        cursor: &mut Cursor<S>,
        until: u64,
        observer: &mut impl Observer,
        mut scanner: Option<&mut Scanner>,
    ) {
        cursor.apply_due(&self.log);
        while cursor.cycles() < until {
            cursor.run(&self.log, until, observer, scanner.as_deref_mut());
            cursor.apply_due(&self.log);
        }
    }

    /// A scanner that has seen the last frame go by.
    pub fn rescan(&self) -> Scanner {
        let frame = self.state().machine().timing().cycles_per_frame();
        let mut cursor = self.moment(self.cycles().saturating_sub(frame + LONGEST_INSTRUCTION));
        let mut scanner = Scanner::new(cursor.state.machine());
        self.replay_to(&mut cursor, self.cycles(), &mut (), Some(&mut scanner));
        scanner
    }
}
