//! The host file behind a disk.

use std::{
    fs::{self, OpenOptions},
    path::{self, Path, PathBuf},
};

use dhr_host::{FileError, MEGABYTE};

use crate::{
    disk::Disk,
    floppy::STANDARD_TRACKS,
    formats::{self, Layout, Refusal, Unfit},
    sector::TRACK_SIZE,
    volume::{BLOCK_SIZE, MAX_BLOCKS},
};

/// The largest volume, with room for a header and comments.
const SIZE_LIMIT: u64 = 33 * MEGABYTE;

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{}: {refusal}", path.display())]
    Refused { path: PathBuf, refusal: Refusal },
}

/// After any of these the file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Write(#[from] dhr_host::WriteError),
    #[error("{}: {unfit}", path.display())]
    Unfit { path: PathBuf, unfit: Unfit },
    #[error("{}: something else has changed the file since it was opened", path.display())]
    Changed { path: PathBuf },
    #[error("{}: there is already a file of that name", path.display())]
    Exists { path: PathBuf },
}

pub struct DiskFile {
    path: PathBuf,
    layout: Layout,
    /// The file as we last read or wrote it, and the disk which that holds.
    image: Vec<u8>,
    saved: Disk,
}

impl DiskFile {
    /// The disk is write-protected if the image is locked or the file cannot be written.
    pub fn open(path: &Path) -> Result<(Self, Disk), OpenError> {
        let image = dhr_host::read(path, SIZE_LIMIT)?;
        let refused = |refusal| OpenError::Refused {
            path: path.into(),
            refusal,
        };
        let (layout, mut disk) = formats::decode(&image, &extension(path)).map_err(refused)?;
        disk.write_protected |= is_read_only(path);
        Ok((Self::new(path, layout, image, &disk), disk))
    }

    /// Writes a new image, of the kind that the name ends in, over any file that is there.
    pub fn save_as(path: &Path, disk: &Disk) -> Result<Self, SaveError> {
        let unfit = |unfit| SaveError::Unfit {
            path: path.into(),
            unfit,
        };
        let (layout, image) = formats::encode(disk, &extension(path)).map_err(unfit)?;
        Self::write(path, layout, image, disk)
    }

    /// Makes an image full of zeros, never over another file: a 32 MB volume for `.hdv`, otherwise a 140K floppy.
    pub fn create_blank(path: &Path) -> Result<(Self, Disk), SaveError> {
        if path.exists() {
            return Err(SaveError::Exists { path: path.into() });
        }
        let (size, kind) = match extension(path).as_str() {
            "hdv" => ((MAX_BLOCKS - 1) * BLOCK_SIZE, "hdv"),
            _ => (STANDARD_TRACKS * TRACK_SIZE, "dsk"),
        };
        let disk = Disk::from_image(&vec![0; size], kind).expect("both sizes are standard");
        Ok((Self::save_as(path, &disk)?, disk))
    }

    fn write(path: &Path, layout: Layout, image: Vec<u8>, disk: &Disk) -> Result<Self, SaveError> {
        dhr_host::overwrite(path, &image)?;
        Ok(Self::new(path, layout, image, disk))
    }

    fn new(path: &Path, layout: Layout, image: Vec<u8>, disk: &Disk) -> Self {
        Self {
            path: path::absolute(path).unwrap_or_else(|_| path.into()),
            layout,
            image,
            saved: disk.clone(),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn has_unsaved(&self, disk: &Disk) -> bool {
        !self.saved.same_contents(disk)
    }

    /// Replaces the file in one step with one that differs only where the disk does.
    pub fn save(&mut self, disk: &Disk) -> Result<(), SaveError> {
        if !self.has_unsaved(disk) {
            return Ok(());
        }
        let image = self.image_with(disk)?;
        if image != self.image {
            if dhr_host::read(&self.path, SIZE_LIMIT)? != self.image {
                return Err(SaveError::Changed {
                    path: self.path.clone(),
                });
            }
            dhr_host::overwrite(&self.path, &image)?;
        }
        (self.image, self.saved) = (image, disk.clone());
        Ok(())
    }

    /// Like [`Self::save_as`], but an image of the same kind keeps this one's comments and other extras.
    pub fn save_elsewhere(&self, path: &Path, disk: &Disk) -> Result<Self, SaveError> {
        match self.image_with(disk) {
            Ok(image) if extension(path) == extension(&self.path) => {
                Self::write(path, self.layout.clone(), image, disk)
            }
            _ => Self::save_as(path, disk),
        }
    }

    fn image_with(&self, disk: &Disk) -> Result<Vec<u8>, SaveError> {
        let mut image = self.image.clone();
        self.layout
            .store(disk, &mut image)
            .map_err(|unfit| SaveError::Unfit {
                path: self.path.clone(),
                unfit,
            })?;
        Ok(image)
    }
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// An administrator can open any file, so its permissions are asked too.
fn is_read_only(path: &Path) -> bool {
    let is_writable =
        fs::metadata(path).is_ok_and(|file| file.is_file() && !file.permissions().readonly());
    !is_writable || OpenOptions::new().write(true).open(path).is_err()
}
