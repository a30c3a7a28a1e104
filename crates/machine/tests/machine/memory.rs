use dhr_machine::{Bank, Location, Switch::*};
use dhr_opcodes::{Mnemonic::*, Mode::*};

use crate::*;

#[test]
fn locations_name_each_byte_once() {
    let mut seen = vec![false; Location::COUNT];
    for bank in [
        Bank::Main,
        Bank::Aux,
        Bank::Main1,
        Bank::Aux1,
        Bank::Rom,
        Bank::Io,
    ] {
        for address in 0..=0xFFFF {
            let at = Location::new(bank, address);
            assert_eq!(
                (at.address(), Location::new(at.bank(), address)),
                (address, at)
            );
            seen[at.index()] = true;
        }
    }
    assert!(seen.iter().all(|&seen| seen));
    assert_eq!(Location::new(Bank::Main1, 0xE000), main_at(0xE000));
    assert_eq!(Location::new(Bank::Aux1, 0xD000).to_string(), "aux1/D000");
    assert_eq!(aux_at(0xC300).bank(), Bank::Io);
}

#[test]
fn every_combination_of_switches_picks_the_documented_bank() {
    const BANKING: [Switch; 9] = [
        Store80, Page2, Hires, RamRd, RamWrt, AltZp, Bank2, LcRead, LcWrite,
    ];
    let mut machine = machine(&[]);
    // Flipping one switch at a time, from every combination, shows that each reroutes all that it should.
    for (combination, flipped) in
        (0..1 << BANKING.len()).flat_map(|combination| BANKING.map(|switch| (combination, switch)))
    {
        for (bit, switch) in BANKING.into_iter().enumerate() {
            machine.set_switch(switch, combination >> bit & 1 != 0);
        }
        machine.set_switch(flipped, !machine.switches().get(flipped));
        let on = |switch| machine.switches().get(switch);
        let side = |switch| if on(switch) { Bank::Aux } else { Bank::Main };
        let bank = |address, ram, card| match address {
            0x400..0x800 if on(Store80) => side(Page2),
            0x2000..0x4000 if on(Store80) && on(Hires) => side(Page2),
            0x200..0xC000 => side(ram),
            0xC000..0xD000 => Bank::Io,
            0xD000.. if !on(card) => Bank::Rom,
            0xD000..0xE000 if !on(Bank2) && on(AltZp) => Bank::Aux1,
            0xD000..0xE000 if !on(Bank2) => Bank::Main1,
            _ => side(AltZp),
        };
        for address in (0..=0xFFFF).step_by(0xFF) {
            let (read, write) = (machine.locate_read(address), machine.locate_write(address));
            assert_eq!(
                (read.bank(), read.address()),
                (bank(address, RamRd, LcRead), address),
                "{machine:?}"
            );
            assert_eq!(
                (write.bank(), write.address()),
                (bank(address, RamWrt, LcWrite), address),
                "{machine:?}"
            );
        }
    }
}

#[test]
fn altzp_moves_the_zero_page_and_the_stack() {
    let machine = after(&[
        (Sta, Absolute, 0xC009),
        (Lda, Immediate, 5),
        (Sta, ZeroPage, 0x80),
        (Pha, Implied, 0),
    ]);
    assert_eq!(
        [aux_at(0x80), aux_at(0x1FF), main_at(0x80), main_at(0x1FF)].map(|at| machine.peek_at(at)),
        [5, 5, 0, 0]
    );
}

#[test]
fn the_language_card_takes_two_odd_reads_to_enable_writing() {
    let (read, write) = (
        |address| (Lda, Absolute, address),
        |address| (Sta, Absolute, address),
    );
    let cases: [(&[Line], [bool; 3]); 9] = [
        (&[read(0xC080)], [true, true, false]),
        (&[read(0xC081)], [true, false, false]),
        (&[read(0xC081), read(0xC081)], [true, false, true]),
        (&[read(0xC085), read(0xC08F)], [false, true, true]),
        (&[read(0xC08B), write(0xC08B)], [false, true, false]),
        (
            &[read(0xC08B), write(0xC08B), read(0xC08B)],
            [false, true, false],
        ),
        (
            &[read(0xC08B), read(0xC08B), write(0xC08B)],
            [false, true, true],
        ),
        (
            &[read(0xC08B), read(0xC08B), write(0xC08A)],
            [false, false, false],
        ),
        (&[(Inc, Absolute, 0xC08B)], [false, true, true]),
    ];
    for (program, want) in cases {
        let switches = after(&[&[read(0xC082)], program].concat()).switches();
        assert_eq!(
            [Bank2, LcRead, LcWrite].map(|switch| switches.get(switch)),
            want,
            "{program:X?}"
        );
    }
}

#[test]
fn rom_cannot_be_written() {
    let mut machine = after(&[
        (Bit, Absolute, 0xC082),
        (Sta, Absolute, 0xC007),
        (Stz, Absolute, 0xE000),
        (Stz, Absolute, 0xC100),
    ]);
    machine.poke_at(Location::new(Bank::Rom, 0xE000), 0);
    assert_eq!([machine.peek(0xE000), machine.peek(0xC100)], [0xE0, 0xC1]);
}

#[test]
fn slot_rom_switches_pick_between_cards_and_the_internal_rom() {
    // With no card there, the bus floats, and all that the scanner can fetch is zero.
    let pages = |machine: &Machine| {
        [0xC100, 0xC300, 0xC600, 0xC800, 0xCF00].map(|address| machine.peek(address))
    };
    let cases: [(&[u16], [u8; 5]); 8] = [
        (&[], [0, 0xC3, DISK_II_BYTE, 0, 0]),
        (&[0xC3FF], [0, 0xC3, DISK_II_BYTE, 0xC8, 0xCF]),
        (&[0xC300, 0xCFFF], [0, 0xC3, DISK_II_BYTE, 0, 0]),
        (&[0xC00B, 0xC300], [0, 0, DISK_II_BYTE, 0, 0]),
        (&[0xC300, 0xC00B], [0, 0, DISK_II_BYTE, 0xC8, 0xCF]),
        (&[0xC00B, 0xC007], [0xC1, 0xC3, 0xC6, 0xC8, 0xCF]),
        (
            &[0xC007, 0xC300, 0xC006],
            [0, 0xC3, DISK_II_BYTE, 0xC8, 0xCF],
        ),
        (
            &[0xC300, 0xC007, 0xCFFF, 0xC006],
            [0, 0xC3, DISK_II_BYTE, 0, 0],
        ),
    ];
    for (touched, want) in cases {
        for by in [Lda, Sta] {
            let program = touched
                .iter()
                .map(|&address| (if address < 0xC010 { Sta } else { by }, Absolute, address));
            assert_eq!(
                pages(&after(&program.collect::<Vec<_>>())),
                want,
                "{by:?} {touched:X?}"
            );
        }
    }
}

#[test]
fn running_in_slot_3_latches_the_internal_rom() {
    let mut machine = after(&[(Jmp, Absolute, 0xC300)]);
    assert!(!machine.switches().get(IntC8Rom));
    step(&mut machine);
    assert!(machine.switches().get(IntC8Rom));
}

#[test]
fn reset_clears_the_banking_switches_but_not_the_picture() {
    let mut machine = machine(&[]);
    for switch in Switch::ALL {
        machine.set_switch(switch, true);
    }
    machine.reset();
    assert_eq!(
        machine.switches(),
        [Text, Mixed, Bank2, LcWrite].into_iter().collect()
    );
}
