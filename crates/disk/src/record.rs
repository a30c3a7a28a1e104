//! Disks as serde records, which is how snapshots store them. Reading one checks every limit that
//! the drives rely on.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};
use serde_bytes::{ByteArray, ByteBuf};

use crate::{
    bits::Bits,
    disk::{Disk, Medium},
    floppy::{BLANK, CELL_TIMINGS, Floppy, MAX_CELLS, QUARTER_TRACKS},
    hard_disk::{BLOCK_SIZE, HardDisk, MAX_BLOCKS},
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BitsRecord {
    len: usize,
    bytes: ByteBuf,
}

impl Serialize for Bits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let record = BitsRecord {
            len: self.len(),
            bytes: ByteBuf::from(self.bytes()),
        };
        record.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = BitsRecord::deserialize(deserializer)?;
        if record.len > MAX_CELLS {
            return Err(Error::custom("a track is too long"));
        }
        Self::from_bytes(&record.bytes, record.len)
            .ok_or_else(|| Error::custom("a track is cut short"))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DiskRecord {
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

impl Serialize for Disk {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let medium = match &self.medium {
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
        let record = DiskRecord {
            write_protected: self.write_protected,
            medium,
        };
        record.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Disk {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let record = DiskRecord::deserialize(deserializer)?;
        let mut disk = match record.medium {
            MediumRecord::Floppy {
                ticks_per_cell,
                map,
                tracks,
            } => floppy(ticks_per_cell, map.into_array(), tracks)
                .ok_or_else(|| Error::custom("a floppy disk's tracks do not match its map"))?
                .into(),
            MediumRecord::Volume(bytes) => {
                if bytes.len() > MAX_BLOCKS * BLOCK_SIZE || bytes.len() % BLOCK_SIZE != 0 {
                    return Err(Error::custom("a volume has an impossible size"));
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
