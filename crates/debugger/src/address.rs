//! Addresses as users name them: in one bank, or wherever the CPU is looking.

use std::{fmt, ops::RangeInclusive};

use dhr_machine::{Bank, Location, Machine};
use dhr_monitor::BankName;

pub(crate) const BANK_NAMES: [(&str, Bank); 4] = [
    ("main", Bank::Main),
    ("aux", Bank::Aux),
    ("main1", Bank::Main1),
    ("aux1", Bank::Aux1),
];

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

impl From<dhr_monitor::Address> for Address {
    fn from(address: dhr_monitor::Address) -> Self {
        let bank = address.bank.map(|name| match name {
            BankName::Main => Bank::Main,
            BankName::Aux => Bank::Aux,
            BankName::Main1 => Bank::Main1,
            BankName::Aux1 => Bank::Aux1,
        });
        Self {
            bank,
            offset: address.offset,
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
        if let Some((name, _)) = BANK_NAMES.iter().find(|(_, bank)| Some(*bank) == self.bank) {
            write!(f, "{name}/")?;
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
