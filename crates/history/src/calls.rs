//! The call stack. The 65C02's stack mixes return addresses with data, so each `JSR` is noted where it pushed.

use dhr_machine::Machine;
use dhr_opcodes::{Instruction, Mnemonic};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallFrame {
    /// The address of the `JSR`.
    pub from: u16,
    pub routine: u16,
    /// The stack pointer before the call, and after its return.
    pub s: u8,
}

/// For each value of S, the address and target of the last `JSR` that left it there.
#[derive(Clone)]
pub(crate) struct Callers([Option<(u16, u16)>; 256]);

impl Callers {
    /// For a machine with no past: whatever on the stack points at the end of a `JSR`.
    pub fn guess(machine: &Machine) -> Self {
        Self(std::array::from_fn(|s| {
            let call = Instruction::decode(caller_on_stack(machine, s as u8), |address| {
                machine.peek(address)
            });
            (call.opcode().mnemonic == Mnemonic::Jsr).then(|| (call.address, call.operand()))
        }))
    }

    #[inline(always)]
    pub fn note(&mut self, from: u16, routine: u16, s: u8) {
        self.0[usize::from(s)] = Some((from, routine));
    }

    /// The last call that was made with the stack at `s`.
    pub fn made_at(&self, s: u8) -> Option<CallFrame> {
        self.0[usize::from(s.wrapping_sub(2))].map(|(from, routine)| CallFrame { from, routine, s })
    }

    /// The calls whose return addresses are still on the stack.
    pub fn frames(&self, machine: &Machine) -> impl Iterator<Item = CallFrame> {
        let is_on_stack = move |call: &CallFrame| caller_on_stack(machine, call.s - 2) == call.from;
        (machine.registers().s..0xFE)
            .filter_map(|s| self.made_at(s + 2))
            .filter(is_on_stack)
    }
}

/// Where the `JSR` was, if the two bytes above `s` are its return address.
fn caller_on_stack(machine: &Machine, s: u8) -> u16 {
    u16::from_le_bytes([1, 2].map(|above| machine.peek(0x100 | u16::from(s.wrapping_add(above)))))
        .wrapping_sub(2)
}
