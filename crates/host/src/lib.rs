//! Users' files: reading them within a limit, telling when they change, decoding their text, and
//! writing them without losing anything.

mod change;
mod host;
mod memory;
mod native;
mod read;
pub mod text;
mod write;

pub use change::{Recorder, Stamps};
pub use host::{Entry, Host};
pub use memory::MemoryHost;
pub use native::Native;
pub use read::{FileError, Fingerprint, MEGABYTE, read, read_stdin, read_within};
pub use text::{Text, printable, printable_line};
pub use write::{
    Claim, Kind, Outputs, Refusal, WriteError, has_hard_links, overwrite, replace, update,
};
