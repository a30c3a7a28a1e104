//! Images that are nothing but sectors, nibbles or blocks, one after another.

use super::{Refusal, Unfit, nib};
use crate::{
    bits::Bits,
    disk::Disk,
    floppy::{BLANK, Floppy, QUARTER_TRACKS, STANDARD_TRACKS},
    sector::{self, DEFAULT_VOLUME, Order, SECTOR_SIZE, TRACK_SIZE},
    volume::{BLOCK_SIZE, MAX_BLOCKS, Volume},
};

const MAX_TRACKS: usize = QUARTER_TRACKS / 4;
const THIRTEEN_SECTOR_SIZE: usize = STANDARD_TRACKS * 13 * SECTOR_SIZE;

#[derive(Clone, Copy)]
pub enum Encoding {
    Sectors { order: Order, volume: u8 },
    Nibbles,
    Blocks,
}

impl Encoding {
    pub fn sectors(order: Order) -> Self {
        Self::Sectors {
            order,
            volume: DEFAULT_VOLUME,
        }
    }

    /// Whatever is too large for a floppy is a volume.
    pub fn sectors_or_blocks(order: Order, size: usize) -> Self {
        if size > MAX_TRACKS * TRACK_SIZE {
            Self::Blocks
        } else {
            Self::sectors(order)
        }
    }

    pub fn is_floppy_size(size: usize) -> bool {
        is_whole_tracks(size, TRACK_SIZE)
    }

    /// How many bytes `disk` takes in this form.
    pub fn size(self, disk: &Disk) -> usize {
        match (self, disk.floppy()) {
            (Self::Nibbles, Some(floppy)) => floppy.formatted_tracks() * nib::TRACK_SIZE,
            _ => disk.block_count() * BLOCK_SIZE,
        }
    }

    pub fn decode(self, data: &[u8]) -> Result<Disk, Refusal> {
        let wrong_size = |expected| Refusal::Size {
            found: data.len(),
            expected,
        };
        match self {
            Self::Sectors { .. } if data.len() == THIRTEEN_SECTOR_SIZE => {
                Err(Refusal::ThirteenSectors)
            }
            Self::Sectors { order, volume } => {
                let format =
                    |track, data: &[u8]| sector::format(volume, track, data.as_chunks().0, order);
                floppy(data, TRACK_SIZE, format).ok_or(wrong_size("a 140K disk has 143360"))
            }
            Self::Nibbles => floppy(data, nib::TRACK_SIZE, |_, data| nib::decode(data))
                .ok_or(wrong_size("a .nib has 232960")),
            Self::Blocks if data.len() > MAX_BLOCKS * BLOCK_SIZE => Err(Refusal::TooLarge),
            Self::Blocks if data.is_empty() || !data.len().is_multiple_of(BLOCK_SIZE) => {
                Err(wrong_size("a volume is made of whole 512-byte blocks"))
            }
            Self::Blocks => Ok(Volume::new(data).into()),
        }
    }

    pub fn store(self, disk: &Disk, data: &mut [u8]) -> Result<(), Unfit> {
        match self {
            Self::Sectors { order, .. } => {
                store_tracks(disk, data, TRACK_SIZE, |track, bits, data| {
                    for (logical, sector) in data.as_chunks_mut().0.iter_mut().enumerate() {
                        *sector = sector::read(bits, track, order.physical(logical))?;
                    }
                    Some(())
                })
            }
            Self::Nibbles => store_tracks(disk, data, nib::TRACK_SIZE, |_, bits, data| {
                nib::store(bits, data)
            }),
            Self::Blocks if self.size(disk) != data.len() => Err(Unfit::Size),
            Self::Blocks => {
                data.as_chunks_mut()
                    .0
                    .iter_mut()
                    .enumerate()
                    .try_for_each(|(number, block)| {
                        *block = disk.read_block(number).ok_or(Unfit::Size)?;
                        Ok(())
                    })
            }
        }
    }
}

fn is_whole_tracks(size: usize, track_size: usize) -> bool {
    (STANDARD_TRACKS..=MAX_TRACKS).any(|tracks| tracks * track_size == size)
}

fn floppy(data: &[u8], track_size: usize, decode: impl Fn(u8, &[u8]) -> Bits) -> Option<Disk> {
    let tracks = data
        .chunks(track_size)
        .zip(0..)
        .map(|(data, track)| decode(track, data));
    is_whole_tracks(data.len(), track_size).then(|| Floppy::new(tracks).into())
}

fn store_tracks(
    disk: &Disk,
    data: &mut [u8],
    track_size: usize,
    store: impl Fn(usize, &Bits, &mut [u8]) -> Option<()>,
) -> Result<(), Unfit> {
    let floppy = disk.floppy().ok_or(Unfit::Size)?;
    let mut stored = vec![BLANK];
    for (track, data) in data.chunks_mut(track_size).enumerate() {
        let quarter_track = 4 * track;
        floppy
            .track(quarter_track)
            .and_then(|bits| store(track, bits, data))
            .ok_or(Unfit::Track { quarter_track })?;
        stored.push(floppy.map[quarter_track]);
    }
    // A track also shows at the quarter tracks beside it, so name the roundest place.
    let left_out = (0..QUARTER_TRACKS).filter(|&quarter| !stored.contains(&floppy.map[quarter]));
    left_out
        .min_by_key(|quarter| quarter % 2)
        .map_or(Ok(()), |quarter_track| Err(Unfit::Track { quarter_track }))
}
