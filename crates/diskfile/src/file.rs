//! The file behind a disk that is in a drive.

use std::{fs, path::Path};

use dhr_disk::Disk;
use dhr_host::Outputs;

use crate::{error::Error, image::Image, names::extension};

const FLOPPY_BLOCKS: u16 = 280;

#[derive(Clone)]
pub struct DiskFile {
    image: Image,
    /// The disk that the file holds.
    saved: Disk,
}

impl DiskFile {
    /// The disk shares memory with the last of the `earlier` ones that came from the same file or the same bytes, so
    /// inserting a volume again costs only what has changed.
    pub fn open<'a>(
        path: &Path,
        earlier: impl IntoIterator<Item = &'a Self>,
    ) -> Result<(Self, Disk), Error> {
        let (image, mut disk) = Image::open(path)?;
        let is_related = |other: &&Self| {
            other.image.path == image.path || other.image.fingerprint == image.fingerprint
        };
        if let Some(other) = earlier.into_iter().filter(is_related).last() {
            disk.share_with(&other.saved);
        }
        Ok((Self::new(image, &disk), disk))
    }

    fn new(image: Image, disk: &Disk) -> Self {
        Self {
            image,
            saved: disk.clone(),
        }
    }

    /// Writes a new image, of the format that the name ends in.
    pub fn save_as(path: &Path, disk: &Disk, outputs: Outputs) -> Result<Self, Error> {
        Ok(Self::new(Image::write(path, disk, None, outputs)?, disk))
    }

    /// Like [`Self::save_as`], but an image of the same format keeps this one's comments and other extras. Naming this
    /// disk's own file overwrites it, whatever it now holds.
    pub fn save_elsewhere(
        &self,
        path: &Path,
        disk: &Disk,
        outputs: Outputs,
    ) -> Result<Self, Error> {
        let is_own = fs::canonicalize(path)
            .is_ok_and(|path| fs::canonicalize(self.path()).is_ok_and(|own| own == path));
        let outputs = if is_own {
            outputs.forced(true)
        } else {
            outputs
        };
        let image = Image::write(path, disk, Some(&self.image), outputs)?;
        Ok(Self::new(image, disk))
    }

    /// Makes an image of `disk`, never over another file.
    pub fn create(path: &Path, disk: &Disk) -> Result<Self, Error> {
        Ok(Self::new(Image::create(path, disk)?, disk))
    }

    /// Makes an image full of zeros: a 32 MB volume for `.hdv`, otherwise a 140K floppy.
    pub fn create_blank(path: &Path) -> Result<(Self, Disk), Error> {
        let is_volume = extension(path) == "hdv";
        let disk = Disk::blank(if is_volume { u16::MAX } else { FLOPPY_BLOCKS });
        Ok((Self::create(path, &disk)?, disk))
    }

    /// The file on the host, as an absolute path.
    pub fn path(&self) -> &Path {
        &self.image.path
    }

    pub fn name(&self) -> String {
        self.image.name()
    }

    /// Something that the user should know about the disk that was opened.
    pub fn notice(&self) -> Option<&str> {
        self.image.notice.as_deref()
    }

    /// Whether the file holds other bytes than were last read or saved. This is cheap enough to poll.
    pub fn has_changed(&mut self) -> bool {
        self.image.has_changed()
    }

    pub fn has_unsaved(&self, disk: &Disk) -> bool {
        !self.saved.same_contents(disk)
    }

    /// Replaces the file with one that differs only where the disk does. This is refused if something else has changed
    /// the file, even at the same moment.
    pub fn save(&mut self, disk: &Disk) -> Result<(), Error> {
        if self.has_unsaved(disk) {
            self.image.save(disk)?;
            self.saved = disk.clone();
        }
        Ok(())
    }
}
