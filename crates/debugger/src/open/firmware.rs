//! The ROMs in use, and the machine as they leave it after power-on.

use std::path::PathBuf;

use dhr_bundle::roms::UserRom;
use dhr_history::{History, MONITOR, Mark, Marks, State, Watch};
use dhr_machine::{CYCLES_PER_SECOND, Machine, Registers, Roms};

use crate::{Error, drives::DISK_II_BOOT};

/// Far more than any ROM takes to look for a disk.
const START_UP_LIMIT: u64 = 4 * CYCLES_PER_SECOND;

pub(super) fn built_in() -> Roms {
    dhr_bundle::built_in_roms()
}

/// The user's ROMs, and ours for the rest.
pub(super) fn read(paths: &[PathBuf]) -> Result<Roms, Error> {
    let files: Vec<_> = paths
        .iter()
        .map(|path| dhr_host::read(path, dhr_host::MEGABYTE))
        .collect::<Result<_, _>>()?;
    let mut roms = built_in();
    for rom in dhr_bundle::roms::recognise_all(&files)
        .map_err(|(index, cause)| Error::in_file(&paths[index], cause))?
    {
        match rom {
            UserRom::System(rom) => roms.system = rom,
            UserRom::Video(rom) => roms.video = rom,
            UserRom::DiskII(rom) => roms.disk_ii = *rom,
        }
    }
    Ok(roms)
}

pub(super) fn state_of(machine: Machine) -> State {
    let is_ours = *machine.roms().system == dhr_bundle::SYSTEM_ROM;
    State::new(machine, is_ours.then_some(dhr_bundle::is_entry_point))
}

/// The machine with its firmware initialised, at the Monitor's door, with registers and counts at zero.
pub(super) fn initialised(roms: &Roms) -> State {
    let mut history = History::new(state_of(Machine::new(roms.clone())));
    let ready = if history.state().is_entry_point.is_some() {
        dhr_bundle::READY
    } else {
        DISK_II_BOOT
    };
    let mut marks = Marks::default();
    marks.add(Mark::Execute, ready..=ready);
    let mut watch = Watch {
        marks: Some(marks),
        ..Watch::default()
    };
    while history.state().machine.registers().pc != ready && history.cycles() < START_UP_LIMIT {
        history.run(START_UP_LIMIT, &mut watch);
    }
    let mut machine = history.state().machine.clone();
    machine.set_registers(Registers {
        pc: MONITOR,
        a: 0,
        x: 0,
        y: 0,
        s: 0xFF,
        p: 0x30,
    });
    machine.restart_counts();
    state_of(machine)
}
