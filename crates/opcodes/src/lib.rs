//! The instruction set as one table, shared by the CPU, the assembler and the disassembler.

mod instruction;
mod mnemonic;
mod table;

use std::ops::RangeInclusive;

pub use instruction::Instruction;
pub use mnemonic::Mnemonic;
pub use table::OPCODES;

/// How an instruction finds its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mode {
    Implied,
    Accumulator,
    /// `#$12`
    Immediate,
    /// `$12`
    ZeroPage,
    /// `$12,X`
    ZeroPageX,
    /// `$12,Y`
    ZeroPageY,
    /// `($12)`
    ZeroPageIndirect,
    /// `($12,X)`
    IndirectX,
    /// `($12),Y`
    IndirectY,
    /// A branch's signed offset.
    Relative,
    /// `$1234`
    Absolute,
    /// `$1234,X`
    AbsoluteX,
    /// `$1234,Y`
    AbsoluteY,
    /// `($1234)`
    Indirect,
    /// `($1234,X)`
    AbsoluteIndirectX,
}

impl Mode {
    /// Bytes in an instruction of this mode, the opcode included.
    #[inline]
    pub const fn size(self) -> u16 {
        match self {
            Self::Implied | Self::Accumulator => 1,
            Self::Absolute
            | Self::AbsoluteX
            | Self::AbsoluteY
            | Self::Indirect
            | Self::AbsoluteIndirectX => 3,
            _ => 2,
        }
    }
}

/// One row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opcode {
    pub mnemonic: Mnemonic,
    pub mode: Mode,
    /// The cost with no page crossed, no branch taken and decimal mode off.
    pub cycles: u8,
}

impl Opcode {
    /// Whether indexing across a page costs a cycle. Stores, `INC` and `DEC` always spend that cycle.
    #[inline]
    pub const fn pays_for_page_crossing(self) -> bool {
        matches!(
            self.mode,
            Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY
        ) && !matches!(
            self.mnemonic,
            Mnemonic::Sta | Mnemonic::Stz | Mnemonic::Inc | Mnemonic::Dec
        )
    }
}

/// The byte for an operation in a mode, if the 65C02 has that pair.
pub fn encode(mnemonic: Mnemonic, mode: Mode) -> Option<u8> {
    static BYTES: [[Option<u8>; Mode::AbsoluteIndirectX as usize + 1];
        Mnemonic::Reserved as usize + 1] = {
        let (mut bytes, mut byte) = ([[None; _]; _], 0);
        while byte < OPCODES.len() {
            bytes[OPCODES[byte].mnemonic as usize][OPCODES[byte].mode as usize] = Some(byte as u8);
            byte += 1;
        }
        bytes
    };
    BYTES[mnemonic as usize][mode as usize]
}

/// A cost as listings show it: `4`, or `4-5`.
pub fn format_cycles(cycles: &RangeInclusive<u8>) -> String {
    match (cycles.start(), cycles.end()) {
        (least, most) if least == most => least.to_string(),
        (least, most) => format!("{least}-{most}"),
    }
}
