//! What DOS 3.3 and ProDOS each do in their own way.

use dhr_disk::Disk;

use crate::{
    error::Error,
    file::{Entry, File},
};

/// The caller has checked names, locks, and that a directory to be deleted is empty.
pub trait FileSystem: Send + Sync {
    fn disk(&self) -> &Disk;

    fn name(&self) -> String;

    fn free_bytes(&self) -> usize;

    /// In the order of the catalog, each directory followed by what is in it.
    fn entries(&self) -> Result<Vec<Entry>, Error>;

    fn read(&self, entry: &Entry) -> Result<Vec<u8>, Error>;

    /// The second part that a file from the IIGS may have.
    fn resource_fork(&self, _entry: &Entry) -> Result<Option<Vec<u8>>, Error> {
        Ok(None)
    }

    /// The name as it would be stored.
    fn check_name(&self, name: &str) -> Result<String, Error>;

    /// Makes sure that no two files share space, and that none of theirs is taken for free. This
    /// comes before any change.
    fn check_for_writing(&mut self) -> Result<(), Error>;

    /// With no `file`, it makes a directory.
    fn create(
        &mut self,
        parent: Option<&Entry>,
        name: &str,
        file: Option<&File>,
    ) -> Result<Entry, Error>;

    /// The file keeps its name and its place in the catalog.
    fn replace(&mut self, entry: &Entry, file: &File) -> Result<Entry, Error>;

    fn delete(&mut self, entry: &Entry) -> Result<(), Error>;

    /// Deletes a file that is not a directory, and fills its space with zeros.
    fn erase(&mut self, entry: &Entry) -> Result<(), Error>;

    fn rename(&mut self, entry: &Entry, name: &str) -> Result<(), Error>;

    fn set_locked(&mut self, entry: &Entry, is_locked: bool) -> Result<(), Error>;
}

pub fn word(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

pub fn set_word(bytes: &mut [u8], at: usize, value: u16) {
    bytes[at..at + 2].copy_from_slice(&value.to_le_bytes());
}
