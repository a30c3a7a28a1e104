//! Files inside disk images, named as if each image were a folder: `GAME.po/SRC/MAIN.S`.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError},
    time::SystemTime,
};

use dhr_host::{
    Entry, FileError, Fingerprint, Host, Native, Refusal, Stamps, WriteError, read_within,
};
use dhr_volume::{Error as VolumeError, File, HostName, Volume};

use crate::{
    error::Error,
    file::{change_volume, open_volume},
    names::{extension, file_name, is_image_name},
    typed::{TypedFile, date},
};

/// The host's own files, and those inside the disk images among them.
#[derive(Default)]
pub struct ImageHost {
    /// A build asks one image for many files.
    last: Mutex<Option<Opened>>,
}

struct Opened {
    image: PathBuf,
    stamps: Stamps,
    volume: Arc<Volume>,
}

/// A path that leads into an image.
struct Inside<'a> {
    /// The host's file.
    file: &'a Path,
    /// The same, or a member of it if that is a zip file.
    image: &'a Path,
    /// Within the volume. It is empty for the image itself.
    name: String,
}

impl<'a> Inside<'a> {
    fn of(path: &'a Path) -> Option<Self> {
        let file = path
            .ancestors()
            .find(|above| is_image_name(above) && above.is_file())?;
        let mut below_file = path.ancestors().take_while(|above| *above != file);
        let member = below_file.find(|above| extension(file) == "zip" && is_image_name(above));
        let image = member.unwrap_or(file);
        let part = |part: &std::ffi::OsStr| {
            let part = part.to_string_lossy();
            HostName::parse(&part).map_or_else(|| HostName::unescape(&part), |typed| typed.name)
        };
        let parts: Vec<_> = path.strip_prefix(image).ok()?.iter().map(part).collect();
        Some(Self {
            file,
            image,
            name: parts.join("/"),
        })
    }

    /// Not the image itself.
    fn file_at(path: &'a Path) -> Option<Self> {
        Self::of(path).filter(|inside| !inside.name.is_empty())
    }
}

impl ImageHost {
    /// The disk image that holds the file at `path`, if one does.
    pub fn image_of(path: &Path) -> Option<&Path> {
        Inside::file_at(path).map(|inside| inside.image)
    }

    /// The host's file that holds `path`, which is the one to watch and to keep outputs from.
    pub fn file_holding(path: &Path) -> &Path {
        Inside::of(path).map_or(path, |inside| inside.file)
    }

    /// For a file in an image, a path to it whose name shows its type, as in
    /// `GAME.po/TITLE#062000`.
    pub fn typed_path(&self, path: &Path) -> Option<PathBuf> {
        let inside = Inside::file_at(path)?;
        let volume = self.volume(&inside).ok()?;
        let entry = volume.find(&inside.name).ok()?;
        let folder = entry
            .directory
            .split('/')
            .fold(inside.image.to_owned(), |path, part| path.join(part));
        Some(folder.join(HostName::of(entry).to_string()))
    }

    fn volume(&self, inside: &Inside) -> Result<Arc<Volume>, Error> {
        let mut last = self.last.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(opened) = &mut *last
            && opened.image == inside.image
            && opened.stamps.changed(&Native).is_empty()
        {
            return Ok(opened.volume.clone());
        }
        let mut stamps = Stamps::default();
        stamps.note_current(&Native, inside.file);
        let volume = Arc::new(open_volume(inside.image)?);
        *last = Some(Opened {
            image: inside.image.into(),
            stamps,
            volume: volume.clone(),
        });
        Ok(volume)
    }
}

/// An error's path is the whole one that was asked for, so only its cause is kept.
fn cause(error: Error) -> io::Error {
    match error {
        Error::Read(error) => error.cause,
        Error::Write(error) => io::Error::other(error.refusal),
        Error::Disk { cause, .. } => io::Error::other(dhr_host::printable_line(&cause.to_string())),
    }
}

impl Host for ImageHost {
    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
        let Some(inside) = Inside::file_at(path) else {
            return Native.read(path, limit);
        };
        let read = || match self.volume(&inside).map_err(cause)?.read(&inside.name) {
            Ok(file) => read_within(&file.bytes[..], file.bytes.len() as u64, limit),
            Err(VolumeError::NotFound(_)) => Err(io::Error::new(
                io::ErrorKind::NotFound,
                "the disk has no such file",
            )),
            Err(error) => Err(cause(Error::new(path, error))),
        };
        read().map_err(|cause| FileError::new(path, cause))
    }

    fn entry(&self, path: &Path) -> Option<Entry> {
        let Some(inside) = Inside::file_at(path) else {
            return Native.entry(path);
        };
        let is_directory = self
            .volume(&inside)
            .ok()?
            .find(&inside.name)
            .ok()?
            .is_directory;
        Some(if is_directory {
            Entry::Folder
        } else {
            Entry::File
        })
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, FileError> {
        let Some(inside) = Inside::of(folder) else {
            return Native.list(folder);
        };
        let entries = self
            .volume(&inside)
            .and_then(|volume| volume.entries().map_err(|cause| Error::new(folder, cause)));
        let mut paths: Vec<_> = entries
            .map_err(|error| FileError::new(folder, cause(error)))?
            .iter()
            .filter(|entry| entry.directory.eq_ignore_ascii_case(&inside.name))
            .map(|entry| folder.join(HostName::escape(&entry.name)))
            .collect();
        paths.sort();
        Ok(paths)
    }

    fn touched(&self, path: &Path) -> Option<SystemTime> {
        Native.touched(Self::file_holding(path))
    }

    fn replace(
        &self,
        path: &Path,
        expected: Option<Fingerprint>,
        bytes: &[u8],
    ) -> Result<(), WriteError> {
        let Some(inside) = Inside::file_at(path) else {
            return Native.replace(path, expected, bytes);
        };
        let outcome = change_volume(inside.image, |volume| {
            let old = match volume.read(&inside.name) {
                Err(VolumeError::NotFound(_)) => None,
                old => Some(old?),
            };
            if let Err(refusal) =
                Refusal::unless_expected(old.as_ref().map(|old| &old.bytes[..]), expected)
            {
                return Ok(Err(refusal));
            }
            let like =
                old.or_else(|| Some(TypedFile::new(&file_name(path), bytes.into()).ok()?.file));
            let file = File {
                modified: date(SystemTime::now()),
                bytes: bytes.into(),
                ..like.unwrap_or_default()
            };
            volume.write(&inside.name, &file).map(Ok)
        });
        outcome
            .unwrap_or_else(|error| Err(cause(error).into()))
            .map_err(|refusal| WriteError::new(path, refusal))
    }
}
