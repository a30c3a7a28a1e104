//! 2MG: a header in front of a plain image, and perhaps a comment and its creator's data behind it.

use std::ops::Range;

use super::{Layout, Refusal, number, plain::Encoding, set_number};
use crate::{
    disk::Disk,
    sector::{DEFAULT_VOLUME, Order},
    volume::BLOCK_SIZE,
};

pub const SIGNATURE: &[u8] = b"2IMG";

const HEADER_SIZE: usize = 64;
const CREATOR: Range<usize> = 4..8;
const HEADER_LENGTH: Range<usize> = 8..10;
const VERSION: Range<usize> = 10..12;
const FORMAT: Range<usize> = 12..16;
const FLAGS: Range<usize> = 16..20;
const BLOCKS: Range<usize> = 20..24;
const DATA_OFFSET: Range<usize> = 24..28;
const DATA_LENGTH: Range<usize> = 28..32;

const DOS_FORMAT: usize = 0;
const PRODOS_FORMAT: usize = 1;
const NIBBLE_FORMAT: usize = 2;

const LOCKED: usize = 1 << 31;
const HAS_VOLUME_NUMBER: usize = 1 << 8;

pub fn decode(image: &[u8]) -> Result<(Layout, Disk), Refusal> {
    const CUT_SHORT: Refusal = Refusal::Damaged("it is shorter than its header says");
    let field = |field| number(image, field).ok_or(CUT_SHORT);
    let (flags, start) = (field(FLAGS)?, field(DATA_OFFSET)?);
    // Some programs give only the number of blocks.
    let size = if field(DATA_LENGTH)? == 0 {
        field(BLOCKS)?.saturating_mul(BLOCK_SIZE)
    } else {
        field(DATA_LENGTH)?
    };
    if start < DATA_LENGTH.end {
        return Err(Refusal::Damaged("its data overlaps its header"));
    }
    let volume = if flags & HAS_VOLUME_NUMBER == 0 {
        DEFAULT_VOLUME
    } else {
        flags as u8
    };
    let encoding = match field(FORMAT)? {
        DOS_FORMAT => Encoding::Sectors {
            order: Order::Dos,
            volume,
        },
        PRODOS_FORMAT if Encoding::is_floppy_size(size) => Encoding::Sectors {
            order: Order::ProDos,
            volume,
        },
        PRODOS_FORMAT => Encoding::Blocks,
        NIBBLE_FORMAT => Encoding::Nibbles,
        _ => return Err(Refusal::Damaged("its header names an unknown format")),
    };
    let data = start..start.saturating_add(size);
    let mut disk = encoding.decode(image.get(data.clone()).ok_or(CUT_SHORT)?)?;
    disk.set_write_protected(flags & LOCKED != 0);
    Ok((Layout::Plain { data, encoding }, disk))
}

/// For the disk's blocks in ProDOS order.
pub fn header(disk: &Disk) -> Vec<u8> {
    let mut header = SIGNATURE.to_vec();
    header.resize(HEADER_SIZE, 0);
    header[CREATOR].copy_from_slice(b"DHRW");
    for (field, value) in [
        (HEADER_LENGTH, HEADER_SIZE),
        (VERSION, 1),
        (FORMAT, PRODOS_FORMAT),
        (FLAGS, if disk.write_protected() { LOCKED } else { 0 }),
        (BLOCKS, disk.block_count()),
        (DATA_OFFSET, HEADER_SIZE),
        (DATA_LENGTH, disk.block_count() * BLOCK_SIZE),
    ] {
        set_number(&mut header, field, value);
    }
    header
}
