use dhr_machine::{Bank, Interrupt, Location, Registers, Switch};

use crate::rig::Rig;

const PROGRAM: Registers = Registers {
    pc: 0x6000,
    a: 1,
    x: 2,
    y: 3,
    s: 0x80,
    p: 0xF1,
};
const BANKING: [Switch; 6] = [
    Switch::AltZp,
    Switch::Page2,
    Switch::RamRd,
    Switch::RamWrt,
    Switch::LcRead,
    Switch::IntCxRom,
];

/// At `PROGRAM`, with `BANKING` all on or all off, and with the vector copied to the language card.
fn interruptible(banked: bool) -> Rig {
    let mut rig = Rig::ready();
    rig.poke(0x3FE, &[0x00, 0x03]);
    for address in [0xFFFE, 0xFFFF] {
        let byte = rig.peek(address);
        rig.poke_at(Location::new(Bank::Aux, address), byte);
    }
    rig.poke_at(Location::new(Bank::Aux, 0x100), 0xF0);
    for switch in BANKING.into_iter().chain([Switch::Store80]) {
        rig.set_switch(switch, banked);
    }
    rig.set_registers(PROGRAM);
    rig
}

#[test]
fn brk_saves_the_machine_and_shows_it() {
    for (banked, banks) in [(false, 0), (true, 0b1111_1011)] {
        let mut rig = interruptible(banked);
        rig.run_to(0xFA59);
        assert_eq!(BANKING.map(|switch| rig.is_on(switch)), [false; 6]);
        assert_eq!(rig.bytes(Bank::Main, 0x44, 6), [banks, 1, 2, 3, 0xF1, 0x80]);
        rig.run_to(0xFD1B);
        assert_eq!(rig.screen(), "\n6002-    A=01 X=02 Y=03 P=F1 S=80\n*");
    }
}

#[test]
fn an_irq_is_handled_in_main_memory_and_leaves_no_trace() {
    for banked in [false, true] {
        let mut rig = interruptible(banked);
        // LDA #0, TAX, TAY, BIT $CFFF, RTI
        for (address, byte) in (0x300..).zip([0xA9, 0, 0xAA, 0xA8, 0x2C, 0xFF, 0xCF, 0x40]) {
            rig.poke_at(Location::new(Bank::Main, address), byte);
        }
        let before = rig.registers();
        rig.interrupt(Interrupt::Irq);
        rig.run_to(0x300);
        assert!(!rig.carry());
        assert_eq!(BANKING.map(|switch| rig.is_on(switch)), [false; 6]);
        rig.run_to(PROGRAM.pc);
        assert_eq!(BANKING.map(|switch| rig.is_on(switch)), [banked; 6]);
        assert_eq!(rig.registers(), before);
    }
}

#[test]
fn nmi_goes_to_page_3() {
    let mut rig = Rig::ready();
    rig.interrupt(Interrupt::Nmi);
    assert_eq!(rig.registers().pc, 0x3FB);
}
