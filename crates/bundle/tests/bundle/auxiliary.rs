use dhr_machine::{Bank, Location, Switch};

use crate::rig::{CARRY, Rig};

#[test]
fn auxmove_goes_either_way_and_keeps_the_switches() {
    for (flags, from, to) in [(CARRY, Bank::Main, Bank::Aux), (0, Bank::Aux, Bank::Main)] {
        for switch in [Switch::RamRd, Switch::RamWrt] {
            let mut rig = Rig::ready();
            for (address, byte) in (0x8FE..).zip(1..=4) {
                rig.poke_at(Location::new(from, address), byte);
            }
            rig.poke(0x3C, &[0xFE, 0x08, 0x00, 0x09, 0, 0, 0xFF, 0x1F]);
            rig.set_switch(switch, true);
            rig.edit(|registers| registers.p = flags);
            assert_eq!(rig.call(0xC311, [7, 8, 9]), [7, 8, 9]);
            assert_eq!(rig.bytes(to, 0x1FFF, 4), [1, 2, 3, 0]);
            assert!(rig.is_on(switch) && rig.is_on(Switch::RamRd) != rig.is_on(Switch::RamWrt));
        }
    }
}

#[test]
fn xfer_takes_its_banks_from_the_flags() {
    for (flags, auxiliary, stack) in [
        (0x00, false, false),
        (0x01, true, false),
        (0x40, false, true),
        (0x41, true, true),
    ] {
        let mut rig = Rig::ready();
        for switch in [Switch::RamRd, Switch::RamWrt] {
            rig.set_switch(switch, !auxiliary);
        }
        rig.poke(0x3ED, &[0x34, 0x12]);
        rig.edit(|registers| registers.p = flags);
        rig.enter(0xC314, [7, 8, 9]);
        rig.run_to(0x1234);
        let switches =
            [Switch::RamRd, Switch::RamWrt, Switch::AltZp].map(|switch| rig.is_on(switch));
        assert_eq!(switches, [auxiliary, auxiliary, stack]);
        let registers = rig.registers();
        assert_eq!(
            [registers.a, registers.x, registers.y, registers.s],
            [7, 8, 9, 0xFD]
        );
    }
}
