//! Telling the sector order of an image from the file system in it, since names are often wrong.

use std::iter;

use crate::{
    disk::is_volume_directory,
    sector::{Order, SECTOR_SIZE, SECTORS},
};

const CATALOG_TRACK: usize = 17;
const DIRECTORY_BLOCK: usize = 2;

/// The order in which the image makes more sense; `named` if neither does.
pub fn detect(image: &[u8], named: Order) -> Order {
    let other = if named == Order::Dos {
        Order::ProDos
    } else {
        Order::Dos
    };
    let sense = |order| Reading { image, order }.sense();
    if sense(other) > sense(named) {
        other
    } else {
        named
    }
}

/// An image taken to be in one order.
struct Reading<'a> {
    image: &'a [u8],
    order: Order,
}

impl Reading<'_> {
    fn sense(&self) -> usize {
        self.dos_catalog_links()
            + self.prodos_directory_links()
            + usize::from(self.has_pascal_directory())
    }

    fn sector(&self, track: usize, numbering: Order, logical: usize) -> Option<&[u8; SECTOR_SIZE]> {
        self.image
            .as_chunks()
            .0
            .get(track * SECTORS + self.order.logical(numbering.physical(logical)))
    }

    fn block_start(&self, block: usize) -> Option<&[u8; SECTOR_SIZE]> {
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
