//! The video hardware: what is on display, where the beam is, and the dots that it draws.

mod display;
mod frame;
mod pixel;
mod rgb;
mod scanner;
mod screens;

pub use display::{Display, Mode, Page};
pub use frame::{Frame, Row, double_cell, hi_res_cell};
pub use pixel::{COLOUR_NAMES, Pixel};
pub use rgb::RgbMode;
pub use scanner::Scanner;

/// Visible lines, and bytes fetched from each bank on each.
const LINES: usize = crate::VISIBLE_LINES as usize;
const COLUMNS: usize = 40;
