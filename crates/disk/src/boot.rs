//! A disk that starts a program with no DOS. `assets/boot/LOADER.S` describes the layout that both
//! sides keep to.

use dhr_program::{Bank, Block, Region};

use crate::{
    Disk,
    floppy::STANDARD_TRACKS,
    sector::{Order, SECTOR_SIZE, SECTORS, TRACK_SIZE},
};

const DISK_SIZE: usize = STANDARD_TRACKS * TRACK_SIZE;

/// The boot sector, and then the pages that stay in the language card.
const LOADER_SIZE: usize = 8 * SECTOR_SIZE;
const RESIDENT_ADDRESS: u16 = 0xF900;

/// Where the table of parts is in the loader. It has the disk's stamp, the number of parts, and
/// then its columns.
const TABLE: usize = 5 * SECTOR_SIZE;
const STAMP_SIZE: usize = 4;
const MOST_PARTS: usize = 56;

/// The bits of the table's last column.
const IN_AUX: usize = 0x01;
const IN_BANK_1: usize = 0x08;
const LATER: usize = 0x40;
const FIRST: usize = 0x80;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BootError {
    #[error("there is no program to put on the disk")]
    Empty,
    #[error("a self-booting disk starts programs within $0200-$BFFF, but this one lies at {0}")]
    CannotStart(Region),
    #[error("a self-booting disk cannot load {0}")]
    OutOfReach(Region),
    #[error("a self-booting disk holds {MOST_PARTS} parts at most")]
    TooManyParts,
    #[error("the program is {0} bytes too large for a 140K disk")]
    Full(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BootDisk {
    /// The loader and then each part, in whole pages.
    pages: Vec<u8>,
}

impl BootDisk {
    /// A disk that boots into the first of `programs`, each a list of parts. That one can start the
    /// others.
    pub fn new(loader: &[u8], programs: &[Vec<Block>]) -> Result<Self, BootError> {
        if programs.is_empty() || programs.iter().any(Vec::is_empty) {
            return Err(BootError::Empty);
        }
        let count: usize = programs.iter().map(Vec::len).sum();
        if count > MOST_PARTS {
            return Err(BootError::TooManyParts);
        }
        let mut pages = loader.to_vec();
        pages.resize(LOADER_SIZE, 0);
        pages[TABLE + STAMP_SIZE] = count as u8;

        let parts = programs.iter().flat_map(|parts| parts.iter().enumerate());
        for (row, (number, part)) in parts.enumerate() {
            let entry = table_entry(part, number == 0, pages.len() / SECTOR_SIZE)?;
            for (column, value) in entry.into_iter().enumerate() {
                pages[TABLE + STAMP_SIZE + 1 + column * MOST_PARTS + row] = value as u8;
            }
            pages.extend(part.bytes);
            pages.resize(pages.len().next_multiple_of(SECTOR_SIZE), 0);
        }
        if pages.len() > DISK_SIZE {
            return Err(BootError::Full(pages.len() - DISK_SIZE));
        }
        let stamp = crc32fast::hash(&pages).to_le_bytes();
        pages[TABLE..][..STAMP_SIZE].copy_from_slice(&stamp);
        Ok(Self { pages })
    }

    /// The contents of a 140K `.dsk`.
    pub fn image(&self) -> Vec<u8> {
        let mut image = vec![0; DISK_SIZE];
        for (number, page) in self.pages.as_chunks::<SECTOR_SIZE>().0.iter().enumerate() {
            let track = number / SECTORS;
            let physical = (Order::ProDos.physical(number % SECTORS) + 4 * track) % SECTORS;
            image.as_chunks_mut().0[track * SECTORS + Order::Dos.logical(physical)] = *page;
        }
        image
    }

    pub fn disk(&self) -> Disk {
        Disk::from_image(&self.image(), "dsk").expect("any 140K image is a disk")
    }

    /// The loader, as booting leaves it in the language card.
    pub fn resident_loader(&self) -> Block<'_> {
        Block::main(RESIDENT_ADDRESS, &self.pages[SECTOR_SIZE..LOADER_SIZE])
    }
}

/// The image of a disk whose programs are each an address in main memory and its bytes.
pub fn self_booting(loader: &[u8], programs: &[(u16, &[u8])]) -> Result<Vec<u8>, BootError> {
    let programs: Vec<_> = programs
        .iter()
        .map(|&(address, bytes)| vec![Block::main(address, bytes)])
        .collect();
    Ok(BootDisk::new(loader, &programs)?.image())
}

fn table_entry(part: &Block, is_first: bool, first_page: usize) -> Result<[usize; 7], BootError> {
    let region = part.region();
    let (address, size) = (region.addresses.start, region.addresses.len());
    let can_start = part.bank == Bank::Main && address < 0xC000 && !part.is_later;
    if size == 0 {
        return Err(BootError::Empty);
    } else if is_first && !(can_start && region.is_loadable()) {
        return Err(BootError::CannotStart(region));
    } else if !region.is_loadable() {
        return Err(BootError::OutOfReach(region));
    }
    let bank = match part.bank {
        Bank::Aux => IN_AUX,
        Bank::Main1 => IN_BANK_1,
        _ => 0,
    };
    let time = match (is_first, part.is_later) {
        (true, _) => FIRST,
        (false, true) => LATER,
        (false, false) => 0,
    };
    Ok([
        address,
        address >> 8,
        size.div_ceil(SECTOR_SIZE),
        size,
        first_page / SECTORS,
        first_page % SECTORS,
        bank | time,
    ])
}
