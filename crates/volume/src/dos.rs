//! The DOS 3.3 file system. Source: CiderPress II, `DiskArc/FS/DOS-notes.md`.
//!
//! The catalog is a chain of sectors that each hold seven records. A record points to a chain of
//! track/sector lists, and those to the file's data.

mod contents;
mod sectors;

use dhr_disk::{Disk, SECTOR_SIZE, Sector};

use contents::Header;
use sectors::{PAIRS_PER_LIST, Place, Sectors};

use crate::{
    error::Error,
    file::{Entry, File, FileType, Slot},
    file_system::{FileSystem, set_word, word},
};

const FIRST_RECORD: usize = 0x0B;
const RECORD_SIZE: usize = 35;
const RECORDS_PER_SECTOR: usize = 7;

// Fields of a record. The first is the place of the file's first list.
const LIST: usize = 0x00;
const TYPE: usize = 0x02;
const NAME: usize = 0x03;
const SECTOR_COUNT: usize = 0x21;

const NAME_SIZE: usize = 30;
const LOCKED: u8 = 0x80;

// In place of the list's track. DOS looks no further than the first record that was never used.
const NEVER_USED: u8 = 0x00;
const DELETED: u8 = 0xFF;

// Fields of a track/sector list.
const FIRST_SECTOR_LISTED: usize = 0x05;
const FIRST_PAIR: usize = 0x0C;

pub struct Dos {
    sectors: Sectors,
}

/// The sectors of one file.
struct Layout {
    lists: Vec<Place>,
    /// `None` is a hole, as in a random-access text file.
    data: Vec<Option<Place>>,
}

impl Layout {
    fn places(&self) -> impl Iterator<Item = Place> {
        self.lists.iter().chain(self.data.iter().flatten()).copied()
    }
}

fn record(sector: &Sector, index: usize) -> &[u8] {
    &sector[FIRST_RECORD + index * RECORD_SIZE..][..RECORD_SIZE]
}

fn is_free(record: &[u8]) -> bool {
    matches!(record[LIST], NEVER_USED | DELETED)
}

fn set_name(record: &mut [u8], name: &str) {
    for (stored, letter) in record[NAME..]
        .iter_mut()
        .zip(format!("{name:NAME_SIZE$}").bytes())
    {
        *stored = letter | 0x80;
    }
}

impl Dos {
    /// `None` if the disk is not DOS 3.3's.
    pub fn open(disk: &Disk) -> Option<Self> {
        Sectors::open(disk).map(|sectors| Self { sectors })
    }

    pub fn format() -> Result<Disk, Error> {
        Sectors::format()
    }

    pub fn stored_type(file_type: FileType) -> FileType {
        contents::file_type(contents::code(file_type))
    }

    pub fn nearest_name(wanted: &str) -> String {
        let is_allowed = |c: char| c == ' ' || c.is_ascii_graphic() && c != ',';
        let allowed = |c: char| {
            if is_allowed(c) {
                c.to_ascii_uppercase()
            } else {
                '.'
            }
        };
        let mut name: String = wanted.chars().map(allowed).collect();
        if !name.starts_with(|c: char| c >= '@') {
            name.insert(0, 'X');
        }
        name.truncate(NAME_SIZE);
        name.trim_end().into()
    }

    /// Each record up to the first that was never used, and that one too.
    fn slots(&self) -> Result<Vec<(Slot, Vec<u8>)>, Error> {
        let is_end = |record: &[u8]| record[LIST] == NEVER_USED;
        let has_end =
            |sector: &Sector| (0..RECORDS_PER_SECTOR).any(|index| is_end(record(sector, index)));
        let catalog = self.sectors.chain(self.sectors.first_of_catalog(), has_end);
        let mut slots = Vec::new();
        for (place, sector) in catalog.map_err(|error| error.in_file("the catalog"))? {
            for index in 0..RECORDS_PER_SECTOR {
                slots.push((
                    Slot {
                        unit: place.number(),
                        index,
                    },
                    record(&sector, index).to_vec(),
                ));
                if is_end(record(&sector, index)) {
                    break;
                }
            }
        }
        Ok(slots)
    }

    fn record(&self, slot: Slot) -> Result<Vec<u8>, Error> {
        Ok(record(&self.sectors.read(Place::numbered(slot.unit))?, slot.index).to_vec())
    }

    fn change_record(&mut self, slot: Slot, change: impl FnOnce(&mut [u8])) -> Result<(), Error> {
        let place = Place::numbered(slot.unit);
        let mut sector = self.sectors.read(place)?;
        change(&mut sector[FIRST_RECORD + slot.index * RECORD_SIZE..][..RECORD_SIZE]);
        self.sectors.write(place, &sector)
    }

    fn layout(&self, record: &[u8]) -> Result<Layout, Error> {
        let lists = self.sectors.chain(Place::at(record, LIST), |_| false)?;
        let pairs = |list: Sector| {
            (0..PAIRS_PER_LIST).map(move |pair| Place::at(&list, FIRST_PAIR + 2 * pair))
        };
        let mut data: Vec<_> = lists.iter().flat_map(|(_, list)| pairs(*list)).collect();
        data.truncate(
            data.iter()
                .rposition(Option::is_some)
                .map_or(0, |last| last + 1),
        );
        Ok(Layout {
            lists: lists.into_iter().map(|(place, _)| place).collect(),
            data,
        })
    }

    fn data_sector(&self, place: Option<Place>) -> Result<Sector, Error> {
        place.map_or(Ok([0; SECTOR_SIZE]), |place| self.sectors.read(place))
    }

    /// Where a file's contents lie in its sectors. Text ends at the zeros that fill its last
    /// sector.
    fn extent(&self, file_type: FileType, layout: &Layout) -> Result<Header, Error> {
        let stored = layout.data.len() * SECTOR_SIZE;
        let sector = |place: Option<&Option<Place>>| self.data_sector(place.copied().flatten());
        if let Some(header) = Header::of(file_type, &sector(layout.data.first())?) {
            let length = header.length.min(stored.saturating_sub(header.size));
            return Ok(Header { length, ..header });
        }
        let padding = match file_type {
            FileType::TEXT => sector(layout.data.last())?
                .iter()
                .rev()
                .take_while(|&&byte| byte == 0)
                .count(),
            _ => 0,
        };
        Ok(Header {
            size: 0,
            address: 0,
            length: stored.saturating_sub(padding),
        })
    }

    /// Catalogs have titles and borders that lead nowhere, so a file that cannot be read is listed
    /// as empty.
    fn entry(&self, slot: Slot, record: &[u8]) -> Entry {
        let file_type = contents::file_type(record[TYPE]);
        let extent = self
            .layout(record)
            .and_then(|layout| self.extent(file_type, &layout));
        let name: String = record[NAME..][..NAME_SIZE]
            .iter()
            .map(|&byte| name_character(byte))
            .collect();
        Entry {
            directory: String::new(),
            name: name.trim_end_matches(' ').into(),
            file_type,
            aux_type: extent.as_ref().map_or(0, |extent| extent.address),
            length: extent.map_or(0, |extent| extent.length),
            size: usize::from(word(record, SECTOR_COUNT)) * SECTOR_SIZE,
            is_locked: record[TYPE] & LOCKED != 0,
            is_directory: false,
            modified: None,
            slot,
        }
    }

    /// Writes a file's sectors, and its record in `slot`, which has its name.
    fn write(&mut self, slot: Slot, name: &str, file: &File) -> Result<Entry, Error> {
        let bytes = contents::with_header(name, file)?;
        let full = || Error::DiskFull(name.into());
        let first_list = self.sectors.take().ok_or_else(full)?;
        let (mut list_place, mut list, mut count) = (first_list, [0; SECTOR_SIZE], 1);
        for (index, part) in bytes.chunks(SECTOR_SIZE).enumerate() {
            if index > 0 && index % PAIRS_PER_LIST == 0 {
                let next = self.sectors.take().ok_or_else(full)?;
                next.link_from(&mut list);
                self.sectors.write(list_place, &list)?;
                (list_place, list, count) = (next, [0; SECTOR_SIZE], count + 1);
                set_word(&mut list, FIRST_SECTOR_LISTED, index as u16);
            }
            if file.file_type == FileType::TEXT && part.iter().all(|&byte| byte == 0) {
                continue;
            }
            let (place, mut sector) = (self.sectors.take().ok_or_else(full)?, [0; SECTOR_SIZE]);
            sector[..part.len()].copy_from_slice(part);
            self.sectors.write(place, &sector)?;
            place.store(&mut list, FIRST_PAIR + 2 * (index % PAIRS_PER_LIST));
            count += 1;
        }
        self.sectors.write(list_place, &list)?;
        self.sectors.save_vtoc()?;
        self.change_record(slot, |record| {
            first_list.store(record, LIST);
            record[TYPE] = contents::code(file.file_type);
            set_word(record, SECTOR_COUNT, count);
        })?;
        Ok(self.entry(slot, &self.record(slot)?))
    }

    fn release_file(&mut self, slot: Slot) -> Result<(), Error> {
        for place in self.layout(&self.record(slot)?)?.places() {
            self.sectors.release(place);
        }
        Ok(())
    }
}

/// Names are stored as the screen shows them, so some are in inverse or flashing letters.
fn name_character(byte: u8) -> char {
    char::from(match byte {
        0x00..0x20 => byte + 0x40,
        0x60..0x80 => byte - 0x40,
        _ => byte & 0x7F,
    })
}

impl FileSystem for Dos {
    fn disk(&self) -> &Disk {
        &self.sectors.disk
    }

    fn name(&self) -> String {
        self.sectors.volume_number().to_string()
    }

    fn free_bytes(&self) -> usize {
        self.sectors.free_count() * SECTOR_SIZE
    }

    fn entries(&self) -> Result<Vec<Entry>, Error> {
        let slots = self.slots()?;
        let used = slots.iter().filter(|(_, record)| !is_free(record));
        Ok(used
            .map(|(slot, record)| self.entry(*slot, record))
            .collect())
    }

    fn read(&self, entry: &Entry) -> Result<Vec<u8>, Error> {
        let layout = self.layout(&self.record(entry.slot)?)?;
        let extent = self.extent(entry.file_type, &layout)?;
        let sectors = layout.data.iter().map(|&place| self.data_sector(place));
        let stored = sectors.collect::<Result<Vec<_>, _>>()?.into_flattened();
        Ok(stored
            .into_iter()
            .skip(extent.size)
            .take(extent.length)
            .collect())
    }

    fn check_name(&self, name: &str) -> Result<String, Error> {
        if Self::nearest_name(name).eq_ignore_ascii_case(name) {
            return Ok(name.to_ascii_uppercase());
        }
        Err(Error::BadName {
            name: name.into(),
            rule: "a DOS 3.3 name is a letter and up to 29 characters, none of them a comma",
        })
    }

    fn check_for_writing(&mut self) -> Result<(), Error> {
        let catalog = self
            .sectors
            .chain(self.sectors.first_of_catalog(), |_| false);
        for (place, _) in catalog.map_err(|error| error.in_file("the catalog"))? {
            self.sectors.reserve(place)?;
        }
        for entry in self.entries()? {
            let layout = self.layout(&self.record(entry.slot)?);
            layout
                .and_then(|layout| {
                    layout
                        .places()
                        .try_for_each(|place| self.sectors.reserve(place))
                })
                .map_err(|error| error.in_file(&entry.name))?;
        }
        Ok(())
    }

    fn create(
        &mut self,
        _parent: Option<&Entry>,
        name: &str,
        file: Option<&File>,
    ) -> Result<Entry, Error> {
        let file = file.ok_or(Error::Unsupported("a DOS 3.3 disk has no directories"))?;
        let slots = self.slots()?;
        let free = slots.iter().find(|(_, record)| is_free(record));
        let &(slot, _) = free.ok_or_else(|| Error::CatalogFull(name.into()))?;
        self.change_record(slot, |record| set_name(record, name))?;
        let entry = self.write(slot, name, file)?;
        // The new record may have been the end mark, which hid whatever follows it.
        let revealed = self.slots()?.split_off(slots.len());
        if revealed.iter().any(|(_, record)| !is_free(record)) {
            return Err(Error::Damaged("the catalog goes on after its end".into()));
        }
        Ok(entry)
    }

    fn replace(&mut self, entry: &Entry, file: &File) -> Result<Entry, Error> {
        self.release_file(entry.slot)?;
        self.write(entry.slot, &entry.name, file)
    }

    /// As DOS does, this keeps the list's track at the end of the name, so that the file can be
    /// undeleted.
    fn delete(&mut self, entry: &Entry) -> Result<(), Error> {
        self.release_file(entry.slot)?;
        self.change_record(entry.slot, |record| {
            record[NAME + NAME_SIZE - 1] = std::mem::replace(&mut record[LIST], DELETED);
        })?;
        self.sectors.save_vtoc()
    }

    fn erase(&mut self, entry: &Entry) -> Result<(), Error> {
        let layout = self.layout(&self.record(entry.slot)?)?;
        self.delete(entry)?;
        layout
            .places()
            .try_for_each(|place| self.sectors.write(place, &[0; SECTOR_SIZE]))
    }

    fn rename(&mut self, entry: &Entry, name: &str) -> Result<(), Error> {
        self.change_record(entry.slot, |record| set_name(record, name))
    }

    fn set_locked(&mut self, entry: &Entry, is_locked: bool) -> Result<(), Error> {
        self.change_record(entry.slot, |record| {
            record[TYPE] = record[TYPE] & !LOCKED | if is_locked { LOCKED } else { 0 };
        })
    }
}
