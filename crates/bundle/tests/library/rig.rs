//! Assembles a program, and calls its routines while watching where they write.

use std::{collections::BTreeSet, sync::Arc};

use dhr_machine::{Bank, Location, Machine, Observer, Registers, Roms, SoundEvent, Switch};
use dhr_merlin::{Assembly, Diagnostics};
use dhr_program::SourceFile;
use fastrand::Rng;

use crate::picture::{HEIGHT, PAGES, Picture, Point, bytes_of_row};

/// Free memory for strings and art.
pub const DATA: u16 = 0x0800;
const RETURN: u16 = 0x0300;
const PATIENCE: u64 = 20_000_000;

pub fn assemble(text: &str) -> Result<Assembly, Diagnostics> {
    let main = SourceFile {
        path: "TEST.S".into(),
        built_in: true,
        text: text.into(),
    };
    let converter = dhr_convert::converter(dhr_bundle::DATA);
    dhr_merlin::assemble_with(&main, &dhr_bundle::LIBRARY, converter)
}

#[derive(Clone)]
pub struct Rig {
    pub machine: Machine,
    pub assembly: Arc<Assembly>,
    pub sounds: Vec<SoundEvent>,
    /// The page that routines should be drawing on.
    page: u16,
    /// By [`Location::index`].
    writable: Vec<bool>,
}

struct Guard<'a> {
    stop_at: u16,
    writable: &'a [bool],
    sounds: &'a mut Vec<SoundEvent>,
}

impl Observer for Guard<'_> {
    fn before(&mut self, registers: Registers, _: Location, _: u64) -> bool {
        registers.pc == self.stop_at
    }

    fn sound(&mut self, event: SoundEvent) {
        self.sounds.push(event);
    }

    fn write(&mut self, at: Location, address: u16, _: u8, _: u8) {
        assert!(
            at.bank() == Bank::Io || self.writable[at.index()],
            "a write to {address:04X} in {:?}",
            at.bank()
        );
    }
}

impl Rig {
    /// A program about to start. It may write to itself, the stack and page 1.
    pub fn new(source: &str) -> Self {
        let assembly = assemble(source).unwrap_or_else(|mistakes| panic!("{mistakes}"));
        assert!(assembly.warnings.is_empty(), "{}", assembly.warnings[0]);
        let roms = Roms {
            system: Arc::new([0; 0x4000]),
            video: Arc::new([0; 0x800]),
            disk_ii: [0; 256],
            block: [0; 256],
            ..Roms::default()
        };
        let (origin, bytes) = (assembly.origin, assembly.program.blocks()[0].bytes.to_vec());
        let writable = vec![false; Location::COUNT];
        let mut rig = Self {
            machine: Machine::new(roms),
            assembly: assembly.into(),
            sounds: Vec::new(),
            page: PAGES[0],
            writable,
        };
        rig.store(origin, &bytes);
        rig.machine.set_registers(Registers {
            pc: origin,
            s: 0xFF,
            ..Registers::default()
        });
        rig.allow(
            Bank::Main,
            (0x100..0x200).chain((origin..).take(bytes.len())),
        );
        rig.expect_drawing_on(PAGES[0]);
        rig
    }

    /// A program with library modules in it, after `DH_INIT`.
    pub fn initialised(source: &str) -> Self {
        let mut rig = Self::new(source);
        rig.allow(Bank::Main, 0x80..0xB0);
        rig.allow(Bank::Aux, rig.address("DH_INIT")..rig.address("DH_END"));
        rig.call("DH_INIT", 0);
        rig
    }

    pub fn library() -> Self {
        Self::initialised(" XC\n ORG $6000\n PUT DH.LIB\n")
    }

    /// The library with the modules that DH.LIB leaves out, but for those of sprites.
    pub fn kit() -> Self {
        let modules = "CORE LINE RECT PAGES POLYGON FLOOD UNPACK END RANDOM INPUT";
        let puts = modules.split(' ').map(|name| format!(" PUT DH.{name}\n"));
        Self::initialised(&format!(
            " ORG $6000\n{}",
            puts.collect::<Vec<_>>().concat()
        ))
    }

    /// The library drawing on the shown page 1, and on the hidden page 2.
    pub fn on_each_page() -> [Self; 2] {
        Self::library().with_each_page()
    }

    pub fn with_each_page(self) -> [Self; 2] {
        let shown = self;
        let mut hidden = shown.clone();
        hidden.call("DH_HIDE", 0);
        hidden.expect_drawing_on(PAGES[1]);
        [shown, hidden]
    }

    pub fn allow(&mut self, bank: Bank, addresses: impl Iterator<Item = u16>) {
        addresses.for_each(|address| self.writable[Location::new(bank, address).index()] = true);
    }

    pub fn forbid(&mut self, bank: Bank, addresses: impl Iterator<Item = u16>) {
        addresses.for_each(|address| self.writable[Location::new(bank, address).index()] = false);
    }

    /// Allows writes to that page's visible bytes, and not to the other's.
    pub fn expect_drawing_on(&mut self, page: u16) {
        self.page = page;
        for each in PAGES {
            (0..HEIGHT)
                .flat_map(|y| bytes_of_row(each, y))
                .for_each(|at| self.writable[at.index()] = each == page);
        }
    }

    pub fn address(&self, label: &str) -> u16 {
        let symbol = self
            .assembly
            .program
            .symbols
            .iter()
            .find(|symbol| symbol.name == label);
        symbol.unwrap_or_else(|| panic!("no {label}")).value
    }

    pub fn store(&mut self, address: u16, bytes: &[u8]) {
        (address..)
            .zip(bytes)
            .for_each(|(at, &byte)| self.machine.poke_at(Location::new(Bank::Main, at), byte));
    }

    pub fn set(&mut self, label: &str, bytes: &[u8]) {
        self.store(self.address(label), bytes);
    }

    pub fn get(&self, label: &str) -> u8 {
        self.machine.peek(self.address(label))
    }

    pub fn picture(&self) -> Picture {
        Picture::read(&self.machine, self.page)
    }

    pub fn show(&mut self, picture: &Picture) {
        picture.write(&mut self.machine, self.page);
    }

    /// Runs to the next arrival at `address`, and gives the cycles taken.
    pub fn run_to(&mut self, address: u16) -> u64 {
        let start = self.machine.cycles();
        self.machine.run(
            start + 1,
            &mut Guard {
                stop_at: 0,
                writable: &self.writable,
                sounds: &mut self.sounds,
            },
            None,
        );
        let mut guard = Guard {
            stop_at: address,
            writable: &self.writable,
            sounds: &mut self.sounds,
        };
        assert!(
            self.machine.run(start + PATIENCE, &mut guard, None),
            "{address:04X} was never reached"
        );
        self.machine.cycles() - start
    }

    /// Gives the cycles taken, the `RTS` included and the `JSR` not.
    pub fn call_with(&mut self, routine: &str, registers: Registers) -> u64 {
        self.store(0x1FE, &(RETURN - 1).to_le_bytes());
        self.machine.set_registers(Registers {
            pc: self.address(routine),
            s: 0xFD,
            ..registers
        });
        let cycles = self.run_to(RETURN);
        let switches = self.machine.switches();
        assert!(
            !switches.get(Switch::RamRd) && !switches.get(Switch::RamWrt),
            "{routine} left main memory"
        );
        assert_eq!(self.machine.registers().s, 0xFF, "{routine}'s stack");
        cycles
    }

    /// What a routine is not given varies from call to call: X, Y and the carry.
    pub fn call(&mut self, routine: &str, a: u8) -> u64 {
        let junk = self.machine.cycles() as u8;
        self.call_with(
            routine,
            Registers {
                a,
                x: junk,
                y: !junk,
                p: junk & 1,
                ..Registers::default()
            },
        )
    }

    /// Calls a routine that takes `DH_X0` to `DH_Y1`.
    pub fn shape(&mut self, routine: &str, corners: [u8; 4]) -> u64 {
        self.set("DH_X0", &corners);
        self.call(routine, 0)
    }
}

/// Finds exactly which pixels a routine draws, and that it draws nothing but the colour.
pub struct Canvas {
    rig: Rig,
    background: Picture,
    colour: u8,
}

impl Canvas {
    pub fn new(mut rig: Rig, rng: &mut Rng) -> Self {
        let colour = rng.u8(..16);
        let background = Picture::noise_without(colour, rng);
        rig.show(&background);
        rig.call("DH_COLOUR", colour);
        Self {
            rig,
            background,
            colour,
        }
    }

    pub fn on_each_page(rng: &mut Rng) -> [Self; 2] {
        Rig::on_each_page().map(|rig| Self::new(rig, rng))
    }

    pub fn drawn_by<T>(&self, draw: impl FnOnce(&mut Rig) -> T) -> BTreeSet<Point> {
        let mut rig = self.rig.clone();
        draw(&mut rig);
        let picture = rig.picture();
        let drawn = picture.differences(&self.background);
        assert_eq!(
            drawn
                .iter()
                .find(|&&point| picture.get(point) != self.colour),
            None,
            "not colour {}",
            self.colour
        );
        drawn
    }
}

/// Two points on the screen.
pub fn any_corners(rng: &mut Rng) -> [u8; 4] {
    [rng.u8(..140), rng.u8(..192), rng.u8(..140), rng.u8(..192)]
}
