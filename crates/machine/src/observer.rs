//! Hooks for a debugger. Those left at their defaults compile to nothing.

use dhr_opcodes::Mnemonic;

use crate::{Location, Registers, SoundRegisters};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundEvent {
    pub cycle: u64,
    pub sound: Sound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// The speaker's cone has moved to its other position.
    Click,
    /// A Mockingboard's sound chip has been written to or reset. Side 0 is the left.
    Chip {
        slot: u8,
        side: u8,
        registers: SoundRegisters,
        restarts_envelope: bool,
    },
}

/// Watches a run. A hook that returns true stops it.
#[allow(unused_variables)]
pub trait Observer {
    /// Whether a run may pass over the instruction at this address, in the turns of a waiting loop, without calling any
    /// hook for it.
    #[inline(always)]
    fn can_miss(&self, pc: u16) -> bool {
        false
    }

    /// Before each instruction, the first of a run included. Stops before it.
    #[inline(always)]
    fn before(&mut self, registers: Registers, opcode_at: Location, cycles: u64) -> bool {
        false
    }

    /// Asked after [`Self::before`]. Stops before the instruction if its opcode is undefined.
    #[inline(always)]
    fn stops_at_undefined(&self, cycles: u64) -> bool {
        false
    }

    /// Data, pointer and stack reads, and dummy reads in `$C000-$CFFF`; not opcode or operand fetches.
    #[inline(always)]
    fn read(&mut self, at: Location, address: u16) {}

    /// Every store, a block device's included. Outside RAM, `old` is `new`.
    #[inline(always)]
    fn write(&mut self, at: Location, address: u16, old: u8, new: u8) {}

    /// Stops before a `BRK`, with no cycle or instruction counted.
    #[inline(always)]
    fn brk(&mut self, opcode_at: Location) -> bool {
        false
    }

    /// After the `JSR`, `JMP`, `RTS`, `RTI` or `BRK` at `from`, with S as it is afterwards. Stops after it.
    #[inline(always)]
    fn transfer(&mut self, by: Mnemonic, from: u16, to: u16, lands_at: Location, s: u8) -> bool {
        false
    }

    /// After the CPU has taken an interrupt instead of the instruction at `from`, with S as it is afterwards.
    /// That took seven cycles from `cycles` on, and counted as an instruction, but `before` was not called for it.
    /// Stops before the handler's first instruction.
    #[inline(always)]
    fn interrupt(&mut self, from: u16, to: u16, lands_at: Location, s: u8, cycles: u64) -> bool {
        false
    }

    /// Something that can be heard.
    #[inline(always)]
    fn sound(&mut self, event: SoundEvent) {}
}

impl Observer for () {
    fn can_miss(&self, _: u16) -> bool {
        true
    }
}
