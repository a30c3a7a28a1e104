//! A folder as a ProDOS volume.
//!
//! The volume is an ordinary disk in memory. Each file is compared with what it was when the two
//! sides last agreed: `save` takes the Apple's changes to the host, and `refresh` takes the host's
//! to the Apple.

mod fence;

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    fs, iter,
    path::{Path, PathBuf},
};

use dhr_disk::Disk;
use dhr_host::{FileError, Fingerprint, Native, Refusal, Stamps};
use dhr_volume::{Entry, File, FileType, HostName, Placement, Volume, prodos_name};

use crate::{
    error::Error,
    names::file_name,
    scan::{self, Item, Space},
    transfer::crowding_notice,
    typed::{FILE_LIMIT, TypedFile},
};
use fence::Fence;

/// ProDOS cannot make its top directory longer, so that starts with room for so many more files.
const SPARE_ENTRIES: usize = 25;

#[derive(Clone)]
pub struct Folder {
    fence: Fence,
    /// By path on the volume, in capitals.
    pairs: BTreeMap<String, Pair>,
    /// The host's files as they were when the two sides last agreed.
    stamps: Stamps,
}

/// A file or directory on the volume, and the one on the host that it stands for.
#[derive(Clone)]
struct Pair {
    /// From the top of the folder.
    host_path: PathBuf,
    /// The volume's file when the two sides last agreed. `None` for a directory.
    agreed: Option<Summary>,
    /// Whether the host changed it while it was in the drive. The Apple may still be working from what it read before.
    is_new_from_host: bool,
}

impl Pair {
    fn new(host_path: PathBuf, file: Option<&File>) -> Self {
        Self {
            host_path,
            agreed: file.map(Summary::of),
            is_new_from_host: false,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Summary {
    file_type: FileType,
    aux_type: u16,
    contents: Fingerprint,
}

impl Summary {
    fn of(file: &File) -> Self {
        Self {
            file_type: file.file_type,
            aux_type: file.aux_type,
            contents: Fingerprint::of(&file.bytes),
        }
    }
}

impl Folder {
    pub fn open(path: &Path, notices: &mut Vec<String>) -> Result<(Self, Disk), Error> {
        let root = fs::canonicalize(path).map_err(|cause| FileError::new(path, cause))?;
        let scan = scan::scan(path)?;
        notices.extend(scan.links_notice(path));
        let at_top = scan
            .items
            .iter()
            .filter(|item| item.path.iter().count() == 1)
            .count();
        let name = prodos_name(&file_name(&root));
        let mut volume = Volume::new_prodos(&name, u16::MAX, at_top + SPARE_ENTRIES)
            .map_err(|cause| Error::new(path, cause))?;
        let mut folder = Self {
            fence: Fence { root },
            pairs: BTreeMap::new(),
            stamps: Stamps::default(),
        };
        folder.add(&mut volume, &scan.items, &HashMap::new(), notices)?;
        notices.extend(crowding_notice(&volume));
        Ok((folder, volume.disk().clone()))
    }

    pub fn root(&self) -> &Path {
        &self.fence.root
    }

    fn failed(&self, cause: dhr_volume::Error) -> Error {
        Error::new(self.root(), cause)
    }

    /// The disk with the host's changes, if there are any. If this fails, nothing has changed.
    pub fn refresh(
        &mut self,
        disk: &Disk,
        open_among: impl FnOnce(Vec<String>) -> Vec<String>,
        notices: &mut Vec<String>,
    ) -> Result<Option<Disk>, Error> {
        let items = scan::scan(self.root())?.items;
        let changed: HashSet<_> = self.stamps.changed(&Native).into_iter().collect();
        let present: HashMap<_, _> = items
            .iter()
            .map(|item| (&item.path, item.is_folder))
            .collect();
        let is_current = |pair: &Pair| {
            present.get(&pair.host_path) == Some(&pair.agreed.is_none())
                && !changed.contains(&self.root().join(&pair.host_path))
        };
        let mut stale: Vec<_> = self
            .pairs
            .iter()
            .filter(|(_, pair)| !is_current(pair))
            .collect();
        if stale.is_empty() && items.len() == self.pairs.len() {
            return Ok(None);
        }
        let mut volume =
            Volume::open_placing(disk, Placement::Last).map_err(|cause| self.failed(cause))?;
        // ProDOS goes on using an open file's blocks and its place in the directory, so that waits until it is closed.
        let whole_path = |path: &str| format!("/{}/{path}", volume.name());
        let files = stale.iter().filter(|(_, pair)| pair.agreed.is_some());
        let open = open_among(files.map(|(path, _)| whole_path(path)).collect());
        stale.retain(|(path, _)| {
            !open
                .iter()
                .any(|open| Path::new(open).starts_with(whole_path(path)))
        });
        let mut next = self.clone();
        let mut former = HashMap::new();
        for (path, pair) in stale.into_iter().rev() {
            former.insert(pair.host_path.clone(), path.clone());
            next.forget(path, pair);
            // A snapshot must not hold what the user has taken out of the folder.
            let erased = volume
                .set_locked(path, false)
                .and_then(|()| volume.erase(path));
            erased.map_err(|cause| self.failed(cause))?;
        }
        let unchanged: HashSet<_> = next.pairs.keys().cloned().collect();
        next.add(&mut volume, &items, &former, notices)?;
        for (path, pair) in &mut next.pairs {
            pair.is_new_from_host |= !unchanged.contains(path);
        }
        *self = next;
        Ok(Some(volume.disk().clone()))
    }

    fn forget(&mut self, path: &str, pair: &Pair) {
        self.pairs.remove(path);
        self.stamps.forget(&self.fence.root.join(&pair.host_path));
    }

    /// Puts on the volume those of `items` that are not there. One that has changed gets its
    /// `former` path again.
    fn add(
        &mut self,
        volume: &mut Volume,
        items: &[Item],
        former: &HashMap<PathBuf, String>,
        notices: &mut Vec<String>,
    ) -> Result<(), Error> {
        let known = self
            .pairs
            .iter()
            .map(|(path, pair)| (pair.host_path.clone(), path.clone()));
        let mut paths: HashMap<PathBuf, String> = known.collect();
        let mut new: Vec<_> = items
            .iter()
            .filter(|item| !paths.contains_key(&item.path))
            .collect();
        // A name that ProDOS can hold must not be taken by one that is mapped to it.
        new.sort_by_cached_key(|item| {
            let depth = item.path.iter().count();
            (
                depth,
                !former.contains_key(&item.path),
                !fits_prodos(&file_name(&item.path)),
            )
        });
        let mut renamed = Vec::new();
        for item in new {
            let (whole, host_name) = (self.root().join(&item.path), file_name(&item.path));
            let typed = if item.is_folder {
                None
            } else {
                Some(self.read(&whole, notices)?)
            };
            let wanted = typed.as_ref().map_or_else(
                || HostName::unescape(&host_name),
                |typed| typed.name.clone(),
            );
            let directory = item.path.parent().and_then(|parent| paths.get(parent));
            let path = match former.get(&item.path) {
                Some(path) => path.clone(),
                None => unused_path(volume, directory.map(String::as_str), &wanted),
            };
            let name = path.rsplit('/').next().unwrap_or(&path);
            let written = match &typed {
                Some(typed) if item.is_read_only => volume
                    .write(&path, &typed.file)
                    .and_then(|()| volume.set_locked(&path, true)),
                Some(typed) => volume.write(&path, &typed.file),
                None => volume.make_directory(&path).map(drop),
            };
            written.map_err(|cause| self.failed(cause))?;
            if !name.eq_ignore_ascii_case(&wanted) && !former.contains_key(&item.path) {
                renamed.push(format!("{host_name} is {name}"));
            }
            paths.insert(item.path.clone(), path.clone());
            let file = typed.map(|typed| typed.file);
            self.pairs
                .insert(path, Pair::new(item.path.clone(), file.as_ref()));
        }
        match &renamed[..] {
            [] => {}
            [only] => notices.push(format!("On the Apple, {only}.")),
            [first, others @ ..] => notices.push(format!(
                "On the Apple, {first}, and {} more of the folder's names differ; `dhr disk ls` lists them all.",
                others.len()
            )),
        }
        Ok(())
    }

    /// A file that is not what its name says is given to the Apple as it is.
    fn read(&mut self, whole: &Path, notices: &mut Vec<String>) -> Result<TypedFile, Error> {
        let bytes = dhr_host::read(whole, FILE_LIMIT)?;
        self.stamps.note(whole, &bytes);
        let name = file_name(whole);
        Ok(
            TypedFile::of_file(&name, whole, &bytes).unwrap_or_else(|error| {
                notices.push(error.to_string());
                TypedFile {
                    name,
                    file: File::new(FileType::default(), 0, bytes),
                    is_guessed: true,
                }
            }),
        )
    }

    /// Takes the Apple's changes to the host. Nothing is written unless the whole volume can be
    /// read.
    pub fn save(&mut self, disk: &Disk, notices: &mut Vec<String>) -> Result<(), Error> {
        let volume = Volume::open(disk).map_err(|cause| self.failed(cause))?;
        let (mut present, mut changed, mut space) = (HashMap::new(), Vec::new(), Space::default());
        for entry in volume.entries().map_err(|cause| self.failed(cause))? {
            let path = entry.path().to_ascii_uppercase();
            if present.insert(path.clone(), entry.is_directory).is_some() {
                return Err(self.failed(dhr_volume::Error::NamedTwice(path)));
            }
            space.take_sparse(self.root(), entry.length)?;
            let file = (!entry.is_directory)
                .then(|| volume.read_entry(&entry))
                .transpose();
            let file = file.map_err(|cause| self.failed(cause))?;
            if self.pairs.get(&path).map(|pair| pair.agreed) != Some(file.as_ref().map(Summary::of))
            {
                changed.push((path, entry, file));
            }
        }
        let is_gone =
            |(path, pair): &(String, Pair)| present.get(path) != Some(&pair.agreed.is_none());
        for (path, pair) in self.pairs.clone().into_iter().rev().filter(is_gone) {
            self.remove(&pair, notices)?;
            self.forget(&path, &pair);
        }
        for (path, entry, file) in changed {
            let pair = self.store(&path, &entry, file.as_ref(), notices)?;
            self.pairs.insert(path, pair);
        }
        Ok(())
    }

    fn is_unchanged_on_host(&self, pair: &Pair) -> bool {
        let whole = self.root().join(&pair.host_path);
        let found = whole
            .is_file()
            .then(|| dhr_host::read(&whole, FILE_LIMIT).ok())
            .flatten();
        found.is_some_and(|bytes| Some(Fingerprint::of(&bytes)) == self.stamps.fingerprint(&whole))
    }

    /// A file that the host has changed stays, and so comes back to the Apple.
    fn remove(&self, pair: &Pair, notices: &mut Vec<String>) -> Result<(), Error> {
        if pair.agreed.is_none() {
            self.fence.remove_if_empty(&pair.host_path);
        } else if self.is_unchanged_on_host(pair) {
            let kept = self.root().join(self.fence.set_aside(&pair.host_path)?);
            notices.push(format!(
                "The Apple removed {}. It is kept as {}.",
                pair.host_path.display(),
                kept.display()
            ));
        }
        Ok(())
    }

    fn store(
        &mut self,
        path: &str,
        entry: &Entry,
        file: Option<&File>,
        notices: &mut Vec<String>,
    ) -> Result<Pair, Error> {
        let parent = self.pairs.get(&entry.directory.to_ascii_uppercase());
        let parent = parent
            .map(|pair| pair.host_path.clone())
            .unwrap_or_default();
        let Some(file) = file else {
            let host_path = parent.join(HostName::escape(&entry.name));
            self.fence.folder(&host_path)?;
            return Ok(Pair::new(host_path, None));
        };
        let host_path = match self.pairs.get(path).cloned() {
            Some(pair) if !self.is_unchanged_on_host(&pair) => pair.host_path,
            Some(pair) if self.can_hold(&pair, file) => {
                if pair.is_new_from_host {
                    self.keep_host_version(&pair.host_path, notices)?;
                }
                pair.host_path
            }
            old => {
                if let Some(pair) = old {
                    self.remove(&pair, notices)?;
                    self.forget(path, &pair);
                }
                parent.join(HostName::of(entry).to_string())
            }
        };
        let whole = self.root().join(&host_path);
        match self
            .fence
            .replace(&host_path, self.stamps.fingerprint(&whole), &file.bytes)
        {
            Ok(()) => self.stamps.note(&whole, &file.bytes),
            Err(error)
                if matches!(
                    error.refusal,
                    Refusal::Changed | Refusal::Exists | Refusal::ReadOnly
                ) =>
            {
                let kept = self
                    .fence
                    .keep_copy(&parent.join(HostName::of(entry).to_string()), &file.bytes)?;
                notices.push(format!(
                    "{} was changed on the host too, or is read-only or a link, so it stays as it is. What the Apple wrote is kept as {}.",
                    host_path.display(),
                    self.root().join(kept).display()
                ));
                // The next refresh gives the Apple the host's file.
                self.stamps.note_fingerprint(&whole, None);
            }
            Err(error) => return Err(error.into()),
        }
        Ok(Pair::new(host_path, Some(file)))
    }

    fn keep_host_version(&self, host_path: &Path, notices: &mut Vec<String>) -> Result<(), Error> {
        let bytes = dhr_host::read(&self.root().join(host_path), FILE_LIMIT)?;
        let kept = self.root().join(self.fence.keep_copy(host_path, &bytes)?);
        notices.push(format!(
            "The Apple has written to {}, which you had changed. Your version is kept as {}.",
            host_path.display(),
            kept.display()
        ));
        Ok(())
    }

    /// Whether the host's file can take new contents under its present name: it holds the bare
    /// bytes, and the type is as it was.
    fn can_hold(&self, pair: &Pair, file: &File) -> bool {
        let on_host = self.stamps.fingerprint(&self.root().join(&pair.host_path));
        pair.agreed.is_some_and(|agreed| {
            (agreed.file_type, agreed.aux_type, Some(agreed.contents))
                == (file.file_type, file.aux_type, on_host)
        })
    }
}

fn fits_prodos(host_name: &str) -> bool {
    let name = HostName::parse(host_name).map_or(host_name.into(), |typed| typed.name);
    prodos_name(&name).eq_ignore_ascii_case(&name)
}

/// A path in `directory` that no file has. A name that is taken gets a number.
fn unused_path(volume: &Volume, directory: Option<&str>, wanted: &str) -> String {
    // Going on from the number of files keeps this quick when thousands of long names begin alike.
    let numbered = (2..10)
        .chain(volume.file_count()..)
        .map(|number| format!("{wanted}.{number}"));
    iter::once(wanted.into())
        .chain(numbered)
        .map(|name| match directory {
            Some(directory) => format!("{directory}/{}", prodos_name(&name)),
            None => prodos_name(&name),
        })
        .find(|path| volume.find(path).is_err())
        .expect("a volume has fewer files than there are numbers")
}
