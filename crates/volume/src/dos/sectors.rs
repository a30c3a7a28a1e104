//! A DOS 3.3 disk's sectors, and the VTOC that says which are free.

use std::fmt;

use dhr_disk::{Disk, SECTOR_SIZE, Sector};

use crate::{error::Error, file_system::set_word};

const SECTORS_PER_TRACK: u8 = 16;
const STANDARD_TRACKS: u8 = 35;
/// As many as the VTOC has room for.
const MOST_TRACKS: u8 = 50;
pub const CATALOG_TRACK: u8 = 17;
pub const PAIRS_PER_LIST: usize = 122;

const VTOC: Place = Place {
    track: CATALOG_TRACK,
    sector: 0,
};

/// In the VTOC, a catalog sector and a track/sector list, the place of the next sector.
const LINK: usize = 0x01;

// Fields of the VTOC.
const RELEASE: usize = 0x03;
const VOLUME: usize = 0x06;
const LIST_PAIRS: usize = 0x27;
const LAST_TRACK_TAKEN: usize = 0x30;
const DIRECTION: usize = 0x31;
const TRACKS: usize = 0x34;
const SECTORS: usize = 0x35;
const BYTES_PER_SECTOR: usize = 0x36;
/// Four bytes for each track. The first has sectors 15 to 8 and the second 7 to 0, and a one means
/// free.
const BITMAP: usize = 0x38;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub track: u8,
    pub sector: u8,
}

impl Place {
    /// Track 0 holds no files, so it stands for none.
    pub fn at(bytes: &[u8], at: usize) -> Option<Self> {
        (bytes[at] != 0).then(|| Self {
            track: bytes[at],
            sector: bytes[at + 1],
        })
    }

    pub fn store(self, bytes: &mut [u8], at: usize) {
        (bytes[at], bytes[at + 1]) = (self.track, self.sector);
    }

    pub fn link_from(self, sector: &mut Sector) {
        self.store(sector, LINK);
    }

    /// Counted from the start of the disk.
    pub fn number(self) -> u16 {
        u16::from(self.track) * u16::from(SECTORS_PER_TRACK) + u16::from(self.sector)
    }

    pub fn numbered(number: u16) -> Self {
        let per_track = u16::from(SECTORS_PER_TRACK);
        Self {
            track: (number / per_track) as u8,
            sector: (number % per_track) as u8,
        }
    }

    fn bitmap_byte(self) -> usize {
        BITMAP + 4 * usize::from(self.track) + usize::from(self.sector < 8)
    }

    fn bitmap_mask(self) -> u8 {
        1 << (self.sector % 8)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "track {}, sector {}", self.track, self.sector)
    }
}

pub struct Sectors {
    pub disk: Disk,
    vtoc: Sector,
    tracks: u8,
    /// Sectors that are in use, whatever the VTOC says.
    reserved: Vec<bool>,
}

impl Sectors {
    /// `None` if the disk has no VTOC.
    pub fn open(disk: &Disk) -> Option<Self> {
        let vtoc = disk.read_sector(VTOC.track.into(), VTOC.sector.into())?;
        let catalog = Place::at(&vtoc, LINK)?;
        let is_vtoc = vtoc[SECTORS] == SECTORS_PER_TRACK
            && (CATALOG_TRACK + 1..=MOST_TRACKS).contains(&vtoc[TRACKS])
            && catalog != VTOC;
        is_vtoc.then(|| Self::new(disk.clone(), vtoc))
    }

    fn new(disk: Disk, vtoc: Sector) -> Self {
        let present = disk.block_count() * 2 / usize::from(SECTORS_PER_TRACK);
        let tracks = usize::from(vtoc[TRACKS].max(STANDARD_TRACKS)).min(present);
        Self {
            disk,
            vtoc,
            tracks: tracks as u8,
            reserved: vec![false; tracks * usize::from(SECTORS_PER_TRACK)],
        }
    }

    pub fn format() -> Result<Disk, Error> {
        let catalog = |sector| Place {
            track: CATALOG_TRACK,
            sector,
        };
        let disk = Disk::blank(u16::from(STANDARD_TRACKS) * u16::from(SECTORS_PER_TRACK) / 2);
        let mut vtoc = [0; SECTOR_SIZE];
        catalog(SECTORS_PER_TRACK - 1).link_from(&mut vtoc);
        for (field, value) in [
            (RELEASE, 3),
            (VOLUME, disk.volume_number().unwrap_or_default()),
            (LIST_PAIRS, PAIRS_PER_LIST as u8),
            (LAST_TRACK_TAKEN, CATALOG_TRACK),
            (DIRECTION, 1),
            (TRACKS, STANDARD_TRACKS),
            (SECTORS, SECTORS_PER_TRACK),
        ] {
            vtoc[field] = value;
        }
        set_word(&mut vtoc, BYTES_PER_SECTOR, SECTOR_SIZE as u16);
        let mut sectors = Self::new(disk, vtoc);
        for place in sectors.for_files() {
            sectors.release(place);
        }
        for sector in 2..SECTORS_PER_TRACK {
            let mut bytes = [0; SECTOR_SIZE];
            catalog(sector - 1).link_from(&mut bytes);
            sectors.write(catalog(sector), &bytes)?;
        }
        sectors.save_vtoc()?;
        Ok(sectors.disk)
    }

    pub fn volume_number(&self) -> u8 {
        self.vtoc[VOLUME]
    }

    pub fn first_of_catalog(&self) -> Option<Place> {
        Place::at(&self.vtoc, LINK)
    }

    fn check_is_inside(&self, place: Place) -> Result<(), Error> {
        if place.track < self.tracks && place.sector < SECTORS_PER_TRACK {
            Ok(())
        } else {
            Err(Error::Damaged(format!("{place} lies outside the disk")))
        }
    }

    pub fn read(&self, place: Place) -> Result<Sector, Error> {
        self.check_is_inside(place)?;
        let sector = self
            .disk
            .read_sector(place.track.into(), place.sector.into());
        sector.ok_or_else(|| unreadable(place))
    }

    pub fn write(&mut self, place: Place, bytes: &Sector) -> Result<(), Error> {
        let written = self
            .disk
            .write_sector(place.track.into(), place.sector.into(), bytes);
        written.ok_or_else(|| unreadable(place))
    }

    /// The sectors that are linked from `first` on, up to one that `is_last` picks out.
    pub fn chain(
        &self,
        first: Option<Place>,
        is_last: impl Fn(&Sector) -> bool,
    ) -> Result<Vec<(Place, Sector)>, Error> {
        let (mut chain, mut next): (Vec<(Place, Sector)>, _) = (Vec::new(), first);
        while let Some(place) = next {
            if chain.iter().any(|(earlier, _)| *earlier == place) {
                return Err(Error::Damaged(format!("the sectors loop at {place}")));
            }
            let sector = self.read(place)?;
            next = Place::at(&sector, LINK).filter(|_| !is_last(&sector));
            chain.push((place, sector));
        }
        Ok(chain)
    }

    /// In the order in which DOS fills a disk: away from the catalog, and each track downwards.
    fn for_files(&self) -> impl Iterator<Item = Place> + use<> {
        let tracks =
            (CATALOG_TRACK + 1..self.tracks.min(self.vtoc[TRACKS])).chain((1..CATALOG_TRACK).rev());
        tracks.flat_map(|track| {
            (0..SECTORS_PER_TRACK)
                .rev()
                .map(move |sector| Place { track, sector })
        })
    }

    fn is_free(&self, place: Place) -> bool {
        self.vtoc[place.bitmap_byte()] & place.bitmap_mask() != 0
            && !self.reserved[usize::from(place.number())]
    }

    pub fn free_count(&self) -> usize {
        self.for_files()
            .filter(|&place| self.is_free(place))
            .count()
    }

    /// Notes that something uses a sector.
    pub fn reserve(&mut self, place: Place) -> Result<(), Error> {
        self.check_is_inside(place)?;
        if std::mem::replace(&mut self.reserved[usize::from(place.number())], true) || place == VTOC
        {
            return Err(Error::Damaged(format!("{place} is used twice")));
        }
        Ok(())
    }

    /// `None` if the disk is full.
    pub fn take(&mut self) -> Option<Place> {
        let place = self.for_files().find(|&place| self.is_free(place))?;
        self.vtoc[place.bitmap_byte()] &= !place.bitmap_mask();
        Some(place)
    }

    pub fn release(&mut self, place: Place) {
        self.vtoc[place.bitmap_byte()] |= place.bitmap_mask();
        self.reserved[usize::from(place.number())] = false;
    }

    /// Writes what `take` and `release` have changed.
    pub fn save_vtoc(&mut self) -> Result<(), Error> {
        let vtoc = self.vtoc;
        self.write(VTOC, &vtoc)
    }
}

fn unreadable(place: Place) -> Error {
    Error::Damaged(format!("{place} is unreadable"))
}
