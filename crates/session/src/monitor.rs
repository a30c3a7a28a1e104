//! What the Monitor's commands do to memory, and what they print.

use std::fmt::Write;

use dhr_debugger::{Address, Debugger, Disassembled, Region};
use dhr_machine::Machine;
use dhr_opcodes::Instruction;

use crate::console::Describe;

const LISTING_LENGTH: usize = 20;

pub(crate) fn address(address: dhr_monitor::Address) -> Address {
    Address {
        bank: address.bank,
        offset: address.offset,
    }
}

pub(crate) fn region(from: dhr_monitor::Address, last: u16) -> Region {
    Region {
        start: address(from),
        end: last,
    }
}

/// The bytes that a move leaves at `to`. It goes upwards a byte at a time, so an overlap repeats a pattern.
pub(crate) fn moved(from: Region, to: Address, machine: &Machine) -> Vec<u8> {
    let mut scratch = machine.clone();
    let mut bytes = Vec::new();
    for (source, target) in from.offsets().zip(to.offset..=u16::MAX) {
        let byte = from.start.with_offset(source).peek(&scratch);
        scratch.poke_at(to.with_offset(target).for_writing(&scratch), byte);
        bytes.push(byte);
    }
    bytes
}

/// A line for each byte of `from` that differs from its partner at `to`.
pub(crate) fn verify(from: Region, to: Address, machine: &Machine) -> String {
    let mut text = String::new();
    for (source, target) in from.offsets().zip(to.offset..=u16::MAX) {
        let (byte, found) = (
            from.start.with_offset(source).peek(machine),
            to.with_offset(target).peek(machine),
        );
        if byte != found {
            _ = writeln!(text, "{source:04X}-{byte:02X} ({found:02X})");
        }
    }
    text
}

/// A screenful of instructions. `at` is left after the last.
pub(crate) fn list(at: &mut Address, debugger: &Debugger) -> String {
    let mut text = String::new();
    for _ in 0..LISTING_LENGTH {
        let instruction = Instruction::decode(at.offset, |offset| {
            at.with_offset(offset).peek(debugger.machine())
        });
        _ = writeln!(
            text,
            "{}",
            Disassembled::new(instruction, debugger.symbols()).describe()
        );
        at.offset = instruction.next();
    }
    text
}
