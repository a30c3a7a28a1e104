//! One machine with its history, breakpoints, profile and console.
//!
//! Every interface sends a [`Command`] to [`Debugger::execute`], which returns at once. A run or a search is then carried
//! on by [`Debugger::advance`], so that the caller decides the pace and can stop it at any time.

mod address;
mod agenda;
mod breakpoints;
mod command;
mod condition;
mod console;
mod drives;
mod execute;
mod lap;
mod motion;
mod open;
mod output;
mod profile;
mod query;
mod recorder;
mod reply;
mod screen;
mod speaker;
mod symbols;
mod view;

use std::{path::Path, sync::Arc};

pub use address::{Address, Region};
pub use breakpoints::Breakpoint;
pub use command::{Command, Goal, Output, Query, Register, Spot, Subject, Trigger};
pub use condition::Condition;
pub use console::{complete, is_command};
use dhr_history::{History, Input, Watch};
use dhr_machine::Machine;
pub use open::{FileKind, assemble_file};
pub use output::export;
pub use profile::{Cost, ProfileReport};
pub use reply::{Author, Error, Finding, Reply, Stop, Writer};
pub use screen::Screen;
pub use speaker::Speaker;
pub use symbols::{SourceLine, Symbols};
pub use view::{Activity, Call, DriveStatus, Executed, Lap, View};

/// Returns an [`Error::Refused`] with this message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::Error::Refused(format!($($message)*))) };
}
use refuse;

pub struct Debugger {
    /// Hears the machine while it runs forwards.
    pub speaker: Option<Speaker>,
    /// A run with no stated length ends with [`Stop::Limit`] after this many cycles.
    pub max_cycles: u64,
    /// How recordings look.
    pub look: dhr_ntsc::Settings,
    history: History,
    watch: Watch,
    is_scanning: bool,
    task: Option<motion::Task>,
    /// The cycle at which the last run began.
    run_began: u64,
    last_stop: Stop,
    finding: Option<Finding>,
    symbols: Arc<Symbols>,
    /// The builds that the lines of breakpoints refer to, which outlast a restart.
    last_builds: Symbols,
    breakpoints: breakpoints::Breakpoints,
    stopwatch: Option<lap::Stopwatch>,
    profiler: Option<profile::Profiler>,
    recorder: Option<recorder::Recorder>,
    agenda: agenda::Agenda,
    session: open::Session,
    drives: drives::Drives,
    notices: Vec<String>,
}

impl Default for Debugger {
    fn default() -> Self {
        Self::new()
    }
}

impl Debugger {
    /// On the built-in firmware, stopped at the Monitor's door.
    pub fn new() -> Self {
        let session = open::Session::default();
        let state = session.initialised();
        Self {
            speaker: None,
            max_cycles: u64::MAX,
            look: dhr_ntsc::Settings::default(),
            symbols: Arc::new(Symbols::for_machine(&state)),
            last_builds: Symbols::default(),
            history: History::new(state),
            watch: Watch::default(),
            is_scanning: false,
            task: None,
            run_began: 0,
            last_stop: Stop::Done,
            finding: None,
            breakpoints: breakpoints::Breakpoints::default(),
            stopwatch: None,
            profiler: None,
            recorder: None,
            agenda: agenda::Agenda::default(),
            session,
            drives: drives::Drives::default(),
            notices: Vec::new(),
        }
    }

    /// Executes a command and carries it on to its end.
    pub fn finish(&mut self, command: Command) -> Result<Reply, Error> {
        let mut reply = self.execute(command)?;
        while matches!(reply, Reply::Busy) {
            reply = self.advance(u64::MAX)?.unwrap_or(Reply::Busy);
        }
        Ok(reply)
    }

    pub fn machine(&self) -> &Machine {
        &self.history.state().machine
    }

    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// The line of the instruction that comes next.
    pub fn source(&self) -> Option<SourceLine> {
        self.symbols
            .source_at(self.machine(), self.machine().registers().pc)
    }

    /// The cycles since the last run began.
    fn took(&self) -> u64 {
        self.history.cycles().saturating_sub(self.run_began)
    }

    /// The bytes that history holds.
    pub fn history_size(&self) -> usize {
        self.history.size()
    }

    /// Whether the scanner follows every run. If not, the last frame is replayed when it is asked for.
    pub fn set_scanning(&mut self, is_scanning: bool) {
        self.is_scanning = is_scanning;
        if !is_scanning {
            self.watch.scanner = None;
        }
    }

    /// Shows the screen as the beam last drew it.
    pub fn draw(&self, screen: &mut Screen) {
        match &self.watch.scanner {
            Some(scanner) => screen.show(scanner.frame(), self.machine().roms()),
            None => screen.show(&self.history.frame(), self.machine().roms()),
        }
    }

    /// Warnings, and failures that no command was waiting for.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Writes out whatever is still only in memory. Call it before exit.
    pub fn save_all(&mut self) -> Result<(), Error> {
        let recording = self.finish_recording();
        self.save_disks()?;
        recording.map(drop)
    }

    /// Does something to the machine. In the past, that discards the future.
    fn apply(&mut self, input: Input) {
        if self.history.is_in_the_past() {
            let now = self.history.cycles();
            self.drives.forget_future(self.history.state());
            self.stopwatch
                .iter_mut()
                .for_each(|stopwatch| stopwatch.forget_after(now));
            self.profiler
                .iter_mut()
                .for_each(|profiler| profiler.continue_from(now));
            self.finding = None;
        }
        // A search or a seek has its mind on a history that is about to change.
        self.task.take_if(|task| task.is_in_history());
        self.history.apply(input);
        if let Some(stopwatch) = &mut self.stopwatch {
            stopwatch.note(
                self.history.cycles(),
                &self.history.state().machine,
                &self.symbols,
            );
        }
    }

    /// Takes up other labels and lines, keeping breakpoints and the lap marker on theirs.
    fn set_symbols(&mut self, symbols: Symbols) {
        self.breakpoints.follow(&self.last_builds, &symbols);
        let mut lap = self.stopwatch.take().map(|stopwatch| stopwatch.spot);
        lap.iter_mut()
            .for_each(|spot| symbols.follow_line(&self.last_builds, spot));
        self.last_builds.remember(&symbols);
        self.symbols = Arc::new(symbols);
        self.set_lap(lap);
    }
}

fn file_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}
