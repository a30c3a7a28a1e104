//! Why the machine is no longer moving.

use dhr_opcodes::Instruction;

use crate::marks::Access;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It reached its goal.
    Done,
    Paused,
    Breakpoint(u32),
    Watchpoint {
        id: u32,
        access: Access,
        instruction: Instruction,
    },
    /// It is before this opcode.
    UndefinedOpcode {
        id: u32,
        opcode: u8,
    },
    UnwrittenRead {
        id: u32,
        access: Access,
        instruction: Instruction,
    },
    /// It is before a BRK.
    Brk,
    /// A routine that was started from outside has returned.
    Returned,
    /// It ran for this many cycles without reaching its goal.
    Limit(u64),
    /// It is at this address, for which the built-in firmware has no code.
    MissingRom(u16),
    /// A program that was opened directly called ProDOS.
    MissingProDos,
    /// It went back to the start of history.
    Start,
}

impl Stop {
    /// The number of the breakpoint or watchpoint that stopped it.
    pub fn breakpoint(&self) -> Option<u32> {
        match *self {
            Self::Breakpoint(id)
            | Self::Watchpoint { id, .. }
            | Self::UndefinedOpcode { id, .. }
            | Self::UnwrittenRead { id, .. } => Some(id),
            _ => None,
        }
    }

    /// Whether the program cannot do what was asked of it.
    pub fn is_failure(&self) -> bool {
        matches!(
            self,
            Self::Limit(_) | Self::MissingRom(_) | Self::MissingProDos
        )
    }
}
