//! Finding and reading the files that belong with a symbol file.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use dhr_host::{FileError, MEGABYTE};

pub const SIZE_LIMIT: u64 = 64 * MEGABYTE;

/// How far above the symbol file a build may have been run.
const LEVELS_UP: usize = 3;
const MOST_NEIGHBOURS: usize = 50;

/// The files beside `path` that have its name, in either case, and one of the extensions, in the
/// order of those. Its own extension, `@6000` or `#066000` need not be repeated.
pub fn named_like(path: &Path, extensions: &[&str]) -> Vec<PathBuf> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let name = name
        .rsplit_once(['@', '#'])
        .map_or(&*name, |(name, _)| name);
    let stems = [name, name.rsplit_once('.').map_or(name, |(stem, _)| stem)];
    let names: Vec<_> = fs::read_dir(folder_of(path))
        .into_iter()
        .flatten()
        .flatten()
        .map(|e| e.file_name())
        .collect();
    let mut found = Vec::new();
    for wanted in extensions
        .iter()
        .flat_map(|extension| stems.map(|stem| format!("{stem}.{extension}")))
    {
        for file in names
            .iter()
            .filter(|name| name.eq_ignore_ascii_case(&wanted))
            .map(|name| path.with_file_name(name))
        {
            if file != path && file.is_file() && !found.contains(&file) {
                found.push(file);
            }
        }
    }
    found
}

fn folder_of(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.into());
    path.parent().unwrap_or(&path).into()
}

/// The folders in which a build may have been run. A symbol file names others from there, and does
/// not say where it was.
pub struct Folders {
    /// The symbol file's own, those above it, and the current one.
    likely: Vec<PathBuf>,
    /// Those inside and beside its own.
    neighbours: Vec<PathBuf>,
}

impl Folders {
    pub fn around(symbol_file: &Path) -> Self {
        let own = folder_of(symbol_file);
        let own = dunce::canonicalize(&own).unwrap_or(own);
        let inside = |folder: &Path| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            let folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
            let mut folders: Vec<_> = folders.map(|entry| entry.path()).collect();
            folders.sort();
            folders.into_iter().take(MOST_NEIGHBOURS)
        };
        Self {
            likely: own
                .ancestors()
                .take(1 + LEVELS_UP)
                .map(Path::to_owned)
                .chain(std::env::current_dir())
                .collect(),
            neighbours: own.ancestors().take(2).flat_map(inside).collect(),
        }
    }

    /// The files that a name means if the build was run in a likely folder.
    pub fn likely(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let name = name.replace('\\', "/");
        self.likely
            .iter()
            .filter_map(move |folder| existing(&folder.join(&name)))
    }

    /// Those, and then what it may mean if the build was run elsewhere or has been moved. These
    /// need checking.
    pub fn possible(&self, name: &str) -> impl Iterator<Item = PathBuf> {
        let parts: Vec<_> = name.rsplit(['/', '\\']).take(1 + LEVELS_UP).collect();
        let endings = (1..=parts.len())
            .rev()
            .map(move |count| parts[..count].iter().rev().collect::<PathBuf>());
        let elsewhere = endings.flat_map(|ending| {
            self.likely
                .iter()
                .chain(&self.neighbours)
                .filter_map(move |folder| existing(&folder.join(&ending)))
        });
        self.likely(name).chain(elsewhere)
    }

    /// Where a file that cannot be found would be.
    pub fn expected(&self, name: &str) -> PathBuf {
        self.likely[0].join(name.replace('\\', "/"))
    }
}

fn existing(path: &Path) -> Option<PathBuf> {
    // On Windows the standard function gives `\\?\C:\...`, which editors do not match with their own paths.
    path.is_file().then(|| dunce::canonicalize(path).ok())?
}

pub fn size_of(path: &Path) -> usize {
    fs::metadata(path).map_or(0, |metadata| metadata.len() as usize)
}

pub fn read_text(path: &Path) -> Result<String, FileError> {
    Ok(dhr_host::text::decode(&dhr_host::read(path, SIZE_LIMIT)?))
}
