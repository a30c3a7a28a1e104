//! What a running ProDOS is doing. Source: the ProDOS 8 Technical Reference Manual, chapters 4 and 5.

use std::ops::Range;

use dhr_machine::{Bank, Location, Machine, Registers, Switch};

use crate::call::{call_with_path, deadline, run_to};

const ENTRY: u16 = 0xBF00;
const JMP: u8 = 0x4C;
/// The high bytes of the open files' buffers are every second one of these.
const BUFFERS: Range<u16> = 0xBF71..0xBF80;
/// Its top bit is set during a call.
const MLIACTV: u16 = 0xBF9B;
/// Where the call returns to, three bytes past its number.
const CMDADR: u16 = 0xBF9C;

const DESTROY: u8 = 0xC1;
/// CREATE, DESTROY, RENAME, SET_FILE_INFO, WRITE, CLOSE, FLUSH and SET_EOF.
const CHANGING_CALLS: [u8; 8] = [0xC0, DESTROY, 0xC2, 0xC3, 0xCB, 0xCC, 0xCD, 0xD0];
const FILE_IS_OPEN: u8 = 0x50;

/// Of the processor's flags, only the one that holds interrupts back.
const NO_INTERRUPTS: u8 = 0x34;

/// Whether ProDOS may have read a block that it is about to write back, over any change made meanwhile.
pub fn is_changing_files(machine: &Machine) -> bool {
    end_of_call(machine)
        .is_some_and(|end| CHANGING_CALLS.contains(&peek(machine, end.wrapping_sub(3))))
}

/// Those of `paths` that are open. Each version keeps its list of them elsewhere, so ProDOS is asked to delete each
/// file on a copy of the machine, which it refuses for one that is open.
pub fn open_among(machine: &Machine, paths: Vec<String>) -> Vec<String> {
    let end = end_of_call(machine);
    let has_buffers = BUFFERS.step_by(2).any(|at| peek(machine, at) != 0);
    if paths.is_empty() || peek(machine, ENTRY) != JMP || end.is_none() && !has_buffers {
        return Vec::new();
    }
    let (limit, mut copy) = (deadline(machine), machine.clone());
    if end.is_some_and(|end| run_to(&mut copy, end, limit).is_err()) {
        return Vec::new();
    }
    for switch in [
        Switch::RamRd,
        Switch::RamWrt,
        Switch::AltZp,
        Switch::Store80,
    ] {
        copy.set_switch(switch, false);
    }
    copy.set_registers(Registers {
        s: 0xFF,
        p: NO_INTERRUPTS,
        ..copy.registers()
    });
    let answers = paths
        .into_iter()
        .map_while(|path| Some((call_with_path(&mut copy, DESTROY, &path).ok()?, path)));
    answers
        .filter_map(|(error, path)| (error == FILE_IS_OPEN).then_some(path))
        .collect()
}

/// Where the call that is under way returns to.
fn end_of_call(machine: &Machine) -> Option<u16> {
    let is_in_call = peek(machine, ENTRY) == JMP && peek(machine, MLIACTV) >= 0x80;
    is_in_call.then(|| u16::from_le_bytes([peek(machine, CMDADR), peek(machine, CMDADR + 1)]))
}

fn peek(machine: &Machine, address: u16) -> u8 {
    machine.peek_at(Location::new(Bank::Main, address))
}
