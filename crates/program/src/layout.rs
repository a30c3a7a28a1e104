//! Where a program lies in memory: its parts, and the areas that it uses without loading anything
//! there.

use std::{fmt, ops::Range};

use dhr_banks::Bank;

use crate::{Place, Program};

/// Where the loader of a self-booting disk stays, in the language card. See `assets/boot/LOADER.S`.
pub const LOADER: Range<usize> = 0xF600..0x1_0000;

/// The banks that a part can be loaded into.
pub const PART_BANKS: [Bank; 3] = [Bank::Main, Bank::Aux, Bank::Main1];

/// Addresses in one bank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub bank: Bank,
    pub addresses: Range<usize>,
}

impl Region {
    pub const fn new(bank: Bank, addresses: Range<usize>) -> Self {
        Self { bank, addresses }
    }

    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let start = self.addresses.start.max(other.addresses.start);
        let end = self.addresses.end.min(other.addresses.end);
        (self.bank == other.bank && start < end).then(|| Self::new(self.bank, start..end))
    }

    /// Whether a disk's loader can fill all of it.
    pub fn is_loadable(&self) -> bool {
        const LOADABLE: [Region; 4] = [
            Region::new(Bank::Main, 0x0200..0xC000),
            Region::new(Bank::Main, 0xD000..LOADER.start),
            Region::new(Bank::Aux, 0x0200..0xC000),
            Region::new(Bank::Main1, 0xD000..0xE000),
        ];
        let holds_it = |room: &Self| room.overlap(self).as_ref() == Some(self);
        LOADABLE.iter().any(holds_it)
    }
}

impl fmt::Display for Region {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Range { start, end } = self.addresses;
        let last = end.saturating_sub(1);
        write!(formatter, "{} ${start:04X}-${last:04X}", self.bank.name())
    }
}

/// Empty if the tool that built the program does not say.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    /// In the order of [`Program::bytes`]. The program starts at the first byte of the first.
    pub parts: Vec<Part>,
    pub areas: Vec<Area>,
}

/// A run of bytes that is loaded in one piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub name: String,
    pub region: Region,
    /// Where it starts in [`Program::bytes`].
    pub offset: usize,
    /// It stays on the disk until the program asks for it.
    pub is_later: bool,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Area {
    pub name: String,
    pub region: Region,
    pub kind: AreaKind,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AreaKind {
    /// Nothing else may lie there.
    Reserved,
    /// In use, but a part may be loaded there, as a picture is onto a screen.
    Shared,
    Variables,
}

/// A part with its bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block<'a> {
    pub bank: Bank,
    pub address: u16,
    pub bytes: &'a [u8],
    pub is_later: bool,
}

impl<'a> Block<'a> {
    /// One that is loaded into main memory at the start.
    pub fn main(address: u16, bytes: &'a [u8]) -> Self {
        Self {
            bank: Bank::Main,
            address,
            bytes,
            is_later: false,
        }
    }

    pub fn region(&self) -> Region {
        let start = usize::from(self.address);
        Region::new(self.bank, start..start + self.bytes.len())
    }
}

impl Program {
    pub fn has_several_parts(&self) -> bool {
        self.layout.parts.len() > 1
    }

    pub fn blocks(&self) -> Vec<Block<'_>> {
        let parts = self.layout.parts.iter();
        let blocks = parts.map(|part| Block {
            bank: part.region.bank,
            address: part.region.addresses.start as u16,
            bytes: &self.bytes[part.offset..][..part.region.addresses.len()],
            is_later: part.is_later,
        });
        blocks.collect()
    }
}
