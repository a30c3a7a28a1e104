//! Running forwards to a goal, with the breakpoints and instruments attending.

use dhr_applesoft::interpreter::PROMPT;
use dhr_machine::Scanner;
use dhr_opcodes::Mnemonic;

use super::{
    faults::{fault, is_at_own_brk},
    line_step::LineStep,
    request::Goal,
};
use crate::{
    basic,
    breakpoints::{Breakpoints, Moment},
    debuggee::{Debuggee, Event, History},
    error::Error,
    inspect::next_instruction,
    instruments::{Instrument, Needs, Stretch},
    language::Language,
    marks::{Mark, Marks},
    stop::Stop,
    symbols::{CodeAddress, Symbols},
    watch::{Runs, Trap, Watch},
};

pub(crate) struct Run {
    end: End,
    /// The cycle at which it began, or at which the call that it finishes did.
    pub start: u64,
    /// Whether it is a step that began outside any interrupt handler, and so must not end inside one.
    passes_handlers: bool,
    /// Whether a breakpoint on its first instruction has still to be tried.
    tries_first_instruction: bool,
    watch: Watch,
}

enum End {
    Never,
    /// Any run ends when a routine that was started from outside returns. This one waits for nothing else.
    CallReturns,
    Cycle(u64),
    /// At this count of instructions, as [`Run::instructions`] counts them.
    Instruction(u64),
    /// The return of the call that was made with the stack at `s`, from this address if that is known.
    Return {
        s: u8,
        from: Option<u16>,
    },
    Arrival {
        code: Vec<CodeAddress>,
        left: u64,
    },
    Line(LineStep),
    BasicPrompt,
    Interrupt,
}

/// The parts of the debugger that a run uses.
pub(crate) struct RunContext<'a, 'b> {
    pub history: &'a mut History,
    pub symbols: &'a Symbols,
    pub breakpoints: &'a mut Breakpoints,
    pub instruments: &'a mut [&'b mut dyn Instrument],
    pub scanner: &'a mut Option<Scanner>,
    /// A run of no stated length ends with [`Stop::Limit`] after this many cycles.
    pub max_cycles: u64,
}

impl Run {
    pub fn new(
        goal: &Goal,
        language: Language,
        debuggee: &Debuggee,
        symbols: &Symbols,
    ) -> Result<Self, Error> {
        let machine = &debuggee.machine;
        let (now, registers) = (machine.cycles(), machine.registers());
        let is_step = matches!(
            goal,
            Goal::Steps(_) | Goal::Over | Goal::Out | Goal::Line { .. }
        );
        let mut run = Self {
            end: End::Never,
            start: now,
            passes_handlers: is_step && !debuggee.is_in_handler(),
            tries_first_instruction: matches!(
                goal,
                Goal::FromStart | Goal::EndOfBasic { from_start: true } | Goal::Call(_)
            ),
            watch: Watch::default(),
        };
        let after_steps =
            |count: u64| End::Instruction(run.instructions(debuggee).saturating_add(count));
        run.end = match goal {
            Goal::Forever | Goal::FromStart => End::Never,
            Goal::Call(_) => End::CallReturns,
            Goal::Cycles(count) => End::Cycle(now.saturating_add(*count)),
            Goal::NextFrame => End::Cycle(machine.timing().next_blanking(now)),
            Goal::Steps(count) => after_steps(*count),
            Goal::Over if next_instruction(debuggee).opcode().mnemonic == Mnemonic::Jsr => {
                End::Return {
                    s: registers.s,
                    from: Some(registers.pc),
                }
            }
            Goal::Over => after_steps(1),
            Goal::Out if language == Language::Basic => {
                LineStep::out_of_gosub(debuggee).map_or(End::BasicPrompt, End::Line)
            }
            Goal::EndOfBasic { .. } => End::BasicPrompt,
            Goal::Out => match debuggee.current_call() {
                Some(call) => End::Return {
                    s: call.s,
                    from: Some(call.from),
                },
                None => End::Return {
                    s: registers.s.wrapping_add(1),
                    from: None,
                },
            },
            Goal::Until { position, arrivals } => End::Arrival {
                code: symbols.locate_or_refuse(position)?,
                left: *arrivals,
            },
            Goal::Line { into } => match LineStep::new(language, debuggee, symbols, *into) {
                Some(step) => End::Line(step),
                None => after_steps(1),
            },
            Goal::Interrupt => End::Interrupt,
        };
        if let End::Return { s, .. } = run.end {
            run.watch.return_level = Some(s);
        }
        Ok(run)
    }

    /// Takes the marks of the breakpoints and instruments, and adds its own.
    pub fn set_marks(&mut self, mut marks: Marks) {
        match &self.end {
            End::Arrival { code, .. } => code
                .iter()
                .for_each(|code| marks.add(Mark::Execute, code.offset())),
            End::Line(step) => step.mark(&mut marks),
            End::BasicPrompt => marks.add(Mark::Execute, PROMPT),
            _ => {}
        }
        self.watch.marks = marks;
    }

    pub fn is_to_position(&self) -> bool {
        matches!(self.end, End::Arrival { .. })
    }

    pub fn has_goal(&self) -> bool {
        !matches!(self.end, End::Never)
    }

    /// The cycles that it will take, if that is known.
    pub fn length(&self) -> Option<u64> {
        match self.end {
            End::Cycle(end) => Some(end.saturating_sub(self.start)),
            _ => None,
        }
    }

    /// Runs for about `cycles`. Gives a stop if it has ended.
    pub fn advance(&mut self, context: &mut RunContext, cycles: u64) -> Option<Stop> {
        if std::mem::take(&mut self.tries_first_instruction)
            && let Some(stop) = context.breakpoints.arrive(&Moment {
                machine: &context.history.state().machine,
                symbols: context.symbols,
                accesses: &[],
                was_interrupted: false,
            })
        {
            return Some(stop);
        }
        let pause = context.history.cycles().saturating_add(cycles);
        let limit = match self.end {
            End::Cycle(_) => u64::MAX,
            _ => self.start.saturating_add(context.max_cycles),
        };
        loop {
            let debuggee = context.history.state();
            let (now, end) = (debuggee.machine.cycles(), self.earliest_end(debuggee));
            if now >= end {
                return Some(Stop::Done);
            } else if now >= limit {
                return Some(Stop::Limit(context.max_cycles));
            } else if now >= pause {
                return None;
            } else if let Some(stop) = fault(debuggee, None) {
                return Some(stop);
            }
            let was_in_handler = debuggee.is_in_handler();
            let event = self.run_stretch(context, end.min(limit).min(pause));
            if let Some(stop) = self.stop_here(context, event, was_in_handler) {
                return Some(stop);
            }
        }
    }

    #[inline]
    fn run_stretch(&mut self, context: &mut RunContext, until: u64) -> Option<Event> {
        let history = &mut *context.history;
        let from = history.cycles();
        let mut needs = Needs::until(until);
        for instrument in context.instruments.iter_mut() {
            instrument.before_stretch(history.state(), &mut needs);
        }
        // A step goes through a BRK, so that its handler can be stepped too.
        let steps_into_brk = from == self.start
            && matches!(self.end, End::Instruction(_))
            && is_at_own_brk(history.state());
        if steps_into_brk {
            needs.until = from + 1;
        }
        if !needs.frame {
            *context.scanner = None;
        } else if context.scanner.is_none() {
            *context.scanner = Some(history.rescan());
        }
        self.watch.traps_brk = !steps_into_brk;
        self.watch.listens = needs.sounds;

        let event = self.watch.run(
            Runs::Present(history, context.scanner.as_mut()),
            needs.until,
            needs.records,
        );

        let stretch = Stretch {
            sounds: &self.watch.sounds,
            frame: context.scanner.as_ref().map(Scanner::frame),
            ..Stretch::new(from, history.state(), context.symbols)
        };
        for instrument in context.instruments.iter_mut() {
            instrument.after_stretch(&stretch);
        }
        event
    }

    /// Whether the run ends where the last stretch did.
    #[inline]
    fn stop_here(
        &mut self,
        context: &mut RunContext,
        event: Option<Event>,
        was_in_handler: bool,
    ) -> Option<Stop> {
        let debuggee = context.history.state();
        let (machine, symbols) = (&debuggee.machine, context.symbols);
        if let Some(stop) = fault(debuggee, self.watch.trap) {
            return Some(stop);
        }
        match event {
            // History went on from this return before, so running over it again does too.
            Some(Event::Returned(_))
                if context.history.is_in_the_past() && !matches!(self.end, End::Return { .. }) => {}
            Some(Event::Returned(call)) => {
                if call.resume.is_some() {
                    self.start = call.began;
                }
                return Some(Stop::Returned);
            }
            Some(Event::Interrupted) | None => {}
        }
        let was_interrupted = event == Some(Event::Interrupted);
        let hit = context.breakpoints.arrive(&Moment {
            machine,
            symbols,
            accesses: &self.watch.accesses,
            was_interrupted,
        });
        if was_interrupted && matches!(self.end, End::Interrupt) {
            return Some(Stop::Done);
        }
        if matches!(self.end, End::BasicPrompt) && basic::has_ended(machine) {
            return Some(Stop::Returned);
        }
        let is_done = self.has_reached_goal(debuggee, symbols, was_in_handler);
        // A run of so many cycles that ends on a breakpoint reports it, or the next run would skip it.
        let hides_breakpoint = is_done && !was_interrupted && !matches!(self.end, End::Cycle(_));
        match hit {
            Some(Stop::Breakpoint(_)) if hides_breakpoint => Some(Stop::Done),
            _ => hit.or(is_done.then_some(Stop::Done)),
        }
    }

    #[inline]
    fn has_reached_goal(
        &mut self,
        debuggee: &Debuggee,
        symbols: &Symbols,
        was_in_handler: bool,
    ) -> bool {
        let machine = &debuggee.machine;
        match &mut self.end {
            End::Return { .. } if self.passes_handlers && was_in_handler => false,
            End::Return { s, from } => {
                // A routine that has pulled its return address makes its own calls at the level of its caller's.
                let is_another_call = match (debuggee.ended_call(), *from) {
                    (Some(call), Some(from)) => call.s == *s && call.from != from,
                    (Some(_), None) => true,
                    (None, _) => false,
                };
                self.watch.trap == Some(Trap::Return) && !is_another_call
            }
            End::Line(step) => step.ends_at(debuggee, symbols),
            End::Arrival { code, left } => {
                if code.iter().any(|code| symbols.is_at(code, machine)) {
                    *left -= 1;
                }
                *left == 0
            }
            _ => machine.cycles() >= self.earliest_end(debuggee),
        }
    }

    /// The earliest cycle at which it can have ended.
    #[inline]
    fn earliest_end(&self, debuggee: &Debuggee) -> u64 {
        match self.end {
            End::Cycle(end) => end,
            End::Instruction(end) => {
                let left = end.saturating_sub(self.instructions(debuggee));
                debuggee.machine.cycles().saturating_add(left)
            }
            End::Arrival { left: 0, .. } => 0,
            _ => u64::MAX,
        }
    }

    fn instructions(&self, debuggee: &Debuggee) -> u64 {
        if self.passes_handlers {
            debuggee.foreground_instructions()
        } else {
            debuggee.machine.instructions()
        }
    }
}
