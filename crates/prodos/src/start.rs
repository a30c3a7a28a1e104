//! A machine on which ProDOS has booted, ready for a program to be put into it.
//!
//! ProDOS really boots, from a disk that exists only meanwhile, so any version works and finds the
//! cards as it would. Source for its calls and addresses: the ProDOS 8 Technical Reference Manual,
//! chapters 4 and 5.

use std::ops::Range;

use dhr_disk::{Disk, Drive};
use dhr_machine::{Location, Machine, Observer, Registers};
use dhr_volume::{File, FileType};

use crate::{
    call::{call_with_path, deadline, run_to, store, store_path},
    error::Error,
    system::{ProDos, SYSTEM_ADDRESS},
};

/// What ProDOS leaves to a program in main memory.
pub const PROGRAM_MEMORY: Range<usize> = 0x0200..0xBF00;

/// The length of the name of the program that BASIC.SYSTEM is to run first.
const STARTUP_NAME: u16 = 0x2006;

/// The QUIT call jumps through this to ProDOS's program selector. It is pointed at the address with
/// which programs for DOS end, where the debugger reports that the program has returned.
const QUIT_VECTOR: u16 = 0xBF04;
const DOS_WARM_START: u16 = 0x03D0;

const TEXT_SCREEN: Range<u16> = 0x0400..0x0800;
const KEYBOARD: u16 = 0xC000;

/// The system program that is booted. It only marks the place, since PRODOS itself begins at the
/// same address.
const PLACEHOLDER: &[u8] = b"\x4C\x00\x20DHR";

const SET_PREFIX: u8 = 0xC6;

/// What a program is to find when it starts.
pub struct Launch<'a> {
    pub disks: &'a [(Drive, Disk)],
    /// A directory on one of the disks, such as `/GAME/LEVELS`.
    pub prefix: &'a str,
    /// The program's own, within that.
    pub name: &'a str,
    /// Whether BASIC.SYSTEM is to be waiting at its prompt.
    pub needs_basic_system: bool,
}

impl ProDos {
    /// Whether it boots on a machine that has just been switched on.
    pub fn check(&self, mut machine: Machine) -> Result<(), Error> {
        self.boot(&mut machine)
    }

    fn boot(&self, machine: &mut Machine) -> Result<(), Error> {
        let mut volume = self.boot_volume("DHR.START", 256, 0)?;
        volume.write(
            "START.SYSTEM",
            &File::new(FileType::SYSTEM, SYSTEM_ADDRESS, PLACEHOLDER),
        )?;
        machine
            .slots_mut()
            .insert(Drive::Block1, volume.disk().clone());
        let limit = deadline(machine);
        while !(SYSTEM_ADDRESS..)
            .zip(PLACEHOLDER)
            .all(|(at, &byte)| machine.peek(at) == byte)
        {
            run_to(machine, SYSTEM_ADDRESS, limit)?;
        }
        machine.slots_mut().eject(Drive::Block1);
        Ok(())
    }

    /// `machine` has just been switched on, and its drives are empty.
    pub fn start(&self, mut machine: Machine, launch: &Launch) -> Result<Machine, Error> {
        self.boot(&mut machine)?;
        let limit = deadline(&machine);
        for (drive, disk) in launch.disks {
            machine.slots_mut().insert(*drive, disk.clone());
        }
        if let code @ 1.. = call_with_path(&mut machine, SET_PREFIX, launch.prefix)? {
            return Err(Error::Prefix {
                prefix: launch.prefix.into(),
                code,
            });
        }

        store_path(&mut machine, &format!("{}/{}", launch.prefix, launch.name));

        if launch.needs_basic_system {
            store(&mut machine, SYSTEM_ADDRESS, &self.basic()?.bytes);
            store(&mut machine, STARTUP_NAME, &[0]);
            machine.set_registers(Registers {
                pc: SYSTEM_ADDRESS,
                ..machine.registers()
            });
            if !machine.run(limit, &mut WaitsForKey::default(), None) {
                return Err(Error::DidNotStart);
            }
        } else {
            store(&mut machine, QUIT_VECTOR, &DOS_WARM_START.to_le_bytes());
            clear_screen(&mut machine);
        }
        Ok(machine)
    }
}

/// ProDOS leaves its title there. The last 8 bytes of each 128 belong to the cards.
fn clear_screen(machine: &mut Machine) {
    for rows in TEXT_SCREEN.step_by(0x80) {
        store(machine, rows, &[b' ' | 0x80; 120]);
    }
}

/// Printing looks at the keyboard once a line, so many looks mean waiting.
#[derive(Default)]
struct WaitsForKey {
    looks: usize,
}

impl Observer for WaitsForKey {
    fn before(&mut self, _: Registers, _: Location, _: u64) -> bool {
        self.looks > 200
    }

    fn read(&mut self, _: Location, address: u16) {
        self.looks += usize::from(address == KEYBOARD);
    }
}
