//! [`Slots`] as bytes for snapshots, in a form that does not follow the live structs.
//!
//! A version byte; the Disk II; the block device; then each drive's disk. Whatever is wider than a byte is a little-endian `u64`.

use std::{array, sync::Arc};

use crate::{
    bits::Bits,
    block_device::BlockDevice,
    disk::{Disk, Drive, Medium},
    disk_ii::{DiskII, Head},
    floppy::{BLANK, CELL_TIMINGS, Floppy, MAX_CELLS, QUARTER_TRACKS},
    pulses::Pulses,
    sequencer::Sequencer,
    slots::Slots,
    volume::{BLOCK_SIZE, MAX_BLOCKS, Volume},
};

const VERSION: u8 = 1;

const NO_DISK: u8 = 0;
const FLOPPY: u8 = 1;
const VOLUME: u8 = 2;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("the state of the disk drives is damaged, or from a newer version")]
pub struct DamagedState;

impl Slots {
    /// Both cards and every disk, uncompressed: up to 32 MB for each volume.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer(vec![VERSION]);
        out.disk_ii(&self.disk_ii);
        out.block_device(&self.block_device);
        for drive in Drive::ALL {
            out.disk(self.disk(drive));
        }
        out.0
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, DamagedState> {
        Reader(bytes).slots().ok_or(DamagedState)
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn number(&mut self, number: u64) {
        self.0.extend(number.to_le_bytes());
    }

    fn bits(&mut self, bits: &Bits) {
        self.number(bits.len() as u64);
        self.0.extend(bits.bytes());
    }

    fn disk_ii(&mut self, card: &DiskII) {
        let Sequencer { held, gathered } = card.sequencer;
        self.0
            .extend([card.magnets, card.ticks, held, gathered, card.pulses.count]);
        self.0
            .extend([card.second_selected, card.loading, card.writing].map(u8::from));
        for head in card.heads {
            self.0.push(head.quarter_track);
            self.number(head.cell as u64);
        }
        self.number(card.motor_stops_at);
        self.number(card.head_moves_at.unwrap_or(0));
        self.number(card.clock);
        if card.pulses.count > 0 {
            self.number(card.pulses.bits);
        }
        self.bits(&card.burst);
    }

    fn block_device(&mut self, card: &BlockDevice) {
        self.0.push(card.error);
        for number in [
            card.block_count.into(),
            card.busy_until[0],
            card.busy_until[1],
        ] {
            self.number(number);
        }
    }

    fn disk(&mut self, disk: Option<&Disk>) {
        let protected = disk.is_some_and(Disk::write_protected).into();
        match disk.map(|disk| &disk.medium) {
            None => self.0.extend([NO_DISK, protected]),
            Some(Medium::Floppy(floppy)) => {
                self.0.extend([FLOPPY, protected, floppy.ticks_per_cell]);
                self.0.extend(floppy.map);
                floppy.tracks.iter().for_each(|track| self.bits(track));
            }
            Some(Medium::Volume(volume)) => {
                self.0.extend([VOLUME, protected]);
                self.number(volume.block_count() as u64);
                volume.blocks().for_each(|block| self.0.extend(block));
            }
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn number(&mut self) -> Option<u64> {
        self.bytes().map(u64::from_le_bytes)
    }

    fn count(&mut self, limit: usize) -> Option<usize> {
        self.number()?
            .try_into()
            .ok()
            .filter(|&count| count <= limit)
    }

    fn bits(&mut self) -> Option<Bits> {
        let len = self.count(MAX_CELLS)?;
        Bits::from_bytes(self.0.split_off(..len.div_ceil(8))?, len)
    }

    fn slots(&mut self) -> Option<Slots> {
        self.bytes().filter(|&version| version == [VERSION])?;
        let mut slots = Slots {
            disk_ii: self.disk_ii()?,
            block_device: self.block_device()?,
        };
        for place in slots
            .disk_ii
            .disks
            .iter_mut()
            .chain(&mut slots.block_device.disks)
        {
            let [kind, protected] = self.bytes()?;
            let medium = match kind {
                NO_DISK => continue,
                FLOPPY => Medium::Floppy(Arc::new(self.floppy()?)),
                VOLUME => Medium::Volume(Arc::new(self.volume()?)),
                _ => return None,
            };
            *place = Some(Disk {
                medium,
                write_protected: protected != 0,
            });
        }
        self.0.is_empty().then_some(slots)
    }

    fn disk_ii(&mut self) -> Option<DiskII> {
        let [magnets, ticks, held, gathered, count] = self.bytes()?;
        let [second_selected, loading, writing] = self.bytes()?.map(|flag| flag != 0);
        Some(DiskII {
            disks: [None, None],
            magnets,
            ticks,
            sequencer: Sequencer { held, gathered },
            second_selected,
            loading,
            writing,
            heads: [self.head()?, self.head()?],
            motor_stops_at: self.number()?,
            head_moves_at: Some(self.number()?).filter(|&moment| moment != 0),
            clock: self.number()?,
            pulses: Pulses {
                bits: if count > 0 { self.number()? } else { 0 },
                count,
            },
            burst: self.bits()?,
        })
    }

    fn head(&mut self) -> Option<Head> {
        let [quarter_track] = self
            .bytes()
            .filter(|&[quarter]| usize::from(quarter) < QUARTER_TRACKS)?;
        Some(Head {
            quarter_track,
            cell: self.count(2 * MAX_CELLS)?,
        })
    }

    fn block_device(&mut self) -> Option<BlockDevice> {
        let ([error], block_count) = (self.bytes()?, self.number()?.try_into().ok()?);
        Some(BlockDevice {
            disks: [None, None],
            error,
            block_count,
            busy_until: [self.number()?, self.number()?],
        })
    }

    fn floppy(&mut self) -> Option<Floppy> {
        let ([ticks_per_cell], map) = (
            self.bytes()
                .filter(|ticks| CELL_TIMINGS.contains(&ticks[0]))?,
            self.bytes()?,
        );
        let mut floppy = Floppy {
            map,
            tracks: array::from_fn(|_| Arc::default()),
            ticks_per_cell,
        };
        for track in &mut floppy.tracks {
            *track = Arc::new(self.bits()?);
        }
        let is_sound = |quarter| {
            map[quarter] == BLANK || floppy.track(quarter).is_some_and(|track| !track.is_empty())
        };
        (0..QUARTER_TRACKS).all(is_sound).then_some(floppy)
    }

    fn volume(&mut self) -> Option<Volume> {
        let blocks = self.count(MAX_BLOCKS)?;
        self.0.split_off(..blocks * BLOCK_SIZE).map(Volume::new)
    }
}
