//! Something that the user asked to open, in the form in which a restart opens it again.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use dhr_diskfile::ImageHost;
use dhr_picture::Picture;
use dhr_program::SourceFile;

use super::kind::{FileKind, file_name, split_at_address};

#[derive(Clone, Debug)]
pub(crate) enum Request {
    File(PathBuf),
    Binary {
        path: PathBuf,
        address: u16,
    },
    Demo(String),
    Picture {
        name: String,
        picture: Picture,
    },
    Paste(Arc<str>),
    Source {
        main: SourceFile,
        edited: HashMap<PathBuf, Arc<str>>,
    },
    Symbols(PathBuf),
    /// A disk that has been opened. A restart leaves the drives as they are, and boots if this one did.
    InsertedDisk {
        path: PathBuf,
        boots: bool,
    },
}

impl Request {
    pub fn for_file(path: PathBuf) -> Self {
        let path = with_type_from_image(path);
        match split_at_address(&path) {
            Some((path, address)) => Self::Binary { path, address },
            None => Self::File(path),
        }
    }

    /// The file that it names, if any.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path)
            | Self::Symbols(path)
            | Self::Binary { path, .. }
            | Self::InsertedDisk { path, .. } => Some(path),
            Self::Source { main, .. } if !main.built_in => Some(&main.path),
            Self::Source { .. } | Self::Demo(_) | Self::Paste(_) | Self::Picture { .. } => None,
        }
    }

    /// A name that [`Self::for_file`] would turn into this request again.
    pub fn name_to_open(&self) -> Option<PathBuf> {
        let path = absolute(self.path()?);
        match self {
            Self::Binary { address, .. } if split_at_address(&path).is_none() => {
                Some(path.with_file_name(format!("{}@{address:04X}", file_name(&path))))
            }
            _ => Some(path),
        }
    }

    pub fn pasted_text(&self) -> Option<Arc<str>> {
        match self {
            Self::Paste(text) => Some(text.clone()),
            _ => None,
        }
    }

    pub fn names_same_file(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Picture { name, .. }, Self::Picture { name: other, .. }) => name == other,
            _ => self.path().is_some() && self.path().map(absolute) == other.path().map(absolute),
        }
    }

    pub fn is_source(&self) -> bool {
        match self {
            Self::File(path) => matches!(FileKind::of(path), FileKind::Source | FileKind::Basic),
            _ => matches!(self, Self::Demo(_) | Self::Source { .. }),
        }
    }

    /// The file of the last program among `requests`, which is the one that runs.
    /// Folders by themselves stand for BASIC's prompt.
    pub fn program_among(requests: &[Self]) -> Option<PathBuf> {
        let is_folder = |request: &Self| request.path().is_some_and(Path::is_dir);
        let is_program = |request: &&Self| match request {
            Self::File(path) if !path.is_dir() => {
                matches!(
                    FileKind::of(path),
                    FileKind::Source | FileKind::Basic | FileKind::Binary
                )
            }
            _ => matches!(request, Self::Binary { .. } | Self::Source { .. }),
        };
        let only_folders = requests.first().filter(|_| requests.iter().all(is_folder));
        requests
            .iter()
            .rfind(is_program)
            .or(only_folders)?
            .path()
            .map(absolute)
    }

    pub fn title(&self) -> String {
        match self {
            Self::Demo(name) | Self::Picture { name, .. } => name.clone(),
            Self::Paste(_) => "pasted dump".into(),
            Self::Source { main, .. } => file_name(&main.path),
            _ => self.path().map(file_name).unwrap_or_default(),
        }
    }
}

/// A file inside a disk image has its type and address in the catalog. They are put into its name, unless that says
/// what it is.
fn with_type_from_image(path: PathBuf) -> PathBuf {
    match ImageHost::default().typed_path(&path) {
        Some(typed)
            if FileKind::of(&typed) != FileKind::Source
                || FileKind::of(&path) != FileKind::Source =>
        {
            typed
        }
        _ => path,
    }
}

/// One file must have one name, however it was opened.
pub(super) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.into())
}
