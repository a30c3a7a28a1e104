//! How `PUT` and `USE` find a file from a name that was written for an Apple's disk.

use std::{
    collections::HashMap,
    iter,
    path::{Path, PathBuf},
    sync::Arc,
};

use dhr_host::{Entry, FileError, Host};
use dhr_program::SourceFile;

use crate::limits;

pub fn read_source(host: &dyn Host, path: &Path) -> Result<SourceFile, FileError> {
    Ok(SourceFile {
        path: path.into(),
        built_in: false,
        text: host.read_text(path, limits::FILE_SIZE)?.text().clone(),
    })
}

#[derive(Clone, Debug)]
pub struct BinaryFile {
    pub path: PathBuf,
    pub bytes: Arc<[u8]>,
}

pub trait Files {
    /// The file that `PUT name` means in the file `from` of the program `main`, or a sentence on
    /// why there is none.
    fn find(&self, name: &str, from: &SourceFile, main: &SourceFile) -> Result<SourceFile, String>;

    /// The same for `PUTBIN`.
    fn find_binary(
        &self,
        name: &str,
        _from: &SourceFile,
        _main: &SourceFile,
    ) -> Result<BinaryFile, String> {
        Err(not_found(name))
    }
}

/// Files in memory, as names and texts.
impl Files for &[(&str, &str)] {
    fn find(&self, name: &str, _: &SourceFile, _: &SourceFile) -> Result<SourceFile, String> {
        let spellings = spellings(name);
        let found = spellings
            .iter()
            .find_map(|wanted| self.iter().find(|(name, _)| is_named(name, wanted)));
        let &(path, text) = found.ok_or_else(|| not_found(name))?;
        Ok(SourceFile {
            path: path.into(),
            built_in: true,
            text: text.into(),
        })
    }
}

/// Looks beside the file with the `PUT`, then beside the main source, then among the built-in
/// files.
#[derive(Clone, Copy)]
pub struct HostFiles<'a> {
    pub host: &'a dyn Host,
    /// Text that is not saved yet, which wins over the file's. A built-in file's path is its bare
    /// name.
    pub edited: &'a HashMap<PathBuf, Arc<str>>,
    pub built_in: &'a [(&'a str, &'a str)],
}

impl Files for HostFiles<'_> {
    fn find(&self, name: &str, from: &SourceFile, main: &SourceFile) -> Result<SourceFile, String> {
        let Some(path) = locate(self.host, name, &spellings(name), from, main) else {
            let file = self.built_in.find(name, from, main)?;
            return Ok(SourceFile {
                text: self.edited.get(&file.path).cloned().unwrap_or(file.text),
                ..file
            });
        };
        match self.edited.get(&path) {
            Some(text) => Ok(SourceFile {
                path,
                built_in: false,
                text: text.clone(),
            }),
            None => read_source(self.host, &path).map_err(|error| error.to_string()),
        }
    }

    fn find_binary(
        &self,
        name: &str,
        from: &SourceFile,
        main: &SourceFile,
    ) -> Result<BinaryFile, String> {
        let path = locate(self.host, name, &[last_part(name).into()], from, main)
            .ok_or_else(|| not_found(name))?;
        match self.host.read(&path, limits::BINARY_SIZE) {
            Ok(bytes) => Ok(BinaryFile {
                path,
                bytes: bytes.into(),
            }),
            Err(error) => Err(error.to_string()),
        }
    }
}

const SEPARATORS: [char; 2] = ['/', '\\'];
/// ProDOS allows no more folders in a path.
const LONGEST_PATH: usize = 32;
/// How far above a source the top of its volume is looked for.
const LEVELS_UP: usize = 2;

fn not_found(name: &str) -> String {
    format!("cannot find the file {name}")
}

fn last_part(name: &str) -> &str {
    name.rsplit(SEPARATORS).next().unwrap_or(name)
}

/// The names that a file may have: ProDOS Merlin adds `.S`, and DOS 3.3 Merlin `T.`.
fn spellings(name: &str) -> [String; 4] {
    let name = last_part(name);
    [
        format!("{name}.S"),
        format!("T.{name}"),
        name.into(),
        format!("T.{name}.S"),
    ]
}

/// Ignores case, and the `#040000` in which archivers keep a ProDOS file type.
fn is_named(name: &str, wanted: &str) -> bool {
    [name, name.split('#').next().unwrap_or(name)]
        .iter()
        .any(|name| name.eq_ignore_ascii_case(wanted))
}

fn locate(
    host: &dyn Host,
    name: &str,
    spellings: &[String],
    from: &SourceFile,
    main: &SourceFile,
) -> Option<PathBuf> {
    let absolute = Path::new(name)
        .parent()
        .filter(|folder| folder.is_absolute() && folder.parent().is_some());
    let mut folders = [from, main]
        .into_iter()
        .filter(|file| !file.built_in)
        .filter_map(|file| file.path.parent());
    let on_host = absolute.and_then(|folder| search(host, folder, "", spellings));
    on_host.or_else(|| folders.find_map(|folder| search(host, folder, name, spellings)))
}

/// A ProDOS path starts with a volume and folders that the host may not have, so ever less of it is
/// tried, from the source's folder and those above it.
fn search(host: &dyn Host, folder: &Path, name: &str, spellings: &[String]) -> Option<PathBuf> {
    let parts = name
        .rsplit(SEPARATORS)
        .skip(1)
        .filter(|part| !matches!(*part, "" | "."));
    let mut folders: Vec<&str> = parts.take(LONGEST_PATH).collect();
    folders.reverse();
    let look = |start: &Path, folders: &[&str]| {
        let folder = folders.iter().try_fold(start.to_owned(), |folder, name| {
            descend(host, &folder, name)
        })?;
        spellings
            .iter()
            .find_map(|name| entry(host, &folder, name, Entry::File))
    };
    let levels = if folders.is_empty() { 0 } else { LEVELS_UP };
    let starts: Vec<_> = iter::successors(Some(folder.to_owned()), |folder| {
        descend(host, folder, "..")
    })
    .take(1 + levels)
    .collect();
    (0..=folders.len()).find_map(|skipped| {
        starts
            .iter()
            .find_map(|start| look(start, &folders[skipped..]))
    })
}

fn descend(host: &dyn Host, folder: &Path, name: &str) -> Option<PathBuf> {
    match name {
        ".." if folder.file_name().is_some() && !folder.is_symlink() => {
            folder.parent().map(Path::to_owned)
        }
        _ => entry(host, folder, name, Entry::Folder),
    }
}

fn entry(host: &dyn Host, folder: &Path, wanted: &str, kind: Entry) -> Option<PathBuf> {
    let exact = folder.join(wanted);
    if host.entry(&exact) == Some(kind) {
        return Some(exact);
    }
    host.list(folder).ok()?.into_iter().find(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        is_named(&name, wanted) && host.entry(path) == Some(kind)
    })
}
