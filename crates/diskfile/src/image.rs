//! One disk image on the host, which may be compressed.

use std::{
    borrow::Cow,
    fs::{self, OpenOptions},
    path::{self, Path, PathBuf},
};

use dhr_disk::Disk;
use dhr_host::{Fingerprint, Kind, MEGABYTE, Native, Outputs, Refusal, Stamps, WriteError};

use crate::{
    archive::{self, IMAGE_LIMIT, Packing},
    error::Error,
    names::{extension, file_name},
};

/// An archive may hold several volumes.
const ARCHIVE_LIMIT: u64 = 256 * MEGABYTE;

/// An image of any format, but not an archive, which may hold more than the one disk.
pub const DISK_IMAGE: Kind = Kind::binary("a disk image", |old| {
    let is_image = |extension| Disk::from_image(old, extension).is_ok();
    let has_header = old.starts_with(b"WOZ") || old.starts_with(b"2IMG");
    // Any large file can be read as a volume, so without a header it must have the size of one or
    // hold one.
    let is_likely = has_header || old.len() % 512 == 0 || old.len().abs_diff(143_360) < 512;
    let is_text = str::from_utf8(old).is_ok_and(|text| !text.contains('\0'));
    is_likely && !is_text && !archive::is_archive(old) && (is_image("dsk") || is_image("hdv"))
});

/// What `dhr asm` makes. It is told by the first instructions of `assets/boot/LOADER.S`.
pub const SELF_BOOTING: Kind = Kind::binary("one of our self-booting disks", |old| {
    old.starts_with(b"\x01\x2C\x83\xC0\x2C\x83\xC0\xAD")
});

#[derive(Clone)]
pub struct Image {
    /// The file on the host, as an absolute path.
    pub path: PathBuf,
    packing: Packing,
    extension: String,
    /// Of the unpacked image, as we last read or wrote it.
    pub fingerprint: Fingerprint,
    /// Of the file, with its packing.
    stamps: Stamps,
}

impl Image {
    /// `path` may go on past a zip file to name one of its members. The disk is write-protected if
    /// the image is locked or the file cannot be written.
    pub fn open(path: &Path, notices: &mut Vec<String>) -> Result<(Self, Disk), Error> {
        let zip = path
            .ancestors()
            .skip(1)
            .find(|above| extension(above) == "zip" && above.is_file());
        let member = zip.and_then(|zip| path.strip_prefix(zip).ok());
        let member = member.map(|member| member.to_string_lossy().replace('\\', "/"));
        let host_path = zip.unwrap_or(path);

        let file = dhr_host::read(host_path, size_limit(host_path))?;
        let failed = |cause| Error::new(host_path, cause);
        let packing = Packing::of(&file, member.as_deref()).map_err(failed)?;
        let image = packing.unpack(&file).map_err(failed)?;
        let extension = packing.extension(host_path, &file);
        let mut disk =
            Disk::from_image(&image, &extension).map_err(|cause| Error::new(path, cause))?;
        if is_read_only(host_path) {
            disk.set_write_protected(true);
        }
        if member.is_none()
            && archive::is_zip(&file)
            && let Ok(members @ [first, second, ..]) = archive::zip_members(&file).as_deref()
        {
            let (zip, count) = (file_name(path), members.len());
            notices.push(format!(
                "{zip} holds {count} disks, and this is {first}. Name another as {zip}/{second}."
            ));
        }
        let mut opened = Self {
            packing,
            extension,
            ..Self::plain(host_path, &image)
        };
        if opened.packing != Packing::None {
            opened.stamps.note(&opened.path, &file);
        }
        Ok((opened, disk))
    }

    fn plain(path: &Path, image: &[u8]) -> Self {
        let path = path::absolute(path).unwrap_or_else(|_| path.into());
        let fingerprint = Fingerprint::of(image);
        let mut stamps = Stamps::default();
        stamps.note_fingerprint(&path, Some(fingerprint));
        Self {
            packing: Packing::None,
            extension: extension(&path),
            path,
            fingerprint,
            stamps,
        }
    }

    /// Makes a new file, never over another.
    pub fn create(path: &Path, disk: &Disk) -> Result<Self, Error> {
        let image = new_image(path, disk)?;
        dhr_host::replace(path, None, &image)?;
        Ok(Self::plain(path, &image))
    }

    /// Writes an image of the format that `path` ends in. It keeps the comments and other extras of
    /// `original`, if that has the same format.
    pub fn write(
        path: &Path,
        disk: &Disk,
        original: Option<&Self>,
        mut outputs: Outputs,
    ) -> Result<Self, Error> {
        let image = match original.and_then(|original| original.updated_as(path, disk)) {
            Some(image) => image,
            None => new_image(path, disk)?,
        };
        let written = Self::plain(path, &image);
        outputs.add(path, DISK_IMAGE, image)?;
        outputs.commit()?;
        Ok(written)
    }

    fn updated_as(&self, path: &Path, disk: &Disk) -> Option<Vec<u8>> {
        if extension(path) != self.extension {
            return None;
        }
        let file = dhr_host::read(&self.path, size_limit(&self.path)).ok()?;
        let image = self.unchanged_image(&file).ok()?;
        disk.to_updated_image(&image, &self.extension).ok()
    }

    pub fn own_path(&self) -> PathBuf {
        match &self.packing {
            Packing::Zip(member) => self.path.join(member),
            Packing::None | Packing::Gzip => self.path.clone(),
        }
    }

    pub fn name(&self) -> String {
        match &self.packing {
            Packing::Zip(member) => file_name(Path::new(member)),
            Packing::None | Packing::Gzip => file_name(&self.path),
        }
    }

    /// Replaces the image with one that differs only where the disk does, unless something else has
    /// changed it.
    pub fn save(&mut self, disk: &Disk) -> Result<(), Error> {
        let mut saved = self.fingerprint;
        dhr_host::update(&self.path, size_limit(&self.path), |file| {
            let file = file.ok_or_else(|| self.changed())?;
            let image = disk
                .to_updated_image(&self.unchanged_image(file)?, &self.extension)
                .map_err(|cause| Error::new(&self.path, cause))?;
            saved = Fingerprint::of(&image);
            self.packing
                .pack(file, image)
                .map_err(|cause| Error::new(&self.path, cause))
        })?;
        self.fingerprint = saved;
        self.stamps.note_fingerprint(&self.path, Some(saved));
        Ok(())
    }

    pub fn has_changed(&mut self) -> bool {
        if self.stamps.changed(&Native).is_empty() {
            return false;
        }
        if self.packing == Packing::None {
            return true;
        }
        // An archive can change while the image in it does not.
        match dhr_host::read(&self.path, size_limit(&self.path)) {
            Ok(file) if self.unchanged_image(&file).is_ok() => {
                self.stamps.note(&self.path, &file);
                false
            }
            _ => true,
        }
    }

    fn unchanged_image<'a>(&self, file: &'a [u8]) -> Result<Cow<'a, [u8]>, Error> {
        match self.packing.unpack(file) {
            Ok(image) if Fingerprint::of(&image) == self.fingerprint => Ok(image),
            _ => Err(self.changed()),
        }
    }

    fn changed(&self) -> Error {
        WriteError::new(&self.path, Refusal::Changed).into()
    }
}

/// The bytes of an image of the format that `path` ends in.
pub fn new_image(path: &Path, disk: &Disk) -> Result<Vec<u8>, Error> {
    disk.to_image(&extension(path))
        .map_err(|cause| Error::new(path, cause))
}

fn size_limit(path: &Path) -> u64 {
    if extension(path) == "zip" {
        ARCHIVE_LIMIT
    } else {
        IMAGE_LIMIT
    }
}

/// An administrator can open any file, so its permissions are asked too.
fn is_read_only(path: &Path) -> bool {
    let is_writable =
        fs::metadata(path).is_ok_and(|file| file.is_file() && !file.permissions().readonly());
    !is_writable || OpenOptions::new().write(true).open(path).is_err()
}
