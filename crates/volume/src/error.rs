//! Why a volume cannot be read or changed.

use crate::file::FileType;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("this disk has no DOS 3.3 or ProDOS directory")]
    NoFileSystem,
    #[error("the disk is damaged: {0}")]
    Damaged(String),
    #[error("there is no file {0}")]
    NotFound(String),
    #[error("there is already a file {0}")]
    Exists(String),
    #[error("two files would be named {0}")]
    NamedTwice(String),
    #[error("{0} is already there with another type, {1}")]
    OtherType(String, FileType),
    #[error("{0} is locked")]
    Locked(String),
    #[error("{0} is a directory")]
    IsDirectory(String),
    #[error("{0} is not a directory")]
    NotDirectory(String),
    #[error("the directory {0} is not empty")]
    NotEmpty(String),
    #[error("there is no room for {0}: the disk is full")]
    DiskFull(String),
    #[error("there is no room for {0}: the catalog is full")]
    CatalogFull(String),
    #[error("{name} is too large: such a file holds at most {limit} bytes")]
    TooLarge { name: String, limit: usize },
    #[error("`{name}` cannot be a name here: {rule}")]
    BadName { name: String, rule: &'static str },
    #[error("{0}")]
    Unsupported(&'static str),
}

impl Error {
    /// Says which file's blocks are damaged.
    pub(crate) fn in_file(self, path: &str) -> Self {
        match self {
            Self::Damaged(cause) => Self::Damaged(format!("in {path}, {cause}")),
            other => other,
        }
    }
}
