//! The machine, and the little that the debugger knows about it which must travel in time with it.

use dhr_machine::{Machine, Registers};
use dhr_snapshot::PendingCall;

use crate::calls::{CallFrame, Callers};

/// The Monitor's entry. Routines started from outside return here.
pub const MONITOR: u16 = 0xFF69;
/// How far into a routine it counts as having only begun.
const OPENING_BYTES: u16 = 16;

#[derive(Clone)]
pub struct State {
    pub machine: Machine,
    /// False for software booted from a disk, where BRK goes through its vector, except in a routine started from outside.
    pub stops_at_brk: bool,
    /// Routines started from outside that have yet to return, innermost last.
    pub pending_calls: Vec<PendingCall>,
    /// With our own firmware, tells where outside code may enter it.
    pub is_entry_point: Option<fn(u16) -> bool>,
    /// The address in missing ROM that the program has just jumped to.
    pub(crate) stranded_at: Option<u16>,
    /// For each drive, the owner's number for the disk in it.
    pub disk_ids: [Option<usize>; 4],
    pub(crate) last_key_cycle: u64,
    pub(crate) callers: Callers,
}

impl State {
    pub fn new(machine: Machine, is_entry_point: Option<fn(u16) -> bool>) -> Self {
        Self {
            callers: Callers::guess(&machine),
            machine,
            stops_at_brk: true,
            pending_calls: Vec::new(),
            is_entry_point,
            stranded_at: None,
            disk_ids: [None; 4],
            last_key_cycle: 0,
        }
    }

    /// The subroutines that have not returned, innermost first.
    pub fn call_stack(&self) -> impl Iterator<Item = CallFrame> {
        self.callers.frames(&self.machine)
    }

    /// The call that PC is in, even if it has begun by pulling its return address to read the data there.
    pub fn present_call(&self) -> Option<CallFrame> {
        let Registers { pc, s, .. } = self.machine.registers();
        let mut pulled = [s, s.wrapping_add(1)]
            .into_iter()
            .filter_map(|s| self.callers.made_at(s));
        pulled
            .find(|call| pc.wrapping_sub(call.routine) < OPENING_BYTES)
            .or_else(|| self.call_stack().next())
    }

    /// After a return, the call that has ended, unless its return address was tampered with.
    pub fn ended_call(&self) -> Option<CallFrame> {
        let Registers { pc, s, .. } = self.machine.registers();
        self.callers
            .made_at(s)
            .filter(|call| call.from.wrapping_add(3) == pc)
    }
}
