//! What is built in: `assets/` as data, with the firmware already assembled.

/// An expression that the build script wrote.
macro_rules! built {
    ($name:literal) => {
        include!(concat!(env!("OUT_DIR"), "/", $name))
    };
}

mod firmware;
pub mod roms;

use std::sync::Arc;

use dhr_machine::Roms;
pub use firmware::firmware;

/// `$C000-$FFFF`. The parts of Apple's ROM that we lack are BRK.
pub static SYSTEM_ROM: [u8; 0x4000] = built!("system");
/// For slot 6.
pub static DISK_II_ROM: [u8; 256] = built!("cards/DISK2");
/// For slot 7.
pub static BLOCK_ROM: [u8; 256] = built!("cards/BLOCK");
/// For any slot.
pub static MOUSE_ROM: [u8; 256] = built!("cards/MOUSE");
/// For any slot.
pub static CLOCK_ROM: [u8; 256] = built!("cards/CLOCK");
/// Eight rows for each screen code of the alternate character set: bit 0 is the leftmost dot, and 1 is lit.
pub static FONT: [u8; 0x800] = built!("font");
/// The first sector of a self-booting disk.
pub static BOOT_LOADER: &[u8] = &built!("boot_loader");
/// The name and text of each file that a program can `PUT` without having it.
pub static LIBRARY: &[(&str, &str)] = &built!("library");
/// The name and bytes of each image or tune that a program can `CONVERT` without having it.
pub static DATA: &[(&str, &[u8])] = &built!("data");
/// In the order in which they are offered.
pub static DEMOS: &[Demo] = &built!("demos");

/// Power-on arrives here, initialised and in 40-column text, just before it looks for a disk.
pub const READY: u16 = built!("ready");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Demo {
    /// What `--demo` calls it.
    pub name: &'static str,
    pub title: &'static str,
    /// A sentence on what to watch.
    pub watch: &'static str,
    pub credit: &'static str,
    /// The label that it reaches once a lap.
    pub lap: &'static str,
    pub file: &'static str,
    pub source: &'static str,
}

/// Whether a program may call or jump to this address in our firmware.
pub fn is_entry_point(address: u16) -> bool {
    static ENTRY_POINTS: &[u16] = &built!("entry_points");
    ENTRY_POINTS.binary_search(&address).is_ok()
}

/// Every ROM that a machine needs.
pub fn built_in_roms() -> Roms {
    Roms {
        system: Arc::new(SYSTEM_ROM),
        video: Arc::new(FONT),
        disk_ii: DISK_II_ROM,
        block: BLOCK_ROM,
        mouse: MOUSE_ROM,
        clock: CLOCK_ROM,
    }
}
