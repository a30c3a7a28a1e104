#![no_main]

use std::sync::{Arc, LazyLock};

use dhr_disk::{Disk, Drive};
use dhr_machine::{Bank, Location, Machine, Roms, Scanner, Timing};

/// Every vector points at `$0808`, and both kinds of drive hold a disk.
static READY: LazyLock<Machine> = LazyLock::new(|| {
    let roms = Roms {
        system: Arc::new([8; 0x4000]),
        video: Arc::new([0; 0x800]),
        disk_ii: [0; 256],
        block: [0; 256],
        ..Roms::default()
    };
    let mut machine = Machine::new(roms);
    for drive in [Drive::Floppy1, Drive::Block1] {
        machine
            .slots_mut()
            .insert(drive, Disk::from_image(&vec![0; 143_360], "po").unwrap());
    }
    machine
});

libfuzzer_sys::fuzz_target!(|program: &[u8]| {
    let mut machine = READY.clone();
    for (address, &byte) in (0x0808..0xC000).zip(program) {
        machine.poke_at(Location::new(Bank::Main, address), byte);
    }
    let mut scanner = Scanner::new(&machine);
    machine.run(Timing::Ntsc.cycles_per_frame(), &mut (), Some(&mut scanner));
});
