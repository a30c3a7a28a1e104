//! The kind of machine that a session starts: its ROMs, cards and frame rate.

use std::{path::PathBuf, sync::Arc};

use dhr_bundle::roms::UserRom;
use dhr_debugger::{Debuggee, Debugger, Firmware, Goal, MONITOR, Motion, Position, Written};
use dhr_host::MEGABYTE;
use dhr_machine::{Config, Machine, Registers, Roms};
use dhr_prodos::ProDos;

use crate::error::Error;

static FIRMWARE: Firmware = Firmware {
    rom: &dhr_bundle::SYSTEM_ROM,
    is_entry_point: dhr_bundle::is_entry_point,
    program: dhr_bundle::firmware,
};

const DISK_II_BOOT: u16 = 0xC600;
/// Far more than any ROM takes to look for a disk.
const START_UP_SECONDS: u64 = 4;

#[derive(Clone)]
pub(crate) struct System {
    roms: Roms,
    pub config: Config,
    /// The user's, for programs to start under.
    pub prodos: Option<Arc<ProDos>>,
}

impl System {
    pub fn new(config: Config) -> Self {
        let roms = dhr_bundle::built_in_roms();
        Self {
            roms,
            config,
            prodos: None,
        }
    }

    pub fn with_config(self, config: Config) -> Self {
        Self { config, ..self }
    }

    pub fn with_built_in_roms(self) -> Self {
        Self {
            roms: dhr_bundle::built_in_roms(),
            ..self
        }
    }

    /// The same with the user's ROMs, each in place of the one of its kind.
    pub fn with_roms(mut self, paths: &[PathBuf]) -> Result<Self, Error> {
        let files = paths
            .iter()
            .map(|path| dhr_host::read(path, MEGABYTE))
            .collect::<Result<Vec<_>, _>>()?;
        let roms = dhr_bundle::roms::recognise_all(&files)
            .map_err(|(index, cause)| Error::in_file(&paths[index], cause))?;
        for rom in roms {
            match rom {
                UserRom::System(rom) => self.roms.system = rom,
                UserRom::Video(rom) => self.roms.video = rom,
                UserRom::DiskII(rom) => self.roms.disk_ii = *rom,
            }
        }
        Ok(self)
    }

    /// Just switched on, to boot a disk.
    pub fn powered_on(&self) -> Debuggee {
        let mut debuggee = debuggee_of(Machine::with_config(self.roms.clone(), self.config));
        debuggee.stops_at_brk = false;
        debuggee
    }

    /// With its firmware initialised, about to enter the Monitor, and with its registers and counts at zero.
    pub fn initialised(&self) -> Debuggee {
        let debuggee = self.powered_on();
        let ready = if debuggee.firmware.is_some() {
            dhr_bundle::READY
        } else {
            DISK_II_BOOT
        };
        let mut start_up = run_to(debuggee, ready);
        let mut machine = start_up.machine().clone();
        machine.set_registers(Registers {
            pc: MONITOR,
            a: 0,
            x: 0,
            y: 0,
            s: 0xFF,
            p: 0x30,
        });
        machine.restart_counts();
        let mut debuggee = debuggee_of(machine);
        debuggee.written = Written::new(0, move || start_up.written());
        debuggee
    }
}

pub(crate) fn debuggee_of(machine: Machine) -> Debuggee {
    let has_our_firmware = *machine.roms().system == dhr_bundle::SYSTEM_ROM;
    Debuggee::new(machine, has_our_firmware.then_some(&FIRMWARE))
}

/// Runs until the machine first reaches an address, or until it has had ample time to.
pub(crate) fn run_to(debuggee: Debuggee, address: u16) -> Debugger {
    run_until(Debugger::new(debuggee), Position::Address(address.into()))
}

pub(crate) fn run_until(mut debugger: Debugger, position: Position) -> Debugger {
    debugger.max_cycles = START_UP_SECONDS * debugger.machine().timing().cycles_per_second();
    let goal = Goal::Until {
        position,
        arrivals: 1,
    };
    debugger
        .start(&Motion::Run(goal))
        .expect("any address or BASIC line can be run to");
    debugger.advance(u64::MAX, &mut []);
    debugger
}
