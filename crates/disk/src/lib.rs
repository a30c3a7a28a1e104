//! Disks and their image formats.
//!
//! A [`Disk`] is a plain value that belongs to the machine's state. Nothing here touches a file.

mod bits;
mod boot;
mod disk;
mod floppy;
mod formats;
mod hard_disk;
mod record;
mod sector;

pub use bits::Bits;
pub use boot::{BootDisk, BootError, self_booting};
pub use disk::{Disk, Drive};
pub use floppy::{Floppy, MAX_CELLS, QUARTER_TRACKS, TICKS_PER_CELL, TICKS_PER_CYCLE, TURN};
pub use formats::{EXTENSIONS, Refusal, Unfit};
pub use hard_disk::{BLOCK_SIZE, Block};
pub use sector::{SECTOR_SIZE, Sector};
