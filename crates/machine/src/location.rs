//! Names for physical bytes, which stay the same whatever the switches say.
//!
//! ```text
//! index   $00000  main RAM, with language-card bank 1 in the hole at $C000
//!         $10000  auxiliary RAM, likewise
//!         $20000  $C000-$CFFF: soft switches, cards and the internal ROM behind them
//!         $21000  $D000-$FFFF: ROM
//! ```

use std::fmt;

use dhr_banks::Bank;

/// What turns an address into an index, by exclusive or.
pub(crate) const AUX: usize = 0x1_0000;
pub(crate) const BANK_1: usize = 0xD000 ^ 0xC000;
pub(crate) const ROM: usize = RAM_SIZE ^ 0xC000;

pub(crate) const RAM_SIZE: usize = 0x2_0000;

/// One physical byte.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location(u32);

impl Location {
    pub const COUNT: usize = RAM_SIZE + 0x4000;

    /// If the bank does not include `address`, this is the byte there in main or auxiliary RAM, or in ROM.
    #[inline]
    pub const fn new(bank: Bank, address: u16) -> Self {
        let offset = match (bank, address) {
            (_, 0xC000..0xD000) | (Bank::Rom | Bank::Io, 0xD000..) => ROM,
            (Bank::Main1, 0xD000..0xE000) => BANK_1,
            (Bank::Aux1, 0xD000..0xE000) => AUX | BANK_1,
            (Bank::Aux | Bank::Aux1, _) => AUX,
            _ => 0,
        };
        Self::from_index(address as usize ^ offset)
    }

    #[inline(always)]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u32)
    }

    /// A number below [`Self::COUNT`], for tables with an entry for each byte.
    #[inline(always)]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn bank(self) -> Bank {
        match self.0 >> 12 {
            0x0C => Bank::Main1,
            0x1C => Bank::Aux1,
            ..0x10 => Bank::Main,
            0x10..0x20 => Bank::Aux,
            0x20 => Bank::Io,
            _ => Bank::Rom,
        }
    }

    #[inline]
    pub const fn address(self) -> u16 {
        let offset = match self.bank() {
            Bank::Main | Bank::Aux => 0,
            Bank::Main1 | Bank::Aux1 => BANK_1,
            Bank::Rom | Bank::Io => ROM,
        };
        (self.index() ^ offset) as u16
    }

    #[inline(always)]
    pub const fn is_ram(self) -> bool {
        self.index() < RAM_SIZE
    }
}

/// As the console spells it: `aux/2000`.
impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{:04X}", self.bank().name(), self.address())
    }
}

impl fmt::Debug for Location {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
