//! The double hi-res modes of an RGB card in the auxiliary slot, such as Video-7's and Apple's.
//!
//! The card has a two-bit shift register. Each time that AN3 rises, which is DHIRES going off, it takes in 80COL.
//! Source: Video-7's US patent 4,631,692.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum RgbMode {
    /// 140 pixels in 16 colours. 80COL was on both times.
    #[default]
    Colour,
    /// 560 dots in black and white. 80COL was off both times.
    Monochrome,
    /// Bit 7 of each byte chooses colour. 80COL was off and then on.
    Mixed,
    /// 80COL was on and then off. Some cards have a 160-pixel mode here; this one shows colour.
    Unassigned,
}

impl RgbMode {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Colour | Self::Unassigned => "140 colours",
            Self::Monochrome => "560 black and white",
            Self::Mixed => "mixed",
        }
    }

    /// The mode after AN3 rises.
    pub(crate) fn clocked(self, col_80: bool) -> Self {
        let was_on = matches!(self, Self::Colour | Self::Mixed);
        match (was_on, col_80) {
            (true, true) => Self::Colour,
            (false, false) => Self::Monochrome,
            (false, true) => Self::Mixed,
            (true, false) => Self::Unassigned,
        }
    }

    /// Whether a byte of double hi-res is shown in black and white.
    pub(super) fn is_monochrome(self, byte: u8) -> bool {
        self == Self::Monochrome || self == Self::Mixed && byte < 0x80
    }
}
