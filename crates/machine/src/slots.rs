//! The slot bus: which card answers at an address, the interrupt line that the cards share, and their disk drives.
//!
//! Source: *Apple IIe Technical Reference Manual*, chapter 6.

use std::{fmt, mem};

use dhr_disk::{Disk, Drive};
use serde::{Deserialize, Serialize};

use crate::{
    Config, Mockingboard, MouseInput, Roms,
    cards::{Access, Card, DiskII, Motherboard, Select, Setup},
    config::{BLOCK_DEVICE_SLOT, DISK_II_SLOT},
};

/// The cards, by slot number. A clone copies only pointers to their disks.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slots([Option<Card>; 8]);

impl Slots {
    pub fn new(config: &Config) -> Self {
        let setup = Setup {
            timing: config.timing,
            date: config.date,
        };
        Self(config.slots.map(|kind| Some(Card::new(kind?, setup))))
    }

    pub fn card(&self, slot: usize) -> Option<&Card> {
        self.0.get(slot)?.as_ref()
    }

    fn cards(&self) -> impl Iterator<Item = &Card> {
        self.0.iter().flatten()
    }

    /// A read or write in `$C090-$C7FF`. `None` means that no register answered.
    #[inline(always)]
    pub fn access(
        &mut self,
        address: u16,
        written: Option<u8>,
        now: u64,
        board: &mut dyn Motherboard,
    ) -> Option<u8> {
        let (slot, select) = decode(address);
        let access = Access {
            slot: slot as u8,
            select,
            written,
            now,
        };
        self.0[slot].as_mut()?.device_mut().access(access, board)
    }

    /// The Disk II's registers are polled far more than any others, so they have a way in that can be inlined.
    #[inline(always)]
    pub(crate) fn disk_ii_mut(&mut self) -> Option<&mut DiskII> {
        match &mut self.0[DISK_II_SLOT] {
            Some(Card::DiskII(card)) => Some(card),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn disk_ii(&self) -> Option<&DiskII> {
        match &self.0[DISK_II_SLOT] {
            Some(Card::DiskII(card)) => Some(card),
            _ => None,
        }
    }

    /// What a read in `$C090-$C7FF` would get from a card, with no side effect.
    pub(crate) fn peek(&self, address: u16, now: u64, roms: &Roms) -> Option<u8> {
        let (slot, select) = decode(address);
        let device = self.card(slot)?.device();
        match (select, device.rom(roms)) {
            (Select::Page(offset), Some(rom)) => Some(rom[usize::from(offset)]),
            _ => device.peek(select, now),
        }
    }

    /// The firmware that answers in the page of this address.
    #[inline(always)]
    pub(crate) fn rom<'a>(&self, address: u16, roms: &'a Roms) -> Option<&'a [u8; 256]> {
        let slot = usize::from(address >> 8).wrapping_sub(0xC0);
        self.card(slot)?.device().rom(roms)
    }

    pub(crate) fn power_on(&mut self) {
        for card in self.0.iter_mut().flatten() {
            card.device_mut().power_on();
        }
    }

    pub fn reset(&mut self, now: u64) {
        for card in self.0.iter_mut().flatten() {
            card.device_mut().reset(now);
        }
    }

    /// The cycle from which some card holds the interrupt line low, unless it is accessed first.
    pub fn interrupt_at(&self) -> Option<u64> {
        self.cards().filter_map(Card::interrupt_at).min()
    }

    /// Whether these cards, read from a file, are the configured ones and can all be run.
    pub(crate) fn are_valid(&self, config: &Config) -> bool {
        let kinds = self.0.each_ref().map(|card| card.as_ref().map(Card::kind));
        config.check().is_ok()
            && kinds == config.slots
            && self.cards().all(|card| card.device().is_valid())
    }

    /// Each with its slot.
    pub fn mockingboards(&self) -> impl Iterator<Item = (u8, &Mockingboard)> {
        (0..).zip(&self.0).filter_map(|(slot, card)| match card {
            Some(Card::Mockingboard(card)) => Some((slot, card)),
            _ => None,
        })
    }

    /// Whether a program has turned a mouse on.
    pub fn mouse_is_on(&self) -> bool {
        self.cards()
            .any(|card| matches!(card, Card::Mouse(mouse) if mouse.is_on()))
    }

    /// Every mouse card gets the input, since a program may have found any of them.
    pub(crate) fn apply_mouse_input(&mut self, input: MouseInput, now: u64) {
        for card in self.0.iter_mut().flatten() {
            if let Card::Mouse(mouse) = card {
                mouse.apply(input, now);
            }
        }
    }

    pub fn insert(&mut self, drive: Drive, disk: Disk) {
        self.replace(drive, Some(disk));
    }

    pub fn eject(&mut self, drive: Drive) -> Option<Disk> {
        self.replace(drive, None)
    }

    fn replace(&mut self, drive: Drive, disk: Option<Disk>) -> Option<Disk> {
        match self.0[slot_of(drive)].as_mut()? {
            Card::DiskII(card) => card.replace(unit_of(drive), disk),
            Card::BlockDevice(card) => mem::replace(&mut card.disks[unit_of(drive)], disk),
            _ => None,
        }
    }

    pub fn disk(&self, drive: Drive) -> Option<&Disk> {
        let disks = match self.card(slot_of(drive))? {
            Card::DiskII(card) => &card.disks,
            Card::BlockDevice(card) => &card.disks,
            _ => return None,
        };
        disks[unit_of(drive)].as_ref()
    }

    pub fn disk_mut(&mut self, drive: Drive) -> Option<&mut Disk> {
        let disks = match self.0[slot_of(drive)].as_mut()? {
            Card::DiskII(card) => &mut card.disks,
            Card::BlockDevice(card) => &mut card.disks,
            _ => return None,
        };
        disks[unit_of(drive)].as_mut()
    }

    /// Whether the drive's light is on.
    pub fn is_busy(&self, drive: Drive, now: u64) -> bool {
        match self.card(slot_of(drive)) {
            Some(Card::DiskII(card)) => card.is_spinning(unit_of(drive), now),
            Some(Card::BlockDevice(card)) => card.is_busy(unit_of(drive), now),
            _ => false,
        }
    }

    /// About how much memory these disks keep alive beyond what `other`'s do. Unchanged disks cost nothing to count.
    pub fn bytes_not_shared_with(&self, other: &Self) -> usize {
        let own_bytes = |drive| Some(self.disk(drive)?.bytes_not_shared_with(other.disk(drive)));
        Drive::ALL.into_iter().filter_map(own_bytes).sum()
    }
}

impl Default for Slots {
    fn default() -> Self {
        Self::new(&Config::default())
    }
}

impl fmt::Debug for Slots {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list()
            .entries(self.cards().map(Card::kind))
            .entries(Drive::ALL.map(|drive| (drive, self.disk(drive))))
            .finish()
    }
}

/// The slot and the select line of an address in `$C090-$C7FF`.
#[inline(always)]
fn decode(address: u16) -> (usize, Select) {
    let [low, high] = address.to_le_bytes();
    match high & 7 {
        0 => (usize::from(low >> 4 & 7), Select::Register(low & 0xF)),
        slot => (usize::from(slot), Select::Page(low)),
    }
}

fn slot_of(drive: Drive) -> usize {
    if drive.is_floppy() {
        DISK_II_SLOT
    } else {
        BLOCK_DEVICE_SLOT
    }
}

/// 0 for a card's first drive, and 1 for its second.
fn unit_of(drive: Drive) -> usize {
    drive.index() % 2
}
