//! The files on a DOS 3.3 or ProDOS disk. Everything here works on a [`dhr_disk::Disk`] in memory.
//!
//! Files of both systems are described in ProDOS's terms: a type, an auxiliary type that is usually
//! an address, and contents with no header.

pub mod apple_single;
mod dos;
mod error;
mod file;
mod file_system;
mod host_name;
mod prodos;
mod volume;

pub use error::Error;
pub use file::{Date, Entry, File, FileType};
pub use host_name::HostName;
pub use prodos::{Placement, prodos_name};
pub use volume::{System, Volume};
