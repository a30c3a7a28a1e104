//! The observer that watches a replay, and hands what it sees to each part of the timeline.

use dhr_applesoft::interpreter::CURLIN;
use dhr_machine::{Bank, Location, Machine, Observer, Registers};
use dhr_opcodes::Mnemonic;

use super::{
    calls::{Calls, Instruction},
    screen::{Screen, is_in_a_page},
    waits::Waits,
};
use crate::{basic, debuggee::Debuggee};

const BASIC_LINE: [Location; 2] = [
    Location::new(Bank::Main, CURLIN),
    Location::new(Bank::Main, CURLIN + 1),
];

/// An access to `$C000-$C0FF`, or an interrupt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub cycle: u64,
    pub by: Instruction,
    pub kind: EventKind,
    /// Whether it changed the mode or the page on display.
    pub changes_display: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Read(u16),
    Write(u16),
    Interrupt { handler: u16 },
}

pub(super) struct Recorder {
    pub calls: Calls,
    pub waits: Waits,
    pub events: Vec<Event>,
    pub screen: Screen,
    current: Instruction,
    basic_line: [u8; 2],
    /// What the current instruction did. It is given its cycles once the instruction has ended.
    accesses: Vec<EventKind>,
    transfer: Option<Transfer>,
    /// Whether the run should stop, so that the display's switches can be read from the machine.
    wants_machine: bool,
}

struct Transfer {
    by: Mnemonic,
    to: u16,
    s: u8,
}

impl Recorder {
    pub fn new(start: &Debuggee) -> Self {
        let machine = &start.machine;
        Self {
            calls: Calls::new(start.call_stack(), machine.cycles()),
            waits: Waits::new(machine.timing(), machine.cycles()),
            events: Vec::new(),
            screen: Screen::new(machine.display()),
            current: Instruction::default(),
            basic_line: basic::memory(machine).word(CURLIN).to_le_bytes(),
            accesses: Vec::new(),
            transfer: None,
            wants_machine: false,
        }
    }

    /// After each run.
    pub fn catch_up(&mut self, machine: &Machine) {
        let now = machine.cycles();
        self.end_instruction(now);
        if (self.screen).note_display(machine.display(), now, self.current) {
            self.waits.draw();
            if let Some(event) = self.events.last_mut() {
                event.changes_display |= self.wants_machine;
            }
        }
        self.wants_machine = false;
    }

    #[inline(always)]
    fn start_instruction(&mut self, pc: u16, now: u64) {
        self.end_instruction(now);
        self.current = Instruction {
            start: now,
            pc,
            span: self.calls.current(),
            basic_line: u16::from_le_bytes(self.basic_line),
        };
    }

    #[inline(always)]
    fn end_instruction(&mut self, now: u64) {
        self.screen.end_instruction(now);
        if !self.accesses.is_empty() {
            self.date_accesses(now);
        }
        if let Some(Transfer { by, to, s }) = self.transfer.take() {
            match by {
                Mnemonic::Jsr => self.calls.enter(self.current, to, s.wrapping_add(2), false),
                Mnemonic::Brk => self.calls.enter(self.current, to, s.wrapping_add(3), false),
                _ => self.calls.leave(s, now),
            }
        }
    }

    /// An instruction's accesses to its operand take its last cycles.
    #[inline(never)]
    fn date_accesses(&mut self, now: u64) {
        let cycles = now - self.accesses.len() as u64..;
        let events = (self.accesses.drain(..).zip(cycles)).map(|(kind, cycle)| Event {
            cycle,
            by: self.current,
            kind,
            changes_display: false,
        });
        self.events.extend(events);
    }

    #[inline(never)]
    fn access(&mut self, kind: EventKind) {
        self.accesses.push(kind);
        self.wants_machine |= matches!(
            kind,
            EventKind::Write(0xC000..0xC002 | 0xC00C..0xC010 | 0xC050..0xC060)
                | EventKind::Read(0xC050..0xC060)
        );
    }
}

impl Observer for Recorder {
    #[inline(always)]
    fn before(&mut self, registers: Registers, _: Location, cycles: u64) -> bool {
        if self.wants_machine {
            return true;
        }
        self.start_instruction(registers.pc, cycles);
        (self.waits).before(registers, cycles, self.calls.is_in_handler());
        false
    }

    #[inline(always)]
    fn read(&mut self, _: Location, address: u16) {
        self.waits.read(address);
        if address >> 8 == 0xC0 {
            self.access(EventKind::Read(address));
        }
    }

    #[inline(always)]
    fn write(&mut self, at: Location, address: u16, old: u8, new: u8) {
        self.waits.write(address);
        if address >> 8 == 0xC0 {
            self.access(EventKind::Write(address));
        } else if is_in_a_page(address) {
            self.screen.write(at, old, new, self.current);
            if self.screen.has_displayed(address) {
                self.waits.draw();
            }
        } else if let Some(half) = BASIC_LINE.iter().position(|&byte| byte == at) {
            self.basic_line[half] = new;
        }
    }

    #[inline(always)]
    fn transfer(&mut self, by: Mnemonic, _: u16, to: u16, _: Location, s: u8) -> bool {
        if by != Mnemonic::Jmp {
            self.transfer = Some(Transfer { by, to, s });
            self.waits.call_or_return();
        }
        false
    }

    fn interrupt(&mut self, from: u16, handler: u16, _: Location, s: u8, cycles: u64) -> bool {
        self.start_instruction(from, cycles);
        (self.calls).enter(self.current, handler, s.wrapping_add(3), true);
        self.waits.interrupt(cycles);
        self.events.push(Event {
            cycle: cycles,
            by: self.current,
            kind: EventKind::Interrupt { handler },
            changes_display: false,
        });
        false
    }
}
