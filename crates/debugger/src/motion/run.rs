//! Moving the present forwards, to a goal or to a moment in history.

use dhr_history::{CallFrame, Event, Input, State};
use dhr_machine::{CYCLES_PER_FRAME, CYCLES_PER_LINE};
use dhr_opcodes::{Mnemonic, OPCODES};

use super::{STRIDE, Task, fraction};
use crate::{Debugger, Error, Goal, Reply, Stop, recorder::Recorder, symbols::Site};

const PRODOS_ENTRY: u16 = 0xBF00;
/// Programs written for DOS end by jumping here.
const DOS_WARM_START: u16 = 0x3D0;
const BLANKING_START: u64 = 192 * CYCLES_PER_LINE;

pub(crate) struct Run {
    end: End,
    start: u64,
    /// A seek passes breakpoints and makes no sound, and this is how it reports its arrival.
    travel: Option<Stop>,
}

enum End {
    Never,
    Cycle(u64),
    Instruction(u64),
    /// The return of the call that was made with the stack here, from this address if that is known.
    Return(u8, Option<u16>),
    Arrival {
        sites: Vec<Site>,
        left: u64,
        /// Arrivals with S below this are inside a call, and do not count.
        depth: u8,
    },
}

impl Run {
    pub fn is_travel(&self) -> bool {
        self.travel.is_some()
    }

    pub fn sites(&self) -> &[Site] {
        if let End::Arrival { sites, .. } = &self.end {
            sites
        } else {
            &[]
        }
    }

    pub fn progress(&self, now: u64, limit: u64) -> f32 {
        fraction(
            now - self.start,
            if let End::Cycle(end) = self.end {
                end.saturating_sub(self.start)
            } else {
                limit
            },
        )
    }

    /// A routine that has pulled its return address makes its own calls at the level of its caller's.
    fn has_left(&self, state: &State) -> bool {
        let is_another = |call: CallFrame| matches!(self.end, End::Return(s, from) if from.is_none_or(|from| s == call.s && from != call.from));
        !state.ended_call().is_some_and(is_another)
    }

    /// The earliest cycle at which it can have ended.
    fn earliest_end(&self, state: &State) -> u64 {
        let machine = &state.machine;
        match self.end {
            End::Cycle(end) => end,
            End::Instruction(end) => machine
                .cycles()
                .saturating_add(end.saturating_sub(machine.instructions())),
            End::Arrival { left: 0, .. } => 0,
            _ => u64::MAX,
        }
    }
}

impl Debugger {
    pub(crate) fn begin_run(&mut self, goal: &Goal) -> Result<Reply, Error> {
        let machine = self.machine();
        let (now, registers) = (machine.cycles(), machine.registers());
        let after_steps =
            |count: u64| End::Instruction(machine.instructions().saturating_add(count));
        let end = match goal {
            Goal::Forever | Goal::FromStart | Goal::Call(_) => End::Never,
            Goal::Cycles(count) => End::Cycle(now.saturating_add(*count)),
            Goal::NextFrame => End::Cycle(
                now + CYCLES_PER_FRAME
                    - (now + CYCLES_PER_FRAME - BLANKING_START) % CYCLES_PER_FRAME,
            ),
            Goal::Steps(count) => after_steps(*count),
            Goal::Over
                if OPCODES[usize::from(machine.peek(registers.pc))].mnemonic == Mnemonic::Jsr =>
            {
                End::Return(registers.s, Some(registers.pc))
            }
            Goal::Over => after_steps(1),
            Goal::Out => match self.history.state().present_call() {
                Some(call) => End::Return(call.s, Some(call.from)),
                None => End::Return(registers.s.wrapping_add(1), None),
            },
            Goal::Until { spot, arrivals } => {
                self.check_spot(spot)?;
                End::Arrival {
                    sites: self.symbols.sites(spot),
                    left: *arrivals,
                    depth: 0,
                }
            }
            Goal::Line { into } => match self.source() {
                Some(line) => End::Arrival {
                    sites: line.other_lines(),
                    left: 1,
                    depth: if *into { 0 } else { registers.s },
                },
                None => after_steps(1),
            },
        };
        (self.task, self.run_began) = (None, now);
        if let Goal::Call(address) = goal {
            self.select_bank(*address);
            self.apply(Input::Call(address.offset));
            if let Some(tally) = self
                .profiler
                .as_mut()
                .and_then(|profiler| profiler.tally.as_mut())
            {
                tally.enter(address.offset, registers.s.wrapping_sub(2), now);
            }
        }
        if matches!(goal, Goal::FromStart | Goal::Call(_))
            && let Some(stop) = self.breakpoints.breakpoint(self.machine(), &self.symbols)
        {
            return Ok(self.stop(stop));
        }
        Ok(self.begin(Task::Run(Run {
            end,
            start: now,
            travel: None,
        })))
    }

    pub(crate) fn begin_seek(&mut self, cycle: u64) -> Reply {
        let arrival = if cycle < *self.history.span().start() {
            Stop::Start
        } else {
            Stop::Done
        };
        self.travel_to(cycle, arrival)
    }

    pub(super) fn travel_to(&mut self, cycle: u64, arrival: Stop) -> Reply {
        self.leave_the_present();
        self.history.approach(cycle, |state| state.machine.cycles());
        self.begin(Task::Run(Run {
            end: End::Cycle(cycle),
            start: self.history.cycles(),
            travel: Some(arrival),
        }))
    }

    pub(crate) fn begin_back(&mut self, count: u64) -> Reply {
        let Some(target) = self.machine().instructions().checked_sub(count) else {
            return self.travel_to(0, Stop::Start);
        };
        self.leave_the_present();
        self.history
            .approach(target, |state| state.machine.instructions());
        let arrival = if self.machine().instructions() > target {
            Stop::Start
        } else {
            Stop::Done
        };
        self.begin(Task::Run(Run {
            end: End::Instruction(target),
            start: self.history.cycles(),
            travel: Some(arrival),
        }))
    }

    fn leave_the_present(&mut self) {
        self.flush_disks_now();
        self.watch.scanner = None;
    }

    pub(super) fn advance_run(&mut self, mut run: Run, cycles: u64) -> Reply {
        let pause = self.history.cycles().saturating_add(if run.is_travel() {
            STRIDE
        } else {
            cycles.clamp(1, 16 * STRIDE)
        });
        let limit = match (&run.end, run.is_travel()) {
            (End::Cycle(_), false) => u64::MAX,
            (_, false) => run.start.saturating_add(self.max_cycles),
            (_, true) => self.history.span().end().saturating_add(self.max_cycles),
        };
        if (self.is_scanning || self.recorder.is_some())
            && self.watch.scanner.is_none()
            && !run.is_travel()
        {
            self.watch.scanner = Some(self.history.rescan());
        }
        self.watch.until_return = if let End::Return(level, _) = run.end {
            Some(level)
        } else {
            None
        };
        let stop = loop {
            let (now, end) = (
                self.history.cycles(),
                run.earliest_end(self.history.state()),
            );
            if now >= end {
                break run.travel.unwrap_or(Stop::Done);
            } else if now >= limit {
                break Stop::Limit(self.max_cycles);
            } else if now >= pause {
                self.task = Some(Task::Run(run));
                return Reply::Busy;
            }
            let event = self.run_once(&run, end.min(limit).min(pause));
            if let Some(stop) = self.judge(&mut run, event) {
                break stop;
            }
        };
        let reply = self.stop(stop.clone());
        self.resume_agenda(&stop).unwrap_or(reply)
    }

    /// Runs to the next event, with the stopwatch, profiler, speaker and recorder attending.
    fn run_once(&mut self, run: &Run, mut until: u64) -> Event {
        let (from, is_watched) = (self.history.cycles(), !run.is_travel());
        // Stepping goes through a BRK, so that its handler can be stepped too.
        let steps_into_brk =
            matches!(run.end, End::Instruction(_)) && from == run.start && self.is_at_own_brk();
        let replays = run.is_travel() && self.history.is_in_the_past();
        self.watch.is_live = !steps_into_brk && !replays;
        if steps_into_brk {
            until = from + 1;
        } else if replays {
            until = until.min(*self.history.span().end());
        }
        if let Some(profiler) = &mut self.profiler {
            if from < profiler.counted_until {
                until = until.min(profiler.counted_until);
            } else {
                self.watch.tally = profiler.tally.take();
            }
        }
        let next_picture = if is_watched && self.recorder.is_some() {
            Recorder::next_frame(from)
        } else {
            u64::MAX
        };
        if self.watch.clicks.is_some() != (is_watched && self.speaker.is_some()) {
            self.watch.clicks = self.watch.clicks.take().xor(Some(Vec::new()));
        }

        let event = self.history.run(until.min(next_picture), &mut self.watch);

        let (now, machine) = (self.history.cycles(), &self.history.state().machine);
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.note(from, machine, &self.symbols);
        }
        if let (Some(profiler), true) = (&mut self.profiler, self.watch.tally.is_some()) {
            (profiler.tally, profiler.counted_until) = (self.watch.tally.take(), now);
        }
        if let (Some(speaker), Some(clicks)) = (&mut self.speaker, &mut self.watch.clicks) {
            speaker.play(from..now, clicks.drain(..));
        }
        if now >= next_picture {
            self.record_frame();
        }
        event
    }

    fn is_at_own_brk(&self) -> bool {
        let (machine, pc) = (self.machine(), self.machine().registers().pc);
        machine.peek(pc) == 0 && machine.locate_read(pc).is_ram() && pc != PRODOS_ENTRY
    }

    /// Whether the run ends where it now is.
    fn judge(&self, run: &mut Run, event: Event) -> Option<Stop> {
        let (machine, symbols) = (self.machine(), &*self.symbols);
        match event {
            Event::Brk if machine.registers().pc == PRODOS_ENTRY => {
                return Some(Stop::MissingProDos);
            }
            Event::Brk if machine.registers().pc == DOS_WARM_START => return Some(Stop::Returned),
            Event::Brk => return Some(Stop::Brk),
            Event::MissingRom if self.watch.is_live => {
                return Some(Stop::MissingRom(machine.registers().pc));
            }
            _ if run.is_travel() => return None,
            // History went on from this return before, so a replay does too.
            Event::Returned
                if self.history.is_in_the_past() && !matches!(run.end, End::Return(..)) => {}
            Event::Returned => return Some(Stop::Returned),
            _ => {}
        }
        if let End::Arrival { sites, left, depth } = &mut run.end {
            *left -= u64::from(
                machine.registers().s >= *depth
                    && sites.iter().any(|site| symbols.is_at(site, machine)),
            );
        }
        let is_done = event == Event::Left && run.has_left(self.history.state())
            || machine.cycles() >= run.earliest_end(self.history.state());
        // A run of so many cycles that ends on a breakpoint reports it, or the next run would skip it.
        let hides_breakpoint = is_done && !matches!(run.end, End::Cycle(_));
        (self
            .breakpoints
            .watchpoint(&self.watch.accesses, machine, symbols))
        .or_else(|| {
            self.breakpoints
                .breakpoint(machine, symbols)
                .filter(|_| !hides_breakpoint)
        })
        .or(is_done.then_some(Stop::Done))
    }
}
