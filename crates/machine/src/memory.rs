//! RAM, ROM, and the maps from what the CPU asks for to what it gets.
//!
//! ```text
//! $0000-$01FF  ALTZP
//! $0200-$BFFF  RAMRD and RAMWRT; but with 80STORE, PAGE2 for $0400-$07FF and, with HIRES, for $2000-$3FFF
//! $C000-$C0FF  soft switches and cards
//! $C100-$CFFF  cards' ROMs, or the internal one: INTCXROM, SLOTC3ROM, INTC8ROM
//! $D000-$FFFF  ROM, or the language card: LCREAD, LCWRITE, BANK2, ALTZP
//! ```
//!
//! A map has a byte for each page, so a bank switch is a few wide stores.
//! Source: Jim Sather, *Understanding the Apple IIe*, chapter 5.

use crate::{
    Location, Switch, Switches,
    location::{AUX, BANK_1, RAM_SIZE, ROM},
};

/// Marks a page that is not plain memory. It puts the index out of range, so one test serves for bounds and for I/O.
const SPECIAL: usize = 0x8_0000;

/// For each page, bits 12-19 of the number that an address is exclusive-ored with to give its index.
#[derive(Clone, PartialEq)]
pub(crate) struct Map([u8; 256]);

impl Map {
    /// An index into [`Memory::bytes`], or past their end if the board must handle the access.
    #[inline(always)]
    pub fn index(&self, address: u16) -> usize {
        usize::from(address) ^ usize::from(self.0[usize::from(address >> 8)]) << 12
    }

    #[inline(always)]
    pub fn locate(&self, address: u16) -> Location {
        Location::from_index(self.index(address) & !SPECIAL)
    }

    #[inline(always)]
    fn route(&mut self, first: u16, last: u16, offset: usize) {
        let (first, last) = (usize::from(first >> 8), usize::from(last >> 8));
        self.0[first..][..last + 1 - first].fill((offset >> 12) as u8);
    }

    #[inline(always)]
    fn route_main_ram(&mut self, switches: Switches, selector: Switch) {
        self.route(0x0200, 0xBFFF, side(switches, selector));
        if switches.get(Switch::Store80) {
            self.route_display(switches);
        }
    }

    #[inline(always)]
    fn route_display(&mut self, switches: Switches) {
        self.route(0x0400, 0x07FF, side(switches, Switch::Page2));
        if switches.get(Switch::Hires) {
            self.route(0x2000, 0x3FFF, side(switches, Switch::Page2));
        }
    }

    #[inline(always)]
    fn route_language_card(&mut self, switches: Switches, card_enabled: Switch, otherwise: usize) {
        let side = side(switches, Switch::AltZp);
        self.route(
            0xD000,
            0xFFFF,
            if switches.get(card_enabled) {
                side
            } else {
                otherwise
            },
        );
        if switches.get(card_enabled) && !switches.get(Switch::Bank2) {
            self.route(0xD000, 0xDFFF, side | BANK_1);
        }
    }
}

#[inline(always)]
fn side(switches: Switches, selector: Switch) -> usize {
    if switches.get(selector) { AUX } else { 0 }
}

#[derive(Clone, PartialEq)]
#[repr(C)]
pub(crate) struct Memory {
    /// By [`Location::index`]. First, so that their address is the board's own and takes no other host register.
    pub bytes: [u8; Location::COUNT],
    pub reads: Map,
    pub writes: Map,
    switches: Switches,
}

impl Memory {
    #[expect(
        clippy::large_stack_arrays,
        reason = "bytes and maps share one allocation, so one host register"
    )]
    pub fn new(rom: &[u8; 0x4000]) -> Self {
        let special = Map([((ROM | SPECIAL) >> 12) as u8; 256]);
        let mut memory = Self {
            bytes: [0; Location::COUNT],
            reads: special.clone(),
            writes: special,
            switches: Switches::default(),
        };
        memory.bytes[RAM_SIZE..].copy_from_slice(rom);
        memory.set_switches(Switches::default());
        memory
    }

    #[inline(always)]
    pub fn switches(&self) -> Switches {
        self.switches
    }

    /// `None` if the board must handle the read, because it may reach a device or flip a switch.
    #[inline(always)]
    pub fn read_plain(&self, address: u16) -> Option<u8> {
        self.bytes.get(self.reads.index(address)).copied()
    }

    /// The index of a byte in the zero page or the stack, which are always plain RAM.
    #[inline(always)]
    pub fn low_index(&self, address: u16) -> usize {
        self.reads.index(0) & AUX | usize::from(address)
    }

    pub fn set_switches(&mut self, switches: Switches) {
        self.switches = switches;
        self.route_main_ram();
        self.route_altzp_ram();
        self.route_internal_rom();
    }

    /// Changes the maps only for the pages that the switch affects.
    #[inline(always)]
    pub fn set_switch(&mut self, switch: Switch, on: bool) {
        let switches = self.switches.with(switch, on);
        self.switches = switches;
        match switch {
            Switch::Page2 if switches.get(Switch::Store80) => {
                self.reads.route_display(switches);
                self.writes.route_display(switches);
            }
            Switch::RamRd => self.reads.route_main_ram(switches, switch),
            Switch::RamWrt => self.writes.route_main_ram(switches, switch),
            Switch::Store80 | Switch::Hires => self.route_main_ram(),
            Switch::AltZp | Switch::Bank2 | Switch::LcRead | Switch::LcWrite => {
                self.route_altzp_ram();
            }
            Switch::IntCxRom | Switch::SlotC3Rom | Switch::IntC8Rom => self.route_internal_rom(),
            _ => {}
        }
    }

    /// An access to `$C080-$C08F`. Writing is enabled by two reads of odd addresses with no write between them.
    #[inline(always)]
    pub fn switch_language_card(&mut self, address: u16, write: bool) {
        let (was, odd) = (self.switches, address & 1 != 0);
        self.switches = was
            .with(Switch::Bank2, address & 8 == 0)
            .with(Switch::LcRead, matches!(address & 3, 0 | 3))
            .with(
                Switch::LcWrite,
                odd && (was.get(Switch::LcWrite) || was.get(Switch::PreWrite) && !write),
            )
            .with(Switch::PreWrite, odd && !write);
        self.route_language_card();
    }

    /// Whether the internal ROM, and not a card, answers at an address in `$C100-$CFFF`.
    #[inline(always)]
    pub fn has_internal_rom_at(&self, address: u16) -> bool {
        self.switches.get(Switch::IntCxRom)
            || match address {
                0xC300..0xC400 => !self.switches.get(Switch::SlotC3Rom),
                0xC800.. => self.switches.get(Switch::IntC8Rom),
                _ => false,
            }
    }

    /// What INTC8ROM becomes when this address is touched.
    #[inline(always)]
    pub fn c8_rom_after(&self, address: u16) -> bool {
        match address {
            0xC300..0xC400 if !self.switches.get(Switch::SlotC3Rom) => true,
            0xCFFF => false,
            _ => self.switches.get(Switch::IntC8Rom),
        }
    }

    fn route_main_ram(&mut self) {
        self.reads.route_main_ram(self.switches, Switch::RamRd);
        self.writes.route_main_ram(self.switches, Switch::RamWrt);
    }

    #[inline(always)]
    fn route_altzp_ram(&mut self) {
        let side = side(self.switches, Switch::AltZp);
        [&mut self.reads, &mut self.writes]
            .into_iter()
            .for_each(|map| map.route(0x0000, 0x01FF, side));
        self.route_language_card();
    }

    #[inline(always)]
    fn route_language_card(&mut self) {
        self.reads
            .route_language_card(self.switches, Switch::LcRead, ROM);
        self.writes
            .route_language_card(self.switches, Switch::LcWrite, ROM | SPECIAL);
    }

    /// The internal ROM is plain memory wherever reading it can flip no switch.
    fn route_internal_rom(&mut self) {
        for (first, last) in [
            (0xC100, 0xC2FF),
            (0xC300, 0xC3FF),
            (0xC400, 0xC7FF),
            (0xC800, 0xCEFF),
            (0xCF00, 0xCFFF),
        ] {
            let plain = self.has_internal_rom_at(last)
                && self.c8_rom_after(last) == self.switches.get(Switch::IntC8Rom);
            self.reads
                .route(first, last, if plain { ROM } else { ROM | SPECIAL });
        }
    }
}
