//! What the machine is doing at some moment, with names and source lines filled in.

use dhr_machine::Registers;
use dhr_opcodes::{Instruction, Mnemonic, Mode};

use crate::{
    call_stack::CallFrame,
    debuggee::{Debuggee, History},
    replay::visit_last,
    symbols::{SourceLine, Symbols},
};

/// An instruction, with names for its address and operand.
#[derive(Clone, Debug)]
pub struct Disassembled {
    pub instruction: Instruction,
    pub label: Option<String>,
    pub operand: String,
}

impl Disassembled {
    pub fn new(instruction: Instruction, symbols: &Symbols) -> Self {
        use Mnemonic::{Sta, Stx, Sty, Stz};
        let is_store = matches!(instruction.opcode().mnemonic, Sta | Stx | Sty | Stz);
        Self {
            instruction,
            label: symbols.label_at(instruction.address).map(String::from),
            operand: instruction
                .operand_text(|address| symbols.operand_name(instruction, address, is_store)),
        }
    }
}

/// An instruction, with the machine as it was at its start.
#[derive(Clone, Debug)]
pub struct Executed {
    pub cycles: u64,
    pub registers: Registers,
    pub code: Disassembled,
    pub source: Option<SourceLine>,
    /// The CPU takes an interrupt here, and comes back to the instruction after the handler.
    pub is_interrupted: bool,
}

impl Executed {
    pub fn next(debuggee: &Debuggee, symbols: &Symbols) -> Self {
        let machine = &debuggee.machine;
        Self {
            cycles: machine.cycles(),
            registers: machine.registers(),
            code: Disassembled::new(next_instruction(debuggee), symbols),
            source: symbols.source_at(machine, machine.registers().pc),
            is_interrupted: machine.is_interrupt_due(),
        }
    }
}

/// A subroutine or interrupt handler that has not yet returned.
#[derive(Clone, Debug)]
pub struct Call {
    /// The address and line of its `JSR`, or of the instruction that was interrupted.
    pub from: u16,
    pub source: Option<SourceLine>,
    pub routine: u16,
    /// The routine's label, or its address.
    pub name: String,
    pub is_interrupt: bool,
}

/// Innermost first.
pub(crate) fn calls(debuggee: &Debuggee, symbols: &Symbols) -> Vec<Call> {
    let calls = debuggee.call_stack().map(|frame| Call {
        from: frame.from,
        source: symbols.source_at(&debuggee.machine, frame.from),
        routine: frame.routine,
        name: symbols.name_or_number(frame.routine),
        is_interrupt: frame.is_interrupt,
    });
    calls.collect()
}

/// Where an instruction branches, jumps or calls to, if its operand says.
pub fn jump_target(instruction: Instruction) -> Option<u16> {
    let opcode = instruction.opcode();
    let jumps = matches!(
        (opcode.mnemonic, opcode.mode),
        (_, Mode::Relative) | (Mnemonic::Jmp | Mnemonic::Jsr, Mode::Absolute)
    );
    jumps.then(|| instruction.operand())
}

/// Whether the instruction that follows it in memory can be the next to run, or be returned to.
pub fn falls_through(instruction: Instruction) -> bool {
    use Mnemonic::{Bra, Brk, Jmp, Rti, Rts};
    !matches!(instruction.opcode().mnemonic, Bra | Brk | Jmp | Rti | Rts)
}

pub(crate) fn next_instruction(debuggee: &Debuggee) -> Instruction {
    let machine = &debuggee.machine;
    Instruction::decode(machine.registers().pc, |address| machine.peek(address))
}

/// The call that the last instruction returned from, if it was a return.
pub(crate) fn call_just_returned(history: &History) -> Option<CallFrame> {
    let s = history.state().machine.registers().s;
    let mut returned = None;
    visit_last(history, 1, |before| {
        if matches!(
            next_instruction(before).opcode().mnemonic,
            Mnemonic::Rts | Mnemonic::Rti
        ) {
            returned = before.call_stack().next().filter(|call| call.s == s);
        }
    });
    returned
}
