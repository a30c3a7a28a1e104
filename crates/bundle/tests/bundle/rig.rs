//! A machine on our firmware, and short ways to drive it.

use std::ops::{Deref, DerefMut};

use dhr_bundle::{READY, is_entry_point};
use dhr_machine::{Bank, Location, Machine, Observer, Registers, Switch, Timing};

pub const HOME: u16 = 0xFC58;
pub const COUT: u16 = 0xFDED;
pub const CARRY: u8 = 0x01;
/// Where called routines return to.
const CALLER: u16 = 0xBF80;

#[derive(Clone)]
pub struct Rig {
    machine: Machine,
    /// The cycle of each click of the speaker.
    pub clicks: Vec<u64>,
}

struct Until<'a> {
    address: Option<u16>,
    clicks: &'a mut Vec<u64>,
}

impl Observer for Until<'_> {
    fn before(&mut self, registers: Registers, _: Location, _: u64) -> bool {
        Some(registers.pc) == self.address
    }

    fn brk(&mut self, at: Location) -> bool {
        assert_ne!(
            at.bank(),
            Bank::Rom,
            "ran into missing ROM at {:04X}",
            at.address()
        );
        false
    }

    fn sound(&mut self, event: dhr_machine::SoundEvent) {
        self.clicks.push(event.cycle);
    }
}

impl Rig {
    pub fn powered_on() -> Self {
        let roms = dhr_bundle::built_in_roms();
        Self {
            machine: Machine::new(roms),
            clicks: Vec::new(),
        }
    }

    pub fn ready() -> Self {
        let mut rig = Self::powered_on();
        rig.run_to(READY);
        rig
    }

    /// With slot 3's firmware on.
    pub fn wide() -> Self {
        let mut rig = Self::ready();
        rig.call(0xC300, [0x8C, 0, 0]);
        rig
    }

    pub fn run_to(&mut self, address: u16) {
        assert!(self.run(Some(address), 5), "never reached {address:04X}");
    }

    pub fn run_for(&mut self, seconds: u64) {
        self.run(None, seconds);
    }

    fn run(&mut self, address: Option<u16>, seconds: u64) -> bool {
        let end = self.cycles() + seconds * Timing::Ntsc.cycles_per_second();
        self.machine.run(
            end,
            &mut Until {
                address,
                clicks: &mut self.clicks,
            },
            None,
        )
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Registers)) {
        let mut registers = self.registers();
        change(&mut registers);
        self.set_registers(registers);
    }

    /// Calls an entry point with A, X and Y, and gives them back as it left them.
    pub fn call(&mut self, entry: u16, registers: [u8; 3]) -> [u8; 3] {
        self.enter(entry, registers);
        self.finish()
    }

    pub fn enter(&mut self, entry: u16, [a, x, y]: [u8; 3]) {
        assert!(
            entry < 0xD000 || is_entry_point(entry),
            "{entry:04X} is not an entry point"
        );
        self.poke(0x1FE, &(CALLER - 1).to_le_bytes());
        self.edit(|registers| {
            *registers = Registers {
                pc: entry,
                a,
                x,
                y,
                s: 0xFD,
                p: registers.p,
            }
        });
    }

    pub fn finish(&mut self) -> [u8; 3] {
        self.run_to(CALLER);
        let Registers { a, x, y, .. } = self.registers();
        [a, x, y]
    }

    pub fn carry(&self) -> bool {
        self.registers().p & CARRY != 0
    }

    pub fn print(&mut self, text: &str) {
        for character in text.bytes().map(|byte| byte | 0x80) {
            assert_eq!(
                self.call(COUT, [character, 0x12, 0x34]),
                [character, 0x12, 0x34],
                "COUT keeps the registers"
            );
        }
    }

    pub fn poke(&mut self, address: u16, bytes: &[u8]) {
        for (address, &byte) in (address..=0xFFFF).zip(bytes) {
            self.touch(address, Some(byte));
        }
    }

    pub fn bytes(&self, bank: Bank, address: u16, count: u16) -> Vec<u8> {
        (address..address + count)
            .map(|address| self.peek_at(Location::new(bank, address)))
            .collect()
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address + 1)])
    }

    pub fn is_on(&self, switch: Switch) -> bool {
        self.switches().get(switch)
    }

    /// The text screen, without trailing spaces and empty rows.
    pub fn screen(&self) -> String {
        self.text()
            .each_ref()
            .map(|row| row.trim_end())
            .join("\n")
            .trim_end()
            .into()
    }
}

impl Deref for Rig {
    type Target = Machine;

    fn deref(&self) -> &Machine {
        &self.machine
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Machine {
        &mut self.machine
    }
}

pub fn text_row(row: u8) -> u16 {
    0x400 + u16::from(row % 8) * 0x80 + u16::from(row / 8) * 40
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(6502);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
