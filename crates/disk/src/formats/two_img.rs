//! 2MG: a header in front of a plain image, and perhaps a comment and its creator's data behind it.
//!
//! Source: CiderPress II, `DiskArc/Disk/TwoIMG-notes.md`.

use std::ops::Range;

use super::{
    detect,
    error::{Refusal, Unfit},
    field::{number, set_number},
    plain::{Encoding, Plain},
};
use crate::{
    disk::Disk,
    floppy::STANDARD_TRACKS,
    hard_disk::BLOCK_SIZE,
    sector::{DEFAULT_VOLUME, Order, TRACK_SIZE},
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

const VOLUME_NUMBER: usize = 0xFF;
const LOCKED: usize = 1 << 31;
const HAS_VOLUME_NUMBER: usize = 1 << 8;

pub fn layout(image: &[u8]) -> Result<Plain, Refusal> {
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
    let end = start.saturating_add(size);
    if start > image.len() || end.saturating_sub(image.len()) >= BLOCK_SIZE {
        return Err(CUT_SHORT);
    }
    let found = start..end.min(image.len());
    let data = &image[found.clone()];
    let named = match field(FORMAT)? {
        DOS_FORMAT => Order::Dos,
        PRODOS_FORMAT => Order::ProDos,
        NIBBLE_FORMAT => return plain_within(image, found, Encoding::Nibbles),
        _ => return Err(Refusal::Damaged("its header names an unknown format")),
    };
    // Some programs write the DOS format's number in front of ProDOS blocks.
    let order = detect::order(data, named);
    let volume = if flags & HAS_VOLUME_NUMBER == 0 {
        detect::volume(data, order)
    } else {
        flags as u8
    };
    let encoding = match Encoding::sectors_or_blocks(data, order, volume) {
        _ if named == Order::ProDos && size <= (STANDARD_TRACKS - 1) * TRACK_SIZE => {
            Encoding::Blocks(named)
        }
        encoding => encoding,
    };
    plain_within(image, found, encoding)
}

/// A short disk cannot grow over the comment that follows it.
fn plain_within(image: &[u8], found: Range<usize>, encoding: Encoding) -> Result<Plain, Refusal> {
    let plain = Plain::within(image, found.clone(), encoding)?;
    if plain.data.end > found.end && found.end < image.len() {
        return Err(Refusal::Damaged(
            "its header gives a length that no disk has",
        ));
    }
    Ok(plain)
}

pub fn decode(plain: &Plain, image: &[u8]) -> Disk {
    let mut disk = plain.decode(image);
    disk.set_write_protected(number(image, FLAGS).is_some_and(|flags| flags & LOCKED != 0));
    disk
}

pub fn store(plain: &Plain, disk: &Disk, image: &mut Vec<u8>) -> Result<(), Unfit> {
    let length = image.len();
    plain.store(disk, image)?;
    if image.len() > length {
        set_number(image, DATA_LENGTH, plain.data.len());
    }
    if let Encoding::Sectors { order, .. } = plain.encoding
        && let (Some(volume), Some(flags)) = (disk.volume_number(), number(image, FLAGS))
        && (flags & HAS_VOLUME_NUMBER != 0
            || volume != DEFAULT_VOLUME
            || volume != detect::volume(&image[plain.data.start..], order))
    {
        set_number(
            image,
            FLAGS,
            flags & !VOLUME_NUMBER | HAS_VOLUME_NUMBER | usize::from(volume),
        );
    }
    Ok(())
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
