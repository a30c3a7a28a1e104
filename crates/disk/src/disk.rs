//! A disk of either kind, and the drives that take it.

use std::{fmt, sync::Arc};

use crate::{
    floppy::{Floppy, STANDARD_TRACKS},
    hard_disk::{BLOCK_SIZE, Block, HardDisk, share},
    sector::{self, DEFAULT_VOLUME, Order, SECTOR_SIZE, SECTORS, Sector, TRACK_SIZE},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Drive {
    Floppy1,
    Floppy2,
    Block1,
    Block2,
}

impl Drive {
    pub const ALL: [Self; 4] = [Self::Floppy1, Self::Floppy2, Self::Block1, Self::Block2];

    /// Its place in [`Self::ALL`].
    pub fn index(self) -> usize {
        self as usize
    }

    pub fn is_floppy(self) -> bool {
        matches!(self, Self::Floppy1 | Self::Floppy2)
    }
}

impl fmt::Display for Drive {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "slot {}, drive {}",
            6 + self.index() / 2,
            1 + self.index() % 2
        )
    }
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Medium {
    Floppy(Arc<Floppy>),
    HardDisk(Arc<HardDisk>),
}

/// A floppy's tracks or a volume's blocks. Clones share whatever neither has written to.
#[derive(Clone, PartialEq, Eq)]
pub struct Disk {
    pub(crate) medium: Medium,
    pub(crate) write_protected: bool,
}

impl Disk {
    pub fn write_protected(&self) -> bool {
        self.write_protected
    }

    pub fn set_write_protected(&mut self, protected: bool) {
        self.write_protected = protected;
    }

    pub fn is_floppy(&self) -> bool {
        self.floppy().is_some()
    }

    /// Whether both hold the same data, however they are protected. Quick when one is a clone of
    /// the other.
    pub fn same_contents(&self, other: &Self) -> bool {
        self.medium == other.medium
    }

    /// The block device also takes floppies, but to the Disk II a volume is no disk at all.
    pub fn fits(&self, drive: Drive) -> bool {
        self.is_floppy() || !drive.is_floppy()
    }

    pub fn block_count(&self) -> usize {
        match &self.medium {
            Medium::Floppy(floppy) => floppy.block_count(),
            Medium::HardDisk(volume) => volume.block_count(),
        }
    }

    /// A ProDOS block; `None` past the end, or where a floppy has no standard sectors.
    pub fn read_block(&self, number: usize) -> Option<[u8; BLOCK_SIZE]> {
        match &self.medium {
            Medium::Floppy(floppy) => floppy.read_block(number),
            Medium::HardDisk(volume) => volume.read_block(number),
        }
    }

    pub fn write_block(&mut self, number: usize, block: &Block) -> Option<()> {
        match &mut self.medium {
            Medium::Floppy(floppy) => Arc::make_mut(floppy).write_block(number, block),
            Medium::HardDisk(volume) => Arc::make_mut(volume).write_block(number, block),
        }
    }

    #[inline]
    pub fn floppy(&self) -> Option<&Floppy> {
        match &self.medium {
            Medium::Floppy(floppy) => Some(floppy),
            Medium::HardDisk(_) => None,
        }
    }

    pub fn floppy_mut(&mut self) -> Option<&mut Floppy> {
        match &mut self.medium {
            Medium::Floppy(floppy) => Some(Arc::make_mut(floppy)),
            Medium::HardDisk(_) => None,
        }
    }

    /// The DOS volume number in a floppy's address fields.
    pub fn volume_number(&self) -> Option<u8> {
        sector::volume_number(self.floppy()?.track(0)?)
    }

    /// A sector by its DOS 3.3 number. A volume counts as tracks of eight blocks.
    pub fn read_sector(&self, track: usize, logical: usize) -> Option<Sector> {
        let physical = Order::Dos.physical(logical);
        match &self.medium {
            Medium::Floppy(floppy) => sector::read(floppy.track(4 * track)?, track, physical),
            Medium::HardDisk(volume) => {
                let half = track * SECTORS + Order::ProDos.logical(physical);
                Some(volume.read_block(half / 2)?.as_chunks().0[half % 2])
            }
        }
    }

    pub fn write_sector(&mut self, track: usize, logical: usize, bytes: &Sector) -> Option<()> {
        let physical = Order::Dos.physical(logical);
        if let Some(floppy) = self.floppy_mut() {
            floppy.track(4 * track)?;
            return sector::write(floppy.track_mut(4 * track), track, physical, bytes);
        }
        let half = track * SECTORS + Order::ProDos.logical(physical);
        let mut block = self.read_block(half / 2)?;
        block.as_chunks_mut().0[half % 2] = *bytes;
        self.write_block(half / 2, &block)
    }

    /// A disk full of zeros: a floppy for 280 blocks, and otherwise a volume.
    pub fn blank(blocks: u16) -> Self {
        if usize::from(blocks) * BLOCK_SIZE != STANDARD_TRACKS * TRACK_SIZE {
            return HardDisk::blank(blocks.into()).into();
        }
        let sectors = [[0; SECTOR_SIZE]; SECTORS];
        let format = |track| sector::format(DEFAULT_VOLUME, track, &sectors, Order::Dos);
        Floppy::new((0..STANDARD_TRACKS as u8).map(format)).into()
    }

    /// Uses the memory of `other` wherever the two disks are the same.
    pub fn share_with(&mut self, other: &Self) {
        match (&mut self.medium, &other.medium) {
            (Medium::Floppy(ours), Medium::Floppy(theirs)) => {
                share(&mut Arc::make_mut(ours).tracks, &theirs.tracks, |_, _| {});
            }
            (Medium::HardDisk(ours), Medium::HardDisk(theirs)) => {
                Arc::make_mut(ours).share_with(theirs);
            }
            _ => {}
        }
    }

    /// About how much memory this disk keeps alive beyond what `other` does.
    pub fn bytes_not_shared_with(&self, other: Option<&Self>) -> usize {
        match (&self.medium, other.map(|other| &other.medium)) {
            (Medium::Floppy(ours), Some(Medium::Floppy(theirs))) if Arc::ptr_eq(ours, theirs) => 0,
            (Medium::HardDisk(ours), Some(Medium::HardDisk(theirs)))
                if Arc::ptr_eq(ours, theirs) =>
            {
                0
            }
            (Medium::Floppy(ours), _) => ours.bytes_not_shared_with(other.and_then(Self::floppy)),
            (Medium::HardDisk(ours), Some(Medium::HardDisk(theirs))) => {
                ours.bytes_not_shared_with(Some(theirs))
            }
            (Medium::HardDisk(ours), _) => ours.bytes_not_shared_with(None),
        }
    }
}

impl From<Floppy> for Disk {
    fn from(floppy: Floppy) -> Self {
        Self {
            medium: Medium::Floppy(Arc::new(floppy)),
            write_protected: false,
        }
    }
}

impl From<HardDisk> for Disk {
    fn from(volume: HardDisk) -> Self {
        Self {
            medium: Medium::HardDisk(Arc::new(volume)),
            write_protected: false,
        }
    }
}

impl fmt::Debug for Disk {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let name = if self.is_floppy() { "Floppy" } else { "Volume" };
        f.debug_struct(name)
            .field("write_protected", &self.write_protected)
            .finish_non_exhaustive()
    }
}

/// Whether these are the first bytes of a ProDOS volume directory: no block before it, a volume
/// header, entries of 39.
pub(crate) fn is_volume_directory(key: &[u8]) -> bool {
    key[..2] == [0, 0] && key[4] > 0xF0 && key[0x23] == 39
}
