//! Reading users' files within a limit, and writing them whole or not at all.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

pub const MEGABYTE: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    pub path: PathBuf,
    pub cause: io::Error,
}

/// Reads a file, refusing one of more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let file = File::open(path)?;
        read_within(&file, file.metadata()?.len(), limit)
    };
    read().map_err(|cause| FileError {
        path: path.into(),
        cause,
    })
}

pub fn read_stdin(limit: u64) -> Result<Vec<u8>, FileError> {
    read_within(io::stdin(), 0, limit).map_err(|cause| FileError {
        path: "standard input".into(),
        cause,
    })
}

/// Pipes and devices have no size, so the read itself is bounded too.
fn read_within(source: impl Read, size: u64, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= limit {
        bytes.reserve(size as usize);
        source.take(limit + 1).read_to_end(&mut bytes)?;
    }
    if size.max(bytes.len() as u64) > limit {
        let message = format!(
            "too large: the limit for this kind of file is {} MB",
            limit.div_ceil(MEGABYTE)
        );
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// UTF-8, or UTF-16 with its byte order mark.
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

/// Replaces a file in one step, so that a crash or a full disk leaves the old one. Links and permissions are kept.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let write = || {
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let old = fs::metadata(&target).ok();
        match &old {
            // A device or a pipe cannot be replaced.
            Some(old) if !old.is_file() => return fs::write(path, bytes),
            Some(old) if old.permissions().readonly() => {
                return Err(io::Error::other("the file is read-only"));
            }
            _ => {}
        }
        let folder = target
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        fs::metadata(folder)?;
        let mut draft = tempfile::Builder::new()
            .prefix(".dhr-")
            .make_in(folder, |path| File::create_new(path))?;
        draft.as_file_mut().write_all(bytes)?;
        if let Some(old) = old {
            draft.as_file().set_permissions(old.permissions())?;
            draft.as_file().sync_all()?;
        }
        draft.persist(&target)?;
        Ok(())
    };
    write().map_err(|cause| FileError {
        path: path.into(),
        cause,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_past_the_limit_is_refused_by_name() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("big.bin");
        write(&path, &[7; 11]).unwrap();
        assert_eq!(read(&path, 11).unwrap(), [7; 11]);
        assert!(
            read(&path, 10)
                .unwrap_err()
                .to_string()
                .contains("big.bin: too large")
        );
    }

    #[cfg(unix)]
    #[test]
    fn writing_through_a_link_replaces_its_target() {
        let folder = tempfile::tempdir().unwrap();
        let (target, link) = (folder.path().join("target"), folder.path().join("link"));
        write(&target, b"old").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        write(&link, b"new").unwrap();
        assert_eq!(fs::read(&target).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
