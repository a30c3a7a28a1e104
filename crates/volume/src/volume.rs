//! A disk's files by their paths, whichever system it has.

use std::collections::BTreeMap;

use dhr_disk::Disk;

use crate::{
    dos::Dos,
    error::Error,
    file::{Entry, File, FileType, join},
    file_system::FileSystem,
    prodos::{Placement, ProDos, prodos_name},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Dos,
    ProDos,
}

/// Paths may be in either case. A change that fails may be half made, so the volume is then thrown
/// away: the disk that it was opened from is untouched.
pub struct Volume {
    system: System,
    files: Box<dyn FileSystem>,
    /// By path in capitals. Of two files with one name, the Apple finds the first.
    index: BTreeMap<String, Entry>,
    is_checked: bool,
}

impl Volume {
    pub fn open(disk: &Disk) -> Result<Self, Error> {
        Self::open_placing(disk, Placement::First)
    }

    /// `placement` says where new ProDOS files go.
    pub fn open_placing(disk: &Disk, placement: Placement) -> Result<Self, Error> {
        if let Some(prodos) = ProDos::open(disk, placement) {
            Self::new(System::ProDos, Box::new(prodos?))
        } else {
            Self::new(
                System::Dos,
                Box::new(Dos::open(disk).ok_or(Error::NoFileSystem)?),
            )
        }
    }

    /// An empty ProDOS volume, with room for at least `entries` files at its top. It does not boot.
    pub fn new_prodos(name: &str, blocks: u16, entries: usize) -> Result<Self, Error> {
        Self::open(&ProDos::format(name, blocks, entries)?)
    }

    /// An empty 140K disk for DOS 3.3. It does not boot.
    pub fn new_dos() -> Result<Self, Error> {
        Self::open(&Dos::format()?)
    }

    fn new(system: System, files: Box<dyn FileSystem>) -> Result<Self, Error> {
        let mut volume = Self {
            system,
            files,
            index: BTreeMap::new(),
            is_checked: false,
        };
        volume.make_index()?;
        Ok(volume)
    }

    fn make_index(&mut self) -> Result<(), Error> {
        let entries = self.files.entries()?.into_iter().rev();
        self.index = entries.map(|entry| (key(&entry.path()), entry)).collect();
        Ok(())
    }

    pub fn system(&self) -> System {
        self.system
    }

    /// With all the changes so far.
    pub fn disk(&self) -> &Disk {
        self.files.disk()
    }

    /// A ProDOS volume's name, or a DOS volume's number.
    pub fn name(&self) -> String {
        self.files.name()
    }

    pub fn free_bytes(&self) -> usize {
        self.files.free_bytes()
    }

    /// In the order of the catalog, each directory followed by what is in it.
    pub fn entries(&self) -> Result<Vec<Entry>, Error> {
        self.files.entries()
    }

    /// Directories count too.
    pub fn file_count(&self) -> usize {
        self.index.len()
    }

    /// The type that a file of `file_type` has once it is stored. DOS 3.3 has only a few.
    pub fn stored_type(&self, file_type: FileType) -> FileType {
        match self.system {
            System::ProDos => file_type,
            System::Dos => Dos::stored_type(file_type),
        }
    }

    /// A name as near to `wanted` as this system can hold.
    pub fn nearest_name(&self, wanted: &str) -> String {
        match self.system {
            System::ProDos => prodos_name(wanted),
            System::Dos => Dos::nearest_name(wanted),
        }
    }

    /// A ProDOS path may start with the volume's name, as in `/GAME/LIB/A`.
    fn relative<'a>(&self, path: &'a str) -> &'a str {
        if self.system == System::Dos {
            return path;
        }
        let below_volume = path.strip_prefix('/').and_then(|path| {
            let (volume, rest) = path.split_once('/')?;
            volume.eq_ignore_ascii_case(&self.name()).then_some(rest)
        });
        below_volume.unwrap_or(path).trim_matches('/')
    }

    pub fn find(&self, path: &str) -> Result<&Entry, Error> {
        let found = self.index.get(&key(self.relative(path)));
        found.ok_or_else(|| Error::NotFound(path.into()))
    }

    pub fn read(&self, path: &str) -> Result<File, Error> {
        self.read_entry(self.find(path)?)
    }

    pub fn read_entry(&self, entry: &Entry) -> Result<File, Error> {
        if entry.is_directory {
            return Err(Error::IsDirectory(entry.path()));
        }
        Ok(File {
            file_type: entry.file_type,
            aux_type: entry.aux_type,
            modified: entry.modified,
            bytes: self
                .files
                .read(entry)
                .map_err(|error| error.in_file(&entry.path()))?,
        })
    }

    /// The second part that a file from the IIGS may have.
    pub fn resource_fork(&self, entry: &Entry) -> Result<Option<Vec<u8>>, Error> {
        let fork = self.files.resource_fork(entry);
        fork.map_err(|error| error.in_file(&entry.path()))
    }

    /// Whether every file's space lies on the disk and is its own.
    pub fn check(&mut self) -> Result<(), Error> {
        if !self.is_checked {
            self.files.check_for_writing()?;
            self.is_checked = true;
        }
        Ok(())
    }

    /// Adds a file, with any directories that it needs, or replaces one that is not locked.
    pub fn write(&mut self, path: &str, file: &File) -> Result<(), Error> {
        self.check()?;
        let entry = match self.find(path).cloned() {
            Ok(old) if old.is_directory => return Err(Error::IsDirectory(old.path())),
            Ok(old) if old.is_locked => return Err(Error::Locked(old.path())),
            Ok(old) => self.files.replace(&old, file)?,
            Err(_) => self.create(path, Some(file))?,
        };
        self.index.insert(key(&entry.path()), entry);
        Ok(())
    }

    /// Makes a directory, and those above it, unless it is there.
    pub fn make_directory(&mut self, path: &str) -> Result<Entry, Error> {
        self.check()?;
        match self.find(path) {
            Ok(entry) if entry.is_directory => Ok(entry.clone()),
            Ok(entry) => Err(Error::NotDirectory(entry.path())),
            Err(_) => {
                let entry = self.create(path, None)?;
                self.index.insert(key(&entry.path()), entry.clone());
                Ok(entry)
            }
        }
    }

    fn create(&mut self, path: &str, file: Option<&File>) -> Result<Entry, Error> {
        let path = self.relative(path);
        let split = path
            .rsplit_once('/')
            .filter(|_| self.system == System::ProDos);
        if split.is_some() && path.matches('/').count() >= ProDos::DEEPEST {
            return Err(Error::Unsupported(
                "ProDOS cannot reach so deep a directory",
            ));
        }
        let name = self
            .files
            .check_name(split.map_or(path, |(_, name)| name))?;
        let parent = split
            .map(|(directory, _)| self.make_directory(directory))
            .transpose()?;
        self.files.create(parent.as_ref(), &name, file)
    }

    /// Deletes a file or an empty directory that is not locked.
    pub fn delete(&mut self, path: &str) -> Result<(), Error> {
        let entry = self.unlocked(path)?;
        let inside = key(&entry.path()) + "/";
        let next = self.index.range(inside.clone()..).next();
        if entry.is_directory && next.is_some_and(|(path, _)| path.starts_with(&inside)) {
            return Err(Error::NotEmpty(entry.path()));
        }
        self.files.delete(&entry)?;
        self.index.remove(&key(&entry.path()));
        Ok(())
    }

    /// As [`Self::delete`], but nothing of a file's contents stays on the disk.
    pub fn erase(&mut self, path: &str) -> Result<(), Error> {
        let entry = self.unlocked(path)?;
        if entry.is_directory {
            return self.delete(path);
        }
        self.files.erase(&entry)?;
        self.index.remove(&key(&entry.path()));
        Ok(())
    }

    /// Gives a file a new name in its own directory.
    pub fn rename(&mut self, path: &str, name: &str) -> Result<(), Error> {
        let entry = self.unlocked(path)?;
        let in_same_directory = name
            .rsplit_once('/')
            .filter(|(directory, _)| directory.eq_ignore_ascii_case(&entry.directory));
        let name = self
            .files
            .check_name(in_same_directory.map_or(name, |(_, name)| name))?;
        let new_path = join(&entry.directory, &name);
        if self
            .find(&new_path)
            .is_ok_and(|other| other.slot != entry.slot)
        {
            return Err(Error::Exists(new_path));
        }
        self.files.rename(&entry, &name)?;
        self.make_index()
    }

    pub fn set_locked(&mut self, path: &str, is_locked: bool) -> Result<(), Error> {
        self.check()?;
        let entry = Entry {
            is_locked,
            ..self.find(path)?.clone()
        };
        self.files.set_locked(&entry, is_locked)?;
        self.index.insert(key(&entry.path()), entry);
        Ok(())
    }

    fn unlocked(&mut self, path: &str) -> Result<Entry, Error> {
        self.check()?;
        match self.find(path)? {
            entry if entry.is_locked => Err(Error::Locked(entry.path())),
            entry => Ok(entry.clone()),
        }
    }
}

fn key(path: &str) -> String {
    path.to_ascii_uppercase()
}
