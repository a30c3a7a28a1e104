//! Reading within a limit.

use std::{
    fs::File,
    hash::{DefaultHasher, Hasher},
    io::{self, Read},
    path::{Path, PathBuf},
};

use crate::text::printable_line;

pub const MEGABYTE: u64 = 1 << 20;

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", printable_line(&path.to_string_lossy()))]
pub struct FileError {
    pub path: PathBuf,
    pub cause: io::Error,
}

impl FileError {
    pub fn new(path: &Path, cause: impl Into<io::Error>) -> Self {
        Self {
            path: path.into(),
            cause: cause.into(),
        }
    }

    pub fn is_not_found(&self) -> bool {
        self.cause.kind() == io::ErrorKind::NotFound
    }
}

/// Stands for a file's contents when comparing them. It is not for storing: another release may
/// compute another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Self(hasher.finish())
    }
}

/// Reads a file of the computer that we run on, refusing one of more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>, FileError> {
    let read = || {
        let file = File::open(path)?;
        read_within(&file, file.metadata()?.len(), limit)
    };
    read().map_err(|cause| FileError::new(path, cause))
}

pub fn read_stdin(limit: u64) -> Result<Vec<u8>, FileError> {
    read_within(io::stdin(), 0, limit)
        .map_err(|cause| FileError::new(Path::new("standard input"), cause))
}

/// Reads all of `source`, which claims to have `size` bytes. Pipes and archives may have more, so
/// the read itself is bounded too.
pub fn read_within(source: impl Read, size: u64, limit: u64) -> io::Result<Vec<u8>> {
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
