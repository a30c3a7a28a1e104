use dhr_disk::{Disk, Drive};
use dhr_opcodes::{Mnemonic::*, Mode::*};

use crate::*;

fn volume() -> Disk {
    Disk::from_image(&[0x5A; 16 * 512], "hdv").unwrap()
}

#[test]
fn slot_7_has_a_rom_only_while_it_has_a_disk() {
    let mut machine = machine(&[]);
    assert_eq!(machine.peek(0xC700), 0);
    machine.slots_mut().insert(Drive::Block2, volume());
    assert_eq!(machine.peek(0xC700), BLOCK_BYTE);
}

#[test]
fn a_block_lands_where_the_cpu_would_write_and_is_observed() {
    let mut machine = machine(&[(Sta, Absolute, 0xC005), (Sta, Absolute, 0xC0F0)]);
    machine.slots_mut().insert(Drive::Block1, volume());
    // Read block 2 of slot 7, drive 1, to $BF00: its second half falls on the soft switches.
    poke(&mut machine, Bank::Main, 0x42, &[1, 0x70, 0x00, 0xBF, 2, 0]);
    let stores = events(&mut machine, 8)
        .into_iter()
        .filter(|event| matches!(event, Event::Write(at, ..) if at.is_ram()));
    assert!(stores.eq((0xBF00..0xC000).map(|address| Event::Write(aux_at(address), 0, 0x5A))));
    assert!(machine.switches().get(Switch::Text) && !machine.switches().get(Switch::AltZp));
}

#[test]
fn a_floppy_can_be_read_and_stops_when_the_power_goes() {
    let mut machine = machine(&[
        (Bit, Absolute, 0xC0E9),
        (Lda, Absolute, 0xC0EC),
        (Bpl, Relative, 0xFB),
        (Sta, AbsoluteX, 0x300),
        (Inx, Implied, 0),
        (Bra, Relative, 0xF5),
    ]);
    machine.slots_mut().insert(
        Drive::Floppy1,
        Disk::from_image(&vec![0; 143_360], "dsk").unwrap(),
    );
    machine.run(250 * 32, &mut (), None);
    let nibbles: Vec<_> = (0x300..0x400)
        .map(|address| machine.peek(address))
        .collect();
    assert!(
        nibbles.windows(3).any(|field| field == [0xD5, 0xAA, 0x96]),
        "{nibbles:02X?}"
    );
    let spins = |machine: &Machine| {
        machine
            .slots()
            .is_busy(Drive::Floppy1, machine.device_time())
    };
    assert!(spins(&machine));
    machine.power_cycle();
    assert!(!spins(&machine) && machine.slots().disk(Drive::Floppy1).is_some());
}
