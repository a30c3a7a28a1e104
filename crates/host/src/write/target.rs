//! Putting new bytes in the place of one file.
//!
//! They are written to a draft beside it, which is then renamed over it, so that a crash or a full
//! disk leaves the old file. Where renaming would break a hard link or change the owner, the file
//! is rewritten in place instead.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, Seek, Write},
    path::{self, Path, PathBuf},
};

use same_file::Handle;
use tempfile::{NamedTempFile, TempPath};

use super::{contents::Contents, error::Refusal};
use crate::read::{MEGABYTE, read_within};

/// The old contents are held in memory, to be checked and perhaps put back.
const SIZE_LIMIT: u64 = 1024 * MEGABYTE;

/// As many symbolic links as Linux follows.
const MOST_LINKS: usize = 40;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// A device or a pipe, which takes bytes but holds none.
    Stream(PathBuf),
    /// An absolute path with no symbolic link in it. The file may not exist yet.
    File(PathBuf),
}

impl Target {
    pub fn of(path: &Path) -> Result<Self, Refusal> {
        match windows_device(path).as_deref() {
            Some("nul") => return Ok(Self::Stream(path.into())),
            Some(_) => return Err(Refusal::DeviceName),
            None => {}
        }
        // When output is redirected, these lead to a plain file, which must not be replaced.
        let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd"]
            .iter()
            .any(|name| path.starts_with(name));
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => Err(Refusal::Folder),
            Ok(found) if !found.is_file() || is_descriptor => Ok(Self::Stream(path.into())),
            Ok(_) => Ok(Self::File(fs::canonicalize(path)?)),
            Err(_) if path.to_string_lossy().ends_with(path::is_separator) => Err(Refusal::Folder),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(Self::File(resolve_missing(path)?))
            }
            Err(error) => Err(error.into()),
        }
    }

    pub fn is_among<'a>(&self, mut others: impl Iterator<Item = &'a Self>) -> bool {
        let Self::File(path) = self else {
            return false;
        };
        let may_have_links = path.exists();
        others.any(|other| {
            matches!(other, Self::File(other)
                if path.as_os_str() == other.as_os_str() || may_have_links && self.is_named_by(other))
        })
    }

    pub fn is_named_by(&self, other: &Path) -> bool {
        // Opening a pipe to compare it would wait for its writer.
        matches!(self, Self::File(path)
            if other.is_file() && same_file::is_same_file(path, other).unwrap_or(false))
    }

    /// Locking has shown that a file which exists can be written. This shows that one which does
    /// not can be made.
    pub fn check_is_writable(&self) -> io::Result<()> {
        match self {
            Self::File(path) if !path.exists() => draft_beside(path).map(drop),
            _ => Ok(()),
        }
    }

    /// A file with no name. It is beside the target, because the system's temporary folder may be in memory.
    pub fn spool(&self) -> io::Result<File> {
        match self {
            Self::File(path) => tempfile::tempfile_in(path.parent().unwrap_or(path)),
            Self::Stream(_) => tempfile::tempfile(),
        }
    }

    /// Waits until no other process is replacing the file, and reads it.
    pub fn lock(&self) -> Result<Locked<'_>, Refusal> {
        let old = match self {
            Self::Stream(_) => None,
            Self::File(path) => Old::lock(path)?,
        };
        Ok(Locked { target: self, old })
    }
}

/// Windows turns a name such as `aux` or `aux.bin`, in any folder, into the device `\\.\aux`.
fn windows_device(path: &Path) -> Option<String> {
    let path = path::absolute(path).ok()?;
    let name = path.to_str()?.strip_prefix(r"\\.\")?;
    (!name.contains('\\')).then(|| name.to_lowercase())
}

/// Where a file that does not exist would be made. A symbolic link to it is followed.
fn resolve_missing(path: &Path) -> io::Result<PathBuf> {
    let mut path = path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(link) = fs::read_link(&path) else {
            break;
        };
        path.pop();
        path.push(link);
    }
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => Ok(fs::canonicalize(folder)?.join(name)),
        _ => Err(io::ErrorKind::NotFound.into()),
    }
}

/// The file that is to be replaced. It is locked until this is dropped.
struct Old {
    file: File,
    bytes: Vec<u8>,
}

impl Old {
    fn lock(path: &Path) -> Result<Option<Self>, Refusal> {
        loop {
            // An administrator can open any file, so its permissions are asked first.
            if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
                return Err(Refusal::ReadOnly);
            }
            let file = match OpenOptions::new().read(true).write(true).open(path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
                opened => opened?,
            };
            // Some network file systems have no locks. Saving there unlocked is better than not
            // saving.
            let _ = file.lock();
            // The process that had the lock may have renamed a new file over this one.
            if Handle::from_path(path).ok() == Some(Handle::from_file(file.try_clone()?)?) {
                let bytes = read_within(&file, file.metadata()?.len(), SIZE_LIMIT)?;
                return Ok(Some(Self { file, bytes }));
            }
        }
    }
}

pub struct Locked<'a> {
    target: &'a Target,
    old: Option<Old>,
}

impl<'a> Locked<'a> {
    pub fn old(&self) -> Option<&[u8]> {
        self.old.as_ref().map(|old| old.bytes.as_slice())
    }

    /// Does all that can be done without touching the file itself.
    pub fn draft(self, contents: &'a Contents) -> io::Result<Draft<'a>> {
        let file = match (self.target, &self.old) {
            (Target::Stream(_), _) => None,
            (Target::File(path), None) => {
                Some(written(draft_beside(path)?, contents)?.into_temp_path())
            }
            (Target::File(path), Some(old)) => match draft_beside(path) {
                Ok(draft) if can_stand_for(draft.as_file(), &old.file) => {
                    let draft = written(draft, contents)?;
                    draft.as_file().sync_all()?;
                    Some(draft.into_temp_path())
                }
                _ => None,
            },
        };
        Ok(Draft {
            locked: self,
            contents,
            file,
            was_renamed: false,
        })
    }
}

pub struct Draft<'a> {
    locked: Locked<'a>,
    contents: &'a Contents,
    /// `None` if the target is to be written directly.
    file: Option<TempPath>,
    was_renamed: bool,
}

impl Draft<'_> {
    /// If this fails, the target is as it was.
    pub fn publish(&mut self) -> Result<(), Refusal> {
        let path = match self.locked.target {
            Target::Stream(path) => {
                let stream = OpenOptions::new().append(true).open(path)?;
                return Ok(self.contents.write_to(&stream)?);
            }
            Target::File(path) => path,
        };
        match (self.file.take(), &self.locked.old) {
            (Some(draft), None) => match draft.persist_noclobber(path) {
                Err(_) if path.exists() => return Err(Refusal::Exists),
                persisted => persisted.map_err(io::Error::from)?,
            },
            (draft, Some(old)) => {
                // Renaming fails over a file that is mounted by itself, or on Windows one that is
                // open elsewhere.
                self.was_renamed = draft.is_some_and(|draft| rename(draft, path).is_ok());
                if !self.was_renamed
                    && let Err(error) = rewrite(&old.file, |file| self.contents.write_to(file))
                {
                    self.take_back();
                    return Err(error.into());
                }
            }
            (None, None) => unreachable!("a new file always has a draft"),
        }
        Ok(())
    }

    /// Undoes `publish` as far as it can. The failure that led here is the one to report.
    pub fn take_back(&mut self) {
        let Target::File(path) = self.locked.target else {
            return;
        };
        let _ = match &self.locked.old {
            None => fs::remove_file(path),
            Some(old) if self.was_renamed => fs::write(path, &old.bytes),
            Some(old) => rewrite(&old.file, |mut file| file.write_all(&old.bytes)),
        };
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened this way, it has the permissions of any new file, not those of a temporary one.
    tempfile::Builder::new()
        .prefix(".dhr-")
        .make_in(path.parent().unwrap_or(path), |path| File::create_new(path))
}

fn written(draft: NamedTempFile, contents: &Contents) -> io::Result<NamedTempFile> {
    contents.write_to(draft.as_file())?;
    Ok(draft)
}

/// `fs::rename` can replace the file that we hold open on Windows, which `TempPath::persist`
/// cannot.
fn rename(mut draft: TempPath, path: &Path) -> io::Result<()> {
    fs::rename(&draft, path)?;
    draft.disable_cleanup(true);
    Ok(())
}

fn rewrite(mut file: &File, write: impl FnOnce(&File) -> io::Result<()>) -> io::Result<()> {
    file.rewind()?;
    write(file)?;
    let length = file.stream_position()?;
    file.set_len(length)?;
    file.sync_all()
}

/// Gives the draft the old file's owner and permissions, and says whether renaming it would then
/// lose nothing.
#[cfg(unix)]
fn can_stand_for(draft: &File, old: &File) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    !has_hard_links(old)
        && old.metadata().is_ok_and(|old| {
            fchown(draft, Some(old.uid()), Some(old.gid())).is_ok()
                && draft.set_permissions(old.permissions()).is_ok()
        })
}

/// On Windows the draft has the owner and permissions of any new file in its folder.
#[cfg(windows)]
fn can_stand_for(_draft: &File, old: &File) -> bool {
    !has_hard_links(old)
}

/// Whether the file has another name too.
#[cfg(unix)]
pub fn has_hard_links(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|found| found.nlink() > 1)
}

#[cfg(windows)]
pub fn has_hard_links(file: &File) -> bool {
    winapi_util::file::information(file).is_ok_and(|found| found.number_of_links() > 1)
}
