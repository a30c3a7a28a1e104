//! What the debugger knows about the ROM that the machine runs on.

use dhr_machine::{Bank, Location};
use dhr_program::Program;

/// The Monitor's entry. Routines that are started from outside return here.
pub const MONITOR: u16 = 0xFF69;

const JSR: u8 = 0x20;

/// Firmware whose source we have, and which lacks parts of Apple's. Its unused bytes are BRK.
pub struct Firmware {
    /// `$C000-$FFFF`.
    pub rom: &'static [u8; 0x4000],
    /// Whether a program may call or jump to an address.
    pub is_entry_point: fn(u16) -> bool,
    /// Its labels and source lines.
    pub program: fn() -> Program,
}

impl Firmware {
    /// Whether a program that jumps here expects code that this firmware does not have.
    pub(crate) fn lacks(&self, to: Location) -> bool {
        to.bank() == Bank::Rom && !(self.is_entry_point)(to.address())
    }

    /// The same for an RTS, which may also be returning to a call that the firmware made.
    pub(crate) fn lacks_return_to(&self, to: Location) -> bool {
        self.lacks(to) && self.rom[usize::from(to.address()) - 0xC000 - 3] != JSR
    }
}
