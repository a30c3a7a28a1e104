//! The monitor: scan lines of dots in, RGB out.
//!
//! A line is 40 cells, one for each cycle of the processor. A cell holds 14 dots in bits 0-13, bit 0 first, and the
//! flags [`EARLY`] and [`TEXT`]. The colour carrier goes round once in four dots, so a dot's place among its four is its
//! hue.
//!
//! Source: Jim Sather, *Understanding the Apple IIe*, chapter 8.

mod composite;
mod decoder;
mod sharp;

use serde::{Deserialize, Serialize};

pub use composite::Response;
pub use decoder::Decoder;

pub const WIDTH: usize = 560;
pub const HEIGHT: usize = 192;

/// The cell is from an 80-column mode. Its dots really start seven dots sooner, which turns their colours, but they are
/// shown in the same place.
pub const EARLY: u16 = 1 << 14;
/// The cell is text, which an RGB monitor shows without colour.
pub const TEXT: u16 = 1 << 15;

const CELLS: usize = 40;
const CELL_DOTS: usize = WIDTH / CELLS;

type Rgba = [u8; 4];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    /// A colour monitor or television, with its fringes and blends.
    #[default]
    Composite,
    /// Sharp pixels in the sixteen colours.
    Rgb,
    White,
    Green,
    Amber,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub look: Look,
    /// Degrees to turn every colour by; 0 is normal.
    pub hue: f32,
    /// From 0, which is grey, to 2; 1 is normal.
    pub saturation: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            look: Look::default(),
            hue: 0.0,
            saturation: 1.0,
        }
    }
}
