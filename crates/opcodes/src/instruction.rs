//! The disassembler.

use std::{fmt, ops::RangeInclusive};

use crate::{Mnemonic, Mode, OPCODES, Opcode};

/// An instruction at its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub address: u16,
    bytes: [u8; 3],
}

impl Instruction {
    pub fn decode(address: u16, peek: impl Fn(u16) -> u8) -> Self {
        let size = OPCODES[usize::from(peek(address))].mode.size();
        let bytes = [0, 1, 2].map(|at| {
            if at < size {
                peek(address.wrapping_add(at))
            } else {
                0
            }
        });
        Self { address, bytes }
    }

    pub fn opcode(self) -> Opcode {
        OPCODES[usize::from(self.bytes[0])]
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..usize::from(self.opcode().mode.size())]
    }

    /// The address of the instruction that follows in memory.
    pub fn next(self) -> u16 {
        self.address.wrapping_add(self.opcode().mode.size())
    }

    /// The operand as a programmer writes it: for a branch, its target.
    pub fn operand(self) -> u16 {
        match self.opcode().mode {
            Mode::Relative => self
                .next()
                .wrapping_add_signed((self.bytes[1] as i8).into()),
            _ => u16::from_le_bytes([self.bytes[1], self.bytes[2]]),
        }
    }

    /// The least and most that it costs here, in binary mode.
    pub fn cycles(self) -> RangeInclusive<u8> {
        let opcode = self.opcode();
        if opcode.mode == Mode::Relative {
            let taken = opcode.cycles + 1 + u8::from(self.next() >> 8 != self.operand() >> 8);
            return if opcode.mnemonic == Mnemonic::Bra {
                taken..=taken
            } else {
                opcode.cycles..=taken
            };
        }
        let can_cross = opcode.mode == Mode::IndirectY || self.bytes[1] != 0;
        opcode.cycles..=opcode.cycles + u8::from(opcode.pays_for_page_crossing() && can_cross)
    }

    /// The address that it reads, writes or jumps to with these index registers.
    pub fn effective_address(self, x: u8, y: u8, peek: impl Fn(u16) -> u8) -> Option<u16> {
        let (operand, zero_page) = (self.operand(), self.bytes[1]);
        let word = |at: u16| u16::from_le_bytes([peek(at), peek(at.wrapping_add(1))]);
        let pointer =
            |at: u8| u16::from_le_bytes([peek(at.into()), peek(at.wrapping_add(1).into())]);
        Some(match self.opcode().mode {
            Mode::Implied | Mode::Accumulator | Mode::Immediate => return None,
            Mode::ZeroPage | Mode::Absolute | Mode::Relative => operand,
            Mode::ZeroPageX => zero_page.wrapping_add(x).into(),
            Mode::ZeroPageY => zero_page.wrapping_add(y).into(),
            Mode::ZeroPageIndirect => pointer(zero_page),
            Mode::IndirectX => pointer(zero_page.wrapping_add(x)),
            Mode::IndirectY => pointer(zero_page).wrapping_add(y.into()),
            Mode::AbsoluteX => operand.wrapping_add(x.into()),
            Mode::AbsoluteY => operand.wrapping_add(y.into()),
            Mode::Indirect => word(operand),
            Mode::AbsoluteIndirectX => word(operand.wrapping_add(x.into())),
        })
    }

    /// The operand's text, with whatever `name` has for its address in place of the number.
    pub fn operand_text(self, name: impl FnOnce(u16) -> Option<String>) -> String {
        let (operand, mode) = (self.operand(), self.opcode().mode);
        let (before, after) = match mode {
            Mode::Implied | Mode::Accumulator => return String::new(),
            Mode::Immediate => return format!("#${operand:02X}"),
            Mode::ZeroPage | Mode::Absolute | Mode::Relative => ("", ""),
            Mode::ZeroPageX | Mode::AbsoluteX => ("", ",X"),
            Mode::ZeroPageY | Mode::AbsoluteY => ("", ",Y"),
            Mode::ZeroPageIndirect | Mode::Indirect => ("(", ")"),
            Mode::IndirectX | Mode::AbsoluteIndirectX => ("(", ",X)"),
            Mode::IndirectY => ("(", "),Y"),
        };
        let digits = if mode.size() == 3 || mode == Mode::Relative {
            4
        } else {
            2
        };
        format!(
            "{before}{}{after}",
            name(operand).unwrap_or_else(|| format!("${operand:0digits$X}"))
        )
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(
            format!(
                "{} {}",
                self.opcode().mnemonic.name(),
                self.operand_text(|_| None)
            )
            .trim_end(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(address: u16, bytes: &[u8]) -> Instruction {
        Instruction::decode(address, |at| bytes[usize::from(at - address)])
    }

    #[test]
    fn operands_are_written_as_in_source() {
        let cases: [(&[u8], &str); 6] = [
            (&[0x1A], "INC"),
            (&[0xA9, 0x0F], "LDA #$0F"),
            (&[0x91, 0x1D], "STA ($1D),Y"),
            (&[0x7C, 0x34, 0x12], "JMP ($1234,X)"),
            (&[0xAD, 0x08, 0x00], "LDA $0008"),
            (&[0xD0, 0xFC], "BNE $02FE"),
        ];
        for (bytes, text) in cases {
            assert_eq!(at(0x300, bytes).to_string(), text);
        }
    }

    #[test]
    fn costs_include_only_the_penalties_that_can_happen() {
        assert_eq!(at(0x300, &[0xD0, 0xFC]).cycles(), 2..=4);
        assert_eq!(at(0x300, &[0x80, 0x02]).cycles(), 3..=3);
        assert_eq!(at(0x300, &[0xBD, 0x00, 0x20]).cycles(), 4..=4);
        assert_eq!(at(0x300, &[0xBD, 0x01, 0x20]).cycles(), 4..=5);
        assert_eq!(at(0x300, &[0x9D, 0x01, 0x20]).cycles(), 5..=5);
    }

    #[test]
    fn pointers_wrap_within_the_zero_page() {
        let peek = |address| {
            if address == 0xFF {
                0x34
            } else {
                0x12 - (address >> 8) as u8
            }
        };
        assert_eq!(
            at(0x300, &[0xB1, 0xFF]).effective_address(0, 2, peek),
            Some(0x1236)
        );
    }
}
