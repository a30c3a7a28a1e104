//! One breakpoint or watchpoint, and what sets it off.

use dhr_machine::{Bank, Location, Machine, Pixel};
use dhr_opcodes::{Instruction, Mnemonic, Mode, OPCODES};

use super::options::BreakOptions;
use crate::{
    address::Region,
    expression::Expression,
    marks::{Access, Mark, Marks},
    stop::Stop,
    symbols::{CodeAddress, Position, Symbols},
};

/// What a breakpoint or watchpoint waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    Execute(Position),
    /// The CPU has just taken an interrupt.
    Interrupt,
    Read(Region),
    Write(Region),
    /// A store that changes this pixel.
    Pixel(Pixel),
    /// A store outside all of these. The zero page, the stack, the switches and a program's own variables are exempt.
    Outside(Vec<Region>),
    /// The next opcode is one that the 65C02 does not define.
    UndefinedOpcode,
    /// Code in RAM reads a byte that nothing has written since the power came on.
    UnwrittenRead,
}

/// Where a run or a replay has paused, and what brought it there.
pub(crate) struct Moment<'a> {
    pub machine: &'a Machine,
    pub symbols: &'a Symbols,
    /// The marked accesses of the last instruction.
    pub accesses: &'a [Access],
    pub was_interrupted: bool,
}

#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub id: u32,
    pub trigger: Trigger,
    pub options: BreakOptions,
    /// Filled in only by [`Breakpoints::listed`](super::Breakpoints::listed).
    pub hit_count: u64,
    pub enabled: bool,
    /// Where the code of a [`Trigger::Execute`] lies in the present build.
    pub addresses: Vec<u16>,
    /// Where the CPU is when it gets there.
    pub(super) code: Vec<CodeAddress>,
    /// Whether the user has been told that it cannot fire.
    pub(super) is_known_lost: bool,
}

impl Breakpoint {
    pub(super) fn new(id: u32, trigger: Trigger, options: BreakOptions) -> Self {
        Self {
            id,
            trigger,
            options,
            hit_count: 0,
            enabled: true,
            addresses: Vec::new(),
            code: Vec::new(),
            is_known_lost: false,
        }
    }

    pub(super) fn cpu_addresses(&self) -> impl Iterator<Item = u16> {
        self.code.iter().map(CodeAddress::offset)
    }

    /// False if its label or line is in no program that is open.
    pub fn can_fire(&self) -> bool {
        !matches!(self.trigger, Trigger::Execute(_)) || !self.code.is_empty()
    }

    /// How it reports this moment, if that is a hit.
    #[inline]
    pub(super) fn stop_at(&self, moment: &Moment) -> Option<Stop> {
        let (id, machine, symbols) = (self.id, moment.machine, moment.symbols);
        let holds = |condition: &Expression| condition.holds(machine);
        if !self.enabled || !self.options.condition.as_ref().is_none_or(holds) {
            return None;
        }
        match self.trigger {
            Trigger::Execute(_) => {
                let is_here = self.code.iter().any(|code| symbols.is_at(code, machine));
                is_here.then_some(Stop::Breakpoint(id))
            }
            Trigger::Interrupt => moment.was_interrupted.then_some(Stop::Breakpoint(id)),
            Trigger::UndefinedOpcode => {
                let opcode = machine.peek(machine.registers().pc);
                let is_undefined = OPCODES[usize::from(opcode)].mnemonic == Mnemonic::Reserved;
                (is_undefined && !machine.is_interrupt_due())
                    .then_some(Stop::UndefinedOpcode { id, opcode })
            }
            _ => {
                let mut accesses = moment.accesses.iter();
                let access = *accesses.find(|access| self.catches(access, machine, symbols))?;
                let instruction = instruction_of(&access, machine);
                Some(if self.trigger == Trigger::UnwrittenRead {
                    Stop::UnwrittenRead {
                        id,
                        access,
                        instruction,
                    }
                } else {
                    Stop::Watchpoint {
                        id,
                        access,
                        instruction,
                    }
                })
            }
        }
    }

    pub(super) fn locate(&mut self, symbols: &Symbols) {
        if let Trigger::Execute(position) = &self.trigger {
            self.code = symbols.locate(position);
            self.addresses = self
                .code
                .iter()
                .filter_map(|code| symbols.shown_at(code))
                .collect();
        }
    }

    pub(super) fn mark(&self, marks: &mut Marks) {
        match &self.trigger {
            Trigger::Execute(_) => {
                for address in self.cpu_addresses() {
                    marks.add(Mark::Execute, address);
                }
            }
            // Every run pauses at an interrupt, and an instrument finds the reads.
            Trigger::Interrupt | Trigger::UnwrittenRead => {}
            Trigger::UndefinedOpcode => marks.has_undefined_opcodes = true,
            Trigger::Read(region) => marks.add_range(Mark::Read, region.offsets()),
            Trigger::Write(region) => marks.add_range(Mark::Write, region.offsets()),
            Trigger::Pixel(pixel) => {
                for (at, _) in pixel.parts() {
                    marks.add(Mark::Change, at.address());
                }
            }
            Trigger::Outside(regions) => {
                let in_any_bank = || regions.iter().filter(|region| region.start.bank.is_none());
                for address in (0x200..0xC000).chain(0xC100..=0xFFFF) {
                    if !in_any_bank().any(|region| region.offsets().contains(&address)) {
                        marks.add(Mark::Write, address);
                    }
                }
            }
        }
    }

    fn catches(&self, access: &Access, machine: &Machine, symbols: &Symbols) -> bool {
        let is_in = |region: &Region| region.contains(access.address, access.at);
        match (&self.trigger, access.change) {
            (Trigger::Read(region), None) | (Trigger::Write(region), Some(_)) => is_in(region),
            (Trigger::UnwrittenRead, _) => access.is_unwritten,
            (Trigger::Pixel(pixel), Some((old, new))) => pixel
                .parts()
                .any(|(at, mask)| at == access.at && (old ^ new) & mask != 0),
            (Trigger::Outside(regions), Some(_)) => {
                let is_exempt = matches!(access.address, ..0x200 | 0xC000..0xC100);
                !is_exempt
                    && !regions.iter().any(is_in)
                    && !is_to_own_variable(access, machine, symbols)
            }
            _ => false,
        }
    }
}

/// The instruction that made an access, as it was before it could write over itself.
fn instruction_of(access: &Access, machine: &Machine) -> Instruction {
    Instruction::decode(access.by.address(), |address| {
        let at = Location::new(access.by.bank(), address);
        match access.change {
            Some((old, _)) if at == access.at => old,
            _ if at.bank() == Bank::Io => machine.peek(address),
            _ => machine.peek_at(at),
        }
    })
}

/// Whether a store into the program itself was meant, rather than a pointer or an index that has run into it.
fn is_to_own_variable(store: &Access, machine: &Machine, symbols: &Symbols) -> bool {
    if !symbols.covers(store.address) {
        return false;
    }
    let instruction = instruction_of(store, machine);
    let names_program = matches!(
        instruction.opcode().mode,
        Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY
    ) && symbols.covers(instruction.operand());
    // Code that reads auxiliary memory must first copy itself there.
    let in_main = machine.peek_at(Location::new(Bank::Main, store.address));
    let is_copy = store.at.bank() == Bank::Aux && machine.peek_at(store.at) == in_main;
    names_program || is_copy || symbols.is_data(store.address)
}
