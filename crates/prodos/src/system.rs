//! What is taken from the user's ProDOS disk.

use dhr_disk::{Block, Disk};
use dhr_volume::{File, Volume};

use crate::error::Error;

/// Where a system program is loaded and started.
pub const SYSTEM_ADDRESS: u16 = 0x2000;

pub const BASIC_SYSTEM: &str = "BASIC.SYSTEM";
const KERNEL: &str = "PRODOS";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProDos {
    boot_block: Box<Block>,
    kernel: File,
    basic: Option<File>,
}

impl ProDos {
    pub fn from_disk(disk: &Disk) -> Result<Self, Error> {
        let volume = Volume::open(disk).map_err(|error| match error {
            dhr_volume::Error::NoFileSystem => Error::NoProDos,
            other => other.into(),
        })?;
        let loads_kernel = |block: &Block| {
            block
                .windows(KERNEL.len())
                .any(|name| name == KERNEL.as_bytes())
        };
        match disk.read_block(0).filter(loads_kernel) {
            Some(boot_block) if volume.find(KERNEL).is_ok() => Ok(Self {
                boot_block: boot_block.into(),
                kernel: volume.read(KERNEL)?,
                basic: volume.read(BASIC_SYSTEM).ok(),
            }),
            _ => Err(Error::NoProDos),
        }
    }

    pub(crate) fn basic(&self) -> Result<&File, Error> {
        self.basic.as_ref().ok_or(Error::NoBasic)
    }

    /// A volume that boots into the first system program that is added to it.
    pub(crate) fn boot_volume(
        &self,
        name: &str,
        blocks: u16,
        entries: usize,
    ) -> Result<Volume, Error> {
        let mut disk = Volume::new_prodos(name, blocks, entries)?.disk().clone();
        disk.write_block(0, &self.boot_block);

        let mut volume = Volume::open(&disk)?;
        volume.write(KERNEL, &self.kernel)?;
        Ok(volume)
    }
}
