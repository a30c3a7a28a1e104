//! A disk that starts a program with no DOS. `assets/boot/LOADER.S` describes the layout that both sides keep to.

use std::ops::Range;

use crate::{
    floppy::STANDARD_TRACKS,
    sector::{Order, SECTOR_SIZE, SECTORS, TRACK_SIZE},
};

/// Above the stack and below the I/O space.
const LOADABLE: Range<usize> = 0x0200..0xC000;

/// The boot sector and two pages for the language card, which end with the table of programs.
const LOADER_SIZE: usize = 3 * SECTOR_SIZE;

const DISK_SIZE: usize = STANDARD_TRACKS * TRACK_SIZE;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum BootError {
    #[error("there is no program to put on the disk")]
    Empty,
    #[error(
        "a self-booting disk loads programs within $0200-$BFFF, but this one lies at ${first:04X}-${last:04X}"
    )]
    OutOfReach { first: usize, last: usize },
    #[error("the programs do not fit on a 140K disk")]
    Full,
}

/// A 140K `.dsk` that boots into the first of `programs`, each an address and its bytes. That one can start the others.
pub fn self_booting(loader: &[u8], programs: &[(u16, &[u8])]) -> Result<Vec<u8>, BootError> {
    if programs.is_empty() {
        return Err(BootError::Empty);
    }
    let (mut loader, mut pages) = (loader.to_vec(), vec![0; LOADER_SIZE]);
    for &(address, bytes) in programs {
        loader.extend(table_entry(
            address,
            bytes.len(),
            pages.len() / SECTOR_SIZE,
        )?);
        pages.extend(bytes);
        pages.resize(pages.len().next_multiple_of(SECTOR_SIZE), 0);
    }
    if loader.len() > LOADER_SIZE || pages.len() > DISK_SIZE {
        return Err(BootError::Full);
    }
    pages[..loader.len()].copy_from_slice(&loader);
    let mut image = vec![0; DISK_SIZE];
    for (number, page) in pages.as_chunks::<SECTOR_SIZE>().0.iter().enumerate() {
        let track = number / SECTORS;
        let physical = (Order::ProDos.physical(number % SECTORS) + 4 * track) % SECTORS;
        image.as_chunks_mut().0[track * SECTORS + Order::Dos.logical(physical)] = *page;
    }
    Ok(image)
}

fn table_entry(address: u16, len: usize, first_page: usize) -> Result<[u8; 6], BootError> {
    let first = usize::from(address);
    let last = first + len.checked_sub(1).ok_or(BootError::Empty)?;
    if !LOADABLE.contains(&first) || !LOADABLE.contains(&last) {
        return Err(BootError::OutOfReach { first, last });
    }
    let fields = [
        first,
        first >> 8,
        len.div_ceil(SECTOR_SIZE),
        len,
        first_page / SECTORS,
        first_page % SECTORS,
    ];
    Ok(fields.map(|field| field as u8))
}
