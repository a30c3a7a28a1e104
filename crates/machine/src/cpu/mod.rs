//! The 65C02. Each cycle is one access to the bus, or an idle one that nothing in a IIe can see.
//!
//! A [`Cpu`] lives only for the length of a run, and all its methods are inlined into that one loop.
//! Sources: Western Design Center's W65C02S data sheet, and Tom Harte's ProcessorTests for each bus cycle.

mod addressing;
mod execute;
mod flags;
#[cfg(test)]
mod reference;
mod short_loops;

use dhr_opcodes::{Mnemonic, OPCODES};
use seq_macro::seq;
use serde::{Deserialize, Serialize};

use flags::{ALWAYS_SET, BREAK, DECIMAL, Flags, INTERRUPTS_OFF};
pub(crate) use short_loops::POLL_CYCLES;

const STACK: u16 = 0x100;
const RESET_VECTOR: u16 = 0xFFFC;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Registers {
    pub pc: u16,
    pub a: u8,
    pub x: u8,
    pub y: u8,
    pub s: u8,
    /// `NV11DIZC`, as `PHP` pushes it.
    pub p: u8,
}

impl Registers {
    /// The I flag.
    pub fn masks_interrupts(self) -> bool {
        self.p & INTERRUPTS_OFF != 0
    }

    pub(crate) fn normalised(self) -> Self {
        Self {
            p: self.p | ALWAYS_SET,
            ..self
        }
    }

    /// Reset is like an interrupt: S drops by three, although nothing is written to the stack.
    pub(crate) fn after_reset(self, peek: impl Fn(u16) -> u8) -> Self {
        let pc = u16::from_le_bytes([peek(RESET_VECTOR), peek(RESET_VECTOR + 1)]);
        Self {
            pc,
            s: self.s.wrapping_sub(3),
            p: self.p & !DECIMAL | INTERRUPTS_OFF,
            ..self
        }
        .normalised()
    }
}

/// Each is its vector's address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    Nmi = 0xFFFA,
    Irq = 0xFFFE,
}

/// What the CPU is plugged into. `now` is the number of the cycle that makes the access.
pub(crate) trait Bus {
    /// An opcode and the bytes after it. Those beyond the instruction's size mean nothing.
    fn fetch(&mut self, pc: u16, now: u64) -> (u8, u16);
    fn read(&mut self, address: u16, now: u64) -> u8;
    fn write(&mut self, address: u16, value: u8, now: u64);
    /// A read whose value the CPU drops.
    fn dummy_read(&mut self, address: u16, now: u64);
    /// The zero page and the stack, where there are no devices.
    fn read_low(&mut self, address: u16) -> u8;
    fn write_low(&mut self, address: u16, value: u8);

    /// The cycle at or past which the run ends. An access may bring it forward.
    fn limit(&self) -> u64;
    /// `CLI`, `SEI` or `PLP`, which ends at `now`, has changed the I flag.
    fn mask_changed(&mut self, now: u64);
    /// `RTI` has restored the I flag.
    fn mask_restored(&mut self);

    /// The first two bytes of an instruction, if it is in plain memory and the observer can miss it.
    fn unwatched_code(&self, pc: u16) -> Option<[u8; 2]>;
    /// How many reads of the disk's data register, [`POLL_CYCLES`] apart from `now` on, are sure to find no nibble.
    fn failing_disk_polls(&self, now: u64) -> u64;

    fn stops_before(&mut self, registers: Registers, now: u64) -> bool;
    fn stops_at_brk(&mut self, pc: u16) -> bool;
    fn stops_after(&mut self, by: Mnemonic, from: u16, to: u16, s: u8) -> bool;
}

/// The CPU between runs.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Processor {
    pub registers: Registers,
    pub cycles: u64,
    pub instructions: u64,
}

pub(crate) struct Cpu<B> {
    bus: B,
    pc: u16,
    a: u8,
    x: u8,
    y: u8,
    s: u8,
    flags: Flags,
    pub cycles: u64,
    pub instructions: u64,
}

impl<B: Bus> Cpu<B> {
    #[inline(always)]
    pub fn new(
        bus: B,
        Registers { pc, a, x, y, s, p }: Registers,
        cycles: u64,
        instructions: u64,
    ) -> Self {
        let mut cpu = Self {
            bus,
            pc,
            a,
            x,
            y,
            s,
            flags: Flags::default(),
            cycles,
            instructions,
        };
        cpu.flags.unpack(p);
        cpu
    }

    #[inline(always)]
    pub fn registers(&self) -> Registers {
        Registers {
            pc: self.pc,
            a: self.a,
            x: self.x,
            y: self.y,
            s: self.s,
            p: self.flags.pack(),
        }
    }

    /// Runs up to the bus's limit. True if the bus stopped it sooner.
    #[inline(always)]
    pub fn run(&mut self) -> bool {
        while self.cycles < self.bus.limit() {
            if self.stops_before() {
                return true;
            }
            let (opcode, operand) = self.bus.fetch(self.pc, self.cycles);
            // With its row a constant, each arm folds down to the few operations of that one instruction.
            let stop = seq!(BYTE in 0..=255 {
                match opcode {
                    #(BYTE => self.execute(const { OPCODES[BYTE] }, operand),)*
                }
            });
            if stop {
                return true;
            }
        }
        false
    }

    /// Left for the compiler to inline, which it does only after dropping the packing of flags that nobody looks at.
    #[inline]
    fn stops_before(&mut self) -> bool {
        self.bus.stops_before(self.registers(), self.cycles)
    }

    /// The CPU runs a `BRK` in place of the next instruction, so this counts as one.
    pub fn interrupt(&mut self, interrupt: Interrupt) {
        self.instructions += 1;
        self.idle(2);
        self.enter_handler(interrupt, self.flags.pack() & !BREAK);
    }

    #[inline(always)]
    fn enter_handler(&mut self, interrupt: Interrupt, p: u8) {
        self.push_pc();
        self.push(p);
        (self.flags.interrupts_off, self.flags.decimal) = (true, false);
        self.pc = self.read_word(interrupt as u16);
    }

    #[inline(always)]
    fn idle(&mut self, cycles: u64) {
        self.cycles += cycles;
    }

    /// Counts a cycle, and gives its number.
    #[inline(always)]
    fn tick(&mut self) -> u64 {
        self.cycles += 1;
        self.cycles - 1
    }

    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let now = self.tick();
        self.bus.read(address, now)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        let now = self.tick();
        self.bus.write(address, value, now);
    }

    #[inline(always)]
    fn dummy_read(&mut self, address: u16) {
        let now = self.tick();
        self.bus.dummy_read(address, now);
    }

    #[inline(always)]
    fn read_low(&mut self, address: u16) -> u8 {
        self.tick();
        self.bus.read_low(address)
    }

    #[inline(always)]
    fn write_low(&mut self, address: u16, value: u8) {
        self.tick();
        self.bus.write_low(address, value);
    }

    #[inline(always)]
    fn read_word(&mut self, address: u16) -> u16 {
        u16::from_le_bytes([self.read(address), self.read(address.wrapping_add(1))])
    }

    #[inline(always)]
    fn push(&mut self, value: u8) {
        self.write_low(STACK | u16::from(self.s), value);
        self.s = self.s.wrapping_sub(1);
    }

    #[inline(always)]
    fn pull(&mut self) -> u8 {
        self.s = self.s.wrapping_add(1);
        self.read_low(STACK | u16::from(self.s))
    }

    /// The first pull of an instruction waits a cycle for S to move.
    #[inline(always)]
    fn first_pull(&mut self) -> u8 {
        self.idle(1);
        self.pull()
    }

    #[inline(always)]
    fn push_pc(&mut self) {
        let [low, high] = self.pc.to_le_bytes();
        self.push(high);
        self.push(low);
    }
}
