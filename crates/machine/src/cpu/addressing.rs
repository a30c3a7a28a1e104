//! Finding an instruction's operand, and the cycles that it takes.

use dhr_opcodes::{Mode, Opcode};

use super::{Bus, Cpu};

/// Where an operand is.
#[derive(Clone, Copy)]
pub enum Storage {
    Accumulator,
    Immediate,
    ZeroPage,
    Memory,
}

#[derive(Clone, Copy)]
pub struct Operand {
    storage: Storage,
    /// For an immediate operand, this is its value.
    pub address: u16,
}

impl<B: Bus> Cpu<B> {
    /// For jumps and branches, the address is the target.
    #[inline(always)]
    pub(super) fn resolve(&mut self, opcode: Opcode, word: u16) -> Operand {
        let byte = word as u8;
        let (storage, address) = match opcode.mode {
            Mode::Implied | Mode::Accumulator => {
                self.idle(1);
                (Storage::Accumulator, 0)
            }
            Mode::Immediate => (Storage::Immediate, word),
            Mode::ZeroPage => (Storage::ZeroPage, byte.into()),
            Mode::ZeroPageX => (Storage::ZeroPage, self.index_zero_page(byte, self.x).into()),
            Mode::ZeroPageY => (Storage::ZeroPage, self.index_zero_page(byte, self.y).into()),
            Mode::ZeroPageIndirect => (Storage::Memory, self.pointer(byte)),
            Mode::IndirectX => {
                let at = self.index_zero_page(byte, self.x);
                (Storage::Memory, self.pointer(at))
            }
            Mode::IndirectY => {
                let base = self.pointer(byte);
                (Storage::Memory, self.index(opcode, base, self.y))
            }
            Mode::Relative => (
                Storage::Memory,
                self.pc.wrapping_add_signed((byte as i8).into()),
            ),
            Mode::Absolute => (Storage::Memory, word),
            Mode::AbsoluteX => (Storage::Memory, self.index(opcode, word, self.x)),
            Mode::AbsoluteY => (Storage::Memory, self.index(opcode, word, self.y)),
            Mode::Indirect => (Storage::Memory, self.jump_pointer(word, 0)),
            Mode::AbsoluteIndirectX => (Storage::Memory, self.jump_pointer(word, self.x)),
        };
        Operand { storage, address }
    }

    #[inline(always)]
    fn index_zero_page(&mut self, base: u8, index: u8) -> u8 {
        self.idle(1);
        base.wrapping_add(index)
    }

    #[inline(always)]
    fn pointer(&mut self, at: u8) -> u16 {
        u16::from_le_bytes([
            self.read_low(at.into()),
            self.read_low(at.wrapping_add(1).into()),
        ])
    }

    #[inline(always)]
    fn jump_pointer(&mut self, base: u16, index: u8) -> u16 {
        self.idle(1);
        self.read_word(base.wrapping_add(index.into()))
    }

    /// A store to an indexed absolute address reads it first if no page is crossed. DOS's disk writes rely on that.
    #[inline(always)]
    fn index(&mut self, opcode: Opcode, base: u16, index: u8) -> u16 {
        let address = base.wrapping_add(index.into());
        let crosses = (base as u8).overflowing_add(index).1;
        if opcode.pays_for_page_crossing() {
            self.idle(crosses.into());
        } else if crosses || matches!(opcode.mode, Mode::IndirectY) {
            self.idle(1);
        } else {
            self.dummy_read(address);
        }
        address
    }

    #[inline(always)]
    pub(super) fn load(&mut self, Operand { storage, address }: Operand) -> u8 {
        match storage {
            Storage::Accumulator => self.a,
            Storage::Immediate => address as u8,
            Storage::ZeroPage => self.read_low(address),
            Storage::Memory => self.read(address),
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, Operand { storage, address }: Operand, value: u8) {
        match storage {
            Storage::Accumulator | Storage::Immediate => self.a = value,
            Storage::ZeroPage => self.write_low(address, value),
            Storage::Memory => self.write(address, value),
        }
    }

    /// Reads twice and writes once, where the older 6502 read once and wrote twice.
    #[inline(always)]
    pub(super) fn modify(
        &mut self,
        operand: Operand,
        change: impl FnOnce(&mut super::Flags, u8) -> u8,
    ) {
        let value = self.load(operand);
        match operand.storage {
            Storage::Memory => self.dummy_read(operand.address),
            Storage::ZeroPage => self.idle(1),
            Storage::Accumulator | Storage::Immediate => {}
        }
        let value = change(&mut self.flags, value);
        self.store(operand, value);
    }
}
