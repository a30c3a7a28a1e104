//! What an instruction's operand is called, and what it would reach.

use dhr_debugger::Symbols;
use dhr_machine::{Location, Machine, io_name};
use dhr_opcodes::{Instruction, Mnemonic, Mode};

fn writes(instruction: Instruction) -> bool {
    matches!(
        instruction.opcode().mnemonic,
        Mnemonic::Sta | Mnemonic::Stx | Mnemonic::Sty | Mnemonic::Stz
    )
}

/// Whether the operand is like `$C08C,X`, which reaches a card's registers with its slot times 16 in the index.
fn is_slot_access(instruction: Instruction) -> bool {
    matches!(instruction.opcode().mode, Mode::AbsoluteX | Mode::AbsoluteY)
        && (0xC080..=0xC08F).contains(&instruction.operand())
}

pub fn operand(instruction: Instruction, symbols: &Symbols) -> String {
    instruction.operand_text(|address| {
        let name = symbols.operand_name(instruction, address, writes(instruction))?;
        Some(unscoped(&name).into())
    })
}

/// `:LOOP` for `DRAW:LOOP`, as Merlin source has it.
pub fn unscoped(label: &str) -> &str {
    &label[label
        .find(':')
        .filter(|_| !label.contains("::"))
        .unwrap_or(0)..]
}

/// An instruction with a label or a switch's name for its operand.
pub fn named(instruction: Instruction, symbols: &Symbols) -> String {
    format!(
        "{} {}",
        instruction.opcode().mnemonic.name(),
        operand(instruction, symbols)
    )
    .trim_end()
    .into()
}

/// What an instruction would reach with the registers and switches as they are.
#[derive(Clone, Copy)]
pub enum Target {
    Code(u16),
    Data(Location),
    Switch(u16, &'static str),
}

impl Target {
    pub fn of(instruction: Instruction, machine: &Machine) -> Option<Self> {
        let (registers, opcode) = (machine.registers(), instruction.opcode());
        let address =
            instruction.effective_address(registers.x, registers.y, |at| machine.peek(at))?;
        // The index is not the slot's until the instruction is about to run.
        if is_slot_access(instruction) && registers.pc != instruction.address {
            return None;
        }
        Some(match io_name(address, writes(instruction)) {
            _ if opcode.mode == Mode::Relative
                || matches!(opcode.mnemonic, Mnemonic::Jmp | Mnemonic::Jsr) =>
            {
                Self::Code(address)
            }
            Some(name) => Self::Switch(address, name),
            None if writes(instruction) => Self::Data(machine.locate_write(address)),
            None => Self::Data(machine.locate_read(address)),
        })
    }

    /// The byte of memory that the next instruction writes, if it writes one.
    pub fn store(machine: &Machine) -> Option<Location> {
        let instruction = Instruction::decode(machine.registers().pc, |at| machine.peek(at));
        match Self::of(instruction, machine)? {
            Self::Data(at) if writes(instruction) => Some(at),
            _ => None,
        }
    }

    pub fn describe(self, machine: &Machine) -> String {
        match self {
            Self::Code(address) => format!("→ {address:04X}"),
            Self::Data(at) => format!("{at}={:02X}", machine.peek_at(at)),
            Self::Switch(address, name) => format!("{address:04X} {name}"),
        }
    }
}

/// For a conditional branch, whether these flags take it.
pub fn is_taken(instruction: Instruction, p: u8) -> Option<bool> {
    // The opcode's top two bits pick N, V, C or Z, and bit 5 is the value that takes the branch.
    let byte = instruction.bytes()[0];
    (byte & 0x1F == 0x10)
        .then(|| (p & [0x80, 0x40, 0x01, 0x02][usize::from(byte >> 6)] != 0) == (byte & 0x20 != 0))
}
