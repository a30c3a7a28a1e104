//! How often each byte was read, written and executed.

use std::{fmt, ops::Range};

use dhr_machine::{Location, Machine, Observer, Registers};
use dhr_opcodes::OPCODES;

use crate::debugger::Debugger;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    pub reads: u32,
    pub writes: u32,
    /// As an opcode or its operand.
    pub executions: u32,
}

pub struct Heat {
    pub cycles: Range<u64>,
    /// By [`Location::index`].
    uses: Vec<Uses>,
}

impl Heat {
    /// Over so many frames up to the present, or as many as history has.
    pub fn of(debugger: &Debugger, frames: u64) -> Self {
        let (history, machine) = (debugger.history(), debugger.machine());
        let length = frames * machine.timing().cycles_per_frame();
        let mut cursor = history.moment(history.cycles().saturating_sub(length));
        let cycles = cursor.cycles()..history.cycles();
        let mut counter = Counter {
            uses: vec![Uses::default(); Location::COUNT],
            opcodes: Vec::new(),
        };
        history.replay_to(&mut cursor, cycles.end, &mut counter, None);
        Self {
            cycles,
            uses: counter.with_operands(machine),
        }
    }

    pub fn at(&self, location: Location) -> Uses {
        self.uses[location.index()]
    }

    /// The 256 bytes from the first of a page.
    pub fn page(&self, first: Location) -> &[Uses] {
        &self.uses[first.index()..][..256]
    }
}

impl fmt::Debug for Heat {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Heat({:?})", self.cycles)
    }
}

struct Counter {
    uses: Vec<Uses>,
    /// Each place at which an instruction started, once.
    opcodes: Vec<Location>,
}

impl Counter {
    /// An observer sees only opcodes being fetched. This gives their operands the same counts.
    fn with_operands(mut self, machine: &Machine) -> Vec<Uses> {
        let count = |&at: &Location| (at, self.uses[at.index()].executions);
        let opcodes: Vec<_> = self.opcodes.iter().map(count).collect();
        for (at, count) in opcodes {
            for offset in 1..OPCODES[usize::from(machine.peek_at(at))].mode.size() {
                let operand = Location::new(at.bank(), at.address().wrapping_add(offset));
                self.uses[operand.index()].executions += count;
            }
        }
        self.uses
    }
}

impl Observer for Counter {
    #[inline(always)]
    fn before(&mut self, _: Registers, opcode_at: Location, _: u64) -> bool {
        let executions = &mut self.uses[opcode_at.index()].executions;
        if *executions == 0 {
            self.opcodes.push(opcode_at);
        }
        *executions += 1;
        false
    }

    #[inline(always)]
    fn read(&mut self, at: Location, _: u16) {
        self.uses[at.index()].reads += 1;
    }

    #[inline(always)]
    fn write(&mut self, at: Location, _: u16, _: u8, _: u8) {
        self.uses[at.index()].writes += 1;
    }
}
