//! Looking back through history for the last time that something happened.
//!
//! The stretches between checkpoints are replayed newest first, each from its start, keeping the last match in it.

use std::ops::Range;

use super::{
    line_step::LineStep,
    request::{Author, Finding, Writer},
    seek::SLICE,
    subject::Subject,
};
use crate::{
    breakpoints::{Breakpoints, Moment},
    call_stack::CallFrame,
    debuggee::{Cursor, Event, History},
    language::Language,
    marks::{Mark, Marks},
    stop::Stop,
    symbols::Symbols,
    tally::INTERRUPT_CYCLES,
    watch::{Records, Runs, Watch},
    written::FirstWrites,
};

pub(crate) struct Search {
    target: Target,
    watch: Watch,
    cursor: Cursor,
    /// The cycles being replayed.
    stretch: Range<u64>,
    /// Where the search began.
    origin: u64,
    last_match: Option<Match>,
}

enum Target {
    Breakpoint,
    /// The moment before this call was made.
    Call(CallFrame),
    Line(LineStep),
    Change {
        subject: Subject,
        value: u8,
    },
}

enum Match {
    Stop { cycle: u64, stop: Stop },
    Write { cycle: u64, old: u8, new: u8 },
    Edit { cycle: u64 },
}

/// What brought the replay to where it is.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    StartOfStretch,
    Inputs,
    /// Instructions, from this cycle on.
    Run {
        from: u64,
        event: Option<Event>,
    },
}

pub(crate) enum Found {
    /// The moment to go to, and how to report the arrival.
    Moment {
        cycle: u64,
        stop: Stop,
    },
    Nothing,
    Author(Finding),
}

impl Search {
    pub fn for_breakpoint(history: &History, marks: Marks) -> Self {
        Self::new(history, Target::Breakpoint, marks)
    }

    pub fn for_call(history: &History, call: CallFrame) -> Self {
        let mut marks = Marks::default();
        marks.add(Mark::Execute, call.from);
        Self::new(history, Target::Call(call), marks)
    }

    pub fn for_line(history: &History, step: LineStep) -> Self {
        let mut marks = Marks::default();
        step.mark(&mut marks);
        Self::new(history, Target::Line(step), marks)
    }

    pub fn for_change(history: &History, subject: Subject) -> Self {
        let subject = subject.resolved(&history.state().machine);
        Self::new(
            history,
            Target::Change { subject, value: 0 },
            subject.marks(),
        )
    }

    fn new(history: &History, target: Target, marks: Marks) -> Self {
        let origin = history.cycles();
        let cursor = history.checkpoint_before(origin);
        Self {
            target,
            watch: Watch::new(marks),
            stretch: cursor.cycles()..origin,
            cursor,
            origin,
            last_match: None,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self, history: &History) -> f32 {
        let done = self.origin - self.stretch.end + self.cursor.cycles() - self.stretch.start;
        done as f32 / (self.origin - history.span().start()).max(1) as f32
    }

    /// Replays about one stretch. Gives the result if the search has ended.
    pub fn advance(
        &mut self,
        history: &History,
        symbols: &Symbols,
        breakpoints: &Breakpoints,
        writes: &mut Option<FirstWrites>,
    ) -> Option<Found> {
        if self.cursor.cycles() == self.stretch.start {
            self.look(Cause::StartOfStretch, symbols, breakpoints);
        }
        // A little more than a slice, so that a stretch of the usual length is done at once.
        let until = self
            .stretch
            .end
            .min(self.cursor.cycles() + SLICE + SLICE / 8);
        loop {
            if history.replay_inputs(&mut self.cursor) {
                self.watch.accesses.clear();
                self.look(Cause::Inputs, symbols, breakpoints);
            }
            let from = self.cursor.cycles();
            if from >= until {
                break;
            }
            let records = Records {
                tally: None,
                writes: writes
                    .as_mut()
                    .filter(|_| matches!(self.target, Target::Breakpoint)),
            };
            let event = self
                .watch
                .run(Runs::Replay(history, &mut self.cursor), until, records);
            self.look(Cause::Run { from, event }, symbols, breakpoints);
        }
        if self.cursor.cycles() < self.stretch.end {
            return None;
        }
        if self.last_match.is_some() || self.stretch.start <= *history.span().start() {
            return Some(self.result(history, symbols));
        }
        self.cursor = history.checkpoint_before(self.stretch.start);
        self.stretch = self.cursor.cycles()..self.stretch.start;
        self.watch.accesses.clear();
        None
    }

    /// Notes whether the replay has come to what is being looked for.
    fn look(&mut self, cause: Cause, symbols: &Symbols, breakpoints: &Breakpoints) {
        let debuggee = &self.cursor.state;
        let (machine, cycle) = (&debuggee.machine, self.cursor.cycles());
        let registers = machine.registers();
        let was_interrupted = matches!(
            cause,
            Cause::Run {
                event: Some(Event::Interrupted),
                ..
            }
        );
        let stop = match &mut self.target {
            Target::Breakpoint => breakpoints.stop_in_replay(&Moment {
                machine,
                symbols,
                accesses: &self.watch.accesses,
                was_interrupted,
            }),
            Target::Call(call) if call.is_interrupt => {
                if was_interrupted && registers.s.wrapping_add(3) == call.s && cycle <= self.origin
                {
                    self.last_match = Some(Match::Stop {
                        cycle: cycle - INTERRUPT_CYCLES,
                        stop: Stop::Done,
                    });
                }
                None
            }
            Target::Call(call) => {
                (registers.pc == call.from && registers.s == call.s).then_some(Stop::Done)
            }
            Target::Line(step) => step.ends_at(debuggee, symbols).then_some(Stop::Done),
            Target::Change { subject, value } => {
                let new = subject.value(machine);
                let old = std::mem::replace(value, new);
                let access = self.watch.accesses.first();
                let is_port_access = matches!(subject, Subject::Port(_)) && access.is_some();
                if old != new || is_port_access {
                    match cause {
                        Cause::StartOfStretch => {}
                        Cause::Inputs => self.last_match = Some(Match::Edit { cycle }),
                        // With no access, it was the fetch of the run's first instruction.
                        Cause::Run { from, .. } => {
                            let cycle = access.map_or(from, |access| access.cycles);
                            self.last_match = Some(Match::Write { cycle, old, new });
                        }
                    }
                }
                None
            }
        };
        if let Some(stop) = stop
            && cycle < self.origin
        {
            self.last_match = Some(Match::Stop { cycle, stop });
        }
    }

    fn result(&mut self, history: &History, symbols: &Symbols) -> Found {
        let author = match self.last_match.take() {
            Some(Match::Stop { cycle, stop }) => return Found::Moment { cycle, stop },
            Some(Match::Edit { cycle }) => Author::Edit(cycle),
            Some(Match::Write { cycle, old, new }) => {
                let then = history.moment(cycle).state;
                let language = Language::of(&then);
                let symbols_then = symbols.with_basic_of(&then.machine);
                let symbols = symbols_then.as_ref().unwrap_or(symbols);
                Author::Instruction(Box::new(Writer {
                    instruction: language.next(&then, symbols),
                    caller: language.calls(&then, symbols).into_iter().next(),
                    old,
                    new,
                }))
            }
            None => Author::Nobody(*history.span().start()),
        };
        match self.target {
            Target::Change { subject, .. } => Found::Author(Finding { subject, author }),
            _ => Found::Nothing,
        }
    }
}
