//! Dividing memory into instructions, forwards and backwards, and saying what each will touch.

use dhr_debugger::{Symbols, View};
use dhr_machine::{Location, Machine, io_name};
use dhr_opcodes::{Instruction, Mnemonic, Mode};

/// Decoding from this far back has nearly always fallen into step.
const RUN_UP: u16 = 24;

/// The instruction at an address. There is none in a program's data, or where it would swallow the PC.
pub fn instruction_at(view: &View, address: u16) -> Option<Instruction> {
    let instruction = Instruction::decode(address, |at| view.machine.peek(at));
    let to_pc = usize::from(view.machine.registers().pc.wrapping_sub(address));
    let is_data = || {
        view.symbols
            .source_at(&view.machine, address)
            .is_some_and(|line| !line.span().is_code)
    };
    (to_pc == 0 || to_pc >= instruction.bytes().len() && !is_data()).then_some(instruction)
}

/// The rows from an address on.
pub fn forwards(view: &View, address: u16) -> impl Iterator<Item = u16> {
    let next =
        |&at: &u16| Some(instruction_at(view, at).map_or(at.wrapping_add(1), Instruction::next));
    std::iter::successors(Some(address), next)
}

/// The address that is some rows earlier.
pub fn back(view: &View, address: u16, rows: usize) -> u16 {
    (0..rows).fold(address, |address, _| {
        let last_row_from = |distance: u16| {
            let start = address.wrapping_sub(distance);
            let last = forwards(view, start)
                .take_while(|at| at.wrapping_sub(start) < distance)
                .last()?;
            (forwards(view, last).nth(1) == Some(address)).then_some(last)
        };
        (1..=RUN_UP)
            .rev()
            .find_map(last_row_from)
            .unwrap_or(address.wrapping_sub(1))
    })
}

fn writes(instruction: Instruction) -> bool {
    matches!(
        instruction.opcode().mnemonic,
        Mnemonic::Sta | Mnemonic::Stx | Mnemonic::Sty | Mnemonic::Stz
    )
}

pub fn operand(instruction: Instruction, symbols: &Symbols) -> String {
    instruction.operand_text(|address| {
        Some(unscoped(&symbols.name_of(address, writes(instruction))?).into())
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
    // Its top two bits pick N, V, C or Z, and the next is the value that it wants.
    let byte = instruction.bytes()[0];
    (byte & 0x1F == 0x10)
        .then(|| (p & [0x80, 0x40, 0x01, 0x02][usize::from(byte >> 6)] != 0) == (byte & 0x20 != 0))
}
