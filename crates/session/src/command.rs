//! Everything that can be asked of a session. A button, a key and a console line all arrive as one of these.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use dhr_debugger::{
    Address, BreakOptions, Expression, Format, Goal, Input, Motion, Pattern, Position, Region,
    Register, Trigger, WatchExpression,
};
use dhr_disk::Drive;
use dhr_machine::{Config, Page, Pixel};
use dhr_ntsc::Look;
use dhr_picture::Picture;
use dhr_program::SourceFile;

use crate::drives::DiskChange;

#[derive(Clone, Debug)]
pub enum Command {
    /// A console line: a command by its name, or else Monitor input.
    Line(String),
    /// Monitor input only, applied whole or not at all.
    Paste(String),

    /// Opens files in order, each by its kind. The first disk is booted.
    Open(Vec<PathBuf>),
    /// Opens a binary whose name does not give its address.
    OpenBinary {
        path: PathBuf,
        address: u16,
    },
    Demo(String),
    /// Shows a picture that is in no file.
    ShowPicture {
        name: String,
        picture: Picture,
    },
    /// Assembles and starts a source. Text in `edited` stands in for the files that it names.
    Assemble {
        main: SourceFile,
        edited: HashMap<PathBuf, Arc<str>>,
    },
    /// Attaches labels and source lines to a program built elsewhere.
    Symbols(PathBuf),
    /// Uses these ROM files, and the built-in firmware for the rest, then restarts.
    Roms(Vec<PathBuf>),
    /// From now on, starts programs under the ProDOS of this disk, or with `None` under none. Then restarts.
    ProDos(Option<PathBuf>),
    /// A build command has finished. Shows its messages, and reloads what it made.
    Built(dhr_toolchains::Build),
    /// Changes the cards or the frame rate, then restarts.
    Configure(Config),
    /// Restarts if the contents of an open file have changed.
    Reload,
    /// Opens everything again and starts from the beginning. The disks stay in their drives.
    Restart,

    /// Runs, goes back, seeks or searches.
    Move(Motion),
    /// Ends the motion that is under way.
    Pause,

    /// A key, the joystick, a switch, reset or power.
    Input(Input),
    /// Lets go of every button.
    Release,
    Set(Vec<(Register, u16)>),
    Poke {
        at: Address,
        bytes: Vec<u8>,
    },
    /// As `Poke`, for bytes that were assembled. The answer shows them as instructions.
    Patch {
        at: Address,
        bytes: Vec<u8>,
    },
    Load {
        path: PathBuf,
        at: Address,
    },
    /// Names an address, or with `None` takes its name away.
    Label {
        address: u16,
        name: Option<String>,
    },

    Insert(Drive, PathBuf),
    /// Creates a blank image and inserts it.
    InsertBlank(Drive, PathBuf),
    /// Refused while the disk has writes that could not be saved, unless `discard` is set.
    Eject {
        drive: Drive,
        discard: bool,
    },
    WriteProtect(Drive, bool),
    SaveDiskAs(Drive, Destination),
    ChangeDisk(Drive, DiskChange),

    Break(Trigger, BreakOptions),
    /// Deletes the breakpoint at a position if there is one, and otherwise sets one.
    ToggleBreak(Position),
    Enable {
        id: u32,
        enabled: bool,
    },
    SetBreakOptions {
        id: u32,
        options: BreakOptions,
    },
    /// One breakpoint or watchpoint, or all.
    Delete(Option<u32>),
    /// Adds a watch expression. They are numbered from 1, by their place in the list.
    Display(WatchExpression),
    SetFormat {
        number: usize,
        format: Format,
    },
    /// Removes one watch expression, or all.
    Undisplay(Option<usize>),
    /// Sets or removes the lap marker.
    SetLap(Option<Position>),
    /// Starts a fresh profile, or ends profiling.
    SetProfiling(bool),

    Show(Query),
    Write(Output, Destination),
    /// Starts recording an animated GIF, or with `None` finishes it.
    Record(Option<Destination>),
    /// Writes out the disks and recordings that are still only in memory. Send it before exit.
    SaveAll,
}

impl Command {
    pub fn run(goal: Goal) -> Self {
        Self::Move(Motion::Run(goal))
    }
}

/// A question that changes nothing.
#[derive(Clone, Debug)]
pub enum Query {
    Registers,
    Bytes(Region),
    Switches,
    Pixel(Pixel),
    Text,
    Laps,
    /// With how many rows of each table to show.
    Profile(usize),
    Breakpoints,
    Calls,
    /// BASIC's variables: all, or those of one name.
    Variables(Option<String>),
    /// The last instructions executed.
    Trace(usize),
    /// Of the last whole frame.
    Events,
    /// These two are over so many frames.
    Timeline(u64),
    Heat(u64),
    History,
    Value(Expression),
    Find(Pattern),
    /// The names that the user has given to addresses.
    Labels,
    Watches,
    /// An error unless the condition holds.
    Expect(Expression),
    /// Of one command, or of all.
    Help(Option<String>),
}

/// A file to write.
#[derive(Clone, Debug)]
pub enum Output {
    Bytes(Region),
    Picture(Page),
    Screenshot(dhr_ntsc::Settings),
    Snapshot,
    /// The assembled program, in the form that the file's extension names, or for `.bas` the BASIC program.
    Program,
    /// The profile's counts, as lcov.
    Coverage,
    /// So many of the last instructions.
    Trace(u64),
    /// Merlin source for a range, or with `None` for the dump or binary that was loaded.
    Disassembly(Option<Region>),
}

impl Output {
    /// Of the usual length.
    pub const TRACE: Self = Self::Trace(crate::reports::trace::USUAL);

    pub fn screenshot(look: Look) -> Self {
        Self::Screenshot(dhr_ntsc::Settings {
            look,
            ..Default::default()
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Destination {
    pub path: PathBuf,
    /// The user has said that it may replace an input, or a file of another kind.
    pub force: bool,
}

/// A file that is ready to be written.
pub(crate) struct OutputFile {
    pub destination: Destination,
    pub kind: dhr_host::Kind,
    pub bytes: Vec<u8>,
}
