//! Addresses as users name them: in one bank, or wherever the CPU is looking.

use std::{fmt, ops::RangeInclusive};

use dhr_machine::{Bank, Location, Machine, Switch};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// `None` means what the CPU sees.
    pub bank: Option<Bank>,
    pub offset: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    pub start: Address,
    /// The last offset in it.
    pub end: u16,
}

impl Address {
    pub const fn in_main(offset: u16) -> Self {
        Self {
            bank: Some(Bank::Main),
            offset,
        }
    }

    pub const fn in_bank(bank: Bank, offset: u16) -> Self {
        Self {
            bank: Some(bank),
            offset,
        }
    }

    pub fn for_reading(self, machine: &Machine) -> Location {
        self.bank.map_or_else(
            || machine.locate_read(self.offset),
            |bank| Location::new(bank, self.offset),
        )
    }

    pub fn for_writing(self, machine: &Machine) -> Location {
        self.bank.map_or_else(
            || machine.locate_write(self.offset),
            |bank| Location::new(bank, self.offset),
        )
    }

    pub fn peek(self, machine: &Machine) -> u8 {
        match self.bank {
            Some(bank) => machine.peek_at(Location::new(bank, self.offset)),
            None => machine.peek(self.offset),
        }
    }

    /// The switches that let the CPU fetch from it. There are none if it names no bank.
    pub(crate) fn switches_to_fetch(self) -> Vec<(Switch, bool)> {
        let Some(bank) = self.bank else {
            return Vec::new();
        };
        let is_aux = matches!(bank, Bank::Aux | Bank::Aux1);
        let is_bank_2 = matches!(bank, Bank::Main | Bank::Aux);
        match self.offset {
            ..0x200 => vec![(Switch::AltZp, is_aux)],
            0x200..0xD000 => vec![(Switch::RamRd, is_aux)],
            0xD000.. => vec![
                (Switch::AltZp, is_aux),
                (Switch::LcRead, true),
                (Switch::Bank2, is_bank_2),
            ],
        }
    }

    /// Another offset in the same bank.
    pub fn with_offset(self, offset: u16) -> Self {
        Self { offset, ..self }
    }
}

impl Region {
    pub fn offsets(self) -> RangeInclusive<u16> {
        self.start.offset..=self.end
    }

    pub fn peek(self, machine: &Machine) -> Vec<u8> {
        self.offsets()
            .map(|offset| self.start.with_offset(offset).peek(machine))
            .collect()
    }

    /// Whether the CPU's `address`, which reached `at`, is in it.
    pub(crate) fn contains(self, address: u16, at: Location) -> bool {
        self.offsets().contains(&address)
            && self
                .start
                .bank
                .is_none_or(|bank| Location::new(bank, address) == at)
    }
}

impl From<u16> for Address {
    fn from(offset: u16) -> Self {
        Self { bank: None, offset }
    }
}

impl From<Location> for Address {
    fn from(at: Location) -> Self {
        Self {
            bank: Some(at.bank()).filter(|bank| !matches!(bank, Bank::Rom | Bank::Io)),
            offset: at.address(),
        }
    }
}

impl From<Address> for Region {
    fn from(start: Address) -> Self {
        Self {
            start,
            end: start.offset,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(bank) = self.bank {
            write!(f, "{}/", bank.name())?;
        }
        write!(f, "${:04X}", self.offset)
    }
}

impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.start.fmt(f)?;
        if self.end != self.start.offset {
            write!(f, ".${:04X}", self.end)?;
        }
        Ok(())
    }
}
