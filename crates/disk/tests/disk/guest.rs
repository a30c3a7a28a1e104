//! Drives the cards with the timing of a 6502 program.

use dhr_disk::{Disk, Drive};
use dhr_machine::{Motherboard, Slots};

use crate::images::{address_field, data_field};

pub const SECOND: u64 = 1_020_484;

#[derive(Clone)]
pub struct Memory(pub Vec<u8>);

impl Motherboard for Memory {
    fn read(&mut self, address: u16) -> u8 {
        self.0[usize::from(address)]
    }

    fn write(&mut self, address: u16, value: u8) {
        self.0[usize::from(address)] = value;
    }
}

#[derive(Clone)]
pub struct Guest {
    pub slots: Slots,
    pub now: u64,
    pub memory: Memory,
    half_track: u16,
}

impl Guest {
    pub fn new(drive: Drive, disk: Disk) -> Self {
        let mut slots = Slots::default();
        slots.insert(drive, disk);
        Self {
            slots,
            now: 0,
            memory: Memory(vec![0; 1 << 16]),
            half_track: 0,
        }
    }

    pub fn spinning(disk: Disk) -> Self {
        let mut guest = Self::new(Drive::Floppy1, disk);
        guest.touch(0xC0E9, 4);
        guest
    }

    pub fn floppy(&self) -> &Disk {
        self.slots.disk(Drive::Floppy1).unwrap()
    }

    /// Reads an address, then lets `cycles` pass.
    pub fn touch(&mut self, address: u16, cycles: u64) -> Option<u8> {
        self.access(address, None, cycles)
    }

    pub fn access(&mut self, address: u16, written: Option<u8>, cycles: u64) -> Option<u8> {
        let value = self
            .slots
            .access(address, written, self.now, &mut self.memory);
        self.now += cycles;
        value
    }

    pub fn seek(&mut self, track: u8) {
        let target = 2 * u16::from(track);
        while self.half_track != target {
            let from = self.half_track;
            self.half_track = if from < target { from + 1 } else { from - 1 };
            self.touch(0xC0E1 + self.half_track % 4 * 2, 3000);
            self.touch(0xC0E0 + from % 4 * 2, 3000);
        }
        self.touch(0xC0E0 + self.half_track % 4 * 2, 3000);
    }

    pub fn nibble(&mut self) -> u8 {
        let nibble = (0..1000).find_map(|_| self.touch(0xC0EC, 7).filter(|&latch| latch >= 0x80));
        self.now += 9;
        nibble.expect("the disk turns")
    }

    pub fn nibbles(&mut self, count: usize) -> Vec<u8> {
        (0..count).map(|_| self.nibble()).collect()
    }

    /// Reads until `wanted` has gone by; false if it has not in two turns.
    pub fn finds(&mut self, wanted: &[u8]) -> bool {
        let mut seen = Vec::new();
        (0..14_000).any(|_| {
            seen.push(self.nibble());
            seen.ends_with(wanted)
        })
    }

    fn find_sector(&mut self, track: u8, sector: u8) {
        self.seek(track);
        assert!(
            self.finds(&address_field(track, sector)[..13]),
            "no track {track}, sector {sector}"
        );
    }

    pub fn assert_sector(&mut self, track: u8, sector: u8, data: &[u8]) {
        self.find_sector(track, sector);
        let (field, start) = (data_field(data), self.now);
        assert!(
            self.finds(&field[..348]) && self.now - start < 12_500,
            "track {track}, sector {sector} differs"
        );
    }

    /// Writes each field after its number of sync bytes, and stays in write mode.
    pub fn write(&mut self, fields: &[(usize, Vec<u8>)]) {
        self.touch(0xC0ED, 4);
        let mut load = 0xC0EF;
        for (syncs, field) in fields {
            for (nibble, cycles) in vec![(0xFF, 40); *syncs]
                .into_iter()
                .chain(field.iter().map(|&nibble| (nibble, 32)))
            {
                self.access(std::mem::replace(&mut load, 0xC0ED), Some(nibble), 4);
                self.touch(0xC0EC, cycles - 4);
            }
        }
    }

    pub fn stop_writing(&mut self) {
        self.touch(0xC0EE, 4);
    }

    pub fn start_sector(&mut self, track: u8, sector: u8, data: &[u8]) {
        self.find_sector(track, sector);
        self.now += 50;
        self.write(&[(5, data_field(data))]);
    }

    pub fn write_sector(&mut self, track: u8, sector: u8, data: &[u8]) {
        self.start_sector(track, sector, data);
        self.stop_writing();
    }

    /// Writes a whole track afresh, with `data` in every sector.
    pub fn format(&mut self, track: u8, data: &[u8]) {
        self.seek(track);
        let sectors =
            (0..16).flat_map(|sector| [(12, address_field(track, sector)), (6, data_field(data))]);
        self.write(
            &[(600, Vec::new())]
                .into_iter()
                .chain(sectors)
                .collect::<Vec<_>>(),
        );
        self.stop_writing();
    }

    /// A ProDOS driver call; gives the error code.
    pub fn call(&mut self, command: u8, unit: u8, buffer: u16, block: u16) -> u8 {
        self.memory.0[0x42..0x48].copy_from_slice(
            [[command, unit], buffer.to_le_bytes(), block.to_le_bytes()].as_flattened(),
        );
        self.access(0xC0F0, Some(0), 4);
        self.touch(0xC0F1, 4).unwrap()
    }
}
