//! What `who` asks about.

use std::ops::RangeInclusive;

use dhr_machine::{Bank, Machine, Pixel, Switch};

use crate::{
    address::Address,
    marks::{Mark, Marks},
};

const LANGUAGE_CARD: RangeInclusive<u16> = 0xC080..=0xC08F;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Pixel(Pixel),
    Byte(Address),
    Switch(Switch),
    /// An I/O address that holds no switch. The answer is the last instruction that read or wrote it.
    Port(u16),
}

impl Subject {
    /// Says which physical byte, switch or port an address stands for now.
    pub(super) fn resolved(self, machine: &Machine) -> Subject {
        let Self::Byte(address) = self else {
            return self;
        };
        match address.offset {
            port @ 0xC000..0xC100 => match Switch::ALL
                .into_iter()
                .find(|switch| is_set_by(*switch, port))
            {
                Some(switch) => Self::Switch(switch),
                None => Self::Port(port),
            },
            port @ 0xC100..0xD000 => Self::Port(port),
            _ => {
                let [read, written] = [address.for_reading(machine), address.for_writing(machine)];
                // Under the ROM, it is the language card that a program writes to.
                let under_rom = Address {
                    bank: Some(Bank::Main),
                    ..address
                };
                Self::Byte(
                    [read, written]
                        .into_iter()
                        .find(|at| at.is_ram())
                        .map_or(under_rom, Address::from),
                )
            }
        }
    }

    /// The accesses that can change it.
    pub(super) fn marks(self) -> Marks {
        let mut marks = Marks::default();
        let mut mark_accesses = |addresses: RangeInclusive<u16>| {
            marks.add_range(Mark::Read, addresses.clone());
            marks.add_range(Mark::Write, addresses);
        };
        match self {
            Self::Pixel(pixel) => pixel
                .parts()
                .for_each(|(at, _)| marks.add(Mark::Change, at.address())),
            Self::Byte(address) => marks.add(Mark::Change, address.offset),
            Self::Port(address) => mark_accesses(address..=address),
            // Fetching an instruction can change this one too.
            Self::Switch(Switch::IntC8Rom) => {
                mark_accesses(0xC300..=0xC3FF);
                mark_accesses(0xCFFF..=0xCFFF);
                marks.add_range(Mark::Execute, 0xC300..=0xC3FF);
            }
            Self::Switch(switch) => match switch.addresses() {
                addresses if LANGUAGE_CARD.contains(&addresses.on) => mark_accesses(LANGUAGE_CARD),
                addresses => {
                    mark_accesses(
                        addresses.off.min(addresses.on)..=addresses.off.max(addresses.on),
                    );
                }
            },
        }
        marks
    }

    pub(super) fn value(self, machine: &Machine) -> u8 {
        match self {
            Self::Pixel(pixel) => pixel.value(|at| machine.peek_at(at)),
            Self::Byte(address) => address.peek(machine),
            Self::Switch(switch) => machine.switches().get(switch).into(),
            Self::Port(_) => 0,
        }
    }
}

/// The language card's switches share their addresses, so an address there names none of them.
fn is_set_by(switch: Switch, address: u16) -> bool {
    let addresses = switch.addresses();
    !LANGUAGE_CARD.contains(&address)
        && [Some(addresses.off), Some(addresses.on), addresses.status].contains(&Some(address))
}
