//! Where the last frames went: calls, waiting, soft switches and screen stores, against the beam.
//!
//! Nothing is recorded while the machine runs. The frames are replayed from history when asked for.

mod calls;
mod glitches;
mod heat;
mod passes;
mod recorder;
mod screen;
mod suspects;
mod sweeps;
mod waits;

use std::{fmt, ops::Range};

pub use calls::{Instruction, Span};
use dhr_history::LONGEST_INSTRUCTION;
use dhr_machine::Timing;
pub use glitches::Glitch;
pub use heat::{Heat, Uses};
pub use passes::{Excess, Pace, Pass};
use recorder::Recorder;
pub use recorder::{Event, EventKind};
pub use screen::{Fault, Store};
pub use suspects::Suspect;
pub use sweeps::Sweep;
pub use waits::{Reason, Wait};

use crate::{debuggee::History, debugger::Debugger};

/// The lists are in order of time.
pub struct Timeline {
    pub cycles: Range<u64>,
    pub timing: Timing,
    pub sweeps: Vec<Sweep>,
    pub spans: Vec<Span>,
    /// If there are passes, only the waits that end them. The others are part of their work.
    pub waits: Vec<Wait>,
    pub passes: Vec<Pass>,
    pub events: Vec<Event>,
    /// To the pages that were on display at some time.
    pub stores: Vec<Store>,
    pub glitches: Vec<Glitch>,
    /// Flicker first, then by the number of glitches.
    pub suspects: Vec<Suspect>,
}

impl Timeline {
    /// So many frames up to the present, or as many as history has. In the past, up to half of
    /// them come after the present.
    pub fn of(debugger: &Debugger, frames: u64) -> Self {
        let (history, timing) = (debugger.history(), debugger.machine().timing());
        let length = frames * timing.cycles_per_frame();
        let end = (history.cycles() + length / 2).min(*history.span().end());
        let start = sweeps::start_of(end.saturating_sub(length), timing);
        let (recorder, cycles) = record(history, start..end);

        let spans = recorder.calls.finish(cycles.end);
        let mut waits = recorder.waits.finish(cycles.end);
        let mut screen = recorder.screen;
        screen.keep_displayed(timing);
        let flips = screen.flips(timing);
        let glitches = glitches::find(&mut screen.stores, &flips, &waits, timing);
        let passes = passes::find(&waits, &flips, &spans, debugger.symbols(), timing);
        if !passes.is_empty() {
            waits = passes::pauses(&waits).cloned().collect();
        }
        Self {
            sweeps: sweeps::replay(history, &cycles),
            suspects: suspects::gather(&glitches, &spans, debugger),
            events: recorder.events,
            stores: screen.stores,
            cycles,
            timing,
            spans,
            waits,
            passes,
            glitches,
        }
    }

    /// `None` for a program that does not keep step with the frames.
    pub fn pace(&self) -> Option<Pace> {
        Pace::of(&self.passes)
    }

    /// The share of these cycles that went on waiting.
    pub fn share_waited(&self, cycles: &Range<u64>) -> f32 {
        waits::cycles_in(&self.waits, cycles) as f32 / (cycles.end - cycles.start).max(1) as f32
    }

    pub fn events_in(&self, cycles: &Range<u64>) -> &[Event] {
        within(&self.events, cycles, |event| event.cycle)
    }

    pub fn stores_in(&self, cycles: &Range<u64>) -> &[Store] {
        within(&self.stores, cycles, |store| store.cycle)
    }

    /// The glitches that the beam showed in these cycles.
    pub fn glitches_in(&self, cycles: &Range<u64>) -> &[Glitch] {
        within(&self.glitches, cycles, |glitch| glitch.seen_at)
    }

    /// The index of the sweep that a cycle is in, or else of the nearest.
    pub fn sweep_at(&self, cycle: u64) -> usize {
        let begun = self.sweeps.partition_point(|it| it.cycles.start <= cycle);
        begun.saturating_sub(1)
    }
}

impl fmt::Debug for Timeline {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Timeline({:?})", self.cycles)
    }
}

/// The events from line 0 to the end of the last frame that is over. `None` if history has none.
pub fn last_frames_events(debugger: &Debugger) -> Option<Vec<Event>> {
    let (history, timing) = (debugger.history(), debugger.machine().timing());
    let end = history.cycles() - timing.cycle_in_frame(history.cycles());
    let start = end.checked_sub(timing.cycles_per_frame())?;
    if start < *history.span().start() {
        return None;
    }
    // An instruction that starts in the frame before may reach a switch in this one.
    let (recorder, _) = record(history, start.saturating_sub(LONGEST_INSTRUCTION)..end);
    Some(within(&recorder.events, &(start..end), |event| event.cycle).into())
}

/// Also gives the cycles that were replayed, which begin and end between instructions.
fn record(history: &History, cycles: Range<u64>) -> (Recorder, Range<u64>) {
    let mut cursor = history.moment(cycles.start);
    let start = cursor.cycles();
    let mut recorder = Recorder::new(&cursor.state);
    while cursor.cycles() < cycles.end {
        history.replay(&mut cursor, cycles.end, &mut recorder);
        history.replay_inputs(&mut cursor);
        recorder.catch_up(&cursor.state.machine);
    }
    (recorder, start..cursor.cycles())
}

fn within<'a, T>(items: &'a [T], cycles: &Range<u64>, cycle: fn(&T) -> u64) -> &'a [T] {
    let before = |end| items.partition_point(|item| cycle(item) < end);
    &items[before(cycles.start)..before(cycles.end)]
}
