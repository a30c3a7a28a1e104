//! WOZ 1 and 2: chunks, of which `TMAP` says which track lies at each quarter track and `TRKS`
//! holds their bits.

use std::{ops::Range, sync::Arc};

use super::{
    error::{Refusal, Unfit},
    field::{number, set_number},
};
use crate::{
    bits::Bits,
    disk::Disk,
    floppy::{BLANK, CELL_TIMINGS, Floppy, MAX_CELLS, QUARTER_TRACKS},
};

const VERSION: usize = 3;
const CHECKSUM: Range<usize> = 8..12;
const CHUNK_HEADER: usize = 8;

// Fields of `INFO`; from `SIDES` on, only in its version 2.
const INFO_SIZE: usize = 60;
/// Some programs leave out the unused end.
const LEAST_INFO_SIZE: usize = CREATOR.end;
const INFO_VERSION: usize = 0;
const DISK_TYPE: usize = 1;
const WRITE_PROTECTED: usize = 2;
const CREATOR: Range<usize> = 5..37;
const SIDES: usize = 37;
const BIT_TIMING: usize = 39;
const LARGEST_TRACK: Range<usize> = 44..46;

/// WOZ 1 gives each track a record of one size: its bits, their counts, and where to splice it.
const RECORD_SIZE: usize = 6656;
const RECORD_BITS: usize = 6646;

/// WOZ 2 has a table of where each track lies in the file, in blocks.
const ENTRY_SIZE: usize = 8;
const BLOCK_SIZE: usize = 512;

pub fn has_signature(image: &[u8]) -> bool {
    matches!(
        image,
        [b'W', b'O', b'Z', b'1' | b'2', 0xFF, b'\n', b'\r', b'\n', ..]
    )
}

pub fn decode(image: &[u8]) -> Result<Disk, Refusal> {
    let chunks = Chunks::find(image)?;
    if number(image, CHECKSUM).is_some_and(|stated| stated != 0 && stated != checksum(image)) {
        return Err(Refusal::Damaged("its checksum is wrong"));
    }
    let info = &image[chunks.info.clone()];
    if info[DISK_TYPE] == 2 {
        return Err(Refusal::ThreeAndAHalfInch);
    }
    if chunks.has_flux {
        return Err(Refusal::Flux);
    }
    let mut floppy = Floppy::new([]);
    if let Some(timing) = info.get(BIT_TIMING)
        && info[INFO_VERSION] >= 2
        && CELL_TIMINGS.contains(timing)
    {
        floppy.ticks_per_cell = *timing;
    }
    for (quarter, &index) in image[chunks.map.clone()][..QUARTER_TRACKS]
        .iter()
        .enumerate()
    {
        if index != BLANK {
            let track = chunks
                .track(image, index.into())
                .ok_or(Refusal::Damaged("a track is missing or cut short"))?;
            if !track.is_empty() {
                (floppy.map[quarter], floppy.tracks[usize::from(index)]) = (index, Arc::new(track));
            }
        }
    }
    Ok(Disk {
        write_protected: info[WRITE_PROTECTED] == 1,
        ..floppy.into()
    })
}

/// A WOZ 2 image for [`store`] to put the tracks in.
pub fn without_tracks(floppy: &Floppy, write_protected: bool) -> Vec<u8> {
    let mut info = vec![0; INFO_SIZE];
    info[CREATOR].copy_from_slice(format!("{:32}", "DHR Workbench").as_bytes());
    (info[INFO_VERSION], info[DISK_TYPE], info[WRITE_PROTECTED]) = (2, 1, write_protected.into());
    (info[SIDES], info[BIT_TIMING]) = (1, floppy.ticks_per_cell);
    let (map, table) = (
        vec![BLANK; QUARTER_TRACKS],
        vec![0; QUARTER_TRACKS * ENTRY_SIZE],
    );
    let chunk =
        |name: &[u8], data: Vec<u8>| [name, &(data.len() as u32).to_le_bytes(), &data].concat();
    [
        b"WOZ2\xFF\n\r\n\0\0\0\0".to_vec(),
        chunk(b"INFO", info),
        chunk(b"TMAP", map),
        chunk(b"TRKS", table),
    ]
    .concat()
}

/// `image` is one that [`decode`] accepts. Its other chunks, and tracks that are the same, stay as
/// they are.
pub fn store(floppy: &Floppy, image: &mut Vec<u8>) -> Result<(), Unfit> {
    // Twice, since making `TRKS` longer changes the end of a track that reached past it.
    let places = floppy.map.iter().enumerate();
    for (quarter_track, &index) in places.clone().chain(places) {
        let chunks = Chunks::find(image).map_err(|_| Unfit::Size)?;
        image[chunks.map.start + quarter_track] = index;
        let index = usize::from(index);
        if let Some(track) = floppy.track(quarter_track)
            && chunks.track(image, index).as_ref() != Some(track)
        {
            let store = if chunks.has_records {
                Chunks::store_record
            } else {
                Chunks::store_blocks
            };
            store(&chunks, image, index, track).ok_or(Unfit::Track { quarter_track })?;
        }
    }
    let checksum = checksum(image);
    set_number(image, CHECKSUM, checksum);
    Ok(())
}

fn checksum(image: &[u8]) -> usize {
    crc32fast::hash(&image[CHECKSUM.end..]) as usize
}

/// Where the contents of the chunks that we use lie.
struct Chunks {
    has_records: bool,
    has_flux: bool,
    info: Range<usize>,
    map: Range<usize>,
    tracks: Range<usize>,
}

impl Chunks {
    fn find(image: &[u8]) -> Result<Self, Refusal> {
        let find = |name: &[u8], least: usize| {
            let mut start = CHECKSUM.end + CHUNK_HEADER;
            loop {
                let contents = start..start.checked_add(number(image, start - 4..start)?)?;
                if image
                    .get(start - CHUNK_HEADER..contents.end)?
                    .starts_with(name)
                {
                    return (contents.len() >= least).then_some(contents);
                }
                start = contents.end + CHUNK_HEADER;
            }
        };
        let need = |name, least| {
            find(name, least).ok_or(Refusal::Damaged("a chunk is missing or cut short"))
        };
        let has_records = image[VERSION] == b'1';
        Ok(Self {
            has_records,
            has_flux: find(b"FLUX", 1)
                .is_some_and(|map| image[map].iter().any(|&index| index != BLANK)),
            info: need(b"INFO", LEAST_INFO_SIZE)?,
            map: need(b"TMAP", QUARTER_TRACKS)?,
            tracks: need(
                b"TRKS",
                if has_records {
                    0
                } else {
                    QUARTER_TRACKS * ENTRY_SIZE
                },
            )?,
        })
    }

    fn track(&self, image: &[u8], index: usize) -> Option<Bits> {
        let (room, len) = self.place(image, index)?;
        Bits::from_bytes(&image[room], len)
    }

    /// The room that a track has within `TRKS`, and how many bits it uses.
    fn place(&self, image: &[u8], index: usize) -> Option<(Range<usize>, usize)> {
        let (room, len, first) = match index {
            QUARTER_TRACKS.. => return None,
            _ if self.has_records => {
                let start = self.tracks.start + index * RECORD_SIZE;
                let len = number(image, start + RECORD_BITS + 2..start + RECORD_BITS + 4)?;
                (
                    start..start + RECORD_SIZE,
                    len.min(8 * RECORD_BITS),
                    self.tracks.start,
                )
            }
            _ => {
                let [start, blocks, len] = self.entry(index).map(|field| number(image, field));
                let room = start? * BLOCK_SIZE..(start? + blocks?) * BLOCK_SIZE;
                (room, len?, self.tracks.start + QUARTER_TRACKS * ENTRY_SIZE)
            }
        };
        match len {
            0 => Some((0..0, 0)),
            // After a short `INFO`, some programs let the last track's blocks reach past the chunk.
            _ if self.has_records && room.end > self.tracks.end => None,
            _ => (len <= MAX_CELLS && first <= room.start && room.start < self.tracks.end)
                .then_some((room.start..room.end.min(image.len()), len)),
        }
    }

    /// The fields for a track's first block, number of blocks and number of bits.
    fn entry(&self, index: usize) -> [Range<usize>; 3] {
        let start = self.tracks.start + index * ENTRY_SIZE;
        [start..start + 2, start + 2..start + 4, start + 4..start + 8]
    }

    fn store_record(&self, image: &mut Vec<u8>, index: usize, track: &Bits) -> Option<()> {
        let (start, bytes) = (self.tracks.start + index * RECORD_SIZE, track.bytes());
        self.extend_tracks(image, start + RECORD_SIZE);
        let (bits, counts) = image[start..start + RECORD_SIZE].split_at_mut(RECORD_BITS);
        bits.get_mut(..bytes.len())?.copy_from_slice(bytes);
        set_number(counts, 0..2, bytes.len());
        set_number(counts, 2..4, track.len());
        // No splice point is known for a track that has been written to.
        set_number(counts, 4..6, 0xFFFF);
        Some(())
    }

    fn store_blocks(&self, image: &mut Vec<u8>, index: usize, track: &Bits) -> Option<()> {
        let (bytes, [first_block, block_count, bit_count]) = (track.bytes(), self.entry(index));
        let rooms = || {
            (0..QUARTER_TRACKS)
                .filter_map(|index| self.place(image, index))
                .map(|(room, _)| room)
        };
        let is_alone = |room: &Range<_>| {
            rooms()
                .filter(|other| other.start < room.end && room.start < other.end)
                .count()
                == 1
        };
        let start = match self.place(image, index) {
            Some((room, _))
                if room.len() >= bytes.len()
                    && room.start + bytes.len() <= self.tracks.end
                    && is_alone(&room) =>
            {
                room.start
            }
            _ => {
                let (first, count) = (
                    self.tracks.end.div_ceil(BLOCK_SIZE),
                    bytes.len().div_ceil(BLOCK_SIZE),
                );
                let info = &mut image[self.info.clone()];
                if let Some(largest) = number(info, LARGEST_TRACK) {
                    set_number(info, LARGEST_TRACK, largest.max(count));
                }
                self.extend_tracks(image, (first + count) * BLOCK_SIZE);
                set_number(image, first_block, u16::try_from(first).ok()?.into());
                set_number(image, block_count, count);
                first * BLOCK_SIZE
            }
        };
        image[start..][..bytes.len()].copy_from_slice(bytes);
        set_number(image, bit_count, track.len());
        Some(())
    }

    /// Makes `TRKS` reach at least to `end`, moving the chunks behind it. `self` then describes
    /// those no longer.
    fn extend_tracks(&self, image: &mut Vec<u8>, end: usize) {
        if end > self.tracks.end {
            image.splice(
                self.tracks.end..self.tracks.end,
                vec![0; end - self.tracks.end],
            );
            set_number(
                image,
                self.tracks.start - 4..self.tracks.start,
                end - self.tracks.start,
            );
        }
    }
}
