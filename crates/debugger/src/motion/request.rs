//! The motions that can be asked for, and how they end.

use super::subject::Subject;
use crate::{
    address::Address,
    inspect::{Call, Executed},
    stop::Stop,
    symbols::Position,
};

#[derive(Clone, Debug)]
pub enum Motion {
    Run(Goal),
    /// Undoes so many instructions.
    Back(u64),
    /// Back one instruction, or a whole subroutine if that instruction was its return.
    BackOver,
    /// Back to the call of the present subroutine.
    BackOut,
    /// Back to the start of the previous source line: in this subroutine or its callers, or with `into` anywhere.
    BackLine {
        into: bool,
    },
    /// Back to the previous breakpoint or watchpoint.
    Rewind,
    /// To the first instruction at or past this cycle.
    Seek(u64),
    /// Finds the last instruction that changed something, without moving.
    Who(Subject),
}

/// Where a run ends, if no breakpoint ends it sooner. Steps pass over any interrupt that comes on the way.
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
        position: Position,
        arrivals: u64,
    },
    /// The end of the BASIC program that is running, which counts as its return.
    /// `from_start` is as for `FromStart`.
    EndOfBasic {
        from_start: bool,
    },
    /// The first instruction of the next interrupt's handler.
    Interrupt,
    /// Runs a subroutine, and then puts PC and S back.
    Call(Address),
}

#[derive(Clone, Debug)]
pub enum Outcome {
    Stopped(Stop),
    Found(Finding),
}

/// The answer to "who drew this?".
#[derive(Clone, Debug)]
pub struct Finding {
    pub subject: Subject,
    pub author: Author,
}

#[derive(Clone, Debug)]
pub enum Author {
    Instruction(Box<Writer>),
    /// A poke, paste, load or reset at this cycle.
    Edit(u64),
    /// Unchanged since history begins, at this cycle.
    Nobody(u64),
}

/// An instruction that changed something. Seek to `instruction.cycles` and ask again for the writer before it.
#[derive(Clone, Debug)]
pub struct Writer {
    pub instruction: Executed,
    pub caller: Option<Call>,
    /// The pixel's value, the byte, or 1 for a switch that is on.
    pub old: u8,
    pub new: u8,
}
