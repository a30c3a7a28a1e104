//! What the window opens when it starts: the command line's files, the last run's program, or the first demo.

use std::path::PathBuf;

use dhr_debugger::{BreakOptions, Breakpoint};
use dhr_session::{Command, View, console::command_for};
use serde::{Deserialize, Serialize};

use crate::settings::Settings;

const FIRST_DEMO: &str = "lines";
/// A dump of all main memory is about this long, and the settings file has a limit.
const LONGEST_PASTES: usize = 256 * 1024;

#[derive(Default)]
pub struct Launch {
    pub files: Vec<PathBuf>,
    pub demo: Option<String>,
    pub roms: Vec<PathBuf>,
    pub prodos: Option<PathBuf>,
    pub symbols: Vec<PathBuf>,
    /// An editor on standard input and output says what to open.
    pub serves_editor: bool,
    /// The settings folder. Without one, nothing is kept between runs.
    pub folder: Option<PathBuf>,
}

impl Launch {
    /// Whether the last run's program is the one to open: nothing else was asked for, and it still exists.
    pub(crate) fn reopens(&self, last: &LastProgram) -> bool {
        let files = self
            .files
            .iter()
            .filter_map(|path| std::path::absolute(path).ok());
        let is_wanted = self.files.is_empty() || files.eq(last.files.iter().cloned());
        is_wanted
            && !self.serves_editor
            && self.demo.is_none()
            && self.symbols.is_empty()
            && last.exists()
    }

    pub(crate) fn commands(self, stored: &Settings, last: &LastProgram) -> Vec<Command> {
        let mut commands = Vec::new();
        let roms = if self.roms.is_empty() {
            &stored.roms
        } else {
            &self.roms
        };
        if !roms.is_empty() {
            commands.push(Command::Roms(roms.clone()));
        }
        if let Some(disk) = self.prodos.as_ref().or(stored.prodos.as_ref()) {
            commands.push(Command::ProDos(Some(disk.clone())));
        }
        if self.serves_editor {
            return commands;
        }
        if self.reopens(last) {
            commands.extend(last.commands());
            return commands;
        }
        if self.demo.is_some() || self.files.is_empty() {
            commands.push(Command::Demo(self.demo.unwrap_or(FIRST_DEMO.into())));
        }
        if !self.files.is_empty() {
            commands.push(Command::Open(self.files));
        }
        commands.extend(self.symbols.into_iter().map(Command::Symbols));
        commands
    }
}

/// The user's program, as the next run opens it again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LastProgram {
    files: Vec<PathBuf>,
    /// For a program that has no files: the dumps that were pasted.
    pastes: Vec<String>,
    /// The console lines that set its labels, breakpoints and watches.
    setup: Vec<String>,
}

impl LastProgram {
    /// `None` for a demo, and for a pasted dump until the user has named something in it.
    pub fn of(view: &View) -> Option<Self> {
        let labels = view.symbols.labels().iter();
        let mut setup: Vec<_> = labels
            .map(|(address, name)| format!("label ${address:04X} {name}"))
            .collect();
        let mut pastes = Vec::new();
        if view.opened.is_empty() {
            let length: usize = view.pastes.iter().map(|text| text.len()).sum();
            if setup.is_empty()
                || view.symbols.programs().next().is_some()
                || !(1..=LONGEST_PASTES).contains(&length)
            {
                return None;
            }
            pastes.extend(view.pastes.iter().map(ToString::to_string));
        }
        // One that is left from another program may use labels that this one lacks.
        let can_be_set = |point: &&Breakpoint| {
            point.can_fire()
                && BreakOptions::parse(&point.options.to_string(), &view.symbols).is_ok()
        };
        // The disabled breakpoints come first, so that their numbers are known.
        let (enabled, disabled): (Vec<_>, Vec<_>) = view
            .breakpoints
            .iter()
            .filter(can_be_set)
            .partition(|point| point.enabled);
        setup.extend(disabled.iter().map(|point| command_for(point)));
        setup.extend((1..=disabled.len()).map(|number| format!("disable {number}")));
        setup.extend(enabled.into_iter().map(command_for));
        let watches = view
            .watches
            .iter()
            .filter(|watched| watched.shown.is_some());
        setup.extend(watches.map(|watched| format!("display {}", watched.expression)));
        if let Some(lap) = &view.lap {
            setup.push(format!("lap \"{}\"", lap.position));
        }
        Some(Self {
            files: view.opened.clone(),
            pastes,
            setup,
        })
    }

    pub(crate) fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// A name may end in `@6000` or lie inside a disk image, so it is enough that the part before that exists.
    fn exists(&self) -> bool {
        let exists = |path: &PathBuf| {
            let before_address = path.to_str().and_then(|path| path.rsplit_once('@'));
            path.exists()
                || path.ancestors().any(std::path::Path::is_file)
                || before_address.is_some_and(|(file, _)| std::path::Path::new(file).exists())
        };
        !(self.files.is_empty() && self.pastes.is_empty()) && self.files.iter().all(exists)
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands: Vec<_> = self.pastes.iter().cloned().map(Command::Paste).collect();
        if !self.files.is_empty() {
            commands.push(Command::Open(self.files.clone()));
        }
        if !self.setup.is_empty() {
            commands.extend(self.setup.iter().cloned().map(Command::Line));
            // The program has already begun, and may have passed a breakpoint.
            commands.push(Command::Restart);
        }
        commands
    }
}
