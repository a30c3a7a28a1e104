//! Where a file's bytes lie: in one block (a seedling), under an index block (a sapling), or under
//! an index of index blocks (a tree). A pointer of zero is a hole, which reads as zeros.

use dhr_disk::{BLOCK_SIZE, Block};

use super::blocks::Blocks;
use crate::{error::Error, file_system::word};

pub const LONGEST_FILE: usize = 0xFF_FFFF;

const SEEDLING: u8 = 1;
const SAPLING: u8 = 2;
const TREE: u8 = 3;

/// An index block has the low bytes of its pointers, then the high bytes.
const POINTERS: usize = 256;

#[derive(Clone, Copy)]
pub struct Fork {
    pub storage: u8,
    pub key: u16,
    pub blocks_used: u16,
    pub length: usize,
}

/// How many bytes one block of this storage type stands for.
fn span(storage: u8) -> usize {
    BLOCK_SIZE * POINTERS.pow(u32::from(storage - SEEDLING))
}

fn pointers(index: &Block) -> impl Iterator<Item = u16> {
    (0..POINTERS).map(|at| u16::from_le_bytes([index[at], index[POINTERS + at]]))
}

impl Fork {
    /// From the key block, blocks used and length, as they follow one another in a record.
    pub fn from_fields(storage: u8, fields: &[u8]) -> Self {
        Self {
            storage,
            key: word(fields, 0),
            blocks_used: word(fields, 2),
            length: usize::from(word(fields, 4)) | usize::from(fields[6]) << 16,
        }
    }

    /// The data and resource forks of a file from the IIGS.
    pub fn both_in(key: &Block) -> [Self; 2] {
        [0, BLOCK_SIZE / 2].map(|at| Self::from_fields(key[at] & 0x0F, &key[at + 1..]))
    }

    fn check(self) -> Result<(), Error> {
        match self.storage {
            _ if self.key == 0 => Err(Error::Damaged("the first block is missing".into())),
            SEEDLING..=TREE => Ok(()),
            other => Err(Error::Damaged(format!(
                "the storage type {other} is unknown"
            ))),
        }
    }

    pub fn read(self, blocks: &Blocks) -> Result<Vec<u8>, Error> {
        self.check()?;
        let mut bytes = vec![0; self.length];
        let stored = self.length.min(span(self.storage));
        read_into(&mut bytes[..stored], blocks, self.storage, self.key)?;
        Ok(bytes)
    }

    /// Visits its index blocks and data blocks.
    pub fn for_each_block(
        self,
        blocks: &mut Blocks,
        visit: &mut impl FnMut(&mut Blocks, u16) -> Result<(), Error>,
    ) -> Result<(), Error> {
        self.check()?;
        visit(blocks, self.key)?;
        if self.storage > SEEDLING {
            for key in pointers(&blocks.read(self.key)?).filter(|&key| key != 0) {
                let storage = self.storage - 1;
                Self {
                    storage,
                    key,
                    ..self
                }
                .for_each_block(blocks, visit)?;
            }
        }
        Ok(())
    }

    /// `None` if the volume is full. If `is_sparse`, blocks of zeros after the first become holes.
    pub fn write(
        blocks: &mut Blocks,
        bytes: &[u8],
        is_sparse: bool,
    ) -> Result<Option<Self>, Error> {
        let storage = [SEEDLING, SAPLING]
            .into_iter()
            .find(|&storage| bytes.len() <= span(storage));
        let storage = storage.unwrap_or(TREE);
        let mut writer = Writer {
            blocks,
            is_sparse,
            blocks_used: 0,
        };
        Ok(writer.write(bytes, storage, true)?.map(|key| Self {
            storage,
            key,
            blocks_used: writer.blocks_used,
            length: bytes.len(),
        }))
    }
}

fn read_into(bytes: &mut [u8], blocks: &Blocks, storage: u8, key: u16) -> Result<(), Error> {
    let block = blocks.read(key)?;
    if storage == SEEDLING {
        bytes.copy_from_slice(&block[..bytes.len()]);
        return Ok(());
    }
    for (part, key) in bytes.chunks_mut(span(storage - 1)).zip(pointers(&block)) {
        if key != 0 {
            read_into(part, blocks, storage - 1, key)?;
        }
    }
    Ok(())
}

struct Writer<'a> {
    blocks: &'a mut Blocks,
    is_sparse: bool,
    blocks_used: u16,
}

impl Writer<'_> {
    /// The pointer to `bytes`, or `None` if the volume is full.
    fn write(&mut self, bytes: &[u8], storage: u8, is_first: bool) -> Result<Option<u16>, Error> {
        if self.is_sparse && !is_first && bytes.iter().all(|&byte| byte == 0) {
            return Ok(Some(0));
        }
        let Some(key) = self.blocks.take() else {
            return Ok(None);
        };
        self.blocks_used += 1;
        let mut block = [0; BLOCK_SIZE];
        if storage == SEEDLING {
            block[..bytes.len()].copy_from_slice(bytes);
        } else {
            for (at, part) in bytes.chunks(span(storage - 1)).enumerate() {
                let Some(pointer) = self.write(part, storage - 1, is_first && at == 0)? else {
                    return Ok(None);
                };
                [block[at], block[POINTERS + at]] = pointer.to_le_bytes();
            }
        }
        self.blocks.write(key, &block)?;
        Ok(Some(key))
    }
}
