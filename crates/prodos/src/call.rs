//! Running ProDOS on a machine that nobody is watching.

use dhr_machine::{Bank, Location, Machine, Observer, Registers};

use crate::{error::Error, system::SYSTEM_ADDRESS};

/// A system program finds its own path here.
const OWN_PATH: u16 = 0x0280;
const LONGEST_PATH: usize = 64;
const IO_SPACE: u16 = 0xC000;

/// Enough to search every drive.
const PATIENCE_SECONDS: u64 = 20;

/// Makes a call whose only parameter is a path, and gives its error number, which is 0 for none.
/// It overwrites `OWN_PATH` and a few bytes at `SYSTEM_ADDRESS`.
pub fn call_with_path(machine: &mut Machine, number: u8, path: &str) -> Result<u8, Error> {
    // `JSR $BF00`, the number and the address of the parameters, a spare byte, and the parameters.
    let code = [0x20, 0x00, 0xBF, number, 0x07, 0x20, 0x00, 0x01, 0x80, 0x02];
    store_path(machine, path);
    store(machine, SYSTEM_ADDRESS, &code);
    machine.set_registers(Registers {
        pc: SYSTEM_ADDRESS,
        ..machine.registers()
    });
    run_to(machine, SYSTEM_ADDRESS + 6, deadline(machine))?;
    store(machine, SYSTEM_ADDRESS, &code.map(|_| 0));
    Ok(machine.registers().a)
}

pub fn deadline(machine: &Machine) -> u64 {
    machine.cycles() + PATIENCE_SECONDS * machine.timing().cycles_per_second()
}

pub fn store(machine: &mut Machine, address: u16, bytes: &[u8]) {
    for (at, &byte) in (address..IO_SPACE).zip(bytes) {
        machine.poke_at(Location::new(Bank::Main, at), byte);
    }
}

pub fn store_path(machine: &mut Machine, path: &str) {
    let path = &path.as_bytes()[..path.len().min(LONGEST_PATH)];
    store(machine, OWN_PATH, &[&[path.len() as u8], path].concat());
}

/// Runs at least one instruction.
pub fn run_to(machine: &mut Machine, address: u16, limit: u64) -> Result<(), Error> {
    let mut arrival = Arrival {
        address,
        after: machine.cycles(),
    };
    machine
        .run(limit, &mut arrival, None)
        .then_some(())
        .ok_or(Error::DidNotStart)
}

struct Arrival {
    address: u16,
    after: u64,
}

impl Observer for Arrival {
    fn before(&mut self, registers: Registers, _: Location, cycles: u64) -> bool {
        registers.pc == self.address && cycles > self.after
    }
}
