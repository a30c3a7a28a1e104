//! Apple Monitor input: typed commands, and hex dumps and listings as people publish them.
//!
//! A line that starts with an address and bytes is a *row*, and the work is in finding where its bytes end: a character
//! column, a checksum, a line number or a label can all look like more hex. Any other line is Monitor commands. What can
//! be read in two ways is a [`Mistake`], never a guess.

mod address;
mod block;
mod characters;
mod commands;
mod line;
mod listing;
mod parser;
mod row;
mod tables;
mod write;

pub use address::{Address, BankName};
pub use parser::{Parser, looks_like_dump, parse};
pub use write::{DUMP, dump, paste_for_real_apple};

/// One thing to do, and the line that asked for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// Counted from 1.
    pub line: usize,
    pub action: Action,
}

/// No range is empty, and neither a range nor its copy passes `$FFFF`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Action {
    /// `CALL -151`
    Enter,
    /// `300:A9 00`
    Store { at: Address, bytes: Vec<u8> },
    /// `300` or `300.3FF`
    Examine { from: Address, last: u16 },
    /// `300G`
    Go(Address),
    /// `300L`; a bare `L` goes on from the end of the last listing.
    List(Option<Address>),
    /// `800<300.3FFM`: copies a byte at a time, upwards, so that an overlap repeats a pattern.
    Move {
        to: Address,
        from: Address,
        last: u16,
    },
    /// `800<300.3FFV`
    Verify {
        to: Address,
        from: Address,
        last: u16,
    },
}

/// Why a text cannot be used. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct Mistake {
    pub line: usize,
    pub column: usize,
    pub message: String,
}
