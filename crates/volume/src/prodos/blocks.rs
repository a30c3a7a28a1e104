//! A ProDOS volume's blocks, and the bitmap that says which are free.

use dhr_disk::{BLOCK_SIZE, Block, Disk};

use crate::error::Error;

const BLOCKS_PER_BITMAP_BLOCK: usize = 8 * BLOCK_SIZE;

/// Which free blocks are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    /// As ProDOS does.
    First,
    /// For a volume that a running ProDOS has too. It may have taken the first free blocks and not
    /// yet said so on the disk.
    Last,
}

pub struct Blocks {
    pub disk: Disk,
    /// The first block of the bitmap, in which a one means free.
    bitmap_start: u16,
    bitmap: Vec<Block>,
    /// Blocks that the bitmap must not give out, whatever it says: files use them, or the image is
    /// too short.
    reserved: Vec<bool>,
    placement: Placement,
    /// So many blocks, in the order of `placement`, are known not to be free.
    searched: usize,
}

impl Blocks {
    pub fn open(
        disk: &Disk,
        total: u16,
        bitmap_start: u16,
        placement: Placement,
    ) -> Result<Self, Error> {
        let mut blocks = Self {
            disk: disk.clone(),
            bitmap_start,
            bitmap: Vec::new(),
            reserved: vec![false; total.into()],
            placement,
            searched: 0,
        };
        let bitmap = blocks.bitmap_blocks().map(|number| blocks.read(number));
        blocks.bitmap = bitmap.collect::<Result<_, _>>()?;
        Ok(blocks)
    }

    pub fn bitmap_size(total: u16) -> u16 {
        usize::from(total).div_ceil(BLOCKS_PER_BITMAP_BLOCK) as u16
    }

    pub fn bitmap_blocks(&self) -> impl Iterator<Item = u16> + use<> {
        let start = self.bitmap_start;
        (0..Self::bitmap_size(self.total())).map(move |index| start.saturating_add(index))
    }

    pub fn total(&self) -> u16 {
        self.reserved.len() as u16
    }

    fn check_is_inside(&self, number: u16) -> Result<(), Error> {
        if number < self.total() {
            Ok(())
        } else {
            Err(Error::Damaged(format!(
                "block {number} lies outside the volume"
            )))
        }
    }

    pub fn read(&self, number: u16) -> Result<Block, Error> {
        self.check_is_inside(number)?;
        self.disk
            .read_block(number.into())
            .ok_or_else(|| unreadable(number))
    }

    pub fn write(&mut self, number: u16, block: &Block) -> Result<(), Error> {
        self.disk
            .write_block(number.into(), block)
            .ok_or_else(|| unreadable(number))
    }

    pub fn change(&mut self, number: u16, change: impl FnOnce(&mut Block)) -> Result<(), Error> {
        let mut block = self.read(number)?;
        change(&mut block);
        self.write(number, &block)
    }

    fn is_free(&self, number: usize) -> bool {
        let byte = self.bitmap.as_flattened()[number / 8];
        byte << (number % 8) >= 0x80 && !self.reserved[number]
    }

    pub fn free_count(&self) -> usize {
        (0..self.reserved.len())
            .filter(|&number| self.is_free(number))
            .count()
    }

    /// Notes that something uses a block.
    pub fn reserve(&mut self, number: u16) -> Result<(), Error> {
        self.check_is_inside(number)?;
        if std::mem::replace(&mut self.reserved[usize::from(number)], true) {
            return Err(Error::Damaged(format!("block {number} is used twice")));
        }
        Ok(())
    }

    /// An image may be shorter than its volume.
    pub fn reserve_missing(&mut self) {
        let present = self.disk.block_count().min(self.reserved.len());
        self.reserved[present..].fill(true);
    }

    /// `None` if the volume is full.
    pub fn take(&mut self) -> Option<u16> {
        let total = self.reserved.len();
        while self.searched < total {
            let number = match self.placement {
                Placement::First => self.searched,
                Placement::Last => total - 1 - self.searched,
            };
            self.searched += 1;
            if self.is_free(number) {
                self.bitmap.as_flattened_mut()[number / 8] &= !(0x80 >> (number % 8));
                return Some(number as u16);
            }
        }
        None
    }

    pub fn release(&mut self, number: u16) {
        let number = usize::from(number);
        self.bitmap.as_flattened_mut()[number / 8] |= 0x80 >> (number % 8);
        self.reserved[number] = false;
        self.searched = 0;
    }

    /// Writes what `take` and `release` have changed.
    pub fn save_bitmap(&mut self) -> Result<(), Error> {
        for (index, number) in self.bitmap_blocks().enumerate() {
            let block = self.bitmap[index];
            if self.read(number)? != block {
                self.write(number, &block)?;
            }
        }
        Ok(())
    }
}

fn unreadable(number: u16) -> Error {
    Error::Damaged(format!("block {number} is missing or unreadable"))
}
