//! What is open, and reading it: the one way in, whether a file was named, dropped, pasted or rebuilt.

mod binary;
mod content;
mod kind;
mod project;
mod read;
mod request;

pub(crate) use content::{Content, enters_monitor};
pub use kind::FileKind;
pub(crate) use kind::address_in_name;
pub(crate) use project::Project;
pub(crate) use read::is_rom;
pub use read::{assemble, assemble_file};
pub(crate) use request::Request;
