//! Breakpoints and watchpoints.

use std::collections::BTreeSet;

use dhr_machine::{Bank, Location, Machine, Pixel};
use dhr_opcodes::{Instruction, Mode};

use crate::{
    address::Region,
    error::{Error, refuse},
    expression::Expression,
    marks::{Access, Mark, Marks},
    stop::Stop,
    symbols::{CodeAddress, Position, Rebuild, Symbols},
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
}

#[derive(Clone, Debug)]
pub struct Breakpoint {
    pub id: u32,
    pub trigger: Trigger,
    /// A watchpoint tries it after the access.
    pub condition: Option<Expression>,
    pub enabled: bool,
    /// Where the code of a [`Trigger::Execute`] lies in the present build.
    pub addresses: Vec<u16>,
    /// Where the CPU is when it gets there.
    code: Vec<CodeAddress>,
    /// Whether the user has been told that it cannot fire.
    is_known_lost: bool,
}

impl Breakpoint {
    fn cpu_addresses(&self) -> impl Iterator<Item = u16> {
        self.code.iter().map(CodeAddress::offset)
    }

    /// False if its label or line is in no program that is open.
    pub fn can_fire(&self) -> bool {
        !matches!(self.trigger, Trigger::Execute(_)) || !self.code.is_empty()
    }

    #[inline]
    fn condition_holds(&self, machine: &Machine) -> bool {
        self.condition
            .as_ref()
            .is_none_or(|condition| condition.holds(machine))
    }

    fn locate(&mut self, symbols: &Symbols) {
        if let Trigger::Execute(position) = &self.trigger {
            self.code = symbols.locate(position);
            self.addresses = self
                .code
                .iter()
                .filter_map(|code| symbols.shown_at(code))
                .collect();
        }
    }

    fn mark(&self, marks: &mut Marks) {
        match &self.trigger {
            Trigger::Execute(_) => {
                for address in self.cpu_addresses() {
                    marks.add(Mark::Execute, address);
                }
            }
            // Every run pauses at an interrupt.
            Trigger::Interrupt => {}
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

/// Whether a store into the program itself was meant, rather than a pointer or an index that has run into it.
fn is_to_own_variable(store: &Access, machine: &Machine, symbols: &Symbols) -> bool {
    if !symbols.covers(store.address) {
        return false;
    }
    let byte_of_instruction = |address| machine.peek_at(Location::new(store.by.bank(), address));
    let instruction = Instruction::decode(store.by.address(), byte_of_instruction);
    let names_program = matches!(
        instruction.opcode().mode,
        Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY
    ) && symbols.covers(instruction.operand());
    // Code that reads auxiliary memory must first copy itself there.
    let in_main = machine.peek_at(Location::new(Bank::Main, store.address));
    let is_copy = store.at.bank() == Bank::Aux && machine.peek_at(store.at) == in_main;
    names_program || is_copy || symbols.is_data(store.address)
}

#[derive(Default)]
pub struct Breakpoints {
    /// By number, less one. Numbers are not used again.
    by_id: Vec<Option<Breakpoint>>,
    /// The address and number of each [`Trigger::Execute`], in a list for each low byte of an address.
    by_low_byte: Vec<Vec<(u16, u32)>>,
    /// The numbers of all the others.
    watchpoints: BTreeSet<u32>,
    /// `None` when they must be worked out again.
    marks: Option<Marks>,
}

impl Breakpoints {
    pub fn iter(&self) -> impl Iterator<Item = &Breakpoint> {
        self.by_id.iter().flatten()
    }

    #[inline]
    fn get(&self, id: u32) -> Option<&Breakpoint> {
        self.by_id.get((id as usize).checked_sub(1)?)?.as_ref()
    }

    fn slot(&mut self, id: u32) -> Result<&mut Option<Breakpoint>, Error> {
        if self.get(id).is_none() {
            refuse!("there is no breakpoint {id}");
        }
        Ok(&mut self.by_id[id as usize - 1])
    }

    pub(crate) fn add(
        &mut self,
        trigger: Trigger,
        condition: Option<Expression>,
        symbols: &Symbols,
    ) -> Breakpoint {
        let id = self.by_id.len() as u32 + 1;
        let mut added = Breakpoint {
            id,
            trigger,
            condition,
            enabled: true,
            addresses: Vec::new(),
            code: Vec::new(),
            is_known_lost: false,
        };
        added.locate(symbols);
        if let Some(marks) = &mut self.marks {
            added.mark(marks);
        }
        self.index(&added);
        self.by_id.push(Some(added.clone()));
        added
    }

    fn index(&mut self, point: &Breakpoint) {
        self.by_low_byte.resize(256, Vec::new());
        for address in point.cpu_addresses() {
            self.by_low_byte[usize::from(address as u8)].push((address, point.id));
        }
        if !matches!(point.trigger, Trigger::Execute(_)) {
            self.watchpoints.insert(point.id);
        }
    }

    pub fn delete(&mut self, id: u32) -> Result<(), Error> {
        let deleted = self.slot(id)?.take();
        for address in deleted.iter().flat_map(Breakpoint::cpu_addresses) {
            self.by_low_byte[usize::from(address as u8)].retain(|&(_, other)| other != id);
        }
        self.watchpoints.remove(&id);
        self.marks = None;
        Ok(())
    }

    pub fn delete_all(&mut self) {
        *self = Self {
            by_id: vec![None; self.by_id.len()],
            ..Self::default()
        };
    }

    pub fn enable(&mut self, id: u32, enabled: bool) -> Result<(), Error> {
        if let Some(point) = self.slot(id)? {
            point.enabled = enabled;
        }
        self.marks = None;
        Ok(())
    }

    pub fn set_condition(&mut self, id: u32, condition: Option<Expression>) -> Result<(), Error> {
        if let Some(point) = self.slot(id)? {
            point.condition = condition;
        }
        Ok(())
    }

    /// The numbers of the breakpoints that stop where `position` would.
    pub fn at(&self, position: &Position, symbols: &Symbols) -> Vec<u32> {
        let code = symbols.locate(position);
        let is_there = |point: &&Breakpoint| {
            matches!(&point.trigger, Trigger::Execute(own) if own == position)
                || point
                    .code
                    .iter()
                    .any(|own| code.iter().any(|other| own.is_same_place(other)))
        };
        self.iter().filter(is_there).map(|point| point.id).collect()
    }

    /// Those that can no longer fire, and could when this was last asked.
    pub fn take_newly_lost(&mut self) -> Vec<Breakpoint> {
        let mut lost = Vec::new();
        for point in self.by_id.iter_mut().flatten() {
            if !point.can_fire() && !point.is_known_lost {
                lost.push(point.clone());
            }
            point.is_known_lost = !point.can_fire();
        }
        lost
    }

    /// Keeps each on its line or label.
    pub(crate) fn follow(&mut self, rebuild: &mut Rebuild) {
        let mut all = std::mem::take(self).by_id;
        for point in all.iter_mut().flatten() {
            match &mut point.trigger {
                Trigger::Execute(position) => rebuild.move_position(position),
                Trigger::Read(region) | Trigger::Write(region) => rebuild.move_region(region),
                Trigger::Outside(regions) => regions
                    .iter_mut()
                    .for_each(|region| rebuild.move_region(region)),
                Trigger::Pixel(_) | Trigger::Interrupt => {}
            }
            if let Some(condition) = &mut point.condition
                && let Ok(renewed) = Expression::parse(&condition.to_string(), rebuild.new)
            {
                *condition = renewed;
            }
            point.locate(rebuild.new);
            self.index(point);
        }
        self.by_id = all;
    }

    /// The addresses at which any of them could fire.
    pub(crate) fn marks(&mut self) -> &Marks {
        self.marks.get_or_insert_with(|| {
            let mut marks = Marks::default();
            for point in self.by_id.iter().flatten().filter(|point| point.enabled) {
                point.mark(&mut marks);
            }
            marks
        })
    }

    /// The breakpoint on the instruction that comes next.
    #[inline]
    pub(crate) fn on_next_instruction(&self, machine: &Machine, symbols: &Symbols) -> Option<Stop> {
        let pc = machine.registers().pc;
        for &(address, id) in self.by_low_byte.get(usize::from(pc as u8))? {
            if address == pc
                && let Some(point) = self.get(id)
                && point.enabled
                && point.condition_holds(machine)
                && point.code.iter().any(|code| symbols.is_at(code, machine))
            {
                return Some(Stop::Breakpoint(id));
            }
        }
        None
    }

    /// The watchpoint that the last instruction's accesses have set off.
    #[inline]
    pub(crate) fn on_accesses(
        &self,
        accesses: &[Access],
        machine: &Machine,
        symbols: &Symbols,
    ) -> Option<Stop> {
        accesses.iter().find_map(|&access| {
            let id =
                self.find_watchpoint(machine, |point| point.catches(&access, machine, symbols))?;
            Some(Stop::Watchpoint { id, access })
        })
    }

    /// The breakpoint for an interrupt that has just been taken.
    pub(crate) fn on_interrupt(&self, machine: &Machine) -> Option<Stop> {
        self.find_watchpoint(machine, |point| point.trigger == Trigger::Interrupt)
            .map(Stop::Breakpoint)
    }

    fn find_watchpoint(
        &self,
        machine: &Machine,
        is_set_off: impl Fn(&Breakpoint) -> bool,
    ) -> Option<u32> {
        let mut points = self.watchpoints.iter().filter_map(|&id| self.get(id));
        let point = points
            .find(|point| point.enabled && is_set_off(point) && point.condition_holds(machine))?;
        Some(point.id)
    }
}
