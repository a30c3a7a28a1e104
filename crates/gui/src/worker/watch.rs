//! Noticing that an opened file was saved or rebuilt by another program.

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

/// Calls `changed` for as long as the watcher lives.
///
/// Editors and linkers replace a file as often as they rewrite it, and a clean build replaces its folder too. So it is
/// the two nearest folders that are watched, and the watcher should be made afresh after each change.
pub fn watch(
    files: &BTreeSet<PathBuf>,
    changed: impl Fn() + Send + 'static,
) -> notify::Result<RecommendedWatcher> {
    let files: Vec<_> = files
        .iter()
        .flat_map(|file| [in_real_folder(file), file.canonicalize().ok()])
        .flatten()
        .collect();
    let folders = files
        .iter()
        .flat_map(|file| file.ancestors().filter(|folder| folder.is_dir()).take(2));
    let folders: BTreeSet<_> = folders
        .filter(|folder| folder.read_dir().is_ok())
        .map(Path::to_owned)
        .collect();
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        let matters = |path: &PathBuf| {
            files
                .iter()
                .any(|file| file.starts_with(path) || path.starts_with(file))
        };
        if event.is_ok_and(|event| !event.kind.is_access() && event.paths.iter().any(matters)) {
            changed();
        }
    })?;
    for folder in folders {
        watcher.watch(&folder, RecursiveMode::NonRecursive)?;
    }
    Ok(watcher)
}

/// A folder is reported under one name only, however many lead to it.
fn in_real_folder(file: &Path) -> Option<PathBuf> {
    let mut folders = file.ancestors().skip(1);
    folders.find_map(|folder| {
        Some(
            folder
                .canonicalize()
                .ok()?
                .join(file.strip_prefix(folder).ok()?),
        )
    })
}
