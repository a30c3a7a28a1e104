//! Starting a program with the user's ProDOS in memory and its files at hand.

use std::path::{Path, PathBuf};

use dhr_debugger::{Debuggee, Debugger};
use dhr_disk::{Disk, Drive};
use dhr_diskfile::{DiskFile, ImageHost};
use dhr_prodos::{Launch, ProDos};
use dhr_volume::{HostName, System as FileSystem, Volume, prodos_name};

use crate::{
    drives::{Drives, ReadDisk, real_path},
    error::{Error, refuse},
    reply::Notices,
    system::{System, debuggee_of},
};

/// The block device is the quicker, so it is filled first.
const DRIVES: [Drive; 4] = [Drive::Block1, Drive::Block2, Drive::Floppy1, Drive::Floppy2];
const BLOCK_DRIVES: [Drive; 2] = [Drive::Block1, Drive::Block2];

/// The name in the drive of a volume with no files.
const EMPTY: &str = "a scratch volume";

pub(crate) const ADVICE: &str =
    "Supply a ProDOS disk with --prodos DISK, or from the window's Machine menu.";

pub(crate) fn read(path: &Path, system: &System) -> Result<ProDos, Error> {
    let (_, disk) = DiskFile::open(path, [])?;
    let prodos = ProDos::from_disk(&disk).map_err(|cause| Error::in_file(path, cause))?;
    prodos
        .check(system.powered_on().machine)
        .map_err(|cause| Error::in_file(path, cause))?;
    Ok(prodos)
}

pub(crate) struct Start {
    /// The program's file, or a folder that was opened by itself.
    pub program: PathBuf,
    /// The folders and disks that were named with it.
    pub disks: Vec<ReadDisk>,
    pub needs_basic_system: bool,
}

/// Chooses a program's volumes, and remembers them for when it is started again.
#[derive(Default)]
pub(crate) struct Starter {
    program: PathBuf,
    /// The folders and images that were put into drives for it. They leave with it.
    brought: Vec<PathBuf>,
    /// The folder or image that is its prefix.
    home: Option<PathBuf>,
}

impl Starter {
    /// Fills the drives, and gives the machine that is to replace the debugger's.
    pub fn boot(
        &mut self,
        start: Start,
        prodos: &ProDos,
        system: &System,
        drives: &mut Drives,
        debugger: &mut Debugger,
        notices: &mut Notices,
    ) -> Result<Debuggee, Error> {
        let is_new = start.program != self.program || !start.disks.is_empty();
        drives.eject_temporary(debugger);
        if is_new {
            self.take_volumes(start.program, start.disks, drives, debugger, notices)?;
        }
        let prefix = match self.prefix(drives, debugger) {
            Some(prefix) => prefix,
            None => self.insert_own_folder(drives, debugger, is_new.then_some(notices))?,
        };
        // ProDOS has found the block device, whose ROM goes away when both of its drives are empty.
        if BLOCK_DRIVES.iter().all(|&drive| is_empty(drive, debugger)) {
            drives.insert_copy(Drive::Block1, EMPTY.into(), empty_volume(), debugger);
        }

        let slots = debugger.machine().slots();
        let in_drive = |drive| Some((drive, slots.disk(drive)?.clone()));
        let disks: Vec<_> = Drive::ALL.into_iter().filter_map(in_drive).collect();
        let name = self
            .program
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let launch = Launch {
            disks: &disks,
            prefix: &prefix,
            name: &prodos_name(
                &HostName::parse(&name).map_or(name.to_string(), |typed| typed.name),
            ),
            needs_basic_system: start.needs_basic_system,
        };
        let mut machine = prodos
            .start(system.powered_on().machine, &launch)
            .map_err(|cause| Error::Refused(cause.to_string()))?;
        machine.restart_counts();
        Ok(debuggee_of(machine))
    }

    /// Exchanges the last program's disks for those that were named with this one, or for the image that it lies in.
    fn take_volumes(
        &mut self,
        program: PathBuf,
        mut named: Vec<ReadDisk>,
        drives: &mut Drives,
        debugger: &mut Debugger,
        notices: &mut Notices,
    ) -> Result<(), Error> {
        if let Some(image) = ImageHost::image_of(&program)
            && named.iter().all(|read| volume_name(&read.disk).is_none())
        {
            named.push(drives.read(image)?);
        }
        // With nothing named, a folder stays if the program lies in it or it was opened by itself.
        let stays = |path: &Path| {
            named.is_empty() && (self.program.is_dir() || real_path(&program).starts_with(path))
        };
        for path in self.brought.extract_if(.., |path| !stays(path)) {
            if let Some(drive) = drives.holding(&path, debugger.debuggee()) {
                // A disk whose writes could not be saved stays, and the user has been told of it.
                _ = drives.eject(drive, false, debugger, notices);
            }
        }
        self.program = program;
        self.home = None;
        for read in named {
            let path = read.file.own_path();
            if self.home.is_none() && volume_name(&read.disk).is_some() {
                self.home = Some(path.clone());
            }
            match drives.holding(&path, debugger.debuggee()) {
                Some(drive) if drives.check_saved(drive, debugger).is_err() => {}
                Some(drive) => drives.insert(Some(drive), read, debugger, notices),
                None => {
                    let is_free =
                        |&drive: &Drive| is_empty(drive, debugger) && read.disk.fits(drive);
                    drives.insert(DRIVES.into_iter().find(is_free), read, debugger, notices);
                    self.brought.push(path);
                }
            }
        }
        Ok(())
    }

    /// On the program's own volume, or else on one that is in the block device.
    fn prefix(&self, drives: &Drives, debugger: &Debugger) -> Option<String> {
        let name_in = |drive| volume_name(debugger.machine().slots().disk(drive)?);
        let holding = |path| drives.holding(path, debugger.debuggee());
        let home = self.home.as_deref().and_then(holding);
        let Some(mut prefix) = home.and_then(name_in) else {
            return BLOCK_DRIVES.into_iter().find_map(name_in);
        };
        if let Some(image) = ImageHost::image_of(&self.program)
            && holding(image) == home
        {
            for name in self.program.parent()?.strip_prefix(image).ok()? {
                prefix = format!("{prefix}/{}", name.to_string_lossy().to_uppercase());
            }
        }
        Some(prefix)
    }

    /// Inserts a copy of the files beside the program, and gives its prefix.
    fn insert_own_folder(
        &self,
        drives: &mut Drives,
        debugger: &mut Debugger,
        notices: Option<&mut Notices>,
    ) -> Result<String, Error> {
        let Some(drive) = BLOCK_DRIVES
            .into_iter()
            .find(|&drive| is_empty(drive, debugger))
        else {
            refuse!("no drive is free for the program's files")
        };
        let folder = ImageHost::file_holding(&self.program).with_file_name("");
        let (name, disk) = match DiskFile::open(&folder, []) {
            Ok((file, disk)) => (format!("{} (a copy)", file.name()), disk),
            Err(error) => {
                if let Some(notices) = notices {
                    notices.warn(format!(
                        "{error}, so the program has none of the files beside it. If it needs some, open their folder with it."
                    ));
                }
                (EMPTY.into(), empty_volume())
            }
        };
        let prefix = volume_name(&disk).expect("a folder makes a ProDOS volume");
        drives.insert_copy(drive, name, disk, debugger);
        Ok(prefix)
    }
}

fn is_empty(drive: Drive, debugger: &Debugger) -> bool {
    debugger.machine().slots().disk(drive).is_none()
}

/// With its slash. `None` for a disk that is not ProDOS's.
fn volume_name(disk: &Disk) -> Option<String> {
    let volume = Volume::open(disk).ok()?;
    (volume.system() == FileSystem::ProDos).then(|| format!("/{}", volume.name()))
}

fn empty_volume() -> Disk {
    let volume = Volume::new_prodos("EMPTY", u16::MAX, 0).expect("the name and size are valid");
    volume.disk().clone()
}
