//! Starting a program with the user's ProDOS in memory and its files at hand.

use std::path::{Path, PathBuf};

use dhr_debugger::{Debuggee, Debugger};
use dhr_disk::{Disk, Drive};
use dhr_diskfile::{DiskFile, ImageHost};
use dhr_prodos::{Launch, PROGRAM_MEMORY, ProDos};
use dhr_program::Bank;
use dhr_volume::{HostName, System as FileSystem, Volume, prodos_name};

use crate::{
    drives::{Drives, ReadDisk},
    error::Error,
    reply::Notices,
    system::{System, debuggee_of},
};

/// Signs of a program that looks for ProDOS and quietly gives up without it, as cc65's do: a call for an interrupt
/// handler, which its mouse driver needs, and its library's call to open a file.
const SIGNS_OF_NEED: [&[u8]; 2] = [b"\x20\x00\xBF\x40", b"\xA9\xC8\xA2\x03\x20"];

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

pub(crate) fn needs_prodos(program: &[u8]) -> bool {
    let has = |sign: &&[u8]| program.windows(sign.len()).any(|bytes| bytes == *sign);
    SIGNS_OF_NEED.iter().any(has)
}

/// Whether ProDOS leaves room for something that is loaded here.
pub(crate) fn has_room_for(block: &dhr_program::Block) -> bool {
    let end = usize::from(block.address) + block.bytes.len();
    block.bank == Bank::Aux || block.bank == Bank::Main && end <= PROGRAM_MEMORY.end
}

pub(crate) struct Start {
    /// The program's file, or a folder that was opened by itself.
    pub program: PathBuf,
    /// The folders and disks that were named with it.
    pub disks: Vec<ReadDisk>,
    pub is_basic: bool,
}

impl Start {
    /// Fills the drives, and gives the machine that is to replace the debugger's.
    pub fn boot(
        self,
        prodos: &ProDos,
        system: &System,
        drives: &mut Drives,
        debugger: &mut Debugger,
        notices: &mut Notices,
    ) -> Result<Debuggee, Error> {
        drives.eject_copy(debugger);
        let mut named = Vec::new();
        for disk in self.disks {
            named.extend(drives.insert_once(disk, debugger, notices));
        }
        let mut directory = String::new();
        let mut home = first_prodos_volume(&named, debugger);
        if home.is_none()
            && let Some(image) = ImageHost::image_of(&self.program)
        {
            let drive = drives.insert_once(drives.read(image)?, debugger, notices);
            home = first_prodos_volume(drive.as_slice(), debugger);
            let inside = self
                .program
                .parent()
                .and_then(|folder| folder.strip_prefix(image).ok());
            for name in inside.filter(|_| home.is_some()).into_iter().flatten() {
                directory = format!("{directory}/{}", name.to_string_lossy().to_uppercase());
            }
        }
        let earlier = drives.home(debugger.debuggee());
        let others: Vec<_> = earlier
            .into_iter()
            .chain([Drive::Block1, Drive::Block2])
            .collect();
        home = home.or_else(|| first_prodos_volume(&others, debugger));
        drives.set_home(home.as_ref().map(|home| home.drive), debugger.debuggee());

        // ProDOS has found the block device, whose ROM goes away when both of its drives are empty.
        let slots = debugger.machine().slots();
        let has_block_disk = slots
            .disk(Drive::Block1)
            .or(slots.disk(Drive::Block2))
            .is_some();
        if home.is_none() || !has_block_disk {
            let (name, disk) = copy_of_folder(&self.program);
            let drive = drives.insert_copy(name, disk, debugger);
            home = home.or_else(|| first_prodos_volume(drive.as_slice(), debugger));
        }
        let home =
            home.ok_or_else(|| Error::Refused("no drive is free for the program's files".into()))?;

        let slots = debugger.machine().slots();
        let in_drive = |drive| Some((drive, slots.disk(drive)?.clone()));
        let name = self
            .program
            .file_name()
            .unwrap_or_default()
            .to_string_lossy();
        let launch = Launch {
            disks: &Drive::ALL
                .into_iter()
                .filter_map(in_drive)
                .collect::<Vec<_>>(),
            prefix: &format!("/{}{directory}", home.name),
            name: &prodos_name(
                &HostName::parse(&name).map_or(name.to_string(), |typed| typed.name),
            ),
            is_basic: self.is_basic,
        };
        let mut machine = prodos
            .start(system.powered_on().machine, &launch)
            .map_err(|cause| Error::Refused(cause.to_string()))?;
        machine.restart_counts();
        Ok(debuggee_of(machine))
    }
}

/// The volume that is the program's prefix.
struct Home {
    drive: Drive,
    name: String,
}

fn first_prodos_volume(drives: &[Drive], debugger: &Debugger) -> Option<Home> {
    drives.iter().find_map(|&drive| {
        let volume = Volume::open(debugger.machine().slots().disk(drive)?).ok()?;
        (volume.system() == FileSystem::ProDos).then(|| Home {
            drive,
            name: volume.name(),
        })
    })
}

/// A volume of the files beside a program, and its name in the drive. It is empty if they are too many.
fn copy_of_folder(program: &Path) -> (String, Disk) {
    let folder = Path::new(".")
        .join(ImageHost::file_holding(program))
        .with_file_name("");
    if let Ok((file, disk)) = DiskFile::open(&folder, []) {
        return (format!("copy of {}", file.name()), disk);
    }
    let empty = Volume::new_prodos("EMPTY", u16::MAX, 0).expect("the name and size are valid");
    ("empty: the folder is too big".into(), empty.disk().clone())
}
