//! The surface of a 5.25-inch disk.
//!
//! Source: CiderPress II, `DiskArc/Disk/Nibble-notes.md`.

use std::{array, ops::RangeInclusive, sync::Arc};

use crate::{
    bits::Bits,
    hard_disk::{BLOCK_SIZE, Block},
    sector::{self, Order, SECTOR_SIZE, SECTORS},
};

pub const QUARTER_TRACKS: usize = 160;
pub const STANDARD_TRACKS: usize = 35;

/// The cells in one turn at 300 rpm.
pub const TURN: usize = 51_024;

/// Far more than a real track has. It bounds what a file can make us allocate.
pub const MAX_CELLS: usize = 8 * TURN;

/// Time on a disk is counted in ticks, and a cell as the controller writes it lasts four cycles.
pub const TICKS_PER_CYCLE: u8 = 8;
pub const TICKS_PER_CELL: u8 = 4 * TICKS_PER_CYCLE;

/// The lengths of cell that a disk may have; wider than a real drive could follow.
pub const CELL_TIMINGS: RangeInclusive<u8> = 16..=64;

/// In [`Floppy::map`], a place where nothing is recorded.
pub const BLANK: u8 = 0xFF;

const BLOCKS_PER_TRACK: usize = SECTORS / 2;

#[derive(Clone, PartialEq, Eq)]
pub struct Floppy {
    /// Which of `tracks` the head reads at each quarter track. None of those is empty.
    pub map: [u8; QUARTER_TRACKS],
    pub tracks: [Arc<Bits>; QUARTER_TRACKS],
    pub ticks_per_cell: u8,
}

impl Floppy {
    /// A disk recorded on whole tracks, from track 0.
    pub fn new(tracks: impl IntoIterator<Item = Bits>) -> Self {
        let empty = Arc::<Bits>::default();
        let tracks_unused = array::from_fn(|_| empty.clone());
        let mut floppy = Self {
            map: [BLANK; QUARTER_TRACKS],
            tracks: tracks_unused,
            ticks_per_cell: TICKS_PER_CELL,
        };
        for (quarter, track) in (0..QUARTER_TRACKS).step_by(4).zip(tracks) {
            floppy.add_track(quarter, track);
        }
        floppy
    }

    #[inline]
    pub fn track(&self, quarter: usize) -> Option<&Bits> {
        self.tracks
            .get(usize::from(*self.map.get(quarter)?))
            .map(Arc::as_ref)
    }

    /// The track to write on, which is made if the place is blank.
    pub fn track_mut(&mut self, quarter: usize) -> &mut Bits {
        if self.map[quarter] == BLANK {
            self.add_track(quarter, Bits::zeros(TURN));
        }
        Arc::make_mut(&mut self.tracks[usize::from(self.map[quarter])])
    }

    /// The head is wide enough to read a track from a quarter track to either side.
    fn add_track(&mut self, quarter: usize, track: Bits) {
        let unused = (0..BLANK)
            .find(|index| !self.map.contains(index))
            .expect("a blank place leaves a track unused");
        self.tracks[usize::from(unused)] = Arc::new(track);
        for place in &mut self.map[quarter.saturating_sub(1)..QUARTER_TRACKS.min(quarter + 2)] {
            if *place == BLANK {
                *place = unused;
            }
        }
    }

    /// Whole tracks up to the last that holds standard sectors, and never fewer than a standard
    /// disk has.
    pub fn formatted_tracks(&self) -> usize {
        let is_blank = |&track: &usize| self.read_block(track * BLOCKS_PER_TRACK).is_none();
        (STANDARD_TRACKS..QUARTER_TRACKS / 4)
            .find(is_blank)
            .unwrap_or(QUARTER_TRACKS / 4)
    }

    pub fn block_count(&self) -> usize {
        self.formatted_tracks() * BLOCKS_PER_TRACK
    }

    pub fn read_block(&self, number: usize) -> Option<Block> {
        let (track, mut block) = (number / BLOCKS_PER_TRACK, [0; BLOCK_SIZE]);
        for (physical, half) in sectors_of_block(number)
            .into_iter()
            .zip(block.as_chunks_mut::<SECTOR_SIZE>().0)
        {
            *half = sector::read(self.track(4 * track)?, track, physical)?;
        }
        Some(block)
    }

    pub fn write_block(&mut self, number: usize, block: &Block) -> Option<()> {
        let track = number / BLOCKS_PER_TRACK;
        let mut bits = self.track(4 * track)?.clone();
        for (physical, half) in sectors_of_block(number)
            .into_iter()
            .zip(block.as_chunks().0)
        {
            sector::write(&mut bits, track, physical, half)?;
        }
        *self.track_mut(4 * track) = bits;
        Some(())
    }

    pub fn bytes_not_shared_with(&self, other: Option<&Self>) -> usize {
        let is_own = |&index: &usize| {
            !other.is_some_and(|other| Arc::ptr_eq(&self.tracks[index], &other.tracks[index]))
        };
        let own_tracks = (0..QUARTER_TRACKS)
            .filter(is_own)
            .map(|index| self.tracks[index].bytes().len());
        size_of::<Self>() + own_tracks.sum::<usize>()
    }
}

fn sectors_of_block(number: usize) -> [usize; 2] {
    [0, 1].map(|half| Order::ProDos.physical(number % BLOCKS_PER_TRACK * 2 + half))
}
