//! A ProDOS block device with two drives, which moves a block in no time.
//!
//! | Address          | Meaning                                                       |
//! |------------------|---------------------------------------------------------------|
//! | `$C0F0`, written | carries out the driver call that `$42-$47` describe           |
//! | `$C0F1`          | its ProDOS error code, or 0                                   |
//! | `$C0F2`, `$C0F3` | how many blocks that drive's disk has                         |

use std::array;

use crate::disk::Disk;

/// Memory as the CPU sees it.
pub trait Dma {
    fn read(&mut self, address: u16) -> u8;
    fn write(&mut self, address: u16, value: u8);
}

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

#[derive(Clone, Default, PartialEq, Eq)]
pub struct BlockDevice {
    pub disks: [Option<Disk>; 2],
    pub busy_until: [u64; 2],
    pub error: u8,
    pub block_count: u16,
}

impl BlockDevice {
    pub fn access(
        &mut self,
        register: u8,
        is_write: bool,
        now: u64,
        memory: &mut impl Dma,
    ) -> Option<u8> {
        match register {
            0 if is_write => {
                self.error = self.call(now, memory).err().unwrap_or(0);
                None
            }
            1 => Some(self.error),
            2 | 3 => Some(self.block_count.to_le_bytes()[usize::from(register - 2)]),
            _ => None,
        }
    }

    fn call(&mut self, now: u64, memory: &mut impl Dma) -> Result<(), u8> {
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

fn read_bytes<const N: usize>(memory: &mut impl Dma, start: u16) -> [u8; N] {
    array::from_fn(|offset| memory.read(start.wrapping_add(offset as u16)))
}
