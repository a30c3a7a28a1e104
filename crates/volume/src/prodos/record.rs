//! The 39 bytes that describe a file in its directory, and the header that begins a directory.

use std::ops::Range;

use dhr_disk::BLOCK_SIZE;

use super::storage::Fork;
use crate::{
    file::{Date, File, FileType, Slot},
    file_system::{set_word, word},
};

pub const RECORD_SIZE: usize = 39;
pub const RECORDS_PER_BLOCK: usize = 13;
pub const LONGEST_NAME: usize = 15;

// Storage types, in the high nibble of the first byte. Those of plain files are 1 to 3.
pub const PASCAL_AREA: u8 = 0x4;
pub const FORKED: u8 = 0x5;
pub const DIRECTORY: u8 = 0xD;
pub const DIRECTORY_HEADER: u8 = 0xE;
pub const VOLUME_HEADER: u8 = 0xF;

const NAME: usize = 0x01;
const CREATED: usize = 0x18;
/// GS/OS keeps which letters of the name are small here.
const VERSIONS: usize = 0x1C;
const ACCESS: usize = 0x1E;

// Fields of a file.
const FILE_TYPE: usize = 0x10;
const KEY_BLOCK: usize = 0x11;
const BLOCKS_USED: usize = 0x13;
const LENGTH: usize = 0x15;
const AUX_TYPE: usize = 0x1F;
const MODIFIED: usize = 0x21;
const HEADER_BLOCK: usize = 0x25;

// Fields of a header.
const MARK: usize = 0x10;
const ENTRY_LENGTH: usize = 0x1F;
const ENTRIES_PER_BLOCK: usize = 0x20;
const FILE_COUNT: usize = 0x21;
const BITMAP_BLOCK: usize = 0x23;
const TOTAL_BLOCKS: usize = 0x25;
const PARENT_BLOCK: usize = 0x23;
const PARENT_ENTRY: usize = 0x25;
const PARENT_ENTRY_LENGTH: usize = 0x26;

/// ProDOS refuses a subdirectory without this byte.
const DIRECTORY_MARK: u8 = 0x75;

/// The access bits for destroying, renaming and writing.
const CHANGEABLE: u8 = 0xC2;
const READABLE: u8 = 0x01;
const NEEDS_BACKUP: u8 = 0x20;

#[derive(Clone, Copy)]
pub struct Record([u8; RECORD_SIZE]);

/// After the numbers of the directory's previous and next block.
fn place(index: usize) -> Range<usize> {
    4 + index * RECORD_SIZE..4 + (index + 1) * RECORD_SIZE
}

impl Record {
    pub fn at(block: &[u8; BLOCK_SIZE], index: usize) -> Self {
        let mut bytes = [0; RECORD_SIZE];
        bytes.copy_from_slice(&block[place(index)]);
        Self(bytes)
    }

    pub fn store(&self, block: &mut [u8; BLOCK_SIZE], index: usize) {
        block[place(index)].copy_from_slice(&self.0);
    }

    fn named(storage: u8, name: &str) -> Self {
        let mut record = Self([0; RECORD_SIZE]);
        record.0[0] = storage << 4;
        record.0[ACCESS] = CHANGEABLE | READABLE;
        record.set_name(name);
        record
    }

    /// A file with no contents yet, in the directory that starts at block `header`.
    pub fn file(name: &str, header: u16, created: Option<Date>) -> Self {
        let mut record = Self::named(0, name);
        set_word(&mut record.0, HEADER_BLOCK, header);
        record.set_date(CREATED, created);
        record
    }

    fn header(storage: u8, name: &str) -> Self {
        let mut record = Self::named(storage, name);
        record.0[ENTRY_LENGTH] = RECORD_SIZE as u8;
        record.0[ENTRIES_PER_BLOCK] = RECORDS_PER_BLOCK as u8;
        record
    }

    pub fn volume_header(name: &str, bitmap: u16, total: u16) -> Self {
        let mut record = Self::header(VOLUME_HEADER, name);
        set_word(&mut record.0, BITMAP_BLOCK, bitmap);
        set_word(&mut record.0, TOTAL_BLOCKS, total);
        record
    }

    pub fn directory_header(name: &str, parent: Slot) -> Self {
        let mut record = Self::header(DIRECTORY_HEADER, name);
        record.0[MARK] = DIRECTORY_MARK;
        set_word(&mut record.0, PARENT_BLOCK, parent.unit);
        record.0[PARENT_ENTRY] = parent.index as u8 + 1;
        record.0[PARENT_ENTRY_LENGTH] = RECORD_SIZE as u8;
        record
    }

    pub fn is_header(&self, storage: u8) -> bool {
        self.storage() == storage && usize::from(self.0[ENTRY_LENGTH]) == RECORD_SIZE
    }

    /// 0 if the record is unused.
    pub fn storage(&self) -> u8 {
        self.0[0] >> 4
    }

    pub fn clear(&mut self) {
        self.0[0] = 0;
    }

    pub fn name(&self) -> String {
        let letters = &self.0[NAME..][..usize::from(self.0[0] & 0x0F)];
        letters
            .iter()
            .map(|letter| char::from(letter & 0x7F))
            .collect()
    }

    pub fn set_name(&mut self, name: &str) {
        self.0[0] = self.0[0] & 0xF0 | name.len() as u8;
        self.0[NAME..][..LONGEST_NAME].fill(0);
        self.0[NAME..][..name.len()].copy_from_slice(name.as_bytes());
        if word(&self.0, VERSIONS) >= 0x8000 {
            set_word(&mut self.0, VERSIONS, 0);
        }
    }

    pub fn file_type(&self) -> FileType {
        FileType(self.0[FILE_TYPE])
    }

    pub fn aux_type(&self) -> u16 {
        word(&self.0, AUX_TYPE)
    }

    /// Takes all of a file but its bytes.
    pub fn describe(&mut self, file: &File) {
        self.0[FILE_TYPE] = file.file_type.0;
        set_word(&mut self.0, AUX_TYPE, file.aux_type);
        self.set_date(MODIFIED, file.modified);
        self.0[ACCESS] |= NEEDS_BACKUP;
    }

    pub fn fork(&self) -> Fork {
        Fork::from_fields(self.storage(), &self.0[KEY_BLOCK..])
    }

    pub fn set_fork(&mut self, fork: Fork) {
        self.0[0] = fork.storage << 4 | self.0[0] & 0x0F;
        set_word(&mut self.0, KEY_BLOCK, fork.key);
        set_word(&mut self.0, BLOCKS_USED, fork.blocks_used);
        self.0[LENGTH..][..3].copy_from_slice(&fork.length.to_le_bytes()[..3]);
    }

    pub fn is_locked(&self) -> bool {
        self.0[ACCESS] & CHANGEABLE != CHANGEABLE
    }

    pub fn set_locked(&mut self, is_locked: bool) {
        self.0[ACCESS] = self.0[ACCESS] & !CHANGEABLE | if is_locked { 0 } else { CHANGEABLE };
    }

    /// Years 40 to 99 are 1940 to 1999, and the others count from 2000 or, above 99, from 1900.
    pub fn modified(&self) -> Option<Date> {
        let packed = word(&self.0, MODIFIED);
        let date = Date {
            year: (packed >> 9) + if packed >> 9 < 40 { 2000 } else { 1900 },
            month: (packed >> 5 & 0x0F) as u8,
            day: (packed & 0x1F) as u8,
            hour: self.0[MODIFIED + 3],
            minute: self.0[MODIFIED + 2],
        };
        let is_valid =
            (1..=12).contains(&date.month) && date.day > 0 && date.hour < 24 && date.minute < 60;
        is_valid.then_some(date)
    }

    fn set_date(&mut self, at: usize, date: Option<Date>) {
        self.0[at..][..4].fill(0);
        if let Some(date) = date {
            let packed = (date.year % 100) << 9 | u16::from(date.month) << 5 | u16::from(date.day);
            set_word(&mut self.0, at, packed);
            (self.0[at + 2], self.0[at + 3]) = (date.minute, date.hour);
        }
    }

    pub fn count_files(&mut self, change: i16) {
        let count = word(&self.0, FILE_COUNT).saturating_add_signed(change);
        set_word(&mut self.0, FILE_COUNT, count);
    }

    pub fn bitmap_block(&self) -> u16 {
        word(&self.0, BITMAP_BLOCK)
    }

    pub fn total_blocks(&self) -> u16 {
        word(&self.0, TOTAL_BLOCKS)
    }
}
