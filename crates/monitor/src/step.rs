//! What Monitor input asks for, and why it may be refused.

use crate::address::Address;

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
