//! Images that are nothing but sectors, nibbles or blocks, one after another.
//!
//! Many in circulation are a few bytes short or long. What is missing reads as zeros, and what is
//! extra is kept.

use std::{borrow::Cow, ops::Range};

use super::{
    detect,
    error::{Refusal, Unfit},
    nib,
};
use crate::{
    bits::Bits,
    disk::Disk,
    floppy::{BLANK, Floppy, QUARTER_TRACKS, STANDARD_TRACKS},
    hard_disk::{BLOCK_SIZE, HardDisk, MAX_BLOCKS},
    sector::{self, DEFAULT_VOLUME, Order, SECTOR_SIZE, SECTORS, TRACK_SIZE},
};

/// As far as the head reaches.
const MAX_TRACKS: usize = QUARTER_TRACKS / 4;
/// Some copiers read on past that. Those tracks are kept in the file, but are not on the disk.
const MAX_IMAGE_TRACKS: usize = 48;
const THIRTEEN_SECTOR_SIZE: usize = STANDARD_TRACKS * 13 * SECTOR_SIZE;
const MACBINARY_HEADER_SIZE: usize = 128;

#[derive(Clone, Copy)]
pub enum Encoding {
    Sectors {
        order: Order,
        volume: u8,
    },
    Nibbles,
    /// In DOS order, each eight blocks are shuffled as the sectors of a track are.
    Blocks(Order),
}

impl Encoding {
    pub fn sectors(order: Order) -> Self {
        Self::Sectors {
            order,
            volume: DEFAULT_VOLUME,
        }
    }

    /// A floppy if `data` has about the size of one, and otherwise a volume.
    pub fn sectors_or_blocks(data: &[u8], order: Order, volume: u8) -> Self {
        let tracks = nearest(data.len(), TRACK_SIZE);
        let is_floppy = match detect::prodos_blocks(data, order) {
            Some(blocks) if tracks < STANDARD_TRACKS => blocks * BLOCK_SIZE > data.len(),
            Some(blocks) if tracks > MAX_TRACKS => {
                tracks <= MAX_IMAGE_TRACKS && blocks * BLOCK_SIZE <= MAX_TRACKS * TRACK_SIZE
            }
            _ if order == Order::Dos => tracks <= MAX_IMAGE_TRACKS,
            _ => tracks <= MAX_TRACKS,
        };
        if is_floppy {
            Self::Sectors { order, volume }
        } else {
            Self::Blocks(order)
        }
    }

    /// The size that `data` would have if it were neither short nor long.
    fn whole_size(self, data: &[u8]) -> Result<usize, Refusal> {
        let found = data.len();
        let wrong_size = |expected| Refusal::Size { found, expected };
        let tracks = |track_size: usize| {
            let count = nearest(found, track_size);
            let is_near = found > (STANDARD_TRACKS - 1) * track_size && count <= MAX_IMAGE_TRACKS;
            is_near.then(|| count.clamp(STANDARD_TRACKS, MAX_TRACKS) * track_size)
        };
        match self {
            Self::Sectors { .. } if found == THIRTEEN_SECTOR_SIZE => Err(Refusal::ThirteenSectors),
            Self::Sectors { .. } => tracks(TRACK_SIZE).ok_or(wrong_size("a 140K disk has 143360")),
            Self::Nibbles => tracks(nib::TRACK_SIZE).ok_or(wrong_size("a .nib has 232960")),
            Self::Blocks(_) if found / BLOCK_SIZE > MAX_BLOCKS => Err(Refusal::TooLarge),
            Self::Blocks(Order::Dos) => Ok(found
                .next_multiple_of(TRACK_SIZE)
                .min(MAX_BLOCKS * BLOCK_SIZE)),
            Self::Blocks(_) if found > 0 && found.is_multiple_of(BLOCK_SIZE) => Ok(found),
            Self::Blocks(order) => match detect::prodos_blocks(data, order) {
                Some(blocks) if blocks * BLOCK_SIZE < found => Ok(found - found % BLOCK_SIZE),
                None if found < STANDARD_TRACKS * TRACK_SIZE => {
                    Err(wrong_size("a volume is made of whole 512-byte blocks"))
                }
                _ => Ok(found
                    .next_multiple_of(BLOCK_SIZE)
                    .min(MAX_BLOCKS * BLOCK_SIZE)),
            },
        }
    }

    fn decode(self, data: &[u8]) -> Disk {
        let floppy = |track_size, decode: &dyn Fn(u8, &[u8]) -> Bits| {
            let tracks = data.chunks(track_size).zip(0..);
            Floppy::new(tracks.map(|(data, track)| decode(track, data))).into()
        };
        match self {
            Self::Sectors { order, volume } => floppy(TRACK_SIZE, &|track, data| {
                sector::format(volume, track, data.as_chunks().0, order)
            }),
            Self::Nibbles => floppy(nib::TRACK_SIZE, &|_, data| nib::decode(data)),
            Self::Blocks(Order::ProDos) => HardDisk::new(data).into(),
            Self::Blocks(order) => {
                let sectors = data.as_chunks::<SECTOR_SIZE>().0;
                let halves = (0..sectors.len()).map(|half| sectors[place_of_half(half, order)]);
                HardDisk::new(halves.collect::<Vec<_>>().as_flattened()).into()
            }
        }
    }

    fn store(self, disk: &Disk, data: &mut [u8]) -> Result<(), Unfit> {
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
            Self::Blocks(_) if disk.block_count() * BLOCK_SIZE != data.len() => Err(Unfit::Size),
            Self::Blocks(order) => {
                let sectors = data.as_chunks_mut::<SECTOR_SIZE>().0;
                for number in 0..sectors.len() / 2 {
                    let block = disk.read_block(number).ok_or(Unfit::Size)?;
                    for (half, bytes) in (2 * number..).zip(block.as_chunks().0) {
                        sectors[place_of_half(half, order)] = *bytes;
                    }
                }
                Ok(())
            }
        }
    }
}

fn nearest(size: usize, unit: usize) -> usize {
    (size + unit / 2) / unit
}

/// Which sector of an image holds this half block.
fn place_of_half(half: usize, order: Order) -> usize {
    half - half % SECTORS + order.logical(Order::ProDos.physical(half % SECTORS))
}

/// Where in a file its disk lies, and in what form.
#[derive(Clone)]
pub struct Plain {
    /// This may reach past the end of the file.
    pub data: Range<usize>,
    pub encoding: Encoding,
}

impl Plain {
    /// For the bytes `found` of `image`.
    pub fn within(image: &[u8], found: Range<usize>, encoding: Encoding) -> Result<Self, Refusal> {
        let size = encoding.whole_size(&image[found.clone()])?;
        Ok(Self {
            data: found.start..found.start + size,
            encoding,
        })
    }

    pub fn new(image: &[u8], encoding: Encoding) -> Result<Self, Refusal> {
        Self::within(image, without_macbinary(image), encoding)
    }

    /// For an image whose name suggests the order `named`.
    pub fn of_sectors(image: &[u8], named: Order) -> Result<Self, Refusal> {
        let data = &image[without_macbinary(image)];
        // A volume that is named .dsk is in ProDOS order all the same.
        let is_volume = nearest(data.len(), TRACK_SIZE) > MAX_IMAGE_TRACKS;
        let order = detect::order(data, if is_volume { Order::ProDos } else { named });
        Self::new(
            image,
            Encoding::sectors_or_blocks(data, order, detect::volume(data, order)),
        )
    }

    pub fn for_disk(disk: &Disk, start: usize, encoding: Encoding) -> Self {
        let size = match (encoding, disk.floppy()) {
            (Encoding::Nibbles, Some(floppy)) => floppy.formatted_tracks() * nib::TRACK_SIZE,
            _ => disk.block_count() * BLOCK_SIZE,
        };
        Self {
            data: start..start + size,
            encoding,
        }
    }

    pub fn decode(&self, image: &[u8]) -> Disk {
        let mut data = Cow::from(&image[self.data.start..self.data.end.min(image.len())]);
        if data.len() < self.data.len() {
            data.to_mut().resize(self.data.len(), 0);
        }
        self.encoding.decode(&data)
    }

    /// A short image grows only if its missing end has been written to.
    pub fn store(&self, disk: &Disk, image: &mut Vec<u8>) -> Result<(), Unfit> {
        let length = image.len();
        image.resize(length.max(self.data.end), 0);
        self.encoding.store(disk, &mut image[self.data.clone()])?;
        if image[length..].iter().all(|&byte| byte == 0) {
            image.truncate(length);
        }
        Ok(())
    }

    /// With no header to hold it, the volume number is kept only if opening the image will find it
    /// again.
    pub fn store_without_header(&self, disk: &Disk, image: &mut Vec<u8>) -> Result<(), Unfit> {
        self.store(disk, image)?;
        let Encoding::Sectors { order, .. } = self.encoding else {
            return Ok(());
        };
        let data = &image[self.data.start..];
        match disk.volume_number() {
            Some(volume)
                if detect::catalog_volume(data, order) == Some(volume)
                    && detect::volume(data, order) != volume =>
            {
                Err(Unfit::VolumeNumber(volume))
            }
            _ => Ok(()),
        }
    }
}

/// Files that passed through a Macintosh may have its header, which gives their name and length.
fn without_macbinary(image: &[u8]) -> Range<usize> {
    if let Some(header @ [0, 1..=63, ..]) = image.get(..MACBINARY_HEADER_SIZE) {
        let length = u32::from_be_bytes([header[83], header[84], header[85], header[86]]) as usize;
        let is_disk_sized =
            length >= STANDARD_TRACKS * TRACK_SIZE && length.is_multiple_of(SECTOR_SIZE);
        if is_disk_sized
            && length <= image.len() - header.len()
            && header[74] == 0
            && header[82] == 0
        {
            return header.len()..header.len() + length;
        }
    }
    0..image.len()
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
    // A track also shows at the quarter tracks beside it, so prefer a whole or half track in the
    // message.
    let left_out = (0..QUARTER_TRACKS).filter(|&quarter| !stored.contains(&floppy.map[quarter]));
    left_out
        .min_by_key(|quarter| quarter % 2)
        .map_or(Ok(()), |quarter_track| Err(Unfit::Track { quarter_track }))
}
