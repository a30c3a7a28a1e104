//! Programs under ProDOS: starting one with ProDOS in memory, and making a disk that boots one.
//!
//! ProDOS is Apple's, so it always comes from a disk of the user's own.

mod call;
mod error;
pub mod needs;
mod running;
mod ship;
mod start;
mod system;

pub use error::Error;
pub use running::{is_changing_files, open_among};
pub use ship::{SHIPPED, marked_as_shipped};
pub use start::Launch;
pub use system::ProDos;
