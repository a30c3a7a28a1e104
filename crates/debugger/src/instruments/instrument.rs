//! What every instrument does. A run is made of stretches, and an instrument is called before and after each.

use dhr_machine::{Frame, SoundEvent};

use crate::{
    debuggee::{Debuggee, History},
    marks::{Mark, Marks},
    symbols::Symbols,
    watch::{Records, Runs, Watch},
};

#[allow(unused_variables)]
pub trait Instrument {
    /// The instructions before which a stretch must end.
    fn addresses(&self) -> Vec<u16> {
        Vec::new()
    }

    /// Adds to `needs` whatever it wants of the stretch that starts now.
    fn before_stretch<'a>(&'a mut self, now: &Debuggee, needs: &mut Needs<'a>) {}

    /// Also called after an input, with a stretch of no cycles.
    fn after_stretch(&mut self, stretch: &Stretch);

    /// For one that must miss nothing, the cycle that it has seen up to. What a seek skips is replayed for it.
    fn seen_until(&self) -> Option<u64> {
        None
    }

    /// History after this cycle has been discarded.
    fn forget_after(&mut self, cycle: u64) {}

    /// A new history begins here.
    fn restart(&mut self, now: &Debuggee, symbols: &Symbols) {}
}

/// What the instruments want of a stretch.
pub struct Needs<'a> {
    /// The cycle at which it must end.
    pub until: u64,
    pub sounds: bool,
    /// The scanner follows the run, so that the picture is known at its end.
    pub frame: bool,
    pub(crate) records: Records<'a>,
}

impl Needs<'_> {
    pub(crate) fn until(until: u64) -> Self {
        Self {
            until,
            sounds: false,
            frame: false,
            records: Records::default(),
        }
    }
}

/// A part of a run that has just ended.
pub struct Stretch<'a> {
    /// The cycle at which it began.
    pub from: u64,
    pub now: &'a Debuggee,
    pub symbols: &'a Symbols,
    /// These two are filled in only if some instrument needed them.
    pub sounds: &'a [SoundEvent],
    pub frame: Option<&'a Frame>,
}

impl<'a> Stretch<'a> {
    pub(crate) fn new(from: u64, now: &'a Debuggee, symbols: &'a Symbols) -> Self {
        Self {
            from,
            now,
            symbols,
            sounds: &[],
            frame: None,
        }
    }
}

/// Replays for an instrument whatever it has not seen, up to the present.
pub(super) fn catch_up(instrument: &mut dyn Instrument, history: &History, symbols: &Symbols) {
    let Some(seen_until) = instrument.seen_until() else {
        return;
    };
    if seen_until >= history.cycles() {
        return;
    }
    let mut marks = Marks::default();
    for address in instrument.addresses() {
        marks.add(Mark::Execute, address);
    }
    let mut watch = Watch::new(marks);
    let mut cursor = history.moment(seen_until);
    while cursor.cycles() < history.cycles() {
        let from = cursor.cycles();
        let mut needs = Needs::until(history.cycles());
        instrument.before_stretch(&cursor.state, &mut needs);
        watch.run(
            Runs::Replay(history, &mut cursor),
            needs.until,
            needs.records,
        );
        history.replay_inputs(&mut cursor);
        instrument.after_stretch(&Stretch::new(from, &cursor.state, symbols));
    }
}
