//! The two cards, as the machine sees them.

use std::fmt;

use crate::{
    block_device::{BlockDevice, Dma},
    disk::{Disk, Drive},
    disk_ii::DiskII,
};

/// A Disk II in slot 6 and a block device in slot 7. A clone costs a few pointers, whatever the disks hold.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Slots {
    pub(crate) disk_ii: DiskII,
    pub(crate) block_device: BlockDevice,
}

impl Slots {
    pub fn insert(&mut self, drive: Drive, disk: Disk) {
        self.replace(drive, Some(disk));
    }

    pub fn eject(&mut self, drive: Drive) -> Option<Disk> {
        self.replace(drive, None)
    }

    fn replace(&mut self, drive: Drive, disk: Option<Disk>) -> Option<Disk> {
        if drive.is_floppy() {
            self.disk_ii.replace(unit(drive), disk)
        } else {
            std::mem::replace(&mut self.block_device.disks[unit(drive)], disk)
        }
    }

    pub fn disk(&self, drive: Drive) -> Option<&Disk> {
        (if drive.is_floppy() {
            &self.disk_ii.disks
        } else {
            &self.block_device.disks
        })[unit(drive)]
        .as_ref()
    }

    pub fn disk_mut(&mut self, drive: Drive) -> Option<&mut Disk> {
        (if drive.is_floppy() {
            &mut self.disk_ii.disks
        } else {
            &mut self.block_device.disks
        })[unit(drive)]
        .as_mut()
    }

    /// Whether the drive's light is on.
    pub fn is_busy(&self, drive: Drive, now: u64) -> bool {
        if drive.is_floppy() {
            self.disk_ii.is_spinning(unit(drive), now)
        } else {
            now < self.block_device.busy_until[unit(drive)]
        }
    }

    /// Stops the drives at once.
    pub fn reset(&mut self, now: u64) {
        self.disk_ii.reset(now);
        self.block_device.busy_until = [0; 2];
    }

    /// A bus access to `$C0E0-$C0FF` at cycle `now`. `None` leaves the bus floating.
    #[inline]
    pub fn access(
        &mut self,
        address: u16,
        written: Option<u8>,
        now: u64,
        memory: &mut impl Dma,
    ) -> Option<u8> {
        let register = address as u8 & 0x0F;
        if address & 0x10 == 0 {
            self.disk_ii.access(register, written, now)
        } else {
            self.block_device
                .access(register, written.is_some(), now, memory)
        }
    }

    /// About how much memory these disks keep alive beyond what `other`'s do. Unchanged disks cost nothing to count.
    pub fn bytes_not_shared_with(&self, other: &Self) -> usize {
        let own_bytes = |drive| Some(self.disk(drive)?.bytes_not_shared_with(other.disk(drive)));
        Drive::ALL.into_iter().filter_map(own_bytes).sum()
    }
}

impl fmt::Debug for Slots {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_map()
            .entries(Drive::ALL.map(|drive| (drive, self.disk(drive))))
            .finish()
    }
}

fn unit(drive: Drive) -> usize {
    drive.index() % 2
}
