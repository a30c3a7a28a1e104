//! An observer that records a run until it comes back to where it began, and passes everything on to another.

use dhr_opcodes::Mnemonic;

use crate::{Location, Observer, Registers, SoundEvent};

/// The instructions in the longest loop that is looked for.
const LONGEST: usize = 16;

#[derive(Clone, Copy)]
pub struct Step {
    pub before: Registers,
    pub opcode_at: Location,
}

#[derive(Clone, Copy)]
pub struct DataAccess {
    /// The index of the step that made it.
    pub step: usize,
    pub at: Location,
    /// For a store, the byte before it.
    pub replaced: Option<u8>,
}

pub struct Trace<'a> {
    observer: &'a mut dyn Observer,
    pub(super) steps: Vec<Step>,
    pub(super) accesses: Vec<DataAccess>,
    /// Whether the run was stopped by the trace, rather than by the other observer.
    pub has_ended: bool,
}

impl<'a> Trace<'a> {
    pub fn new(observer: &'a mut dyn Observer) -> Self {
        Self {
            observer,
            steps: Vec::with_capacity(LONGEST),
            accesses: Vec::with_capacity(2 * LONGEST),
            has_ended: false,
        }
    }

    /// Whether it ran to its end, through instructions that the other observer can miss.
    pub fn can_be_missed(&self) -> bool {
        self.has_ended
            && self
                .steps
                .iter()
                .all(|step| self.observer.can_miss(step.before.pc))
    }

    fn record(&mut self, at: Location, replaced: Option<u8>) {
        let step = self.steps.len() - 1;
        self.accesses.push(DataAccess { step, at, replaced });
    }
}

impl Observer for Trace<'_> {
    fn before(&mut self, before: Registers, opcode_at: Location, cycles: u64) -> bool {
        let is_back = self
            .steps
            .first()
            .is_some_and(|first| first.before.pc == before.pc);
        self.has_ended = is_back || self.steps.len() == LONGEST;
        if self.has_ended {
            return true;
        }
        self.steps.push(Step { before, opcode_at });
        self.observer.before(before, opcode_at, cycles)
    }

    fn read(&mut self, at: Location, address: u16) {
        self.record(at, None);
        self.observer.read(at, address);
    }

    fn write(&mut self, at: Location, address: u16, old: u8, new: u8) {
        self.record(at, Some(old));
        self.observer.write(at, address, old, new);
    }

    fn brk(&mut self, opcode_at: Location) -> bool {
        self.observer.brk(opcode_at)
    }

    fn transfer(&mut self, by: Mnemonic, from: u16, to: u16, lands_at: Location, s: u8) -> bool {
        self.observer.transfer(by, from, to, lands_at, s)
    }

    fn sound(&mut self, event: SoundEvent) {
        self.observer.sound(event);
    }
}
