//! Dividing memory into instructions, forwards and backwards.

use std::collections::VecDeque;

use dhr_debugger::{falls_through, jump_target};
use dhr_opcodes::Instruction;
use dhr_session::View;

/// Decoding from this many bytes earlier nearly always reaches the true instruction boundaries.
const LOOK_BACK: u16 = 24;
/// How many instructions are followed from the PC.
const MOST_TRACED: usize = 1024;

/// Memory, with the places where an instruction is known to start because the program can get there.
pub struct Code<'a> {
    view: &'a View,
    bytes: Vec<Byte>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Byte {
    Unknown,
    Opcode,
    Operand,
}

impl<'a> Code<'a> {
    /// Follows branches, jumps and calls from the PC and from the call stack. The nearest to the PC wins an overlap.
    pub fn trace(view: &'a View) -> Self {
        let mut bytes = vec![Byte::Unknown; 0x1_0000];
        let mut queue = VecDeque::from([view.machine.registers().pc]);
        queue.extend(view.calls.iter().map(|call| call.from));
        for _ in 0..MOST_TRACED {
            let Some(address) = queue.pop_front() else {
                break;
            };
            let instruction = Instruction::decode(address, |at| view.machine.peek(at));
            let span = (0..instruction.bytes().len() as u16)
                .map(|offset| usize::from(address.wrapping_add(offset)));
            if span.clone().all(|at| bytes[at] == Byte::Unknown) {
                span.for_each(|at| bytes[at] = Byte::Operand);
                bytes[usize::from(address)] = Byte::Opcode;
                queue.extend(jump_target(instruction));
                queue.extend(falls_through(instruction).then(|| instruction.next()));
            }
        }
        Self { view, bytes }
    }

    fn is_start(&self, address: u16) -> bool {
        self.bytes[usize::from(address)] == Byte::Opcode
    }

    /// There is none in a program's data, or where it would overlap an instruction that is known.
    pub fn instruction_at(&self, address: u16) -> Option<Instruction> {
        let View {
            machine, symbols, ..
        } = self.view;
        let instruction = Instruction::decode(address, |at| machine.peek(at));
        let overlaps = (1..instruction.bytes().len() as u16)
            .any(|offset| self.is_start(address.wrapping_add(offset)));
        let is_data = || {
            symbols
                .source_at(machine, address)
                .is_some_and(|line| !line.span().is_code)
        };
        (address == machine.registers().pc || !overlaps && !is_data()).then_some(instruction)
    }

    /// The addresses of the rows from this one on.
    pub fn rows(&self, first: u16) -> impl Iterator<Item = u16> {
        std::iter::successors(Some(first), |&at| Some(self.next_row(at)))
    }

    fn next_row(&self, address: u16) -> u16 {
        self.instruction_at(address)
            .map_or(address.wrapping_add(1), Instruction::next)
    }

    /// The start of the row that holds this byte.
    pub fn row_of(&self, address: u16) -> u16 {
        let start = address.wrapping_sub(LOOK_BACK);
        let rows = self
            .rows(start)
            .take_while(|at| at.wrapping_sub(start) <= LOOK_BACK);
        rows.last().unwrap_or(address)
    }

    /// The address that is `count` rows earlier.
    pub fn back(&self, address: u16, count: usize) -> u16 {
        (0..count).fold(address, |address, _| self.previous_row(address))
    }

    fn previous_row(&self, address: u16) -> u16 {
        let last_row_from = |distance: u16| {
            let start = address.wrapping_sub(distance);
            let last = self
                .rows(start)
                .take_while(|at| at.wrapping_sub(start) < distance)
                .last()?;
            (self.next_row(last) == address).then_some(last)
        };
        (1..=LOOK_BACK)
            .rev()
            .find_map(last_row_from)
            .unwrap_or(address.wrapping_sub(1))
    }
}
