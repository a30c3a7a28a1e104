//! Disks as serde records, which is how snapshots store them. Reading one checks every limit that
//! the drives rely on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_bytes::{ByteArray, ByteBuf};

use crate::{
    bits::Bits,
    disk::{Disk, Medium},
    floppy::{BLANK, CELL_TIMINGS, Floppy, MAX_CELLS, QUARTER_TRACKS},
    hard_disk::{BLOCK_SIZE, HardDisk, MAX_BLOCKS},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct BitsRecord {
    len: usize,
    bytes: ByteBuf,
}

impl From<Bits> for BitsRecord {
    fn from(bits: Bits) -> Self {
        Self {
            len: bits.len(),
            bytes: ByteBuf::from(bits.bytes()),
        }
    }
}

impl TryFrom<BitsRecord> for Bits {
    type Error = &'static str;

    fn try_from(record: BitsRecord) -> Result<Self, Self::Error> {
        if record.len > MAX_CELLS {
            return Err("a track is too long");
        }
        Self::from_bytes(&record.bytes, record.len).ok_or("a track is cut short")
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DiskRecord {
    write_protected: bool,
    medium: MediumRecord,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
enum MediumRecord {
    Floppy {
        ticks_per_cell: u8,
        map: Box<ByteArray<QUARTER_TRACKS>>,
        tracks: Vec<Bits>,
    },
    Volume(ByteBuf),
}

impl From<Disk> for DiskRecord {
    fn from(disk: Disk) -> Self {
        let medium = match &disk.medium {
            Medium::Floppy(floppy) => MediumRecord::Floppy {
                ticks_per_cell: floppy.ticks_per_cell,
                map: Box::new(floppy.map.into()),
                tracks: floppy.tracks.iter().map(|bits| Bits::clone(bits)).collect(),
            },
            Medium::HardDisk(volume) => {
                let blocks: Vec<_> = volume.blocks().copied().collect();
                MediumRecord::Volume(blocks.into_flattened().into())
            }
        };
        Self {
            write_protected: disk.write_protected,
            medium,
        }
    }
}

impl TryFrom<DiskRecord> for Disk {
    type Error = &'static str;

    fn try_from(record: DiskRecord) -> Result<Self, Self::Error> {
        let mut disk = match record.medium {
            MediumRecord::Floppy {
                ticks_per_cell,
                map,
                tracks,
            } => floppy(ticks_per_cell, map.into_array(), tracks)
                .ok_or("a floppy disk's tracks do not match its map")?
                .into(),
            MediumRecord::Volume(bytes) => {
                if bytes.len() > MAX_BLOCKS * BLOCK_SIZE || bytes.len() % BLOCK_SIZE != 0 {
                    return Err("a volume has an impossible size");
                }
                Self::from(HardDisk::new(&bytes))
            }
        };
        disk.write_protected = record.write_protected;
        Ok(disk)
    }
}

fn floppy(ticks_per_cell: u8, map: [u8; QUARTER_TRACKS], tracks: Vec<Bits>) -> Option<Floppy> {
    let tracks: Vec<_> = tracks.into_iter().map(Arc::new).collect();
    let floppy = Floppy {
        map,
        tracks: tracks.try_into().ok()?,
        ticks_per_cell,
    };
    let has_its_track = |quarter| {
        map[quarter] == BLANK || floppy.track(quarter).is_some_and(|track| !track.is_empty())
    };
    let is_valid = CELL_TIMINGS.contains(&ticks_per_cell) && (0..QUARTER_TRACKS).all(has_its_track);
    is_valid.then_some(floppy)
}
