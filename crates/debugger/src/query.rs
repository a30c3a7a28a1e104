//! Looking, which never changes the machine.

use dhr_history::{State, Watch};
use dhr_opcodes::Instruction;

use crate::{Activity, Call, Debugger, Error, Executed, Query, Reply, View, console, refuse};

const TRACE_IN_VIEW: usize = 200;
const LONGEST_TRACE: usize = 100_000;
const LONGEST_INSTRUCTION: u64 = 8;

impl Debugger {
    pub fn view(&mut self) -> View {
        let (state, activity) = (self.history.state(), self.activity());
        View {
            machine: state.machine.clone(),
            frame: self
                .watch
                .scanner
                .as_ref()
                .map_or_else(|| self.history.frame(), |scanner| scanner.frame().clone()),
            symbols: self.symbols.clone(),
            title: self.session.title.clone(),
            main_source: self.session.main_source.clone(),
            diagnostics: self.session.diagnostics.clone(),
            breakpoints: self.breakpoints.all().to_vec(),
            lap: self
                .stopwatch
                .as_ref()
                .and_then(|stopwatch| stopwatch.view(self.history.cycles())),
            history: self.history.span(),
            calls: self.calls(state),
            trace: if matches!(activity, Activity::Stopped(_)) {
                self.trace(TRACE_IN_VIEW)
            } else {
                Vec::new()
            },
            finding: self.finding.clone(),
            drives: self.drives.status(state),
            recording: self.recorder.is_some(),
            profile: self.profiler.as_mut().map(|profiler| match activity {
                Activity::Stopped(_) => profiler.report(&state.machine, &self.symbols),
                _ => profiler.recent_report(&state.machine, &self.symbols),
            }),
            activity,
        }
    }

    pub(crate) fn answer(&mut self, query: Query) -> Result<Reply, Error> {
        let machine = &self.history.state().machine;
        Ok(match query {
            Query::Registers => Reply::Registers,
            Query::Bytes(region) => Reply::Bytes {
                address: region.start.offset,
                bytes: region.peek(machine),
            },
            Query::Switches => Reply::Switches(machine.switches()),
            Query::Pixel(pixel) => {
                let number = pixel.value(|at| machine.peek_at(at));
                Reply::Colour {
                    number,
                    name: pixel.describe(number),
                }
            }
            Query::Text => Reply::Text(machine.text().into()),
            Query::Laps => Reply::Laps(
                self.stopwatch
                    .iter()
                    .flat_map(|stopwatch| stopwatch.laps(machine.cycles()))
                    .collect(),
            ),
            Query::Profile(rows) => match &mut self.profiler {
                Some(profiler) => Reply::Profile {
                    report: profiler.report(machine, &self.symbols),
                    rows,
                },
                None => refuse!("nothing has been profiled: say 'profile on' before running"),
            },
            Query::Breakpoints => Reply::Breakpoints(self.breakpoints.all().to_vec()),
            Query::Calls => Reply::Calls(self.calls(self.history.state())),
            Query::Trace(count) if count > LONGEST_TRACE => {
                refuse!("a trace can have at most {LONGEST_TRACE} instructions")
            }
            Query::Trace(count) => Reply::Trace(self.trace(count)),
            Query::History => Reply::History(self.history.span()),
            Query::Expect(condition) if condition.holds(machine) => Reply::Done,
            Query::Expect(condition) => refuse!(
                "expected {condition}, but found {}",
                condition.terms(machine)
            ),
            Query::Help(topic) => Reply::Message(console::help(topic.as_deref())?),
        })
    }

    fn trace(&self, count: usize) -> Vec<Executed> {
        let mut trace = Vec::new();
        self.visit_last(count, |state| trace.push(self.executed(state)));
        trace
    }

    /// Replays the last `count` instructions, showing the state before each.
    pub(crate) fn visit_last(&self, count: usize, mut visit: impl FnMut(&State)) {
        let (now, first) = (
            self.history.cycles(),
            self.machine().instructions().saturating_sub(count as u64),
        );
        let mut cursor = self
            .history
            .moment(now.saturating_sub(count as u64 * LONGEST_INSTRUCTION));
        while cursor.cycles() < now {
            if cursor.state.machine.instructions() >= first {
                visit(&cursor.state);
            }
            let next = cursor.cycles() + 1;
            self.history
                .replay_to(&mut cursor, next, &mut Watch::default());
        }
    }

    pub(crate) fn instruction_at(state: &State) -> Instruction {
        Instruction::decode(state.machine.registers().pc, |address| {
            state.machine.peek(address)
        })
    }

    pub(crate) fn executed(&self, state: &State) -> Executed {
        let (machine, instruction) = (&state.machine, Self::instruction_at(state));
        let source = self.symbols.source_at(machine, instruction.address);
        Executed {
            cycles: machine.cycles(),
            registers: machine.registers(),
            instruction,
            source,
        }
    }

    pub(crate) fn calls(&self, state: &State) -> Vec<Call> {
        let call = |frame: dhr_history::CallFrame| Call {
            from: frame.from,
            source: self.symbols.source_at(&state.machine, frame.from),
            routine: frame.routine,
            name: self.symbols.name_or_number(frame.routine),
        };
        state.call_stack().map(call).collect()
    }
}
