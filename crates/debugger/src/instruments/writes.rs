//! The instrument that notes when each byte was first written.

use super::instrument::{Instrument, Needs, Stretch, catch_up};
use crate::{
    debuggee::{Debuggee, History},
    symbols::Symbols,
    written::FirstWrites,
};

/// Replays all that `writes` has not seen since the power last came on.
pub(crate) fn catch_up_writes(writes: &mut FirstWrites, history: &History, symbols: &Symbols) {
    follow_power(writes, history.state());
    if writes.seen_until < *history.span().start() {
        writes.assume_all_written(history.cycles());
    }
    catch_up(writes, history, symbols);
}

fn follow_power(writes: &mut FirstWrites, now: &Debuggee) {
    if writes.since != now.written.since() {
        *writes = FirstWrites::new(&now.written);
    }
}

impl Instrument for FirstWrites {
    fn before_stretch<'a>(&'a mut self, now: &Debuggee, needs: &mut Needs<'a>) {
        follow_power(self, now);
        needs.records.writes = Some(self);
    }

    fn after_stretch(&mut self, stretch: &Stretch) {
        self.seen_until = self.seen_until.max(stretch.now.machine.cycles());
    }

    fn seen_until(&self) -> Option<u64> {
        Some(self.seen_until)
    }

    fn forget_after(&mut self, cycle: u64) {
        FirstWrites::forget_after(self, cycle);
    }

    fn restart(&mut self, now: &Debuggee, _: &Symbols) {
        *self = Self::new(&now.written);
    }
}
