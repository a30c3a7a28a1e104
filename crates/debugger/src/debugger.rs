//! One machine with its history, symbols, breakpoints and instruments, and the motion that is under way.

use std::sync::Arc;

use dhr_machine::{Bank, Frame, Location, Machine, Scanner};

use crate::{
    address::Address,
    basic,
    breakpoints::{BreakOptions, Breakpoint, Breakpoints, Logged, Trigger},
    debuggee::{Debuggee, History},
    error::Error,
    expression::Expression,
    input::Input,
    inspect::{Call, Executed},
    instruments::{
        Instrument, Instruments, Lap, Laps, ProfileReport, Profiler, Stopwatch, Stretch,
        catch_up_writes,
    },
    language::Language,
    marks::{Mark, Marks},
    motion::{Finding, Found, Goal, Motion, Outcome, RunContext, Seek, Task},
    replay,
    stop::Stop,
    symbols::{Position, Rebuild, Symbols},
    watches::{WatchList, Watched},
    written::{FirstWrites, LocationSet},
};

pub struct Debugger {
    /// A run of no stated length ends with [`Stop::Limit`] after this many cycles.
    pub max_cycles: u64,
    history: History,
    /// How often a future has been discarded, or a new history begun.
    branches: u64,
    symbols: Arc<Symbols>,
    /// The builds that the lines of breakpoints refer to. They outlast a restart.
    last_builds: Symbols,
    breakpoints: Breakpoints,
    watches: WatchList,
    instruments: Instruments,
    /// Those of the breakpoints and instruments, kept from one run to the next.
    marks: Option<Marks>,
    /// It follows a run only while an instrument needs it. Otherwise the last frame is replayed when it is asked for.
    scanner: Option<Scanner>,
    task: Option<Task>,
    last_stop: Stop,
    /// The cycles of the last run, while the machine is still where that left it.
    took: Option<u64>,
    finding: Option<Finding>,
    /// Whether the user has stepped or stopped in native code, and so wants to see the interpreter rather than BASIC.
    looks_at_native: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Activity {
    Stopped(Stop),
    Running,
    /// Seeking or searching, and how far it has got, from 0 to 1.
    Searching(f32),
}

/// Looking, which never changes the machine.
impl Debugger {
    pub fn new(debuggee: Debuggee) -> Self {
        Self {
            max_cycles: u64::MAX,
            symbols: Arc::new(Symbols::new(debuggee.firmware)),
            history: History::new(debuggee),
            branches: 0,
            last_builds: Symbols::default(),
            breakpoints: Breakpoints::default(),
            watches: WatchList::default(),
            instruments: Instruments::default(),
            marks: None,
            scanner: None,
            task: None,
            last_stop: Stop::Done,
            took: None,
            finding: None,
            looks_at_native: false,
        }
    }

    pub fn history(&self) -> &dhr_history::History<Debuggee> {
        &self.history
    }

    /// A number that changes whenever a future is discarded.
    pub fn branches(&self) -> u64 {
        self.branches
    }

    pub fn debuggee(&self) -> &Debuggee {
        self.history.state()
    }

    pub fn machine(&self) -> &Machine {
        &self.debuggee().machine
    }

    pub fn symbols(&self) -> &Arc<Symbols> {
        &self.symbols
    }

    pub fn breakpoints(&self) -> &Breakpoints {
        &self.breakpoints
    }

    pub fn activity(&self) -> Activity {
        match &self.task {
            None => Activity::Stopped(self.last_stop.clone()),
            Some(Task::Run(_)) => Activity::Running,
            Some(_) => Activity::Searching(self.progress()),
        }
    }

    /// From 0 to 1. A run of no stated length is measured against [`Self::max_cycles`].
    pub fn progress(&self) -> f32 {
        self.task
            .as_ref()
            .map_or(1.0, |task| task.progress(&self.history, self.max_cycles))
    }

    /// Whether a run is under way that will end by itself.
    pub fn has_goal(&self) -> bool {
        matches!(&self.task, Some(Task::Run(run)) if run.has_goal())
    }

    pub fn took(&self) -> Option<u64> {
        self.took
    }

    /// The latest answer to [`Motion::Who`].
    pub fn finding(&self) -> Option<&Finding> {
        self.finding.as_ref()
    }

    pub fn language(&self) -> Language {
        if self.looks_at_native {
            Language::Native
        } else {
            Language::of(self.debuggee())
        }
    }

    /// The instruction that comes next.
    pub fn next(&self) -> Executed {
        self.language().next(self.debuggee(), &self.symbols)
    }

    /// Innermost first.
    pub fn calls(&self) -> Vec<Call> {
        self.language().calls(self.debuggee(), &self.symbols)
    }

    /// The last instructions, latest last.
    pub fn trace(&self, count: usize) -> Vec<Executed> {
        let mut trace = Vec::new();
        replay::visit_last(&self.history, count as u64, |then| {
            trace.push(Executed::next(then, &self.symbols));
        });
        trace
    }

    /// Shows `look` the screen as the beam last drew it.
    pub fn with_frame<T>(&self, look: impl FnOnce(&Frame) -> T) -> T {
        match &self.scanner {
            Some(scanner) => look(scanner.frame()),
            None => look(self.history.rescan().frame()),
        }
    }

    /// Parses an expression that is to be worked out now, and so can use `took`.
    pub fn expression(&self, text: &str) -> Result<Expression, Error> {
        let took = match self.took {
            _ if self.is_inside_call() => Err("the call has not returned, so 'took' has no value"),
            Some(cycles) => Ok(cycles),
            None => Err("'took' has no value, since no run, call or step ended here"),
        };
        Expression::parse_with(
            text,
            &self.symbols,
            &took.map_err(|cause| Error(cause.into())),
        )
    }

    /// Whether a routine that [`Goal::Call`] started has stopped before a BRK instead of returning.
    pub fn has_call_crashed(&self) -> bool {
        self.last_stop == Stop::Brk && self.is_inside_call()
    }

    fn is_inside_call(&self) -> bool {
        !matches!(self.last_stop, Stop::Returned | Stop::Done)
            && self
                .debuggee()
                .pending_calls
                .last()
                .is_some_and(|call| call.resume.is_some())
    }

    pub fn lap(&mut self) -> Option<Lap> {
        self.instruments.catch_up(&self.history, &self.symbols);
        self.instruments
            .stopwatch
            .as_ref()?
            .view(self.history.cycles(), &self.symbols)
    }

    pub fn laps(&mut self) -> Laps {
        self.instruments.catch_up(&self.history, &self.symbols);
        match &self.instruments.stopwatch {
            Some(stopwatch) => stopwatch.laps(self.history.cycles()),
            None => Laps::default(),
        }
    }

    pub fn watches(&mut self) -> Vec<Watched> {
        self.watches.view(&self.history)
    }

    /// All that has been written since the power came on. Unless a breakpoint checks reads, this replays all of that time.
    pub fn written(&mut self) -> LocationSet {
        let written = &self.history.state().written;
        let mut new = None;
        let writes = match &mut self.instruments.writes {
            Some(writes) => writes,
            None => new.insert(FirstWrites::new(written)),
        };
        catch_up_writes(writes, &self.history, &self.symbols);
        writes.until(self.history.cycles(), written)
    }

    /// What breakpoints have printed since this was last asked.
    pub fn take_log(&mut self) -> Vec<Logged> {
        self.breakpoints.take_log()
    }

    /// `None` while the profiler is off.
    pub fn profile(&mut self) -> Option<Arc<ProfileReport>> {
        self.instruments.catch_up(&self.history, &self.symbols);
        let profiler = self.instruments.profiler.as_mut()?;
        Some(profiler.report(
            &self.history.state().machine,
            &self.symbols,
            self.task.is_some(),
        ))
    }
}

/// Changing the machine, its symbols, and what watches it.
impl Debugger {
    /// Begins a new history. Breakpoints, watches, instruments and the user's own labels stay.
    pub fn restart(&mut self, debuggee: Debuggee, mut symbols: Symbols) {
        self.stop(Stop::Done);
        self.history = History::new(debuggee);
        self.branches += 1;
        self.looks_at_native = false;
        (self.scanner, self.took, self.finding) = (None, None, None);
        self.breakpoints.forget_hits();
        symbols.labels = self.symbols.labels.clone();
        self.set_symbols(symbols);
        for instrument in self.instruments.iter_mut() {
            instrument.restart(self.history.state(), &self.symbols);
        }
    }

    /// Takes up other labels and lines, and keeps the breakpoints and the lap marker on theirs.
    pub fn set_symbols(&mut self, symbols: Symbols) {
        let mut rebuild = Rebuild::new(&self.last_builds, &symbols);
        self.breakpoints.follow(&mut rebuild);
        if let Some(stopwatch) = &mut self.instruments.stopwatch {
            rebuild.move_position(&mut stopwatch.position);
            stopwatch.relocate(self.history.state(), &symbols);
        }
        self.watches.follow(&symbols);
        self.last_builds.merge(&symbols);
        self.symbols = Arc::new(symbols);
        self.update_marks();
    }

    /// Names an address, or with `None` takes its name away.
    pub fn set_label(&mut self, address: u16, name: Option<&str>) -> Result<(), Error> {
        self.set_symbols(self.symbols.with_label(address, name)?);
        Ok(())
    }

    pub fn clear_labels(&mut self) {
        let mut symbols = Symbols::clone(&self.symbols);
        symbols.labels = Arc::default();
        self.set_symbols(symbols);
    }

    /// Takes up the BASIC program that is in memory, which the machine can change at any time.
    pub fn refresh_basic(&mut self) {
        if let Some(symbols) = self.symbols.with_basic_of(self.machine()) {
            self.set_symbols(symbols);
        }
    }

    /// Does something to the machine. In the past, that discards the future.
    pub fn apply(&mut self, input: Input) {
        let now = self.history.cycles();
        if self.history.is_in_the_past() {
            self.branches += 1;
            self.finding = None;
            self.breakpoints.forget_hits_after(now);
            self.watches.forget_past();
            for instrument in self.instruments.iter_mut() {
                instrument.forget_after(now);
            }
        }
        // A seek or a search is in the middle of a history that is about to change.
        if !matches!(self.task, Some(Task::Run(_))) {
            self.task = None;
        }
        self.history.apply(input);
        for instrument in self.instruments.iter_mut() {
            if instrument.seen_until() == Some(now) {
                instrument.after_stretch(&Stretch::new(now, self.history.state(), &self.symbols));
            }
        }
    }

    /// Stores bytes as an edit, which leaves a program its labels and lines. Gives the first address that was ROM.
    pub fn store(&mut self, at: Address, bytes: &[u8]) -> Option<u16> {
        let locations =
            (at.offset..=u16::MAX).map(|offset| at.with_offset(offset).for_writing(self.machine()));
        // The soft switches are no part of a bank, so loading a whole one must not flip them.
        let is_meant = |(location, _): &(Location, u8)| at.bank.is_none() || location.is_ram();
        let stores: Vec<_> = locations
            .zip(bytes.iter().copied())
            .filter(is_meant)
            .collect();
        let in_rom = stores
            .iter()
            .find(|(location, _)| location.bank() == Bank::Rom);
        let in_rom = in_rom.map(|(location, _)| location.address());
        self.apply(Input::Store(stores));
        in_rom
    }

    /// As [`Self::store`], for bytes that replace whatever program was there.
    pub fn load(&mut self, at: Address, bytes: &[u8]) -> Option<u16> {
        if at.for_writing(self.machine()).bank() == Bank::Main
            && let Some(remaining) = self.symbols.without_programs_under(at.offset, bytes)
        {
            self.instruments.stopwatch = None;
            self.set_symbols(remaining);
        }
        self.store(at, bytes)
    }

    /// Lets the CPU fetch from an address's bank, if it names one.
    pub fn select_bank(&mut self, address: Address) {
        for (switch, on) in address.switches_to_fetch() {
            self.apply(Input::Switch(switch, on));
        }
    }

    pub fn add_breakpoint(
        &mut self,
        trigger: Trigger,
        options: BreakOptions,
    ) -> Result<Breakpoint, Error> {
        if let Trigger::Execute(position) = &trigger {
            self.symbols.locate_or_refuse(position)?;
        }
        let added = self.breakpoints.add(trigger, options, &self.symbols);
        self.after_breakpoints_change();
        Ok(added)
    }

    pub fn edit_breakpoints<T>(&mut self, edit: impl FnOnce(&mut Breakpoints) -> T) -> T {
        let result = edit(&mut self.breakpoints);
        self.after_breakpoints_change();
        result
    }

    fn after_breakpoints_change(&mut self) {
        if !self.breakpoints.checks_reads() {
            self.instruments.writes = None;
        } else if self.instruments.writes.is_none() {
            self.instruments.writes = Some(FirstWrites::new(&self.debuggee().written));
            self.instruments.catch_up(&self.history, &self.symbols);
        }
        self.update_marks();
    }

    pub fn watch_list(&mut self) -> &mut WatchList {
        &mut self.watches
    }

    pub fn set_lap(&mut self, position: Option<Position>) -> Result<(), Error> {
        self.instruments.stopwatch = match position {
            Some(position) => {
                self.symbols.locate_or_refuse(&position)?;
                Some(Stopwatch::new(
                    position,
                    self.history.state(),
                    &self.symbols,
                ))
            }
            None => None,
        };
        self.update_marks();
        Ok(())
    }

    /// Starts a fresh profile, or ends profiling.
    pub fn set_profiling(&mut self, is_on: bool) {
        self.instruments.profiler = is_on.then(|| Profiler::new(self.history.cycles()));
        self.update_marks();
    }

    fn update_marks(&mut self) {
        self.marks = None;
        self.give_marks_to_run();
    }

    /// Tells the run that is under way where it must pause.
    fn give_marks_to_run(&mut self) {
        let Some(Task::Run(run)) = &mut self.task else {
            return;
        };
        let marks = self.marks.get_or_insert_with(|| {
            let mut marks = self.breakpoints.marks().clone();
            for address in self
                .instruments
                .iter_mut()
                .flat_map(|instrument| instrument.addresses())
            {
                marks.add(Mark::Execute, address);
            }
            marks
        });
        run.set_marks(marks.clone());
    }
}

/// Moving.
impl Debugger {
    /// Begins a motion, in place of any that is under way. [`Self::advance`] carries it on.
    pub fn start(&mut self, motion: &Motion) -> Result<(), Error> {
        match motion {
            Motion::Run(Goal::Steps(_) | Goal::Over | Goal::Call(_) | Goal::Interrupt)
            | Motion::Back(_)
            | Motion::BackOver => {
                self.looks_at_native = true;
            }
            Motion::Run(Goal::Out | Goal::Line { .. })
            | Motion::BackOut
            | Motion::BackLine { .. }
            | Motion::Who(_) => {}
            Motion::Run(_) | Motion::Rewind | Motion::Seek(_) => self.looks_at_native = false,
        }
        let task = Task::new(
            motion,
            self.language(),
            &mut self.history,
            &self.symbols,
            &mut self.breakpoints,
        )?;
        if let Motion::Run(goal) = motion {
            if let Goal::Call(address) = goal {
                self.select_bank(*address);
                self.apply(Input::Call(address.offset));
            }
            self.instruments.catch_up(&self.history, &self.symbols);
        } else if self.task.is_some() {
            self.last_stop = Stop::Paused;
        }
        if let (Motion::Rewind, Some(writes)) = (motion, &mut self.instruments.writes) {
            catch_up_writes(writes, &self.history, &self.symbols);
        }
        self.begin(task);
        Ok(())
    }

    fn begin(&mut self, task: Task) {
        if matches!(task, Task::Seek(_)) {
            (self.scanner, self.took) = (None, None);
        }
        self.task = Some(task);
        self.give_marks_to_run();
    }

    /// Ends any motion.
    pub fn stop(&mut self, stop: Stop) {
        let mut is_at_position = matches!(stop, Stop::Breakpoint(_));
        if let Some(Task::Run(run)) = self.task.take() {
            self.took = Some(self.history.cycles() - run.start);
            is_at_position |= stop == Stop::Done && run.is_to_position();
        }
        if is_at_position {
            self.looks_at_native = basic::starting_statement(self.machine()).is_none();
        }
        self.last_stop = stop;
        self.refresh_basic();
    }

    /// Carries on a run for about `cycles`, or a seek or search for a millisecond or two. `None` if it goes on.
    ///
    /// The caller's own instruments attend a run together with the debugger's.
    pub fn advance(&mut self, cycles: u64, others: &mut [&mut dyn Instrument]) -> Option<Outcome> {
        let stop = match &mut self.task {
            None => self.last_stop.clone(),
            Some(Task::Run(run)) => {
                let others = others
                    .iter_mut()
                    .map(|other| &mut **other as &mut dyn Instrument);
                let mut instruments: Vec<_> = self.instruments.iter_mut().chain(others).collect();
                let mut context = RunContext {
                    history: &mut self.history,
                    symbols: &self.symbols,
                    breakpoints: &mut self.breakpoints,
                    instruments: &mut instruments,
                    scanner: &mut self.scanner,
                    max_cycles: self.max_cycles,
                };
                run.advance(&mut context, cycles.max(1))?
            }
            Some(Task::Seek(seek)) => seek.advance(&mut self.history, self.max_cycles)?,
            Some(Task::Search(search)) => {
                let writes = &mut self.instruments.writes;
                let seek = match search.advance(
                    &self.history,
                    &self.symbols,
                    &self.breakpoints,
                    writes,
                )? {
                    Found::Moment { cycle, stop } => Seek::to_cycle(&mut self.history, cycle, stop),
                    Found::Nothing => Seek::to_start(&mut self.history),
                    Found::Author(finding) => {
                        self.task = None;
                        self.finding = Some(finding.clone());
                        return Some(Outcome::Found(finding));
                    }
                };
                self.begin(Task::Seek(seek));
                return None;
            }
        };
        self.stop(stop.clone());
        Some(Outcome::Stopped(stop))
    }
}
