//! What commands answer. `Display` gives the console's text.

use std::{
    fmt::Display,
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::Arc,
};

use dhr_machine::{Location, Switches};

use crate::{Breakpoint, Call, Executed, ProfileReport, Subject};

#[derive(Clone, Debug)]
pub enum Reply {
    /// Done, with nothing to say.
    Done,
    /// A run or search has begun; [`crate::Debugger::advance`] carries it on and gives the real reply.
    Busy,
    /// A program or disk is at its first instruction. The window runs it at once; a script says how far.
    Started(String),
    Stopped(Stop),
    Message(String),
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
    Laps(Vec<u64>),
    Profile {
        report: Arc<ProfileReport>,
        rows: usize,
    },
    Added(Breakpoint),
    Breakpoints(Vec<Breakpoint>),
    Calls(Vec<Call>),
    Trace(Vec<Executed>),
    History(RangeInclusive<u64>),
    Who(Finding),
}

/// Why the machine is no longer moving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It reached its goal, or was paused.
    Done,
    Breakpoint(u32),
    Watchpoint {
        id: u32,
        at: Location,
        by: u16,
    },
    Brk,
    Returned,
    /// It ran for this many cycles without reaching its goal.
    Limit(u64),
    MissingRom(u16),
    /// A program that was opened directly called ProDOS.
    MissingProDos,
    /// The start of history.
    Start,
}

/// The answer to "who drew this?".
#[derive(Clone, Debug)]
pub struct Finding {
    pub subject: Subject,
    pub author: Author,
}

#[derive(Clone, Debug)]
pub enum Author {
    Instruction(Writer),
    /// A poke, paste or load at this cycle.
    Edit(u64),
    /// Unchanged since history begins, at this cycle.
    Nobody(u64),
}

/// An instruction that changed a pixel or byte. Seek to `instruction.cycles` and ask again for the writer before it.
#[derive(Clone, Debug)]
pub struct Writer {
    pub instruction: Executed,
    pub caller: Option<Call>,
    /// The pixel's value, or the byte.
    pub old: u8,
    pub new: u8,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Names its own file, and its line where there is one.
    #[error("{0}")]
    File(String),
    #[error(transparent)]
    Build(#[from] dhr_merlin::Diagnostics),
    #[error("line {}, column {}: {}", .0.line, .0.column, .0.message)]
    Paste(dhr_monitor::Mistake),
    /// The window asks for the address, and sends [`crate::Command::OpenBinary`].
    #[error(
        "{0}: its name does not say what it is; if it is a binary, add its address, as in {0}@6000"
    )]
    NeedsAddress(PathBuf),
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// From an error that already names its file.
    pub(crate) fn named(error: impl Display) -> Self {
        Self::File(error.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::File(format!("{}: {cause}", path.display()))
    }
}

impl From<dhr_host::WriteError> for Error {
    fn from(error: dhr_host::WriteError) -> Self {
        Self::named(error)
    }
}

impl From<dhr_host::FileError> for Error {
    fn from(error: dhr_host::FileError) -> Self {
        Self::named(error)
    }
}
