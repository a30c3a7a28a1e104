//! One copy of a sprite as 65C02 code that stores its bytes.
//!
//! `DH_SPRITE` calls it with `DH_AT` at the top left and the carry clear. It names no address of
//! its own, and leaves X alone for `DH_BAND_BELOW`.

use dhr_machine::Bank;
use dhr_opcodes::{
    Mnemonic::{self, Adc, And, Bit, Bne, Dey, Iny, Jsr, Lda, Ldy, Ora, Rts, Sta},
    Mode::{self, Absolute, Immediate, Implied, IndirectY, Relative, ZeroPage, ZeroPageIndirect},
};

use crate::dots::{self, ScreenByte};

const AT: u16 = 0x89;
const AT_HIGH: u16 = AT + 1;
const BAND_BELOW: u16 = 0xAD;
const READ_MAIN: u16 = 0xC002;
const READ_AUX: u16 = 0xC003;
const WRITE_MAIN: u16 = 0xC004;
const WRITE_AUX: u16 = 0xC005;

/// Within a band of eight rows, each is $400 after the last.
const ROW_STEP: u16 = 0x04;
const ROW_IN_BAND: u16 = 0x1C;

/// What the library calls an address that compiled code uses.
pub fn library_name(address: u16) -> Option<&'static str> {
    Some(match address {
        AT => "DH_AT",
        AT_HIGH => "DH_AT+1",
        BAND_BELOW => "DH_BAND_BELOW",
        READ_MAIN => "DH_READ_MAIN",
        READ_AUX => "DH_READ_AUX",
        WRITE_MAIN => "DH_WRITE_MAIN",
        WRITE_AUX => "DH_WRITE_AUX",
        _ => return None,
    })
}

pub fn compile(rows: &[Vec<ScreenByte>]) -> Vec<u8> {
    let mut code = Code {
        bytes: Vec::new(),
        reading: Bank::Main,
        writing: Bank::Main,
        a: None,
        y: None,
    };
    let last = rows.iter().rposition(|row| !row.is_empty()).unwrap_or(0);
    for (index, row) in rows[..=last].iter().enumerate() {
        if index > 0 {
            code.next_row();
        }
        // Starting in the bank that the last row ended in halves the switching.
        let banks = match code.writing {
            Bank::Aux => [Bank::Aux, Bank::Main],
            _ => [Bank::Main, Bank::Aux],
        };
        for bank in banks {
            code.draw(dots::in_bank(row, bank));
        }
    }
    code.read_from(Bank::Main);
    code.write_to(Bank::Main);
    code.add(Rts, Implied, 0);
    code.bytes
}

/// Instructions, and what is known of the machine after them.
struct Code {
    bytes: Vec<u8>,
    reading: Bank,
    writing: Bank,
    a: Option<u8>,
    y: Option<u8>,
}

impl Code {
    fn add(&mut self, mnemonic: Mnemonic, mode: Mode, operand: u16) {
        let opcode = dhr_opcodes::encode(mnemonic, mode).expect("the 65C02 has this instruction");
        self.bytes.push(opcode);
        let operand = &operand.to_le_bytes()[..usize::from(mode.size()) - 1];
        self.bytes.extend(operand);
    }

    fn next_row(&mut self) {
        self.add(Lda, ZeroPage, AT_HIGH);
        self.add(Adc, Immediate, ROW_STEP);
        self.add(Sta, ZeroPage, AT_HIGH);
        self.add(Bit, Immediate, ROW_IN_BAND);
        self.add(Bne, Relative, Absolute.size());
        self.add(Jsr, Absolute, BAND_BELOW);
        self.a = None;
    }

    /// Draws bytes of one bank, starting at the end that Y is nearer to.
    fn draw(&mut self, mut bytes: Vec<ScreenByte>) {
        let y = self.y.unwrap_or(0);
        let distance = |byte: Option<&ScreenByte>| byte.map(|byte| byte.offset.abs_diff(y));
        let first_indexed = bytes.iter().find(|byte| byte.offset > 0);
        if distance(bytes.last()) < distance(first_indexed) {
            bytes.reverse();
        }
        for byte in bytes {
            self.draw_byte(byte);
        }
    }

    fn draw_byte(&mut self, byte: ScreenByte) {
        self.write_to(byte.bank);
        let mode = self.index(byte.offset);
        if byte.kept == 0 {
            if self.a.replace(byte.lit) != Some(byte.lit) {
                self.add(Lda, Immediate, byte.lit.into());
            }
        } else {
            self.read_from(byte.bank);
            self.add(Lda, mode, AT);
            if byte.kept | byte.lit != 0x7F {
                self.add(And, Immediate, byte.kept.into());
            }
            if byte.lit != 0 {
                self.add(Ora, Immediate, byte.lit.into());
            }
            self.a = None;
        }
        self.add(Sta, mode, AT);
    }

    /// Gives the mode that reaches this offset, having set Y if that needs it.
    fn index(&mut self, offset: u8) -> Mode {
        if offset == 0 {
            return ZeroPageIndirect;
        }
        match self.y.replace(offset) {
            Some(y) if y == offset => {}
            Some(y) if y + 1 == offset => self.add(Iny, Implied, 0),
            Some(y) if y == offset + 1 => self.add(Dey, Implied, 0),
            _ => self.add(Ldy, Immediate, offset.into()),
        }
        IndirectY
    }

    fn read_from(&mut self, bank: Bank) {
        if self.reading != bank {
            self.reading = bank;
            let switch = if bank == Bank::Aux {
                READ_AUX
            } else {
                READ_MAIN
            };
            self.add(Sta, Absolute, switch);
        }
    }

    fn write_to(&mut self, bank: Bank) {
        if self.writing != bank {
            self.writing = bank;
            let switch = if bank == Bank::Aux {
                WRITE_AUX
            } else {
                WRITE_MAIN
            };
            self.add(Sta, Absolute, switch);
        }
    }
}
