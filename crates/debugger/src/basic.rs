//! What a BASIC program is doing, read from the interpreter's memory.

use dhr_applesoft::interpreter::{CHRGET, HIMEM, Memory, PROMPT, STATEMENT};
use dhr_machine::{Bank, Location, Machine};

use crate::debuggee::Debuggee;

/// The Monitor's prompt character, and its routine that reads a line.
const PROMPT_CHARACTER: u16 = 0x33;
const GETLN: std::ops::RangeInclusive<u16> = 0xFD67..=0xFD6F;

/// BASIC lives in main memory, whatever the switches say.
pub fn memory(machine: &Machine) -> Memory<impl Fn(u16) -> u8> {
    Memory(|address| machine.peek_at(Location::new(Bank::Main, address)))
}

/// The line of the statement that is about to start, if one is.
pub(crate) fn starting_statement(machine: &Machine) -> Option<u16> {
    if is_at(STATEMENT, machine) {
        memory(machine).current_line()
    } else {
        None
    }
}

/// Whether a program has just ended, and the prompt is about to be printed.
pub(crate) fn has_ended(machine: &Machine) -> bool {
    is_at(PROMPT, machine)
}

fn is_at(address: u16, machine: &Machine) -> bool {
    machine.registers().pc == address
        && machine.locate_read(address).bank() == Bank::Rom
        && !machine.is_interrupt_due()
}

/// Whether the CPU is in the interpreter or the system above it, rather than in machine code that BASIC called.
pub fn is_in_control(debuggee: &Debuggee) -> bool {
    let memory = memory(&debuggee.machine);
    let is_system = |address: u16| address >= memory.word(HIMEM) || CHRGET.contains(&address);
    memory.has_basic()
        && is_system(debuggee.machine.registers().pc)
        && debuggee.call_stack().all(|call| is_system(call.from))
}

/// The line that the interpreter is carrying out.
pub(crate) fn running_line(debuggee: &Debuggee) -> Option<u16> {
    let memory = memory(&debuggee.machine);
    // The last line's number stays until another command is entered.
    let is_at_prompt = memory.byte(PROMPT_CHARACTER) == b']' | 0x80
        && debuggee
            .call_stack()
            .any(|call| GETLN.contains(&call.routine));
    let is_running = is_in_control(debuggee) && !is_at_prompt && !has_ended(&debuggee.machine);
    memory.current_line().filter(|_| is_running)
}
