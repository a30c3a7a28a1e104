//! A ProDOS block device with two drives, which moves a block in no time.
//!
//! | Address          | Meaning                                                       |
//! |------------------|---------------------------------------------------------------|
//! | `$C0F0`, written | carries out the driver call that `$42-$47` describe           |
//! | `$C0F1`          | its ProDOS error code, or 0                                   |
//! | `$C0F2`, `$C0F3` | how many blocks that drive's disk has                         |

use std::array;

use dhr_disk::Disk;
use serde::{Deserialize, Serialize};

use super::{Access, Device, Motherboard, Select};
use crate::{Config, Roms};

const PARAMETERS: u16 = 0x42;

const STATUS: u8 = 0;
const READ: u8 = 1;
const WRITE: u8 = 2;
const FORMAT: u8 = 3;

const IO_ERROR: u8 = 0x27;
const NO_DEVICE: u8 = 0x28;
const WRITE_PROTECTED: u8 = 0x2B;

/// A drive counts as busy for a tenth of a second after each call: long enough to see, and to span a file's blocks.
const BUSY_CYCLES: u64 = 100_000;

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockDevice {
    pub(crate) disks: [Option<Disk>; 2],
    busy_until: [u64; 2],
    error: u8,
    block_count: u16,
}

impl Device for BlockDevice {
    fn access(&mut self, access: Access, board: &mut dyn Motherboard) -> Option<u8> {
        if access.select == Select::Register(0) && access.written.is_some() {
            self.error = self.call(access.now, board).err().unwrap_or(0);
        }
        self.peek(access.select, access.now)
    }

    fn peek(&self, select: Select, _: u64) -> Option<u8> {
        let [count_low, count_high] = self.block_count.to_le_bytes();
        match select {
            Select::Register(1) => Some(self.error),
            Select::Register(2) => Some(count_low),
            Select::Register(3) => Some(count_high),
            _ => None,
        }
    }

    /// The ROM is hidden while both drives are empty, or Apple's start-up code would try it before the floppy.
    fn rom<'a>(&self, roms: &'a Roms) -> Option<&'a [u8; 256]> {
        self.disks
            .iter()
            .any(Option::is_some)
            .then_some(&roms.block)
    }

    fn reset(&mut self, _: u64) {
        self.busy_until = [0; 2];
    }
}

impl BlockDevice {
    pub(super) const NAME: &str = "block device";

    pub(super) fn new(_: &Config) -> Self {
        Self::default()
    }

    pub(crate) fn is_busy(&self, unit: usize, now: u64) -> bool {
        now < self.busy_until[unit]
    }

    fn call(&mut self, now: u64, memory: &mut dyn Motherboard) -> Result<(), u8> {
        let [
            command,
            unit,
            buffer_low,
            buffer_high,
            block_low,
            block_high,
        ] = read_bytes(memory, PARAMETERS);
        let (unit, buffer) = (
            usize::from(unit >> 7),
            u16::from_le_bytes([buffer_low, buffer_high]),
        );
        let number = usize::from(u16::from_le_bytes([block_low, block_high]));
        self.block_count = 0;
        let disk = self.disks[unit].as_mut().ok_or(NO_DEVICE)?;
        self.block_count = disk.block_count().try_into().unwrap_or(u16::MAX);
        self.busy_until[unit] = now.saturating_add(BUSY_CYCLES);
        match command {
            STATUS | WRITE | FORMAT if disk.write_protected() => Err(WRITE_PROTECTED),
            STATUS | FORMAT => Ok(()),
            READ => {
                for (offset, byte) in (0..).zip(disk.read_block(number).ok_or(IO_ERROR)?) {
                    memory.write(buffer.wrapping_add(offset), byte);
                }
                Ok(())
            }
            WRITE => disk
                .write_block(number, &read_bytes(memory, buffer))
                .ok_or(IO_ERROR),
            _ => Err(IO_ERROR),
        }
    }
}

fn read_bytes<const N: usize>(memory: &mut dyn Motherboard, start: u16) -> [u8; N] {
    array::from_fn(|offset| memory.read(start.wrapping_add(offset as u16)))
}
