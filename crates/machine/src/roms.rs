//! The contents of the machine's read-only chips.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Roms {
    /// `$C000-$FFFF`.
    #[serde(with = "crate::byte_array")]
    pub system: Arc<[u8; 0x4000]>,
    /// Eight rows for each screen code of the alternate character set; bit 0 is leftmost, and 1 is lit.
    #[serde(with = "crate::byte_array")]
    pub video: Arc<[u8; 0x800]>,
    #[serde(with = "serde_bytes")]
    pub disk_ii: [u8; 256],
    #[serde(with = "serde_bytes")]
    pub block: [u8; 256],
    #[serde(with = "serde_bytes", default = "blank")]
    pub mouse: [u8; 256],
    #[serde(with = "serde_bytes", default = "blank")]
    pub clock: [u8; 256],
}

/// All zeros.
impl Default for Roms {
    fn default() -> Self {
        Self {
            system: Arc::new(blank()),
            video: Arc::new(blank()),
            disk_ii: blank(),
            block: blank(),
            mouse: blank(),
            clock: blank(),
        }
    }
}

fn blank<const N: usize>() -> [u8; N] {
    [0; N]
}
