//! Where a step by source lines ends, forwards or backwards.

use crate::{
    debuggee::Debuggee,
    marks::{Mark, Marks},
    symbols::{CodeAddress, Symbols},
};

pub(crate) struct LineStep {
    starts: Vec<CodeAddress>,
    /// Lines that are reached with S below this are inside a call, and do not count.
    lowest_s: u8,
    passes_handlers: bool,
}

impl LineStep {
    /// `None` where there is no source.
    pub fn new(debuggee: &Debuggee, symbols: &Symbols, into: bool) -> Option<Self> {
        let registers = debuggee.machine.registers();
        let line = symbols.source_at(&debuggee.machine, registers.pc)?;
        Some(Self {
            starts: symbols.lines_other_than(&line),
            lowest_s: if into { 0 } else { registers.s },
            passes_handlers: !debuggee.is_in_handler(),
        })
    }

    pub fn mark(&self, marks: &mut Marks) {
        for start in &self.starts {
            marks.add(Mark::Execute, start.offset());
        }
    }

    pub fn ends_at(&self, debuggee: &Debuggee, symbols: &Symbols) -> bool {
        let machine = &debuggee.machine;
        if machine.registers().s < self.lowest_s || self.passes_handlers && debuggee.is_in_handler()
        {
            return false;
        }
        self.starts
            .iter()
            .any(|start| symbols.is_at(start, machine))
    }
}
