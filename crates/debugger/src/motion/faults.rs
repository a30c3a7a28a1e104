//! The stops that a program brings on itself.

use crate::{debuggee::Debuggee, stop::Stop, watch::Trap};

const PRODOS_ENTRY: u16 = 0xBF00;
/// Programs written for DOS end by jumping here.
const DOS_WARM_START: u16 = 0x3D0;

/// Why the program cannot go on from here, if it cannot.
#[inline]
pub(super) fn fault(debuggee: &Debuggee, trap: Option<Trap>) -> Option<Stop> {
    let pc = debuggee.machine.registers().pc;
    match trap {
        Some(Trap::Brk) if pc == PRODOS_ENTRY => Some(Stop::MissingProDos),
        Some(Trap::Brk) if pc == DOS_WARM_START => Some(Stop::Returned),
        Some(Trap::Brk) => Some(Stop::Brk),
        Some(Trap::FillerBrk) => Some(Stop::MissingRom(pc)),
        _ if debuggee.is_in_missing_rom() => Some(Stop::MissingRom(pc)),
        _ => None,
    }
}

/// Whether the next instruction is a BRK of the program's own, rather than the absence of some firmware or ProDOS.
pub(super) fn is_at_own_brk(debuggee: &Debuggee) -> bool {
    let machine = &debuggee.machine;
    let pc = machine.registers().pc;
    machine.peek(pc) == 0 && machine.locate_read(pc).is_ram() && pc != PRODOS_ENTRY
}
