//! The ProDOS file system. Source: the ProDOS 8 Technical Reference Manual, appendix B.
//!
//! A directory is a chain of blocks that each hold 13 records, of which the very first is its
//! header.

mod blocks;
mod record;
mod storage;

use std::collections::HashMap;

use dhr_disk::{BLOCK_SIZE, Disk};

use blocks::Blocks;
pub use blocks::Placement;
use record::{
    DIRECTORY, DIRECTORY_HEADER, FORKED, LONGEST_NAME, PASCAL_AREA, RECORDS_PER_BLOCK, Record,
    VOLUME_HEADER,
};
use storage::{Fork, LONGEST_FILE};

use crate::{
    error::Error,
    file::{Entry, File, FileType, Slot, join},
    file_system::{FileSystem, set_word, word},
};

/// Blocks 0 and 1 hold the code that boots.
const VOLUME_DIRECTORY: u16 = 2;
const VOLUME_DIRECTORY_BLOCKS: usize = 4;

// The links at the start of a directory's block.
const PREVIOUS: usize = 0;
const NEXT: usize = 2;

/// Boot code and small loaders cannot read holes, so a file that fits in memory gets none.
const LARGEST_PROGRAM: usize = 0x1_0000;

/// A name as near to `wanted` as ProDOS allows. A long one keeps its ending.
pub fn prodos_name(wanted: &str) -> String {
    let allowed = |c: char| {
        if c.is_ascii_alphanumeric() {
            c.to_ascii_uppercase()
        } else {
            '.'
        }
    };
    let mut name: String = wanted.chars().map(allowed).collect();
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.insert(0, 'X');
    }
    if name.len() > LONGEST_NAME {
        let ending = name.rfind('.').map(|dot| name.len() - dot);
        let ending = ending
            .filter(|&length| length <= ".SYSTEM".len())
            .unwrap_or(0);
        name.replace_range(LONGEST_NAME - ending..name.len() - ending, "");
    }
    name
}

pub struct ProDos {
    blocks: Blocks,
    name: String,
    /// For each directory, by its first block: the block of it before which no record is free.
    full_until: HashMap<u16, u16>,
    /// The first block of the directory that each block of a directory belongs to. It is filled
    /// before any change.
    owners: HashMap<u16, u16>,
}

/// All that the directories hold.
struct Catalog {
    entries: Vec<Entry>,
    /// As [`ProDos::owners`].
    owners: HashMap<u16, u16>,
}

impl ProDos {
    /// A path has at most 128 characters with its prefix.
    pub const DEEPEST: usize = 64;

    /// `None` if the disk is not ProDOS's.
    pub fn open(disk: &Disk, placement: Placement) -> Option<Result<Self, Error>> {
        let block = disk.read_block(VOLUME_DIRECTORY.into())?;
        let header = Record::at(&block, 0);
        if word(&block, PREVIOUS) != 0 || !header.is_header(VOLUME_HEADER) {
            return None;
        }
        let blocks = Blocks::open(
            disk,
            header.total_blocks(),
            header.bitmap_block(),
            placement,
        );
        Some(blocks.map(|blocks| Self {
            blocks,
            name: header.name(),
            full_until: HashMap::new(),
            owners: HashMap::new(),
        }))
    }

    pub fn format(name: &str, total: u16, entries: usize) -> Result<Disk, Error> {
        let name = check_name(name)?;
        let directory_size = (entries + 1)
            .div_ceil(RECORDS_PER_BLOCK)
            .max(VOLUME_DIRECTORY_BLOCKS);
        let first_free =
            usize::from(VOLUME_DIRECTORY + Blocks::bitmap_size(total)) + directory_size;
        if first_free >= total.into() {
            return Err(Error::Unsupported(
                "a volume of so few blocks has no room for a file",
            ));
        }
        let bitmap = VOLUME_DIRECTORY + directory_size as u16;
        let mut blocks = Blocks::open(&Disk::blank(total), total, bitmap, Placement::First)?;
        for number in VOLUME_DIRECTORY..bitmap {
            blocks.change(number, |block| {
                if number == VOLUME_DIRECTORY {
                    Record::volume_header(&name, bitmap, total).store(block, 0);
                } else {
                    set_word(block, PREVIOUS, number - 1);
                }
                if number + 1 < bitmap {
                    set_word(block, NEXT, number + 1);
                }
            })?;
        }
        for number in first_free as u16..total {
            blocks.release(number);
        }
        blocks.save_bitmap()?;
        Ok(blocks.disk)
    }

    fn catalog(&self) -> Result<Catalog, Error> {
        let mut catalog = Catalog {
            entries: Vec::new(),
            owners: HashMap::new(),
        };
        self.add_directory(&mut catalog, VOLUME_DIRECTORY, "", 0)?;
        Ok(catalog)
    }

    fn add_directory(
        &self,
        catalog: &mut Catalog,
        key: u16,
        path: &str,
        depth: usize,
    ) -> Result<(), Error> {
        let damaged = |cause: &str| {
            Error::Damaged(format!("the directory /{} {cause}", join(&self.name, path)))
        };
        if depth > Self::DEEPEST {
            return Err(damaged("is nested too deeply"));
        }
        let mut number = key;
        loop {
            let block = self
                .blocks
                .read(number)
                .map_err(|_| damaged("leads outside the image"))?;
            if catalog.owners.insert(number, key).is_some() {
                return Err(damaged("loops"));
            }
            if number == key && depth > 0 && !Record::at(&block, 0).is_header(DIRECTORY_HEADER) {
                return Err(damaged("has no header"));
            }
            for index in usize::from(number == key)..RECORDS_PER_BLOCK {
                let record = Record::at(&block, index);
                if record.storage() == 0 {
                    continue;
                }
                let entry = self.entry(
                    &record,
                    path,
                    Slot {
                        unit: number,
                        index,
                    },
                );
                let inner_path = entry.is_directory.then(|| entry.path());
                catalog.entries.push(entry);
                if let Some(inner_path) = inner_path {
                    self.add_directory(catalog, record.fork().key, &inner_path, depth + 1)?;
                }
            }
            number = word(&block, NEXT);
            if number == 0 {
                return Ok(());
            }
        }
    }

    fn entry(&self, record: &Record, directory: &str, slot: Slot) -> Entry {
        Entry {
            directory: directory.into(),
            name: record.name(),
            file_type: record.file_type(),
            aux_type: record.aux_type(),
            length: self.data_fork(record).map_or(0, |fork| fork.length),
            size: usize::from(record.fork().blocks_used) * BLOCK_SIZE,
            is_locked: record.is_locked(),
            is_directory: record.storage() == DIRECTORY,
            modified: record.modified(),
            slot,
        }
    }

    fn data_fork(&self, record: &Record) -> Result<Fork, Error> {
        if record.storage() == FORKED {
            Ok(Fork::both_in(&self.blocks.read(record.fork().key)?)[0])
        } else {
            Ok(record.fork())
        }
    }

    fn record(&self, slot: Slot) -> Result<Record, Error> {
        Ok(Record::at(&self.blocks.read(slot.unit)?, slot.index))
    }

    fn change_record(&mut self, slot: Slot, change: impl FnOnce(&mut Record)) -> Result<(), Error> {
        self.blocks.change(slot.unit, |block| {
            let mut record = Record::at(block, slot.index);
            change(&mut record);
            record.store(block, slot.index);
        })
    }

    fn change_header(&mut self, key: u16, change: impl FnOnce(&mut Record)) -> Result<(), Error> {
        self.change_record(
            Slot {
                unit: key,
                index: 0,
            },
            change,
        )
    }

    /// Visits the blocks of a file that is not a directory.
    fn for_each_block(
        &mut self,
        record: &Record,
        mut visit: impl FnMut(&mut Blocks, u16) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (fork, blocks) = (record.fork(), &mut self.blocks);
        match fork.storage {
            PASCAL_AREA => (0..fork.blocks_used)
                .try_for_each(|index| visit(blocks, fork.key.saturating_add(index))),
            FORKED => {
                visit(blocks, fork.key)?;
                let forks = Fork::both_in(&blocks.read(fork.key)?);
                forks
                    .iter()
                    .try_for_each(|fork| fork.for_each_block(blocks, &mut visit))
            }
            _ => fork.for_each_block(blocks, &mut visit),
        }
    }

    fn release_file(&mut self, record: &Record) -> Result<(), Error> {
        self.for_each_block(record, |blocks, number| {
            blocks.release(number);
            Ok(())
        })
    }

    /// Finds an unused record in the directory that starts at `key`, and makes the directory longer
    /// if it has none.
    fn free_slot(&mut self, key: u16, parent: Option<&Entry>, path: &str) -> Result<Slot, Error> {
        let mut number = self.full_until.get(&key).copied().unwrap_or(key);
        loop {
            self.full_until.insert(key, number);
            let block = self.blocks.read(number)?;
            let is_free = |&index: &usize| Record::at(&block, index).storage() == 0;
            if let Some(index) = (0..RECORDS_PER_BLOCK).find(is_free) {
                return Ok(Slot {
                    unit: number,
                    index,
                });
            }
            number = match word(&block, NEXT) {
                0 => self.extend_directory(key, number, parent, path)?,
                next => next,
            };
        }
    }

    fn extend_directory(
        &mut self,
        key: u16,
        last: u16,
        parent: Option<&Entry>,
        path: &str,
    ) -> Result<u16, Error> {
        let new = self
            .blocks
            .take()
            .ok_or_else(|| Error::DiskFull(path.into()))?;
        let mut block = [0; BLOCK_SIZE];
        set_word(&mut block, PREVIOUS, last);
        self.blocks.write(new, &block)?;
        self.blocks
            .change(last, |block| set_word(block, NEXT, new))?;
        self.owners.insert(new, key);
        if let Some(parent) = parent {
            self.change_record(parent.slot, |record| {
                let mut fork = record.fork();
                fork.blocks_used = fork.blocks_used.saturating_add(1);
                fork.length += BLOCK_SIZE;
                record.set_fork(fork);
            })?;
        }
        Ok(new)
    }

    fn write_contents(
        &mut self,
        record: &mut Record,
        file: &File,
        path: &str,
    ) -> Result<(), Error> {
        if file.bytes.len() > LONGEST_FILE {
            return Err(Error::TooLarge {
                name: path.into(),
                limit: LONGEST_FILE,
            });
        }
        let is_sparse = file.bytes.len() > LARGEST_PROGRAM || file.file_type == FileType::TEXT;
        let fork = Fork::write(&mut self.blocks, &file.bytes, is_sparse)?;
        record.set_fork(fork.ok_or_else(|| Error::DiskFull(path.into()))?);
        record.describe(file);
        Ok(())
    }

    fn write_empty_directory(
        &mut self,
        record: &mut Record,
        slot: Slot,
        path: &str,
    ) -> Result<(), Error> {
        let key = self
            .blocks
            .take()
            .ok_or_else(|| Error::DiskFull(path.into()))?;
        let mut block = [0; BLOCK_SIZE];
        Record::directory_header(&record.name(), slot).store(&mut block, 0);
        self.blocks.write(key, &block)?;
        self.owners.insert(key, key);
        record.set_fork(Fork {
            storage: DIRECTORY,
            key,
            blocks_used: 1,
            length: BLOCK_SIZE,
        });
        record.describe(&File::new(FileType::DIRECTORY, 0, []));
        Ok(())
    }

    fn finish(&mut self, record: Record, directory: &str, slot: Slot) -> Result<Entry, Error> {
        self.change_record(slot, |old| *old = record)?;
        self.blocks.save_bitmap()?;
        Ok(self.entry(&record, directory, slot))
    }
}

fn check_name(name: &str) -> Result<String, Error> {
    if prodos_name(name).eq_ignore_ascii_case(name) {
        return Ok(name.to_ascii_uppercase());
    }
    Err(Error::BadName {
        name: name.into(),
        rule: "a ProDOS name is a letter and up to 14 letters, digits or full stops",
    })
}

impl FileSystem for ProDos {
    fn disk(&self) -> &Disk {
        &self.blocks.disk
    }

    fn name(&self) -> String {
        self.name.clone()
    }

    fn free_bytes(&self) -> usize {
        self.blocks.free_count() * BLOCK_SIZE
    }

    fn entries(&self) -> Result<Vec<Entry>, Error> {
        Ok(self.catalog()?.entries)
    }

    fn read(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        self.data_fork(&self.record(entry.slot)?)?
            .read(&self.blocks)
    }

    fn resource_fork(&self, entry: &Entry) -> Result<Option<Vec<u8>>, Error> {
        let record = self.record(entry.slot)?;
        if record.storage() != FORKED {
            return Ok(None);
        }
        let [_, resources] = Fork::both_in(&self.blocks.read(record.fork().key)?);
        resources.read(&self.blocks).map(Some)
    }

    fn check_name(&self, name: &str) -> Result<String, Error> {
        check_name(name)
    }

    fn check_for_writing(&mut self) -> Result<(), Error> {
        let Catalog { entries, owners } = self.catalog()?;
        let own = (0..VOLUME_DIRECTORY).chain(self.blocks.bitmap_blocks());
        for number in own.chain(owners.keys().copied()) {
            self.blocks.reserve(number)?;
        }
        for entry in entries.iter().filter(|entry| !entry.is_directory) {
            self.for_each_block(&self.record(entry.slot)?, Blocks::reserve)
                .map_err(|error| error.in_file(&entry.path()))?;
        }
        self.blocks.reserve_missing();
        self.owners = owners;
        Ok(())
    }

    fn create(
        &mut self,
        parent: Option<&Entry>,
        name: &str,
        file: Option<&File>,
    ) -> Result<Entry, Error> {
        let (key, directory) = match parent {
            Some(parent) => (self.record(parent.slot)?.fork().key, parent.path()),
            None => (VOLUME_DIRECTORY, String::new()),
        };
        let path = join(&directory, name);
        let slot = self.free_slot(key, parent, &path)?;
        let mut record = Record::file(name, key, file.and_then(|file| file.modified));
        match file {
            Some(file) => self.write_contents(&mut record, file, &path)?,
            None => self.write_empty_directory(&mut record, slot, &path)?,
        }
        self.change_header(key, |header| header.count_files(1))?;
        self.finish(record, &directory, slot)
    }

    fn replace(&mut self, entry: &Entry, file: &File) -> Result<Entry, Error> {
        let mut record = self.record(entry.slot)?;
        if record.storage() == FORKED {
            return Err(Error::Unsupported(
                "replacing this file would lose its resource fork: delete it first",
            ));
        }
        self.release_file(&record)?;
        self.write_contents(&mut record, file, &entry.path())?;
        self.finish(record, &entry.directory, entry.slot)
    }

    fn delete(&mut self, entry: &Entry) -> Result<(), Error> {
        let record = self.record(entry.slot)?;
        if entry.is_directory {
            let key = record.fork().key;
            for (number, _) in self.owners.extract_if(|_, owner| *owner == key) {
                self.blocks.release(number);
            }
        } else {
            self.release_file(&record)?;
        }
        self.full_until.clear();
        self.change_record(entry.slot, Record::clear)?;
        self.change_header(self.owners[&entry.slot.unit], |header| {
            header.count_files(-1);
        })?;
        self.blocks.save_bitmap()
    }

    fn erase(&mut self, entry: &Entry) -> Result<(), Error> {
        let record = self.record(entry.slot)?;
        let mut numbers = Vec::new();
        self.for_each_block(&record, |_, number| {
            numbers.push(number);
            Ok(())
        })?;
        self.delete(entry)?;
        numbers
            .into_iter()
            .try_for_each(|number| self.blocks.write(number, &[0; BLOCK_SIZE]))
    }

    fn rename(&mut self, entry: &Entry, name: &str) -> Result<(), Error> {
        if entry.is_directory {
            let key = self.record(entry.slot)?.fork().key;
            self.change_header(key, |header| header.set_name(name))?;
        }
        self.change_record(entry.slot, |record| record.set_name(name))
    }

    fn set_locked(&mut self, entry: &Entry, is_locked: bool) -> Result<(), Error> {
        self.change_record(entry.slot, |record| record.set_locked(is_locked))
    }
}
