//! The machine from outside, held against the documented behaviour of the hardware.

mod cpu;
mod display;
mod equipment;
mod input;
mod interrupts;
mod memory;
mod mockingboard;
mod observer;
mod pixel;
mod random;
mod scanner;
mod slots;
mod switches;
mod waiting;

use std::{array, sync::Arc};

use dhr_machine::{Bank, Location, Machine, Observer, Registers, Roms, SoundEvent, Switch};
use dhr_opcodes::{Mnemonic, Mode};

const ORIGIN: u16 = 0x6000;
const NMI_HANDLER: u16 = 0x0310;
const RESET_HANDLER: u16 = 0x0320;
const IRQ_HANDLER: u16 = 0x0330;

const DISK_II_BYTE: u8 = 0x66;
const BLOCK_BYTE: u8 = 0x77;

type Line = (Mnemonic, Mode, u16);

/// Each byte of the system ROM is the number of its page, and each row of a glyph is its code plus the row's number.
fn roms() -> Roms {
    let mut system = array::from_fn(|at| 0xC0 + (at >> 8) as u8);
    system[0x3FFA..].copy_from_slice(
        [NMI_HANDLER, RESET_HANDLER, IRQ_HANDLER]
            .map(u16::to_le_bytes)
            .as_flattened(),
    );
    let video = array::from_fn(|at| (at / 8 + at % 8) as u8 & 0x7F);
    Roms {
        system: Arc::new(system),
        video: Arc::new(video),
        disk_ii: [DISK_II_BYTE; 256],
        block: [BLOCK_BYTE; 256],
        ..Roms::default()
    }
}

/// About to run `program`, with all of the stack free.
fn machine(program: &[Line]) -> Machine {
    let mut machine = Machine::new(roms());
    let bytes = program.iter().flat_map(|&(mnemonic, mode, operand)| {
        let [low, high] = operand.to_le_bytes();
        [dhr_opcodes::encode(mnemonic, mode).unwrap(), low, high]
            .into_iter()
            .take(mode.size().into())
    });
    poke(&mut machine, Bank::Main, ORIGIN, &bytes.collect::<Vec<_>>());
    machine.set_registers(Registers {
        pc: ORIGIN,
        s: 0xFF,
        ..Registers::default()
    });
    machine
}

/// One that loops for ever, three cycles at a time.
fn idle_machine() -> Machine {
    machine(&[(Mnemonic::Jmp, Mode::Absolute, ORIGIN)])
}

fn after(program: &[Line]) -> Machine {
    let mut machine = machine(program);
    for _ in program {
        step(&mut machine);
    }
    machine
}

/// Gives the instruction's cycles.
fn step(machine: &mut Machine) -> u64 {
    let start = machine.cycles();
    machine.run(start + 1, &mut (), None);
    machine.cycles() - start
}

fn poke(machine: &mut Machine, bank: Bank, address: u16, bytes: &[u8]) {
    for (at, &byte) in bytes.iter().enumerate() {
        machine.poke_at(Location::new(bank, address + at as u16), byte);
    }
}

fn edit_registers(machine: &mut Machine, edit: impl FnOnce(&mut Registers)) {
    let mut registers = machine.registers();
    edit(&mut registers);
    machine.set_registers(registers);
}

/// Turns these display switches on, and the others off.
fn show(machine: &mut Machine, on: &[Switch]) {
    use Switch::{AltCharSet, Col80, Dhires, Hires, Mixed, Page2, Store80, Text};
    for switch in [
        Text, Mixed, Page2, Hires, Dhires, Col80, AltCharSet, Store80,
    ] {
        machine.set_switch(switch, on.contains(&switch));
    }
}

/// The same machine at another moment.
fn at_cycle(machine: &Machine, cycles: u64) -> Machine {
    dhr_machine::State {
        cycles,
        ..machine.into()
    }
    .into()
}

#[derive(Debug, PartialEq)]
enum Event {
    Read(Location),
    Write(Location, u8, u8),
    Transfer(Mnemonic, u16, Location, u8),
    Click(u64),
}

impl Observer for Log {
    fn read(&mut self, at: Location, _: u16) {
        self.0.push(Event::Read(at));
    }

    fn write(&mut self, at: Location, _: u16, old: u8, new: u8) {
        self.0.push(Event::Write(at, old, new));
    }

    fn transfer(&mut self, by: Mnemonic, from: u16, to: u16, lands_at: Location, s: u8) -> bool {
        assert_eq!(lands_at.address(), to);
        self.0.push(Event::Transfer(by, from, lands_at, s));
        false
    }

    fn sound(&mut self, event: SoundEvent) {
        self.0.push(Event::Click(event.cycle));
    }
}

struct Log(Vec<Event>);

/// What an observer sees up to a cycle.
fn events(machine: &mut Machine, until: u64) -> Vec<Event> {
    let mut log = Log(Vec::new());
    machine.run(until, &mut log, None);
    log.0
}

fn main_at(address: u16) -> Location {
    Location::new(Bank::Main, address)
}

fn aux_at(address: u16) -> Location {
    Location::new(Bank::Aux, address)
}
