//! The session at one moment, for panels on another thread.

use std::{ops::RangeInclusive, path::PathBuf, sync::Arc};

use dhr_debugger::{
    Activity, Breakpoint, Call, Executed, Finding, Language, Lap, ProfileReport, SourceLine,
    Symbols, Watched,
};
use dhr_machine::{Frame, Machine};
use dhr_merlin::Diagnostic;
use dhr_program::SourceFile;

use crate::drives::DriveStatus;

#[derive(Clone)]
pub struct View {
    pub machine: Arc<Machine>,
    /// The screen as the beam last drew it. `Frame::still` gives memory as it stands.
    pub frame: Frame,
    pub activity: Activity,
    pub symbols: Arc<Symbols>,
    /// The line that the program is at.
    pub source: Option<SourceLine>,
    pub language: Language,
    /// The name of the demo or file that is running.
    pub title: Option<String>,
    /// The files that, opened in this order, would give the same program.
    pub opened: Vec<PathBuf>,
    /// The file of the program among them, or else the first of them.
    pub program: Option<PathBuf>,
    /// The disk that programs get ProDOS from.
    pub prodos: Option<PathBuf>,
    /// The dumps that have been pasted, which have no files.
    pub pastes: Vec<Arc<str>>,
    /// Whether a dump or binary has been loaded, which could be disassembled.
    pub has_dump: bool,
    /// The main source of the last build, whether or not it succeeded.
    pub main_source: Option<SourceFile>,
    /// The errors and warnings of that build.
    pub diagnostics: Arc<[Diagnostic]>,
    pub breakpoints: Vec<Breakpoint>,
    pub watches: Vec<Watched>,
    pub lap: Option<Lap>,
    pub profile: Option<Arc<ProfileReport>>,
    /// The cycles that can be sought.
    pub history: RangeInclusive<u64>,
    /// Innermost first.
    pub calls: Vec<Call>,
    /// The last instructions, latest last. Empty while the machine runs.
    pub trace: Vec<Executed>,
    /// The latest answer to `who`.
    pub finding: Option<Finding>,
    /// In the order of `Drive::ALL`.
    pub drives: [Option<DriveStatus>; 4],
    pub recording: bool,
}
