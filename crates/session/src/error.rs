//! Why a command was not carried out.

use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Names its own file, and its line where there is one.
    #[error("{0}")]
    File(String),
    /// An output would have replaced something that the user may want to keep.
    #[error("{0}; --force replaces it")]
    NeedsForce(String),
    #[error(transparent)]
    Build(#[from] dhr_merlin::Diagnostics),
    #[error("line {}, column {}: {}", .0.line, .0.column, .0.message)]
    Paste(dhr_monitor::Mistake),
    /// The window asks for the address, and then opens the file as a binary.
    #[error(
        "{0}: its name does not say what it is; if it is a binary, add its address, as in {0}@6000"
    )]
    NeedsAddress(PathBuf),
    #[error("{0}")]
    Refused(String),
}

/// Returns an [`Error::Refused`] with this message.
macro_rules! refuse {
    ($($message:tt)*) => { return Err($crate::error::Error::Refused(format!($($message)*))) };
}
pub(crate) use refuse;

impl Error {
    /// From an error that already names its file.
    pub(crate) fn named(error: impl Display) -> Self {
        Self::File(error.to_string())
    }

    pub(crate) fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::File(format!("{}: {cause}", path.display()))
    }
}

impl From<dhr_debugger::Error> for Error {
    fn from(error: dhr_debugger::Error) -> Self {
        Self::Refused(error.0)
    }
}

impl From<dhr_host::FileError> for Error {
    fn from(error: dhr_host::FileError) -> Self {
        Self::named(error)
    }
}

impl From<dhr_host::WriteError> for Error {
    fn from(error: dhr_host::WriteError) -> Self {
        if error.can_be_forced() {
            Self::NeedsForce(error.to_string())
        } else {
            Self::named(error)
        }
    }
}

impl From<dhr_diskfile::Error> for Error {
    fn from(error: dhr_diskfile::Error) -> Self {
        if error.can_be_forced() {
            Self::NeedsForce(error.to_string())
        } else {
            Self::named(error)
        }
    }
}
