//! Copying files from the host to a volume, and back.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use dhr_host::{FileError, Kind, Outputs};
use dhr_volume::{Entry, Error as VolumeError, FileType, HostName, System, Volume};

use crate::{
    error::Error,
    names::file_name,
    scan::{self, Space},
    typed::{FILE_LIMIT, TypedFile, as_apple_text},
};

/// ProDOS takes the top directory to be four blocks long when it reads that as a file.
const LISTED_AT_TOP: usize = 51;

/// A host file on its way to a volume.
#[derive(Clone, Debug)]
pub struct Incoming {
    pub path: PathBuf,
    /// The folders that it keeps around it, outermost first.
    pub folders: Vec<String>,
    pub typed: TypedFile,
}

impl Incoming {
    /// Gives a text file the line ends and high bits of `system`.
    pub fn make_apple_text(&mut self, system: System) -> Result<(), Error> {
        let file = &mut self.typed.file;
        if file.file_type == FileType::TEXT {
            file.bytes = as_apple_text(&file.bytes, system)
                .map_err(|cause| Error::new(&self.path, cause))?;
        }
        Ok(())
    }

    /// A folder with nothing in it, which no file would bring into being.
    pub fn is_directory(&self) -> bool {
        self.typed.file.file_type == FileType::DIRECTORY && self.typed.file.bytes.is_empty()
    }
}

/// Reads files, and all that is in folders. A folder becomes a directory, unless it is named with
/// `/.` at its end. The files `left_out` are passed over when a folder holds them.
pub fn gather(
    paths: &[PathBuf],
    left_out: &[&PathBuf],
    notices: &mut Vec<String>,
) -> Result<Vec<Incoming>, Error> {
    let left_out: Vec<_> = left_out.iter().flat_map(fs::canonicalize).collect();
    let (mut files, mut space) = (Vec::new(), Space::default());
    let mut add = |path: PathBuf, folders| {
        let typed = if path.is_dir() {
            TypedFile::directory(&path)
        } else {
            TypedFile::read(&path)?
        };
        space.take(&path, typed.file.bytes.len() as u64)?;
        files.push(Incoming {
            path,
            folders,
            typed,
        });
        Ok::<_, Error>(())
    };
    for path in paths {
        if !path.is_dir() {
            add(path.clone(), Vec::new())?;
            continue;
        }
        let root = fs::canonicalize(path).map_err(|cause| FileError::new(path, cause))?;
        let is_spilled = path.file_name().is_none() || path.to_string_lossy().ends_with("/.");
        let scan = scan::scan(path)?;
        notices.extend(scan.links_notice(path));
        let mut items = scan.items;
        items.retain(|item| !left_out.contains(&root.join(&item.path)));
        if items.is_empty() && !is_spilled {
            add(path.clone(), Vec::new())?;
        }
        let parents: HashSet<_> = items.iter().filter_map(|item| item.path.parent()).collect();
        for item in items
            .iter()
            .filter(|item| !parents.contains(item.path.as_path()))
        {
            let inner = item.path.parent().into_iter().flatten();
            let inner = inner.map(|name| name.to_string_lossy().into_owned());
            let outer = (!is_spilled).then(|| file_name(path));
            add(
                path.join(&item.path),
                outer.into_iter().chain(inner).collect(),
            )?;
        }
    }
    Ok(files)
}

/// Which files on a volume give way to new ones of their names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replacing {
    Nothing,
    /// Those of the same type that are not locked.
    SameType,
    Anything,
}

/// Adds files to a `directory`, and returns a notice for each name that had to change.
pub fn add_files(
    volume: &mut Volume,
    directory: &str,
    files: &[Incoming],
    replacing: Replacing,
) -> Result<Vec<String>, VolumeError> {
    let (mut added, mut notices) = (HashSet::new(), Vec::new());
    for incoming in files {
        let Incoming { folders, typed, .. } = incoming;
        let name = volume.nearest_name(&typed.name);
        if !name.eq_ignore_ascii_case(&typed.name) {
            notices.push(format!("{} is named {name} on the disk.", typed.name));
        }
        let mut parts: Vec<String> = directory
            .split('/')
            .filter(|part| !part.is_empty())
            .map(String::from)
            .collect();
        match volume.system() {
            System::ProDos => {
                parts.extend(folders.iter().map(|folder| volume.nearest_name(folder)));
            }
            System::Dos if parts.is_empty() => {}
            System::Dos => {
                return Err(VolumeError::Unsupported(
                    "a DOS 3.3 disk has no directories",
                ));
            }
        }
        parts.push(name);
        let path = parts.join("/");
        if incoming.is_directory() {
            if volume.system() == System::ProDos {
                volume.make_directory(&path)?;
            }
            continue;
        }
        if !added.insert(path.clone()) {
            return Err(VolumeError::NamedTwice(path));
        }
        match volume.find(&path).cloned() {
            Ok(_) if replacing == Replacing::Nothing => return Err(VolumeError::Exists(path)),
            Ok(old) if replacing == Replacing::Anything && old.is_locked => {
                volume.set_locked(&path, false)?;
            }
            Ok(old)
                if replacing == Replacing::SameType
                    && old.file_type != volume.stored_type(typed.file.file_type) =>
            {
                return Err(VolumeError::OtherType(path, old.file_type));
            }
            _ => {}
        }
        volume.write(&path, &typed.file)?;
    }
    notices.extend(crowding_notice(volume));
    Ok(notices)
}

pub fn crowding_notice(volume: &Volume) -> Option<String> {
    let at_top = volume
        .entries()
        .ok()?
        .iter()
        .filter(|entry| entry.directory.is_empty())
        .count();
    (volume.system() == System::ProDos && at_top > LISTED_AT_TOP).then(|| {
        format!("The top of /{} has {at_top} files. ProDOS opens them all, but lists only {LISTED_AT_TOP}.", volume.name())
    })
}

/// Writes files, and all that is in directories, into `folder` under names such as `GAME#066000`.
/// `outputs` decides what they may replace. It returns how many files there were.
pub fn extract_files(
    volume: &Volume,
    wanted: &[Entry],
    folder: &Path,
    mut outputs: Outputs,
) -> Result<usize, Error> {
    let failed = |cause| Error::new(Path::new(&volume.name()), cause);
    let wanted: HashSet<_> = wanted.iter().map(Entry::path).collect();
    // Where each directory that is being extracted goes.
    let mut folders: HashMap<String, PathBuf> = HashMap::new();
    let (mut files, mut space) = (Vec::new(), Space::default());
    for entry in volume.entries().map_err(failed)? {
        let parent = match folders.get(&entry.directory) {
            Some(parent) => parent.as_path(),
            None if wanted.contains(&entry.path()) => folder,
            None => continue,
        };
        if entry.is_directory {
            folders.insert(entry.path(), parent.join(HostName::escape(&entry.name)));
        } else {
            space.take_sparse(folder, entry.length)?;
            let path = parent.join(HostName::of(&entry).to_string());
            files.push((path, volume.read_entry(&entry).map_err(failed)?.bytes));
            if let Some(fork) = volume.resource_fork(&entry).map_err(failed)? {
                space.take_sparse(folder, fork.len())?;
                // CiderPress's name for it.
                files.push((parent.join(format!("{}r", HostName::of(&entry))), fork));
            }
        }
    }
    for folder in folders.values().map(PathBuf::as_path).chain([folder]) {
        fs::create_dir_all(folder).map_err(|cause| FileError::new(folder, cause))?;
    }
    let count = files.len();
    for (path, bytes) in files {
        if dhr_host::read(&path, FILE_LIMIT).ok().as_ref() != Some(&bytes) {
            outputs.add(&path, SAME_FILE, bytes)?;
        }
    }
    outputs.commit()?;
    Ok(count)
}

/// A file that was extracted before and now differs may have been edited since.
const SAME_FILE: Kind = Kind::binary("the same as on the disk", |_| false);
