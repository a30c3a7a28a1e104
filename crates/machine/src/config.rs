//! How a machine is equipped. This is fixed for as long as the machine exists.

use serde::{Deserialize, Serialize};

use crate::{CardKind, Timing};

pub const DISK_II_SLOT: usize = 6;
pub const BLOCK_DEVICE_SLOT: usize = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    pub timing: Timing,
    /// By slot number. A IIe has no slot 0.
    pub slots: [Option<CardKind>; 8],
}

impl Default for Config {
    fn default() -> Self {
        let mut slots = [None; 8];
        slots[DISK_II_SLOT] = Some(CardKind::DiskII);
        slots[BLOCK_DEVICE_SLOT] = Some(CardKind::BlockDevice);
        Self {
            timing: Timing::default(),
            slots,
        }
    }
}
