//! What a folder holds, found without reading a file.

use std::{
    fs,
    path::{Path, PathBuf},
};

use dhr_disk::BLOCK_SIZE;
use dhr_host::{FileError, MEGABYTE};

use crate::{error::Error, typed::FILE_LIMIT};

/// No ProDOS path is long enough to reach deeper.
const DEEPEST: usize = 32;

/// Holes take no room on a volume, but do on the host.
const SPARSE_LIMIT: u64 = 256 * MEGABYTE;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// From the folder that was scanned.
    pub path: PathBuf,
    pub is_folder: bool,
    pub is_read_only: bool,
}

#[derive(Default)]
pub struct Scan {
    /// By name, each folder followed by what is in it.
    pub items: Vec<Item>,
    /// Symbolic links, which are left out.
    links: Vec<PathBuf>,
}

impl Scan {
    pub fn links_notice(&self, root: &Path) -> Option<String> {
        let link = root.join(self.links.first()?);
        Some(format!(
            "Links such as {} are left out of the volume.",
            link.display()
        ))
    }
}

/// Adds up files, so that too many are refused before they are all read.
#[derive(Default)]
pub struct Space {
    blocks: u64,
    bytes: u64,
}

impl Space {
    pub fn take(&mut self, path: &Path, length: u64) -> Result<(), Error> {
        self.blocks += length.div_ceil(BLOCK_SIZE as u64).max(1);
        if self.blocks > u16::MAX.into() {
            return Err(Error::new(
                path,
                "this is more than the 32 MB that a ProDOS volume holds",
            ));
        }
        Ok(())
    }

    /// For files that leave a volume.
    pub fn take_sparse(&mut self, path: &Path, length: usize) -> Result<(), Error> {
        self.bytes += length as u64;
        if self.bytes > SPARSE_LIMIT {
            let cause = format!(
                "the disk's files come to more than {} MB",
                SPARSE_LIMIT / MEGABYTE
            );
            return Err(Error::new(path, cause));
        }
        Ok(())
    }
}

/// Leaves out hidden files, whose names start with a full stop.
pub fn scan(root: &Path) -> Result<Scan, Error> {
    let mut scan = Scan::default();
    add_folder(root, Path::new(""), &mut scan, &mut Space::default())?;
    Ok(scan)
}

fn add_folder(root: &Path, folder: &Path, scan: &mut Scan, space: &mut Space) -> Result<(), Error> {
    let whole = root.join(folder);
    if folder.iter().count() > DEEPEST {
        return Err(Error::new(&whole, "ProDOS cannot reach so deep a folder"));
    }
    let failed = |cause| FileError::new(&whole, cause);
    let mut found = Vec::new();
    for entry in fs::read_dir(&whole).map_err(failed)? {
        let entry = entry.map_err(failed)?;
        let path = folder.join(entry.file_name());
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        // A build may delete a file at any moment.
        let (false, Ok(facts)) = (is_hidden, entry.metadata()) else {
            continue;
        };
        if facts.is_symlink() {
            scan.links.push(path);
        } else if facts.is_file() && facts.len() >= FILE_LIMIT {
            return Err(Error::new(
                &entry.path(),
                "this is more than the 16 MB that a ProDOS file holds",
            ));
        } else if facts.is_file() || facts.is_dir() {
            space.take(root, if facts.is_dir() { 0 } else { facts.len() })?;
            found.push(Item {
                path,
                is_folder: facts.is_dir(),
                is_read_only: facts.permissions().readonly(),
            });
        }
    }
    found.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    for item in found {
        scan.items.push(item.clone());
        if item.is_folder {
            add_folder(root, &item.path, scan, space)?;
        }
    }
    Ok(())
}
