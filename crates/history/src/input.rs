//! Everything that is done to the machine from outside.

use std::collections::VecDeque;

use dhr_disk::{Disk, Drive};
use dhr_machine::{CYCLES_PER_FRAME, Location, Machine, Registers, Switch};
use dhr_snapshot::PendingCall;

use crate::{MONITOR, State, probe::is_missing_rom};

/// A real keyboard has no queue, and games that never clear the strobe rely on the next key replacing the last.
const KEY_PATIENCE: u64 = 6 * CYCLES_PER_FRAME;
const CLEAR_STROBE: u16 = 0xC010;
const DECIMAL: u8 = 0x08;

#[derive(Clone)]
pub enum Input {
    Registers(Registers),
    /// A store in $C000-$CFFF goes over the bus, as a program's would.
    Store(Vec<(Location, u8)>),
    Switch(Switch, bool),
    /// Abandons the running program, and selects main memory and ROM.
    EnterMonitor,
    /// Starts a routine that returns to the Monitor.
    Go(u16),
    /// Starts a routine that returns to the present instruction.
    Call(u16),
    Type(Vec<u8>),
    KeyDown(u8),
    KeyUp,
    Button(usize, bool),
    Joystick(u8, u8),
    Reset,
    PowerCycle,
    /// A disk, with the owner's number for it, or none.
    Disk(Drive, Option<(Box<Disk>, usize)>),
    WriteProtect(Drive, bool),
}

impl Input {
    pub fn apply(&self, state: &mut State) {
        let machine = &mut state.machine;
        match self {
            Self::Registers(registers) => jump(state, *registers),
            Self::Store(bytes) => bytes
                .iter()
                .for_each(|&(at, byte)| store(machine, at, byte)),
            Self::Switch(switch, on) => machine.set_switch(*switch, *on),
            Self::EnterMonitor => enter_monitor(state),
            Self::Go(address) => start(state, *address, None),
            Self::Call(address) => {
                let resume = machine.registers().pc;
                start(state, *address, Some(resume));
            }
            Self::Type(keys) => machine.type_keys(keys),
            Self::KeyDown(key) => {
                if machine.pending_keys() == 0
                    && machine.cycles() > state.last_key_cycle + KEY_PATIENCE
                {
                    machine.touch(CLEAR_STROBE, None);
                }
                state.last_key_cycle = machine.cycles();
                machine.type_keys(&[*key]);
                machine.set_key_held(true);
            }
            Self::KeyUp => machine.set_key_held(false),
            Self::Button(number, down) => machine.set_button(*number, *down),
            Self::Joystick(x, y) => {
                machine.set_paddle(0, *x);
                machine.set_paddle(1, *y);
            }
            Self::Reset => {
                machine.reset();
                state.pending_calls.clear();
            }
            Self::PowerCycle => {
                machine.power_cycle();
                state.pending_calls.clear();
                state.stops_at_brk = state.disk_ids == [None; 4];
            }
            Self::Disk(drive, disk) => {
                machine.slots_mut().eject(*drive);
                state.disk_ids[drive.index()] = disk.as_ref().map(|(disk, id)| {
                    machine.slots_mut().insert(*drive, Disk::clone(disk));
                    *id
                });
            }
            Self::WriteProtect(drive, protected) => {
                if let Some(disk) = machine.slots_mut().disk_mut(*drive) {
                    disk.set_write_protected(*protected);
                }
            }
        }
    }

    fn size(&self) -> usize {
        let heap = match self {
            Self::Store(bytes) => size_of_val(bytes.as_slice()),
            Self::Type(keys) => keys.len(),
            _ => 0,
        };
        size_of::<(u64, Self)>() + heap
    }
}

fn store(machine: &mut Machine, at: Location, byte: u8) {
    match at.address() {
        address @ 0xC000..=0xCFFF => machine.touch(address, Some(byte)),
        _ => machine.poke_at(at, byte),
    }
}

fn enter_monitor(state: &mut State) {
    let machine = &mut state.machine;
    for switch in [
        Switch::RamRd,
        Switch::RamWrt,
        Switch::AltZp,
        Switch::IntCxRom,
        Switch::LcRead,
    ] {
        machine.set_switch(switch, false);
    }
    if machine.switches().get(Switch::Store80) {
        machine.set_switch(Switch::Page2, false);
    }
    let registers = machine.registers();
    machine.set_registers(Registers {
        pc: MONITOR,
        s: 0xFF,
        p: registers.p & !DECIMAL,
        ..registers
    });
    state.pending_calls.clear();
    state.stops_at_brk = true;
}

fn start(state: &mut State, address: u16, resume: Option<u16>) {
    let machine = &mut state.machine;
    let registers = machine.registers();
    for (below, byte) in (0..).zip((MONITOR - 1).to_be_bytes()) {
        machine.poke_at(
            machine.locate_write(0x100 | u16::from(registers.s.wrapping_sub(below))),
            byte,
        );
    }
    state.pending_calls.push(PendingCall {
        s: registers.s,
        resume,
    });
    jump(
        state,
        Registers {
            pc: address,
            s: registers.s.wrapping_sub(2),
            ..registers
        },
    );
}

/// A move of PC from outside is held to the same entry points as a program's jump.
fn jump(state: &mut State, registers: Registers) {
    if registers.pc != state.machine.registers().pc {
        let to = state.machine.locate_read(registers.pc);
        state.stranded_at = state
            .is_entry_point
            .is_some_and(|is_entry| is_missing_rom(is_entry, to))
            .then_some(registers.pc);
    }
    state.machine.set_registers(registers);
}

/// The inputs in order, each with its cycle. They keep their numbers when earlier ones are forgotten.
#[derive(Default)]
pub(crate) struct Log {
    inputs: VecDeque<(u64, Input)>,
    forgotten: usize,
    size: usize,
}

impl Log {
    pub fn get(&self, number: usize) -> Option<&(u64, Input)> {
        self.inputs.get(number.checked_sub(self.forgotten)?)
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn push(&mut self, cycle: u64, input: Input) {
        self.size += input.size();
        self.inputs.push_back((cycle, input));
    }

    pub fn truncate(&mut self, count: usize) {
        self.size -= self
            .inputs
            .drain(count - self.forgotten..)
            .map(|(_, input)| input.size())
            .sum::<usize>();
    }

    pub fn forget_before(&mut self, number: usize) {
        self.size -= self
            .inputs
            .drain(..number - self.forgotten)
            .map(|(_, input)| input.size())
            .sum::<usize>();
        self.forgotten = number;
    }
}
