//! What the file system in a plain image shows: its sector order, which names often get wrong, and
//! its volume number.

use std::iter;

use crate::{
    disk::is_volume_directory,
    sector::{DEFAULT_VOLUME, Order, SECTOR_SIZE, SECTORS},
};

const CATALOG_TRACK: usize = 17;
const DIRECTORY_BLOCK: usize = 2;

/// In the VTOC, which is sector 0 of the catalog's track.
const VTOC_VOLUME: usize = 0x06;
const VTOC_SECTORS_PER_TRACK: usize = 0x35;

/// Sector 1 of track 0 loads at `$B700`. These are its places for the volume that DOS expects and
/// the one last found.
const BOOT_VOLUMES: [usize; 2] = [0xEB, 0xF6];

/// The order in which more of the image's directory is valid; `named` if neither is better.
pub fn order(image: &[u8], named: Order) -> Order {
    let other = named.other();
    let evidence = |order| Reading { image, order }.evidence();
    if evidence(other) > evidence(named) {
        other
    } else {
        named
    }
}

/// The volume number that a DOS 3.3 disk gives itself.
pub fn catalog_volume(image: &[u8], order: Order) -> Option<u8> {
    let vtoc = Reading { image, order }.sector(CATALOG_TRACK, Order::Dos, 0)?;
    (vtoc[1] == CATALOG_TRACK as u8 && vtoc[VTOC_SECTORS_PER_TRACK] == SECTORS as u8)
        .then_some(vtoc[VTOC_VOLUME])
}

/// The number for the address fields, which an image does not store. DOS boots only from the volume
/// that it was written to, so that number is used where DOS and the catalog agree. Copied disks may
/// have any number in the catalog.
pub fn volume(image: &[u8], order: Order) -> u8 {
    let reading = Reading { image, order };
    match (
        catalog_volume(image, order),
        reading.sector(0, Order::Dos, 1),
    ) {
        (Some(volume @ 1..), Some(dos)) if BOOT_VOLUMES.iter().any(|&at| dos[at] == volume) => {
            volume
        }
        _ => DEFAULT_VOLUME,
    }
}

/// How many blocks the image's ProDOS volume has, if it holds one.
pub fn prodos_blocks(image: &[u8], order: Order) -> Option<usize> {
    let key = Reading { image, order }.block_start(DIRECTORY_BLOCK)?;
    is_volume_directory(key).then(|| u16::from_le_bytes([key[0x29], key[0x2A]]).into())
}

/// An image taken to be in one order.
struct Reading<'a> {
    image: &'a [u8],
    order: Order,
}

impl<'a> Reading<'a> {
    fn evidence(&self) -> usize {
        self.dos_catalog_links()
            + self.prodos_directory_links()
            + usize::from(self.has_pascal_directory())
    }

    fn sector(
        &self,
        track: usize,
        numbering: Order,
        logical: usize,
    ) -> Option<&'a [u8; SECTOR_SIZE]> {
        self.image
            .as_chunks()
            .0
            .get(track * SECTORS + self.order.logical(numbering.physical(logical)))
    }

    fn block_start(&self, block: usize) -> Option<&'a [u8; SECTOR_SIZE]> {
        self.sector(2 * block / SECTORS, Order::ProDos, 2 * block % SECTORS)
    }

    /// DOS 3.3 chains its catalog downwards from sector 15.
    fn dos_catalog_links(&self) -> usize {
        let links_down = |&number: &usize| {
            let sector = self.sector(CATALOG_TRACK, Order::Dos, number);
            sector.is_some_and(|sector| sector[1..3] == [CATALOG_TRACK as u8, number as u8 - 1])
        };
        (2..SECTORS).filter(links_down).count()
    }

    /// Each block of a ProDOS directory names the one before it and the one after.
    fn prodos_directory_links(&self) -> usize {
        let link = |block, at: usize| {
            self.block_start(block)
                .map(|start| u16::from_le_bytes([start[at], start[at + 1]]))
        };
        let next = |&block: &usize| {
            link(block, 2)
                .map(usize::from)
                .filter(|&next| link(next, 0) == Some(block as u16))
        };
        let key = self
            .block_start(DIRECTORY_BLOCK)
            .filter(|key| is_volume_directory(*key));
        iter::successors(key.map(|_| DIRECTORY_BLOCK), next)
            .take(SECTORS)
            .count()
    }

    /// Its header covers blocks 0 to 6, and has a name of up to seven letters.
    fn has_pascal_directory(&self) -> bool {
        matches!(
            self.block_start(DIRECTORY_BLOCK),
            Some([0, 0, 6, 0, 0, 0, 1..=7, ..])
        )
    }
}
