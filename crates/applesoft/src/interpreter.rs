//! Where the interpreter keeps its state, which is the same in Apple's ROM and ours.

use crate::{line::Line, stored::from_bytes};

/// Each statement starts here, with its line in [`CURLIN`] and [`TXTPTR`] at its first byte.
pub const STATEMENT: u16 = 0xD820;
/// A program that ends, for any reason, comes here to print the prompt.
pub const PROMPT: u16 = 0xD43C;
pub const COLD_START: u16 = 0xE000;
pub const RUN: u16 = 0xD566;

/// Pointers to the program, the variables, the arrays and their end, the top of memory, and the program's end.
pub const TXTTAB: u16 = 0x67;
pub const VARTAB: u16 = 0x69;
pub const ARYTAB: u16 = 0x6B;
pub const STREND: u16 = 0x6D;
pub const HIMEM: u16 = 0x73;
pub const PRGEND: u16 = 0xAF;

pub const CURLIN: u16 = 0x75;
const TXTPTR: u16 = 0xB8;
/// The stack pointer at the start of the present statement.
const STATEMENT_STACK: u16 = 0xF8;
/// The routine that fetches a program's characters, which starts with `INC TXTPTR`.
pub const CHRGET: std::ops::RangeInclusive<u16> = 0xB1..=0xC8;
const INC_TXTPTR: u16 = 0xB8E6;

/// A stored line starts with a link to the next, and its number.
const HEADER_SIZE: u16 = 4;

/// A frame on the stack starts with its statement's token.
const FOR: u8 = 0x81;
const FOR_FRAME_SIZE: u16 = 18;
const GOSUB: u8 = 0xB0;
const GOSUB_FRAME_SIZE: u16 = 7;

/// The interpreter's memory.
#[derive(Clone, Copy)]
pub struct Memory<F: Fn(u16) -> u8>(pub F);

/// A `GOSUB` that has not returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gosub {
    pub line: u16,
    /// The address of the text just after the keyword.
    pub text: u16,
}

impl<F: Fn(u16) -> u8> Memory<F> {
    pub fn byte(&self, address: u16) -> u8 {
        self.0(address)
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.byte(address), self.byte(address.wrapping_add(1))])
    }

    /// Whether BASIC has been started, and nothing has taken its zero page since.
    pub fn has_basic(&self) -> bool {
        self.word(*CHRGET.start()) == INC_TXTPTR
    }

    /// Empty if there is none, or if something else has been loaded over it.
    pub fn program(&self) -> Vec<Line> {
        if !self.has_basic() {
            return Vec::new();
        }
        from_bytes((self.word(TXTTAB)..0xC000).map(&self.0)).unwrap_or_default()
    }

    /// The line that is running or ran last. `None` for a statement that was typed with no number.
    pub fn current_line(&self) -> Option<u16> {
        Some(self.word(CURLIN)).filter(|number| number >> 8 != 0xFF)
    }

    /// At [`STATEMENT`], whether the statement is the first of its line: the line's header is just before it.
    pub fn is_at_start_of_line(&self) -> bool {
        let text = self.word(TXTPTR);
        self.word(text.wrapping_sub(2)) == self.word(CURLIN) && self.byte(text.wrapping_sub(5)) == 0
    }

    /// How far the interpreter has read into the tokens of the line that is stored at `address`.
    pub fn offset_in_line(&self, address: u16) -> usize {
        let tokens = address.wrapping_add(HEADER_SIZE);
        self.word(TXTPTR).wrapping_sub(tokens).into()
    }

    /// Innermost first.
    pub fn gosubs(&self) -> Vec<Gosub> {
        let mut gosubs = Vec::new();
        let mut at = 0x101 + u16::from(self.byte(STATEMENT_STACK));
        while at + GOSUB_FRAME_SIZE <= 0x200 {
            match self.byte(at) {
                FOR => at += FOR_FRAME_SIZE,
                GOSUB => {
                    gosubs.push(Gosub {
                        line: self.word(at + 1),
                        text: self.word(at + 3),
                    });
                    at += GOSUB_FRAME_SIZE;
                }
                _ => break,
            }
        }
        gosubs
    }
}
