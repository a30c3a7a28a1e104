//! A machine with its past.
//!
//! Running forwards records nothing but a checkpoint about once an emulated second, and each [`Input`] with its cycle.
//! Any other moment is found again by replaying from a checkpoint. Every instruction takes at least a cycle, so a cycle
//! count names a moment: an instruction boundary, after everything that was done there.

mod calls;
mod checkpoints;
mod cursor;
mod input;
mod probe;
mod state;
mod tally;
mod watch;

use std::ops::RangeInclusive;

pub use calls::CallFrame;
use checkpoints::{Checkpoints, INTERVAL};
pub use cursor::Cursor;
use dhr_machine::{CYCLES_PER_FRAME, Frame, Scanner};
pub use input::Input;
use input::Log;
pub use state::{MONITOR, State};
pub use tally::Tally;
pub use watch::{Access, Event, Mark, Marks, Watch};

/// Replaying this few cycles or instructions costs about as much as copying the machine.
const NEARBY: u64 = 2048;

pub struct History {
    now: Cursor,
    log: Log,
    checkpoints: Checkpoints,
    /// The latest cycle reached.
    end: u64,
    next_checkpoint: u64,
}

impl History {
    pub fn new(state: State) -> Self {
        let now = Cursor::new(state);
        let (end, checkpoints) = (now.cycles(), Checkpoints::new(now.clone()));
        Self {
            now,
            log: Log::default(),
            checkpoints,
            end,
            next_checkpoint: end,
        }
    }

    pub fn state(&self) -> &State {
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

    /// The bytes held by checkpoints and inputs.
    pub fn size(&self) -> usize {
        self.checkpoints.size() + self.log.size()
    }

    /// Does something new, which discards any future.
    pub fn apply(&mut self, input: Input) {
        if self.is_in_the_past() {
            self.end = self.cycles();
            self.log.truncate(self.now.next_input);
            self.checkpoints.truncate(self.end);
        }
        self.log.push(self.end, input);
        self.now.apply_due(&self.log);
        self.keep_checkpoints();
    }

    /// Moves the present towards `until`, replaying any inputs on the way. It may return sooner with [`Event::Moved`].
    pub fn run(&mut self, until: u64, watch: &mut Watch) -> Event {
        let event = self.now.run(
            &self.log,
            until.min(self.next_checkpoint.max(self.cycles() + 1)),
            watch,
        );
        self.now.apply_due(&self.log);
        self.end = self.end.max(self.cycles());
        if self.cycles() >= self.next_checkpoint {
            self.keep_checkpoints();
        }
        event
    }

    fn keep_checkpoints(&mut self) {
        self.next_checkpoint = self.checkpoints.keep(&self.now, self.end, self.log.size());
        self.log.forget_before(self.checkpoints.first().next_input);
    }

    /// Jumps to a moment at or shortly before `target`, as counted by `measure`: cycles or instructions.
    pub fn approach(&mut self, target: u64, measure: fn(&State) -> u64) {
        let nearest = self
            .checkpoints
            .last_where(|cursor| measure(&cursor.state) <= target);
        if (measure(&nearest.state)..=target).contains(&measure(self.state())) {
            return;
        }
        let mut cursor = nearest.clone();
        cursor.apply_due(&self.log);
        // One step back is often followed by more, so leave checkpoints that lie ever closer to the target.
        while let left @ NEARBY..=INTERVAL = target.saturating_sub(measure(&cursor.state))
            && let next = cursor.cycles() + left * 3 / 4
            && next < self.end
        {
            self.replay_to(&mut cursor, next, &mut Watch::default());
            self.checkpoints.add(&cursor, self.end, self.log.size());
        }
        self.next_checkpoint = cursor.cycles();
        self.now = cursor;
    }

    /// A copy of the last checkpoint before `cycle`, or of the first, to look at the past without leaving the present.
    pub fn checkpoint_before(&self, cycle: u64) -> Cursor {
        self.checkpoints
            .last_where(|cursor| cursor.cycles() < cycle)
            .clone()
    }

    /// One step of a replay: the inputs that are due ([`Event::Edited`]), or else instructions towards `until`.
    /// `None` once it is there.
    pub fn replay(&self, cursor: &mut Cursor, until: u64, watch: &mut Watch) -> Option<Event> {
        watch.accesses.clear();
        if cursor.apply_due(&self.log) {
            return Some(Event::Edited);
        }
        (cursor.cycles() < until).then(|| cursor.run(&self.log, until, watch))
    }

    /// Replays to the first moment at or past `until`, whatever happens on the way.
    pub fn replay_to(&self, cursor: &mut Cursor, until: u64, watch: &mut Watch) {
        while self.replay(cursor, until, watch).is_some() {}
    }

    /// The first moment at or past `cycle`.
    pub fn moment(&self, cycle: u64) -> Cursor {
        let mut cursor = self.checkpoint_before(cycle + 1);
        self.replay_to(&mut cursor, cycle, &mut Watch::default());
        cursor
    }

    /// A scanner that has seen the last frame go by.
    pub fn rescan(&self) -> Scanner {
        let longest_instruction = 8;
        let mut cursor = self.moment(
            self.cycles()
                .saturating_sub(CYCLES_PER_FRAME + longest_instruction),
        );
        let mut watch = Watch {
            scanner: Some(Scanner::new(&cursor.state.machine)),
            ..Watch::default()
        };
        self.replay_to(&mut cursor, self.cycles(), &mut watch);
        watch.scanner.expect("a replay keeps its scanner")
    }

    /// The screen as the beam last drew it.
    pub fn frame(&self) -> Frame {
        self.rescan().frame().clone()
    }
}
