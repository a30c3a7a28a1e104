//! What commands answer. The console turns these into text or JSON.

use std::{ops::RangeInclusive, path::PathBuf, sync::Arc};

use dhr_applesoft::Variable;
use dhr_debugger::timeline::{self, Heat, Timeline};
use dhr_debugger::{
    Breakpoint, Call, Debugger, Disassembled, Executed, Finding, Laps, LocationSet, Logged,
    ProfileReport, Stop, Watched,
};
use dhr_machine::{Location, Switches, Timing};
use dhr_merlin::Diagnostic;

/// A reply, with the machine as the command left it.
#[derive(Clone, Debug)]
pub struct Answer {
    pub reply: Reply,
    pub status: Status,
}

#[derive(Clone, Debug)]
pub struct Status {
    /// The instruction that comes next, with the registers and the cycle.
    pub next: Executed,
    pub instructions: u64,
    /// The cycles of the last run.
    pub took: Option<u64>,
    pub timing: Timing,
}

impl Status {
    pub(crate) fn of(debugger: &Debugger) -> Self {
        Self {
            next: debugger.next(),
            instructions: debugger.machine().instructions(),
            took: debugger.took(),
            timing: debugger.machine().timing(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Reply {
    /// Done, with nothing to say.
    Done,
    /// A program or disk is at its first instruction. The window runs it at once; a script says how far.
    Started(String),
    Stopped(Stop),
    Message(String),
    Saved(PathBuf),
    Registers,
    Bytes {
        address: u16,
        bytes: Vec<u8>,
    },
    Switches(Switches),
    Colour {
        number: u8,
        name: String,
    },
    Text(Vec<String>),
    Value(i64),
    /// Where a pattern was found, each with its name if it has one.
    Found(Vec<(Location, Option<String>)>),
    Labels(Vec<(u16, String)>),
    /// Watch expressions, each with its number.
    Watches(Vec<(usize, Watched)>),
    /// The bytes that a line gave, and the instruction if they are one.
    Patched {
        address: u16,
        bytes: Vec<u8>,
        code: Option<Disassembled>,
    },
    Laps(Laps),
    Profile {
        report: Arc<ProfileReport>,
        rows: usize,
    },
    Added(Breakpoint),
    Breakpoints(Vec<Breakpoint>),
    Calls(Vec<Call>),
    Variables(Vec<Variable>),
    Trace(Vec<Executed>),
    Events(Vec<timeline::Event>),
    Timeline(Arc<Timeline>),
    Heat(Arc<Heat>),
    History(RangeInclusive<u64>),
    Who(Finding),
}

/// Something that the user should know, though no command has failed.
#[derive(Clone, Debug)]
pub enum Notice {
    Warning(String),
    /// What a program would do with ProDOS, when the user has supplied none.
    NeedsProDos(&'static str),
    /// The assembler's warning about a line.
    Diagnostic(Diagnostic),
    /// What breakpoints printed during one slice of a run.
    Log(Vec<Logged>),
}

#[derive(Default)]
pub(crate) struct Notices(pub Vec<Notice>);

impl Notices {
    pub fn warn(&mut self, text: impl Into<String>) {
        self.0.push(Notice::Warning(text.into()));
    }

    /// For a breakpoint on unwritten memory that has no way to fire.
    pub fn warn_if_writes_are_unknown(&mut self, debugger: &mut Debugger) {
        if debugger.breakpoints().checks_reads() && debugger.written() == LocationSet::all() {
            self.warn("all memory counts as written, since the snapshot or history does not say what was; open the program itself to check its reads");
        }
    }

    /// After a store, which may have had no effect.
    pub fn warn_of_rom(&mut self, address: Option<u16>) {
        if let Some(address) = address {
            self.warn(format!(
                "${address:04X} is ROM at present; main/{address:04X} names the RAM under it"
            ));
        }
    }
}
