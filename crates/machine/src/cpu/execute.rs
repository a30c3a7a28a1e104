//! What each operation does.

use std::{hint::cold_path, mem};

use dhr_opcodes::{Mnemonic, Mode, Opcode};

use super::{Bus, Cpu, Flags, Interrupt, STACK, addressing::Operand};

impl<B: Bus> Cpu<B> {
    /// Carries out the instruction that has been fetched from PC. True if the bus stops the run.
    // Unoptimised builds would keep 256 whole copies.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn execute(&mut self, opcode: Opcode, word: u16) -> bool {
        use Mnemonic::{Brk, Jmp, Jsr, Reserved, Rti, Rts};
        let (from, mnemonic, size) = (self.pc, opcode.mnemonic, opcode.mode.size());
        if matches!(mnemonic, Brk) && self.bus.stops_at_brk(from) {
            return true;
        }
        self.pass_over_short_loop(opcode, word);
        self.instructions += 1;
        self.pc = from.wrapping_add(size);
        if matches!(mnemonic, Reserved) {
            self.idle(opcode.cycles.into());
            return false;
        }
        self.cycles += u64::from(size);
        let operand = self.resolve(opcode, word);
        self.operate(opcode, operand);
        matches!(mnemonic, Brk | Jmp | Jsr | Rti | Rts)
            && self.bus.stops_after(mnemonic, from, self.pc, self.s)
    }

    #[inline(always)]
    #[rustfmt::skip]
    fn operate(&mut self, opcode: Opcode, operand: Operand) {
        #[allow(clippy::enum_glob_use)]
        use Mnemonic::*;
        let Self { a, x, y, s, .. } = *self;
        let target = operand.address;
        match opcode.mnemonic {
            Lda => self.a = self.load_with(operand, Flags::set_nz),
            Ldx => self.x = self.load_with(operand, Flags::set_nz),
            Ldy => self.y = self.load_with(operand, Flags::set_nz),
            Sta => self.store(operand, a),
            Stx => self.store(operand, x),
            Sty => self.store(operand, y),
            Stz => self.store(operand, 0),

            And => self.a = self.load_with(operand, |flags, value| flags.set_nz(a & value)),
            Ora => self.a = self.load_with(operand, |flags, value| flags.set_nz(a | value)),
            Eor => self.a = self.load_with(operand, |flags, value| flags.set_nz(a ^ value)),
            Adc | Sbc => self.add_or_subtract(operand, matches!(opcode.mnemonic, Sbc)),
            Cmp => self.load_with(operand, |flags, value| flags.compare(a, value)),
            Cpx => self.load_with(operand, |flags, value| flags.compare(x, value)),
            Cpy => self.load_with(operand, |flags, value| flags.compare(y, value)),
            Bit if matches!(opcode.mode, Mode::Immediate) => self.flags.set_z(a & target as u8),
            Bit => self.load_with(operand, |flags, value| flags.test(a, value)),

            Asl => self.modify(operand, |flags, value| flags.shift_left(value, false)),
            Rol => self.modify(operand, |flags, value| flags.shift_left(value, flags.carry)),
            Lsr => self.modify(operand, |flags, value| flags.shift_right(value, false)),
            Ror => self.modify(operand, |flags, value| flags.shift_right(value, flags.carry)),
            Inc => self.modify(operand, |flags, value| flags.set_nz(value.wrapping_add(1))),
            Dec => self.modify(operand, |flags, value| flags.set_nz(value.wrapping_sub(1))),
            Tsb => self.modify(operand, |flags, value| { flags.set_z(a & value); value | a }),
            Trb => self.modify(operand, |flags, value| { flags.set_z(a & value); value & !a }),

            Inx => self.x = self.flags.set_nz(x.wrapping_add(1)),
            Iny => self.y = self.flags.set_nz(y.wrapping_add(1)),
            Dex => self.x = self.flags.set_nz(x.wrapping_sub(1)),
            Dey => self.y = self.flags.set_nz(y.wrapping_sub(1)),
            Tax => self.x = self.flags.set_nz(a),
            Tay => self.y = self.flags.set_nz(a),
            Txa => self.a = self.flags.set_nz(x),
            Tya => self.a = self.flags.set_nz(y),
            Tsx => self.x = self.flags.set_nz(s),
            Txs => self.s = x,

            Pha => self.push(a),
            Phx => self.push(x),
            Phy => self.push(y),
            Php => self.push(self.flags.pack()),
            Pla => self.a = self.pull_register(),
            Plx => self.x = self.pull_register(),
            Ply => self.y = self.pull_register(),
            Plp => {
                let was_masked = self.flags.interrupts_off;
                self.pull_flags();
                self.report_mask(was_masked);
            }

            Clc => self.flags.carry = false,
            Sec => self.flags.carry = true,
            Cld => self.flags.decimal = false,
            Sed => self.flags.decimal = true,
            Cli => self.set_mask(false),
            Sei => self.set_mask(true),
            Clv => self.flags.overflow = false,

            Bcc => self.branch(target, !self.flags.carry),
            Bcs => self.branch(target, self.flags.carry),
            Bne => self.branch(target, !self.flags.zero()),
            Beq => self.branch(target, self.flags.zero()),
            Bpl => self.branch(target, !self.flags.negative()),
            Bmi => self.branch(target, self.flags.negative()),
            Bvc => self.branch(target, !self.flags.overflow),
            Bvs => self.branch(target, self.flags.overflow),
            Bra => self.branch(target, true),

            Jmp => self.pc = target,
            Jsr => self.call(target),
            Rts => {
                self.pc = u16::from_le_bytes([self.first_pull(), self.pull()]).wrapping_add(1);
                self.idle(1);
            }
            Rti => {
                self.pull_flags();
                self.bus.mask_restored();
                self.pc = u16::from_le_bytes([self.pull(), self.pull()]);
            }
            Brk => {
                self.pc = self.pc.wrapping_add(1);
                self.enter_handler(Interrupt::Irq, self.flags.pack());
            }
            Nop | Reserved => {}
        }
    }

    #[inline(always)]
    fn load_with<T>(&mut self, operand: Operand, operation: impl FnOnce(&mut Flags, u8) -> T) -> T {
        let value = self.load(operand);
        operation(&mut self.flags, value)
    }

    #[inline(always)]
    fn pull_register(&mut self) -> u8 {
        let value = self.first_pull();
        self.flags.set_nz(value)
    }

    #[inline(always)]
    fn pull_flags(&mut self) {
        let p = self.first_pull();
        self.flags.unpack(p);
    }

    #[inline(always)]
    fn set_mask(&mut self, masked: bool) {
        let was_masked = mem::replace(&mut self.flags.interrupts_off, masked);
        self.report_mask(was_masked);
    }

    #[inline(always)]
    fn report_mask(&mut self, was_masked: bool) {
        if self.flags.interrupts_off != was_masked {
            self.bus.mask_changed(self.cycles);
        }
    }

    /// Decimal mode takes a cycle more, which is how the 65C02 gets N and Z right.
    #[inline(always)]
    fn add_or_subtract(&mut self, operand: Operand, subtract: bool) {
        let (a, value) = (self.a, self.load(operand));
        self.a = if self.flags.decimal {
            cold_path();
            self.idle(1);
            if subtract {
                self.flags.subtract_decimal(a, value)
            } else {
                self.flags.add_decimal(a, value)
            }
        } else {
            self.flags.add(a, if subtract { !value } else { value })
        };
    }

    #[inline(always)]
    fn branch(&mut self, target: u16, taken: bool) {
        if taken {
            self.idle(1 + u64::from(self.pc ^ target > 0xFF));
            self.pc = target;
        }
    }

    /// `JSR` fetches its last byte after its pushes, which may have landed on that very byte.
    #[inline(always)]
    fn call(&mut self, target: u16) {
        let [low, mut high] = target.to_le_bytes();
        self.idle(1);
        self.pc = self.pc.wrapping_sub(1);
        self.push_pc();
        if self.pc & 0xFF00 == STACK {
            cold_path();
            high = self.bus.read_low(self.pc);
        }
        self.pc = u16::from_le_bytes([low, high]);
    }
}
