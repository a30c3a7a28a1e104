//! What the window's art panels do, apart from their widgets.
//!
//! A [`Document`] is a piece of art that is open. It knows the file that the art lies in, and has
//! an [`Editor`], which changes a [`Sheet`] of frames.

mod document;
mod editor;
mod format;
mod hex;
pub mod memory;
mod place;
pub mod preview;
mod shapes;
mod sheet;

pub use dhr_sprites::Size;
pub use document::Document;
pub use editor::{Editor, Flip, Tool};
pub use format::{Error, Problem};
pub use place::{Kind, Place, places_in};
pub use shapes::{Area, Point};
pub use sheet::Sheet;
