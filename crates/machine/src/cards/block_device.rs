//! A ProDOS and SmartPort block device with two drives, which moves a block in no time.
//!
//! | Address          | Meaning                                                                         |
//! |------------------|---------------------------------------------------------------------------------|
//! | `$C0F0`, written | carries out the ProDOS driver call that `$42-$47` describe                      |
//! | `$C0F4`, written | given the stack pointer, carries out the SmartPort call that follows the `JSR`  |
//! | `$C0F1`          | the last call's error code, or 0                                                |
//! | `$C0F2`, `$C0F3` | its count: the disk's blocks for ProDOS, or the bytes transferred for SmartPort |
//!
//! Sources: *ProDOS 8 Technical Reference Manual*, chapter 6, and *Apple IIgs Firmware Reference*, chapter 7.

use dhr_disk::{BLOCK_SIZE, Disk};
use serde::{Deserialize, Serialize};

use super::device::{Access, Device, Motherboard, Select, Setup};
use crate::Roms;

const PRODOS_PARAMETERS: u16 = 0x42;
const STACK: u16 = 0x100;

/// The commands. ProDOS has only the first four.
const STATUS: u8 = 0;
const READ: u8 = 1;
const WRITE: u8 = 2;
const FORMAT: u8 = 3;
const CONTROL: u8 = 4;
const INITIALISE: u8 = 5;
/// Marks the IIgs's form of a SmartPort command, which is followed by a longer pointer.
const EXTENDED: u8 = 0x40;

/// What a SmartPort status call can ask for.
const GENERAL_STATUS: u8 = 0;
const DEVICE_INFORMATION: u8 = 3;

const BAD_COMMAND: u8 = 0x01;
const BAD_PARAMETER_COUNT: u8 = 0x04;
const BAD_UNIT: u8 = 0x11;
const BAD_CODE: u8 = 0x21;
const IO_ERROR: u8 = 0x27;
const NO_DEVICE: u8 = 0x28;
const WRITE_PROTECTED: u8 = 0x2B;
const BAD_BLOCK: u8 = 0x2D;
const OFFLINE: u8 = 0x2F;

/// Bits of the general status. The first says: a block device that can be written, read and formatted.
const ABILITIES: u8 = 0b1110_1000;
const ONLINE: u8 = 0x10;
const PROTECTED: u8 = 0x04;

/// The device types that SmartPort reports, and the size that makes a disk a 3.5-inch one.
const TYPE_3_5_INCH: u8 = 1;
const TYPE_HARD_DISK: u8 = 2;
const BLOCKS_IN_800K: usize = 1600;

/// A drive counts as busy for a tenth of a second after each call: long enough to see, and to span a file's blocks.
const BUSY_CYCLES: u64 = 100_000;

/// The error is a code for the guest.
type Outcome<T = ()> = Result<T, u8>;

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockDevice {
    pub(crate) disks: [Option<Disk>; 2],
    busy_until: [u64; 2],
    error: u8,
    count: u16,
}

impl Device for BlockDevice {
    fn access(&mut self, access: Access, board: &mut dyn Motherboard) -> Option<u8> {
        let outcome = match (access.select, access.written) {
            (Select::Register(0), Some(_)) => self.prodos_call(access.now, board),
            (Select::Register(4), Some(s)) => self.smartport_call(s, access.now, board),
            _ => return self.peek(access.select, access.now),
        };
        self.error = outcome.err().unwrap_or(0);
        None
    }

    fn peek(&self, select: Select, _: u64) -> Option<u8> {
        let [count_low, count_high] = self.count.to_le_bytes();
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

    pub(super) fn new(_: Setup) -> Self {
        Self::default()
    }

    pub(crate) fn is_busy(&self, unit: usize, now: u64) -> bool {
        now < self.busy_until[unit]
    }

    /// The disk in a drive, whose light goes on.
    fn use_disk(&mut self, unit: usize, now: u64) -> Option<&mut Disk> {
        let disk = self.disks[unit].as_mut()?;
        self.busy_until[unit] = now.saturating_add(BUSY_CYCLES);
        Some(disk)
    }

    fn prodos_call(&mut self, now: u64, board: &mut dyn Motherboard) -> Outcome {
        let [command, unit] = board.read_bytes(PRODOS_PARAMETERS);
        let buffer = board.read_word(PRODOS_PARAMETERS + 2);
        let block = board.read_word(PRODOS_PARAMETERS + 4);
        let unit = usize::from(unit >> 7);
        self.count = self.block_count(unit).try_into().unwrap_or(u16::MAX);
        let disk = self.use_disk(unit, now).ok_or(NO_DEVICE)?;
        match command {
            STATUS | FORMAT => check_writable(disk),
            READ | WRITE => transfer(disk, command, block.into(), buffer, board),
            _ => Err(IO_ERROR),
        }
    }

    fn smartport_call(&mut self, s: u8, now: u64, board: &mut dyn Motherboard) -> Outcome {
        self.count = 0;
        let (command, parameters) = take_inline_call(s, board);
        let [count, unit, buffer_low, buffer_high, code, middle, high] =
            board.read_bytes(parameters);
        let buffer = u16::from_le_bytes([buffer_low, buffer_high]);
        let expected_count = match command {
            STATUS | READ | WRITE | CONTROL => 3,
            FORMAT | INITIALISE => 1,
            _ => return Err(BAD_COMMAND),
        };
        if count != expected_count {
            return Err(BAD_PARAMETER_COUNT);
        }
        match (command, usize::from(unit)) {
            (_, 3..) => Err(NO_DEVICE),
            (STATUS, unit) => {
                let status = self.status(unit, code)?;
                board.write_bytes(buffer, &status);
                self.count = status.len() as u16;
                Ok(())
            }
            // Control code 0 resets the device. It has no others.
            (CONTROL, _) if code != 0 => Err(BAD_CODE),
            (CONTROL | INITIALISE, _) => Ok(()),
            (_, 0) => Err(BAD_UNIT),
            (FORMAT, unit) => check_writable(self.use_disk(unit - 1, now).ok_or(OFFLINE)?),
            (_, unit) => {
                let disk = self.use_disk(unit - 1, now).ok_or(OFFLINE)?;
                let block = u32::from_le_bytes([code, middle, high, 0]) as usize;
                if block >= disk.block_count() {
                    return Err(BAD_BLOCK);
                }
                transfer(disk, command, block, buffer, board)?;
                self.count = BLOCK_SIZE as u16;
                Ok(())
            }
        }
    }

    fn block_count(&self, unit: usize) -> usize {
        self.disks[unit].as_ref().map_or(0, Disk::block_count)
    }

    /// Unit 0 is the card itself, and the drives are 1 and 2.
    fn status(&self, unit: usize, code: u8) -> Outcome<Vec<u8>> {
        let Some(drive) = unit.checked_sub(1) else {
            // The number of drives, a bit that says "not interrupting", and no vendor or version.
            let card = vec![self.disks.len() as u8, 0x40, 0, 0, 0, 0, 0, 0];
            return if code == GENERAL_STATUS {
                Ok(card)
            } else {
                Err(BAD_CODE)
            };
        };
        let flags = match &self.disks[drive] {
            Some(disk) if disk.write_protected() => ABILITIES | ONLINE | PROTECTED,
            Some(_) => ABILITIES | ONLINE,
            None => ABILITIES,
        };
        let blocks = self.block_count(drive);
        let [low, middle, high, _] = (blocks as u32).to_le_bytes();
        let mut status = vec![flags, low, middle, high];
        match code {
            GENERAL_STATUS => {}
            DEVICE_INFORMATION => {
                let name = format!("DHR DRIVE {unit}");
                let kind = if blocks == BLOCKS_IN_800K {
                    TYPE_3_5_INCH
                } else {
                    TYPE_HARD_DISK
                };
                status.push(name.len() as u8);
                status.extend(format!("{name:16}").bytes());
                // Subtype 0 is a removable disk, and the firmware's version is 1.0.
                status.extend([kind, 0, 0x00, 0x01]);
            }
            _ => return Err(BAD_CODE),
        }
        Ok(status)
    }
}

/// The command and the pointer to its parameters, which follow the caller's `JSR`. The return address is moved past them.
fn take_inline_call(s: u8, board: &mut dyn Motherboard) -> (u8, u16) {
    let on_stack = [1, 2].map(|above| STACK | u16::from(s.wrapping_add(above)));
    let return_address = u16::from_le_bytes(on_stack.map(|address| board.read(address)));
    let [command, low, high] = board.read_bytes(return_address.wrapping_add(1));
    let length = if command & EXTENDED == 0 { 3 } else { 5 };
    for (address, byte) in on_stack
        .into_iter()
        .zip(return_address.wrapping_add(length).to_le_bytes())
    {
        board.write(address, byte);
    }
    (command, u16::from_le_bytes([low, high]))
}

fn check_writable(disk: &Disk) -> Outcome {
    if disk.write_protected() {
        Err(WRITE_PROTECTED)
    } else {
        Ok(())
    }
}

fn transfer(
    disk: &mut Disk,
    command: u8,
    block: usize,
    buffer: u16,
    board: &mut dyn Motherboard,
) -> Outcome {
    if command == READ {
        board.write_bytes(buffer, &disk.read_block(block).ok_or(IO_ERROR)?);
        Ok(())
    } else {
        check_writable(disk)?;
        disk.write_block(block, &board.read_bytes(buffer))
            .ok_or(IO_ERROR)
    }
}
