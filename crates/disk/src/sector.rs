//! The standard layout of a track: 16 sectors, each an address field and a data field in "6 and 2"
//! code.
//!
//! Source: CiderPress II, `DiskArc/Disk/Nibble-notes.md`.

use std::{array, iter};

use crate::bits::{Bits, Nibbles};

pub const SECTORS: usize = 16;
pub const SECTOR_SIZE: usize = 256;
pub const TRACK_SIZE: usize = SECTORS * SECTOR_SIZE;
pub const DEFAULT_VOLUME: u8 = 254;

pub type Sector = [u8; SECTOR_SIZE];

const ADDRESS_PROLOGUE: [u8; 3] = [0xD5, 0xAA, 0x96];
const THIRTEEN_SECTOR_PROLOGUE: [u8; 3] = [0xD5, 0xAA, 0xB5];
pub const DATA_PROLOGUE: [u8; 3] = [0xD5, 0xAA, 0xAD];
const EPILOGUE: [u8; 3] = [0xDE, 0xAA, 0xEB];

/// How far after its address field DOS looks for a data field.
const DATA_FIELD_REACH: usize = 32;

/// A data field starts with this many values, each holding the low two bits of three bytes.
const LOW_BIT_VALUES: usize = 86;
const VALUES: usize = LOW_BIT_VALUES + SECTOR_SIZE;

/// The 64 nibbles with two adjacent ones below the top bit, and at most one pair of adjacent zeros.
const NIBBLE_OF_VALUE: [u8; 64] = {
    let (mut table, mut value, mut nibble) = ([0; 64], 0, 0x80_u8);
    while value < 64 {
        nibble += 1;
        if nibble & nibble >> 1 & 0x3F != 0 && (!nibble & !nibble >> 1).count_ones() <= 1 {
            table[value] = nibble;
            value += 1;
        }
    }
    table
};

/// How an operating system numbers the sectors of a track, and so their order in an image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Dos,
    ProDos,
}

impl Order {
    pub fn other(self) -> Self {
        match self {
            Self::Dos => Self::ProDos,
            Self::ProDos => Self::Dos,
        }
    }

    /// The number in the address field of a logical sector.
    pub fn physical(self, logical: usize) -> usize {
        match self {
            _ if logical == 15 => 15,
            Self::Dos => logical * 13 % 15,
            Self::ProDos => logical * 2 % 15,
        }
    }

    pub fn logical(self, physical: usize) -> usize {
        match self {
            _ if physical == 15 => 15,
            Self::Dos => physical * 7 % 15,
            Self::ProDos => physical * 8 % 15,
        }
    }
}

/// Lays out one track of an image. The gaps make it one turn long at 300 rpm.
pub fn format(volume: u8, track: u8, sectors: &[Sector], order: Order) -> Bits {
    let mut bits = Bits::default();
    bits.push_syncs(56);
    for physical in 0..SECTORS as u8 {
        bits.push_syncs(19);
        bits.push_nibbles(&ADDRESS_PROLOGUE);
        for byte in [volume, track, physical, volume ^ track ^ physical] {
            bits.push_nibbles(&[byte >> 1 | 0xAA, byte | 0xAA]);
        }
        bits.push_nibbles(&EPILOGUE);
        bits.push_syncs(6);
        bits.push_nibbles(&DATA_PROLOGUE);
        push_data(&mut bits, &sectors[order.logical(physical.into())]);
    }
    bits
}

pub fn read(bits: &Bits, track: usize, physical: usize) -> Option<Sector> {
    data_fields(bits, track, physical).find_map(|start| decode(bits.nibbles(start)))
}

pub fn write(bits: &mut Bits, track: usize, physical: usize, sector: &Sector) -> Option<()> {
    let start = data_fields(bits, track, physical).next()?;
    let mut field = Bits::default();
    push_data(&mut field, sector);
    bits.overwrite(start, &field);
    Some(())
}

/// Whether a track has the address fields of DOS 3.2 and none that a 16-sector controller could
/// boot from.
pub fn has_thirteen(bits: &Bits) -> bool {
    let has = |prologue| skip_past(&mut bits.nibbles(0), prologue).is_some();
    !has(ADDRESS_PROLOGUE) && has(THIRTEEN_SECTOR_PROLOGUE)
}

/// The volume number in a track's first sound address field.
pub fn volume_number(bits: &Bits) -> Option<u8> {
    addresses(bits).next().map(|address| address.volume)
}

struct Address<'a> {
    volume: u8,
    track: usize,
    physical: usize,
    /// What follows the field.
    after: Nibbles<'a>,
}

/// The address fields whose checksums are right, as they pass the head.
fn addresses(bits: &Bits) -> impl Iterator<Item = Address<'_>> {
    let mut nibbles = bits.nibbles(0);
    let starts =
        iter::from_fn(move || skip_past(&mut nibbles, ADDRESS_PROLOGUE).map(|()| nibbles.clone()));
    starts.filter_map(|mut nibbles| {
        let mut byte = || Some((nibbles.next()? << 1 | 1) & nibbles.next()?);
        let [volume, track, physical, checksum] = [byte()?, byte()?, byte()?, byte()?];
        (checksum == volume ^ track ^ physical).then(|| Address {
            volume,
            track: track.into(),
            physical: physical.into(),
            after: nibbles,
        })
    })
}

/// Where the contents of a sector's data field start, each time that it passes the head.
fn data_fields(bits: &Bits, track: usize, physical: usize) -> impl Iterator<Item = usize> {
    addresses(bits)
        .filter(move |address| (address.track, address.physical) == (track, physical))
        .filter_map(|Address { mut after, .. }| {
            let mut gap = after.by_ref().take(DATA_FIELD_REACH + DATA_PROLOGUE.len());
            skip_past(&mut gap, DATA_PROLOGUE)?;
            Some(after.position())
        })
}

fn skip_past(nibbles: &mut impl Iterator<Item = u8>, prologue: [u8; 3]) -> Option<()> {
    let mut recent = [0; 3];
    while recent != prologue {
        recent = [recent[1], recent[2], nibbles.next()?];
    }
    Some(())
}

fn swap_low_bits(byte: u8) -> u8 {
    byte.reverse_bits() >> 6
}

fn push_data(bits: &mut Bits, sector: &Sector) {
    // The last value stays zero, which turns its nibble into the checksum.
    let mut values = [0; VALUES + 1];
    for (index, &byte) in sector.iter().enumerate() {
        values[index % LOW_BIT_VALUES] |= swap_low_bits(byte) << (index / LOW_BIT_VALUES * 2);
        values[LOW_BIT_VALUES + index] = byte >> 2;
    }
    let mut previous = 0;
    bits.push_nibbles(&values.map(|value| {
        NIBBLE_OF_VALUE[usize::from(value ^ std::mem::replace(&mut previous, value))]
    }));
    bits.push_nibbles(&EPILOGUE);
}

fn decode(mut nibbles: Nibbles) -> Option<Sector> {
    let (mut values, mut previous) = ([0; VALUES + 1], 0);
    for value in &mut values {
        previous ^= NIBBLE_OF_VALUE.binary_search(&nibbles.next()?).ok()? as u8;
        *value = previous;
    }
    let byte = |index| {
        let low_bits = values[index % LOW_BIT_VALUES] >> (index / LOW_BIT_VALUES * 2);
        values[LOW_BIT_VALUES + index] << 2 | swap_low_bits(low_bits)
    };
    (previous == 0 && nibbles.next()? == EPILOGUE[0]).then(|| array::from_fn(byte))
}
