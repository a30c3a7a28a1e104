//! The file or folder behind a disk that is in a drive.

use std::{
    fs,
    path::{Path, PathBuf},
};

use dhr_disk::Disk;
use dhr_host::{Outputs, printable_line};
use dhr_volume::Volume;

use crate::{
    error::Error,
    folder::Folder,
    image::Image,
    names::{extension, file_name},
};

const FLOPPY_BLOCKS: u16 = 280;

#[derive(Clone)]
pub struct DiskFile {
    store: Store,
    /// The disk that the store holds.
    saved: Disk,
    notices: Vec<String>,
}

#[derive(Clone)]
enum Store {
    Image(Image),
    Folder(Folder),
}

impl DiskFile {
    /// The disk shares memory with the last of the `earlier` ones that came from the same file or
    /// the same bytes, so inserting a volume again costs only what has changed.
    pub fn open<'a>(
        path: &Path,
        earlier: impl IntoIterator<Item = &'a Self>,
    ) -> Result<(Self, Disk), Error> {
        let mut notices = Vec::new();
        let (store, saved) = if path.is_dir() {
            let (folder, disk) = Folder::open(path, &mut notices)?;
            (Store::Folder(folder), disk)
        } else {
            let (image, disk) = Image::open(path, &mut notices)?;
            (Store::Image(image), disk)
        };
        let mut file = Self {
            store,
            saved,
            notices,
        };
        if let Some(other) = earlier
            .into_iter()
            .filter(|other| file.is_like(other))
            .last()
        {
            file.saved.share_with(&other.saved);
        }
        let disk = file.saved.clone();
        Ok((file, disk))
    }

    fn is_like(&self, other: &Self) -> bool {
        match (&self.store, &other.store) {
            (Store::Image(ours), Store::Image(theirs))
                if ours.fingerprint == theirs.fingerprint =>
            {
                true
            }
            _ => self.path() == other.path(),
        }
    }

    fn of_image(image: Image, disk: &Disk) -> Self {
        Self {
            store: Store::Image(image),
            saved: disk.clone(),
            notices: Vec::new(),
        }
    }

    /// Writes a new image, of the format that the name ends in.
    pub fn save_as(path: &Path, disk: &Disk, outputs: Outputs) -> Result<Self, Error> {
        Ok(Self::of_image(
            Image::write(path, disk, None, outputs)?,
            disk,
        ))
    }

    /// Like [`Self::save_as`], but an image of the same format keeps this one's comments and other
    /// extras. Naming this disk's own file overwrites it, whatever it now holds.
    pub fn save_elsewhere(
        &self,
        path: &Path,
        disk: &Disk,
        outputs: Outputs,
    ) -> Result<Self, Error> {
        let Store::Image(original) = &self.store else {
            return Self::save_as(path, disk, outputs);
        };
        let outputs = match [path, self.path()].map(fs::canonicalize) {
            [Ok(named), Ok(own)] if named == own => outputs.forced(true),
            _ => outputs,
        };
        Ok(Self::of_image(
            Image::write(path, disk, Some(original), outputs)?,
            disk,
        ))
    }

    /// Makes an image of `disk`, never over another file.
    pub fn create(path: &Path, disk: &Disk) -> Result<Self, Error> {
        Ok(Self::of_image(Image::create(path, disk)?, disk))
    }

    /// Makes an image full of zeros: a 32 MB volume for `.hdv`, otherwise a 140K floppy.
    pub fn create_blank(path: &Path) -> Result<(Self, Disk), Error> {
        let is_volume = extension(path) == "hdv";
        let disk = Disk::blank(if is_volume { u16::MAX } else { FLOPPY_BLOCKS });
        Ok((Self::create(path, &disk)?, disk))
    }

    /// The file or folder on the host, as an absolute path.
    pub fn path(&self) -> &Path {
        match &self.store {
            Store::Image(image) => &image.path,
            Store::Folder(folder) => folder.root(),
        }
    }

    /// What to give [`Self::open`] for this disk again. It goes on past a zip file to the member.
    pub fn own_path(&self) -> PathBuf {
        match &self.store {
            Store::Image(image) => image.own_path(),
            Store::Folder(folder) => folder.root().into(),
        }
    }

    pub fn name(&self) -> String {
        match &self.store {
            Store::Image(image) => image.name(),
            Store::Folder(folder) => file_name(folder.root()) + "/",
        }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.store, Store::Folder(_))
    }

    /// What the user should know of the last opening, saving or refreshing.
    pub fn take_notices(&mut self) -> Vec<String> {
        let notices = self.notices.drain(..);
        notices
            .map(|notice| printable_line(&notice).into())
            .collect()
    }

    /// Whether an image holds other bytes than were last read or saved. This is cheap enough to
    /// poll. A folder's changes come through [`Self::refresh`] instead.
    pub fn has_changed(&mut self) -> bool {
        match &mut self.store {
            Store::Image(image) => image.has_changed(),
            Store::Folder(_) => false,
        }
    }

    pub fn has_unsaved(&self, disk: &Disk) -> bool {
        !self.saved.same_contents(disk)
    }

    /// Replaces an image with one that differs only where the disk does. This is refused if
    /// something else has changed the image, even at the same moment. A folder gets the files that
    /// have changed.
    pub fn save(&mut self, disk: &Disk) -> Result<(), Error> {
        if self.has_unsaved(disk) {
            match &mut self.store {
                Store::Image(image) => image.save(disk)?,
                Store::Folder(folder) => folder.save(disk, &mut self.notices)?,
            }
            self.saved = disk.clone();
        }
        Ok(())
    }

    /// Takes in the changes that were made to a folder on the host, and gives the disk that then
    /// stands for it. `None` for an image. `open_among` says which of some ProDOS paths the Apple has open.
    pub fn refresh(
        &mut self,
        open_among: impl FnOnce(Vec<String>) -> Vec<String>,
    ) -> Result<Option<&Disk>, Error> {
        let Store::Folder(folder) = &mut self.store else {
            return Ok(None);
        };
        if let Some(disk) = folder.refresh(&self.saved, open_among, &mut self.notices)? {
            self.saved = disk;
        }
        Ok(Some(&self.saved))
    }
}

pub fn open_volume(path: &Path) -> Result<Volume, Error> {
    Volume::open(&DiskFile::open(path, [])?.1).map_err(|cause| Error::new(path, cause))
}

/// Changes the files in an image, wholly or not at all. If another process saves the image first,
/// `change` is made again on top of that.
pub fn change_volume<T>(
    path: &Path,
    mut change: impl FnMut(&mut Volume) -> Result<T, dhr_volume::Error>,
) -> Result<T, Error> {
    loop {
        let (mut file, disk) = DiskFile::open(path, [])?;
        if disk.write_protected() {
            return Err(Error::new(path, "the disk is write-protected"));
        }
        let failed = |cause| Error::new(path, cause);
        let mut volume = Volume::open(&disk).map_err(failed)?;
        let result = change(&mut volume).map_err(failed)?;
        match file.save(volume.disk()) {
            Err(error) if error.is_conflict() => {}
            saved => return saved.map(|()| result),
        }
    }
}
