//! Everything that can be asked of the debugger. A button, a key and a console line all arrive as one of these.

use std::{collections::HashMap, path::PathBuf, sync::Arc};

use dhr_disk::Drive;
use dhr_machine::{Page, Pixel, Switch};
use dhr_ntsc::Look;
use dhr_program::SourceFile;

use crate::{Address, Condition, Region};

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
    /// Assembles and starts a source. Text in `edited` stands in for the files that it names.
    Assemble {
        main: SourceFile,
        edited: HashMap<PathBuf, Arc<str>>,
    },
    /// Attaches labels and source lines to a program built elsewhere.
    Symbols(PathBuf),
    /// Uses these ROM files, and the built-in firmware for the rest, then restarts.
    Roms(Vec<PathBuf>),
    /// Opens everything again if one of [`crate::Debugger::watched_files`] was changed outside.
    Reload,
    /// Opens everything again and starts from the beginning.
    Restart,

    Run(Goal),
    /// Ends the run or search that is under way.
    Pause,
    Back(u64),
    /// Back one instruction, or a whole subroutine if that instruction was its return.
    BackOver,
    /// Back to the call of the present subroutine.
    BackOut,
    /// Back to the previous breakpoint or watchpoint.
    Rewind,
    Seek(u64),
    /// Finds the last instruction that changed something, without moving.
    Who(Subject),

    Set(Vec<(Register, u16)>),
    Poke {
        at: Address,
        bytes: Vec<u8>,
    },
    Load {
        path: PathBuf,
        at: Address,
    },
    SetSwitch(Switch, bool),
    /// Queues keys, each delivered when the program has taken the last.
    Type(Vec<u8>),
    /// A key pressed now: it replaces one that the program has long ignored.
    KeyDown(u8),
    /// No key is down any more.
    KeyUp,
    /// Button 0 is Open Apple, and 1 Closed Apple.
    Button {
        number: usize,
        down: bool,
    },
    /// Lets go of both Apple keys.
    Release,
    Joystick {
        x: u8,
        y: u8,
    },
    Reset,
    PowerCycle,

    Insert(Drive, PathBuf),
    /// Creates a blank image and inserts it.
    InsertBlank(Drive, PathBuf),
    /// Refused while the disk has writes that could not be saved, unless `discard` is set.
    Eject {
        drive: Drive,
        discard: bool,
    },
    WriteProtect(Drive, bool),
    SaveDiskAs(Drive, PathBuf),

    Break(Trigger),
    /// Deletes the breakpoint at a spot if there is one, and otherwise sets one.
    ToggleBreak(Spot),
    Enable {
        id: u32,
        enabled: bool,
    },
    SetCondition {
        id: u32,
        condition: Option<Condition>,
    },
    /// One breakpoint or watchpoint, or all.
    Delete(Option<u32>),
    /// Sets or removes the lap marker.
    SetLap(Option<Spot>),
    /// Starts a fresh profile, or ends profiling.
    SetProfiling(bool),

    Show(Query),
    Write(Output, PathBuf),
    /// Starts recording an animated GIF, or with `None` finishes it.
    Record(Option<PathBuf>),
}

/// Where a run ends, if no breakpoint ends it sooner.
#[derive(Clone, Debug)]
pub enum Goal {
    Forever,
    /// As `Forever`, but a breakpoint on the very first instruction counts: for a program that has just started.
    FromStart,
    Cycles(u64),
    /// The start of the next vertical blanking, when a whole picture has been drawn.
    NextFrame,
    Steps(u64),
    Over,
    Out,
    /// The start of another source line: in this subroutine or its callers, or with `into` in one that it calls too.
    Line {
        into: bool,
    },
    Until {
        spot: Spot,
        arrivals: u64,
    },
    Call(Address),
}

/// A place in the code. Labels and lines follow their code when it is rebuilt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Spot {
    Address(Address),
    /// An address as it was typed, with a label in it.
    Label(String),
    /// The first code at or after this line, in every expansion of it. A `PUT` line means the code that it brings in.
    Line {
        path: PathBuf,
        line: usize,
    },
}

/// What a breakpoint or watchpoint waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    Execute(Spot, Option<Condition>),
    Read(Region),
    Write(Region),
    /// A store that changes this pixel.
    Pixel(Pixel),
    /// A store outside all of these. The zero page, the stack, the switches and a program's own variables are exempt.
    Outside(Vec<Region>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Pixel(Pixel),
    Byte(Address),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::Display)]
#[strum(serialize_all = "UPPERCASE", ascii_case_insensitive)]
pub enum Register {
    Pc,
    A,
    X,
    Y,
    S,
    P,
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
    /// The last instructions executed.
    Trace(usize),
    History,
    /// An error unless the condition holds.
    Expect(Condition),
    Help(Option<String>),
}

/// A file to write.
#[derive(Clone, Debug)]
pub enum Output {
    Bytes(Region),
    Picture(Page),
    Screenshot(dhr_ntsc::Settings),
    Snapshot,
    /// The assembled program, in the form that the file's extension names.
    Program,
}

impl Output {
    pub fn screenshot(look: Look) -> Self {
        Self::Screenshot(dhr_ntsc::Settings {
            look,
            ..Default::default()
        })
    }
}
