//! The enhanced IIe's 65C02: no Rockwell bit instructions, no `WAI` or `STP`.
//!
//! Sources: Western Design Center's W65C02S data sheet, and the cycle counts in Tom Harte's ProcessorTests.

use crate::{Mnemonic, Mode, Opcode};
#[allow(clippy::enum_glob_use)]
use crate::{Mnemonic::*, Mode::*};

const fn op(mnemonic: Mnemonic, mode: Mode, cycles: u8) -> Opcode {
    Opcode {
        mnemonic,
        mode,
        cycles,
    }
}

/// Every opcode, indexed by its byte.
#[rustfmt::skip]
pub const OPCODES: [Opcode; 256] = [
    /* 00 */ op(Brk, Implied, 7), op(Ora, IndirectX, 6), op(Reserved, Immediate, 2), op(Reserved, Implied, 1),
    /* 04 */ op(Tsb, ZeroPage, 5), op(Ora, ZeroPage, 3), op(Asl, ZeroPage, 5), op(Reserved, Implied, 1),
    /* 08 */ op(Php, Implied, 3), op(Ora, Immediate, 2), op(Asl, Accumulator, 2), op(Reserved, Implied, 1),
    /* 0C */ op(Tsb, Absolute, 6), op(Ora, Absolute, 4), op(Asl, Absolute, 6), op(Reserved, Implied, 1),
    /* 10 */ op(Bpl, Relative, 2), op(Ora, IndirectY, 5), op(Ora, ZeroPageIndirect, 5), op(Reserved, Implied, 1),
    /* 14 */ op(Trb, ZeroPage, 5), op(Ora, ZeroPageX, 4), op(Asl, ZeroPageX, 6), op(Reserved, Implied, 1),
    /* 18 */ op(Clc, Implied, 2), op(Ora, AbsoluteY, 4), op(Inc, Accumulator, 2), op(Reserved, Implied, 1),
    /* 1C */ op(Trb, Absolute, 6), op(Ora, AbsoluteX, 4), op(Asl, AbsoluteX, 6), op(Reserved, Implied, 1),
    /* 20 */ op(Jsr, Absolute, 6), op(And, IndirectX, 6), op(Reserved, Immediate, 2), op(Reserved, Implied, 1),
    /* 24 */ op(Bit, ZeroPage, 3), op(And, ZeroPage, 3), op(Rol, ZeroPage, 5), op(Reserved, Implied, 1),
    /* 28 */ op(Plp, Implied, 4), op(And, Immediate, 2), op(Rol, Accumulator, 2), op(Reserved, Implied, 1),
    /* 2C */ op(Bit, Absolute, 4), op(And, Absolute, 4), op(Rol, Absolute, 6), op(Reserved, Implied, 1),
    /* 30 */ op(Bmi, Relative, 2), op(And, IndirectY, 5), op(And, ZeroPageIndirect, 5), op(Reserved, Implied, 1),
    /* 34 */ op(Bit, ZeroPageX, 4), op(And, ZeroPageX, 4), op(Rol, ZeroPageX, 6), op(Reserved, Implied, 1),
    /* 38 */ op(Sec, Implied, 2), op(And, AbsoluteY, 4), op(Dec, Accumulator, 2), op(Reserved, Implied, 1),
    /* 3C */ op(Bit, AbsoluteX, 4), op(And, AbsoluteX, 4), op(Rol, AbsoluteX, 6), op(Reserved, Implied, 1),
    /* 40 */ op(Rti, Implied, 6), op(Eor, IndirectX, 6), op(Reserved, Immediate, 2), op(Reserved, Implied, 1),
    /* 44 */ op(Reserved, ZeroPage, 3), op(Eor, ZeroPage, 3), op(Lsr, ZeroPage, 5), op(Reserved, Implied, 1),
    /* 48 */ op(Pha, Implied, 3), op(Eor, Immediate, 2), op(Lsr, Accumulator, 2), op(Reserved, Implied, 1),
    /* 4C */ op(Jmp, Absolute, 3), op(Eor, Absolute, 4), op(Lsr, Absolute, 6), op(Reserved, Implied, 1),
    /* 50 */ op(Bvc, Relative, 2), op(Eor, IndirectY, 5), op(Eor, ZeroPageIndirect, 5), op(Reserved, Implied, 1),
    /* 54 */ op(Reserved, ZeroPageX, 4), op(Eor, ZeroPageX, 4), op(Lsr, ZeroPageX, 6), op(Reserved, Implied, 1),
    /* 58 */ op(Cli, Implied, 2), op(Eor, AbsoluteY, 4), op(Phy, Implied, 3), op(Reserved, Implied, 1),
    /* 5C */ op(Reserved, Absolute, 8), op(Eor, AbsoluteX, 4), op(Lsr, AbsoluteX, 6), op(Reserved, Implied, 1),
    /* 60 */ op(Rts, Implied, 6), op(Adc, IndirectX, 6), op(Reserved, Immediate, 2), op(Reserved, Implied, 1),
    /* 64 */ op(Stz, ZeroPage, 3), op(Adc, ZeroPage, 3), op(Ror, ZeroPage, 5), op(Reserved, Implied, 1),
    /* 68 */ op(Pla, Implied, 4), op(Adc, Immediate, 2), op(Ror, Accumulator, 2), op(Reserved, Implied, 1),
    /* 6C */ op(Jmp, Indirect, 6), op(Adc, Absolute, 4), op(Ror, Absolute, 6), op(Reserved, Implied, 1),
    /* 70 */ op(Bvs, Relative, 2), op(Adc, IndirectY, 5), op(Adc, ZeroPageIndirect, 5), op(Reserved, Implied, 1),
    /* 74 */ op(Stz, ZeroPageX, 4), op(Adc, ZeroPageX, 4), op(Ror, ZeroPageX, 6), op(Reserved, Implied, 1),
    /* 78 */ op(Sei, Implied, 2), op(Adc, AbsoluteY, 4), op(Ply, Implied, 4), op(Reserved, Implied, 1),
    /* 7C */ op(Jmp, AbsoluteIndirectX, 6), op(Adc, AbsoluteX, 4), op(Ror, AbsoluteX, 6), op(Reserved, Implied, 1),
    /* 80 */ op(Bra, Relative, 2), op(Sta, IndirectX, 6), op(Reserved, Immediate, 2), op(Reserved, Implied, 1),
    /* 84 */ op(Sty, ZeroPage, 3), op(Sta, ZeroPage, 3), op(Stx, ZeroPage, 3), op(Reserved, Implied, 1),
    /* 88 */ op(Dey, Implied, 2), op(Bit, Immediate, 2), op(Txa, Implied, 2), op(Reserved, Implied, 1),
    /* 8C */ op(Sty, Absolute, 4), op(Sta, Absolute, 4), op(Stx, Absolute, 4), op(Reserved, Implied, 1),
    /* 90 */ op(Bcc, Relative, 2), op(Sta, IndirectY, 6), op(Sta, ZeroPageIndirect, 5), op(Reserved, Implied, 1),
    /* 94 */ op(Sty, ZeroPageX, 4), op(Sta, ZeroPageX, 4), op(Stx, ZeroPageY, 4), op(Reserved, Implied, 1),
    /* 98 */ op(Tya, Implied, 2), op(Sta, AbsoluteY, 5), op(Txs, Implied, 2), op(Reserved, Implied, 1),
    /* 9C */ op(Stz, Absolute, 4), op(Sta, AbsoluteX, 5), op(Stz, AbsoluteX, 5), op(Reserved, Implied, 1),
    /* A0 */ op(Ldy, Immediate, 2), op(Lda, IndirectX, 6), op(Ldx, Immediate, 2), op(Reserved, Implied, 1),
    /* A4 */ op(Ldy, ZeroPage, 3), op(Lda, ZeroPage, 3), op(Ldx, ZeroPage, 3), op(Reserved, Implied, 1),
    /* A8 */ op(Tay, Implied, 2), op(Lda, Immediate, 2), op(Tax, Implied, 2), op(Reserved, Implied, 1),
    /* AC */ op(Ldy, Absolute, 4), op(Lda, Absolute, 4), op(Ldx, Absolute, 4), op(Reserved, Implied, 1),
    /* B0 */ op(Bcs, Relative, 2), op(Lda, IndirectY, 5), op(Lda, ZeroPageIndirect, 5), op(Reserved, Implied, 1),
    /* B4 */ op(Ldy, ZeroPageX, 4), op(Lda, ZeroPageX, 4), op(Ldx, ZeroPageY, 4), op(Reserved, Implied, 1),
    /* B8 */ op(Clv, Implied, 2), op(Lda, AbsoluteY, 4), op(Tsx, Implied, 2), op(Reserved, Implied, 1),
    /* BC */ op(Ldy, AbsoluteX, 4), op(Lda, AbsoluteX, 4), op(Ldx, AbsoluteY, 4), op(Reserved, Implied, 1),
    /* C0 */ op(Cpy, Immediate, 2), op(Cmp, IndirectX, 6), op(Reserved, Immediate, 2), op(Reserved, Implied, 1),
    /* C4 */ op(Cpy, ZeroPage, 3), op(Cmp, ZeroPage, 3), op(Dec, ZeroPage, 5), op(Reserved, Implied, 1),
    /* C8 */ op(Iny, Implied, 2), op(Cmp, Immediate, 2), op(Dex, Implied, 2), op(Reserved, Implied, 1),
    /* CC */ op(Cpy, Absolute, 4), op(Cmp, Absolute, 4), op(Dec, Absolute, 6), op(Reserved, Implied, 1),
    /* D0 */ op(Bne, Relative, 2), op(Cmp, IndirectY, 5), op(Cmp, ZeroPageIndirect, 5), op(Reserved, Implied, 1),
    /* D4 */ op(Reserved, ZeroPageX, 4), op(Cmp, ZeroPageX, 4), op(Dec, ZeroPageX, 6), op(Reserved, Implied, 1),
    /* D8 */ op(Cld, Implied, 2), op(Cmp, AbsoluteY, 4), op(Phx, Implied, 3), op(Reserved, Implied, 1),
    /* DC */ op(Reserved, Absolute, 4), op(Cmp, AbsoluteX, 4), op(Dec, AbsoluteX, 7), op(Reserved, Implied, 1),
    /* E0 */ op(Cpx, Immediate, 2), op(Sbc, IndirectX, 6), op(Reserved, Immediate, 2), op(Reserved, Implied, 1),
    /* E4 */ op(Cpx, ZeroPage, 3), op(Sbc, ZeroPage, 3), op(Inc, ZeroPage, 5), op(Reserved, Implied, 1),
    /* E8 */ op(Inx, Implied, 2), op(Sbc, Immediate, 2), op(Nop, Implied, 2), op(Reserved, Implied, 1),
    /* EC */ op(Cpx, Absolute, 4), op(Sbc, Absolute, 4), op(Inc, Absolute, 6), op(Reserved, Implied, 1),
    /* F0 */ op(Beq, Relative, 2), op(Sbc, IndirectY, 5), op(Sbc, ZeroPageIndirect, 5), op(Reserved, Implied, 1),
    /* F4 */ op(Reserved, ZeroPageX, 4), op(Sbc, ZeroPageX, 4), op(Inc, ZeroPageX, 6), op(Reserved, Implied, 1),
    /* F8 */ op(Sed, Implied, 2), op(Sbc, AbsoluteY, 4), op(Plx, Implied, 4), op(Reserved, Implied, 1),
    /* FC */ op(Reserved, Absolute, 4), op(Sbc, AbsoluteX, 4), op(Inc, AbsoluteX, 7), op(Reserved, Implied, 1),
];
