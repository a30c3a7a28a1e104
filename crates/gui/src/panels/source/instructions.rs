//! What each 65C02 instruction does, for tooltips and completion. The facts are from the W65C02S data sheet.

use std::fmt::Write;

use dhr_opcodes::{Mnemonic, Mode, OPCODES};

/// Each instruction's effect, and the flags that it changes.
#[rustfmt::skip]
pub const INSTRUCTIONS: [(&str, &str, &str); 64] = [
    ("ADC", "Adds memory and the carry to A", "NVZC"),
    ("AND", "Clears the bits of A that are clear in memory", "NZ"),
    ("ASL", "Shifts left; bit 7 goes to the carry", "NZC"),
    ("BCC", "Branches if the carry is clear: less, after a comparison", ""),
    ("BCS", "Branches if the carry is set: not less, after a comparison", ""),
    ("BEQ", "Branches if the last result was zero, or equal", ""),
    ("BIT", "Sets Z from A AND memory, and unless immediate copies bits 7 and 6 to N and V", "NVZ"),
    ("BMI", "Branches if bit 7 of the last result was set", ""),
    ("BNE", "Branches if the last result was not zero, or not equal", ""),
    ("BPL", "Branches if bit 7 of the last result was clear", ""),
    ("BRA", "Always branches", ""),
    ("BRK", "Interrupts the program; here it stops in the debugger", "DI"),
    ("BVC", "Branches if the overflow flag is clear", ""),
    ("BVS", "Branches if the overflow flag is set", ""),
    ("CLC", "Clears the carry, as before an addition", "C"),
    ("CLD", "Leaves decimal mode", "D"),
    ("CLI", "Allows interrupts", "I"),
    ("CLV", "Clears the overflow flag", "V"),
    ("CMP", "Compares A with memory; the carry is set unless A is less", "NZC"),
    ("CPX", "Compares X with memory; the carry is set unless X is less", "NZC"),
    ("CPY", "Compares Y with memory; the carry is set unless Y is less", "NZC"),
    ("DEC", "Subtracts one from memory or A", "NZ"),
    ("DEX", "Subtracts one from X", "NZ"),
    ("DEY", "Subtracts one from Y", "NZ"),
    ("EOR", "Flips the bits of A that are set in memory", "NZ"),
    ("INC", "Adds one to memory or A", "NZ"),
    ("INX", "Adds one to X", "NZ"),
    ("INY", "Adds one to Y", "NZ"),
    ("JMP", "Jumps", ""),
    ("JSR", "Calls a subroutine", ""),
    ("LDA", "Loads A", "NZ"),
    ("LDX", "Loads X", "NZ"),
    ("LDY", "Loads Y", "NZ"),
    ("LSR", "Shifts right; bit 0 goes to the carry", "NZC"),
    ("NOP", "Does nothing", ""),
    ("ORA", "Sets the bits of A that are set in memory", "NZ"),
    ("PHA", "Pushes A", ""),
    ("PHP", "Pushes the flags", ""),
    ("PHX", "Pushes X", ""),
    ("PHY", "Pushes Y", ""),
    ("PLA", "Pulls A from the stack", "NZ"),
    ("PLP", "Pulls the flags from the stack", "NVDIZC"),
    ("PLX", "Pulls X from the stack", "NZ"),
    ("PLY", "Pulls Y from the stack", "NZ"),
    ("ROL", "Rotates left through the carry", "NZC"),
    ("ROR", "Rotates right through the carry", "NZC"),
    ("RTI", "Returns from an interrupt", "NVDIZC"),
    ("RTS", "Returns from a subroutine", ""),
    ("SBC", "Subtracts memory from A, and one more if the carry is clear", "NVZC"),
    ("SEC", "Sets the carry, as before a subtraction", "C"),
    ("SED", "Enters decimal mode", "D"),
    ("SEI", "Masks interrupts", "I"),
    ("STA", "Stores A", ""),
    ("STX", "Stores X", ""),
    ("STY", "Stores Y", ""),
    ("STZ", "Stores zero", ""),
    ("TAX", "Copies A to X", "NZ"),
    ("TAY", "Copies A to Y", "NZ"),
    ("TRB", "Sets Z as BIT does, then clears the bits of memory that are set in A", "Z"),
    ("TSB", "Sets Z as BIT does, then sets the bits of memory that are set in A", "Z"),
    ("TSX", "Copies the stack pointer to X", "NZ"),
    ("TXA", "Copies X to A", "NZ"),
    ("TXS", "Copies X to the stack pointer", ""),
    ("TYA", "Copies Y to A", "NZ"),
];

/// An instruction's effect, flags, addressing modes and cycles.
pub fn describe(name: &str) -> Option<String> {
    let mnemonic: Mnemonic = name.parse().ok()?;
    let (name, effect, flags) = INSTRUCTIONS
        .iter()
        .find(|(name, ..)| *name == mnemonic.name())?;
    let flags = if flags.is_empty() { "no flags" } else { flags };
    let mut text = format!("{effect}.\nChanges {flags}.\n");
    let mut forms: Vec<_> = (0..=u8::MAX)
        .zip(OPCODES)
        .filter(|(_, opcode)| opcode.mnemonic == mnemonic)
        .collect();
    forms.sort_by_key(|(_, opcode)| opcode.mode as u8);
    for (byte, opcode) in forms {
        let extra = match opcode.mode {
            Mode::Relative if mnemonic == Mnemonic::Bra => ", +1 across a page",
            Mode::Relative => ", +1 if taken, +1 across a page",
            _ if opcode.pays_for_page_crossing() => ", +1 across a page",
            _ => "",
        };
        let (operand, cycles) = (example(opcode.mode), opcode.cycles);
        let cycles = if mnemonic == Mnemonic::Bra { 3 } else { cycles };
        _ = write!(
            text,
            "\n${byte:02X}  {name} {operand:<10}{cycles} cycles{extra}"
        );
    }
    Some(text)
}

fn example(mode: Mode) -> &'static str {
    match mode {
        Mode::Implied | Mode::Accumulator => "",
        Mode::Immediate => "#$12",
        Mode::ZeroPage => "$12",
        Mode::ZeroPageX => "$12,X",
        Mode::ZeroPageY => "$12,Y",
        Mode::ZeroPageIndirect => "($12)",
        Mode::IndirectX => "($12,X)",
        Mode::IndirectY => "($12),Y",
        Mode::Relative => "LABEL",
        Mode::Absolute => "$1234",
        Mode::AbsoluteX => "$1234,X",
        Mode::AbsoluteY => "$1234,Y",
        Mode::Indirect => "($1234)",
        Mode::AbsoluteIndirectX => "($1234,X)",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_is_described() {
        for opcode in OPCODES
            .iter()
            .filter(|opcode| opcode.mnemonic != Mnemonic::Reserved)
        {
            assert!(describe(opcode.mnemonic.name()).is_some(), "{opcode:?}");
        }
        assert!(
            describe("lda")
                .unwrap()
                .contains("$B1  LDA ($12),Y   5 cycles, +1 across a page")
        );
    }
}
