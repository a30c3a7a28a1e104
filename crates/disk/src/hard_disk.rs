//! The blocks of a hard disk.

use std::sync::Arc;

pub const BLOCK_SIZE: usize = 512;
pub const MAX_BLOCKS: usize = 1 << 16;

pub type Block = [u8; BLOCK_SIZE];

/// Blocks are kept in shared groups, so that the first write after a clone copies a few hundred
/// pointers.
const GROUP_BLOCKS: usize = 256;

type Group = Vec<Arc<Block>>;

#[derive(Clone, PartialEq, Eq)]
pub struct HardDisk {
    groups: Vec<Arc<Group>>,
}

impl HardDisk {
    pub fn new(bytes: &[u8]) -> Self {
        // Most of a typical volume has never been written.
        let zeros = Arc::new([0; BLOCK_SIZE]);
        let share = |block: &Block| {
            if *block == *zeros {
                zeros.clone()
            } else {
                Arc::new(*block)
            }
        };
        let groups = bytes.as_chunks().0.chunks(GROUP_BLOCKS);
        Self {
            groups: groups
                .map(|group| Arc::new(group.iter().map(share).collect()))
                .collect(),
        }
    }

    pub fn blank(blocks: usize) -> Self {
        let shared = Arc::new([0; BLOCK_SIZE]);
        let zeros = vec![shared; blocks];
        let groups = zeros.chunks(GROUP_BLOCKS);
        Self {
            groups: groups.map(|group| Arc::new(group.to_vec())).collect(),
        }
    }

    pub fn share_with(&mut self, other: &Self) {
        share(&mut self.groups, &other.groups, |ours, theirs| {
            share(Arc::<Group>::make_mut(ours), theirs, |_, _| {});
        });
    }

    pub fn block_count(&self) -> usize {
        self.groups.iter().map(|group| group.len()).sum()
    }

    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.groups
            .iter()
            .flat_map(|group| group.iter().map(Arc::as_ref))
    }

    pub fn read_block(&self, number: usize) -> Option<Block> {
        self.groups
            .get(number / GROUP_BLOCKS)?
            .get(number % GROUP_BLOCKS)
            .map(|block| **block)
    }

    pub fn write_block(&mut self, number: usize, block: &Block) -> Option<()> {
        let group = Arc::make_mut(self.groups.get_mut(number / GROUP_BLOCKS)?);
        *group.get_mut(number % GROUP_BLOCKS)? = Arc::new(*block);
        Some(())
    }

    pub fn bytes_not_shared_with(&self, other: Option<&Self>) -> usize {
        let own_groups = not_shared(&self.groups, other.map(|other| &other.groups));
        let group_bytes = |(group, other): (&Group, _)| {
            size_of_val(&group[..]) + not_shared(group, other).count() * BLOCK_SIZE
        };
        size_of_val(&self.groups[..]) + own_groups.map(group_bytes).sum::<usize>()
    }
}

/// Replaces each item that equals the one in its place in `others` with that one, and visits those
/// that differ.
pub fn share<T: Eq>(items: &mut [Arc<T>], others: &[Arc<T>], differs: impl Fn(&mut Arc<T>, &T)) {
    for (item, other) in items.iter_mut().zip(others) {
        if item == other {
            *item = other.clone();
        } else {
            differs(item, other);
        }
    }
}

/// Each item that is not the very one in its place in `others`, with the one that is there.
fn not_shared<'a, T>(
    items: &'a [Arc<T>],
    others: Option<&'a Vec<Arc<T>>>,
) -> impl Iterator<Item = (&'a T, Option<&'a T>)> {
    items.iter().enumerate().filter_map(move |(index, item)| {
        match others.and_then(|others| others.get(index)) {
            Some(other) if Arc::ptr_eq(item, other) => None,
            other => Some((item.as_ref(), other.map(Arc::as_ref))),
        }
    })
}
