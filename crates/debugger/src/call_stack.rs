//! The call stack. The 65C02's stack mixes return addresses with data, so each call is noted as it is made.

use dhr_machine::{Machine, Registers};

/// How many bytes into a routine it may still be pulling its own return address.
const PROLOGUE_SIZE: u16 = 16;

/// A subroutine call or an interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallFrame {
    /// The address of the `JSR`, or of the instruction that was interrupted.
    pub from: u16,
    pub routine: u16,
    /// The stack pointer before the call, and after its return.
    pub s: u8,
    pub is_interrupt: bool,
}

impl CallFrame {
    /// Where the caller goes on.
    pub fn returns_to(self) -> u16 {
        if self.is_interrupt {
            self.from
        } else {
            self.from.wrapping_add(3)
        }
    }

    /// Whether the stack still holds the address that it pushed.
    fn is_on_stack(self, machine: &Machine) -> bool {
        let byte = |s: u8| machine.peek(0x100 | u16::from(s));
        let pushed = u16::from_le_bytes([byte(self.s.wrapping_sub(1)), byte(self.s)]);
        // JSR pushes the address of its own last byte.
        pushed.wrapping_add(u16::from(!self.is_interrupt)) == self.returns_to()
    }
}

/// For each value of S, the last call that was made with the stack there.
#[derive(Clone)]
pub(crate) struct CallStack([Option<CallFrame>; 256]);

impl CallStack {
    pub fn new() -> Self {
        Self([None; 256])
    }

    #[inline(always)]
    pub fn push(&mut self, frame: CallFrame) {
        self.0[usize::from(frame.s)] = Some(frame);
    }

    fn made_at(&self, s: u8) -> Option<CallFrame> {
        self.0[usize::from(s)]
    }

    /// The calls that have not returned, innermost first.
    pub fn frames(&self, machine: &Machine) -> impl Iterator<Item = CallFrame> {
        let above = self.0.iter().skip(usize::from(machine.registers().s) + 2);
        above
            .flatten()
            .copied()
            .filter(|frame| frame.is_on_stack(machine))
    }

    /// The call that PC is in, even if it has pulled its return address to read the data there.
    pub fn current(&self, machine: &Machine) -> Option<CallFrame> {
        let Registers { pc, s, .. } = machine.registers();
        let mut pulled = [s, s.wrapping_add(1)]
            .into_iter()
            .filter_map(|s| self.made_at(s));
        let just_begun = pulled.find(|call| pc.wrapping_sub(call.routine) < PROLOGUE_SIZE);
        just_begun.or_else(|| self.frames(machine).next())
    }

    /// After a return, the call that has ended, unless its return address was changed.
    pub fn just_ended(&self, machine: &Machine) -> Option<CallFrame> {
        let Registers { pc, s, .. } = machine.registers();
        self.made_at(s).filter(|call| call.returns_to() == pc)
    }
}
