//! What to look out for while running, and what was seen.

use std::ops::RangeInclusive;

use dhr_machine::{Location, Scanner};

use crate::Tally;

/// Why a run returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// It reached its cycle, an input, a checkpoint or a mark.
    Moved,
    /// Inputs were replayed.
    Edited,
    /// A return brought the stack up to [`Watch::until_return`].
    Left,
    /// A routine that was started from outside has returned.
    Returned,
    /// A card's ROM has jumped to the boot sector that it loaded.
    Booted,
    /// It is before a BRK.
    Brk,
    /// It is at an address for which our firmware has nothing.
    MissingRom,
}

#[derive(Default)]
pub struct Watch {
    /// A run returns before a marked instruction, unless that is its first, and after one that makes a marked access.
    pub marks: Option<Marks>,
    /// Whether to stop before a BRK or in missing ROM. A replay does not: history has already gone on from there.
    pub is_live: bool,
    pub until_return: Option<u8>,
    /// The marked accesses of the last instruction.
    pub accesses: Vec<Access>,
    pub tally: Option<Tally>,
    /// The cycles at which the speaker moved.
    pub clicks: Option<Vec<u64>>,
    pub scanner: Option<Scanner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub at: Location,
    pub address: u16,
    /// For a write, the old and new bytes.
    pub change: Option<(u8, u8)>,
    /// The instruction that made it, and the cycle at which that began.
    pub by: Location,
    pub cycles: u64,
}

#[derive(Clone, Copy)]
pub enum Mark {
    Execute = 1,
    Read = 2,
    Write = 4,
    /// A write that leaves another value there.
    Change = 8,
}

/// The CPU addresses that deserve a closer look, in whichever bank.
#[derive(Clone)]
pub struct Marks {
    pub(crate) by_address: Box<[u8; 0x10000]>,
    pub(crate) has_accesses: bool,
}

impl Default for Marks {
    fn default() -> Self {
        Self {
            by_address: vec![0; 0x10000].try_into().expect("the length is right"),
            has_accesses: false,
        }
    }
}

impl Marks {
    pub fn add(&mut self, mark: Mark, addresses: RangeInclusive<u16>) {
        self.has_accesses |= !matches!(mark, Mark::Execute);
        addresses.for_each(|address| self.by_address[usize::from(address)] |= mark as u8);
    }
}
