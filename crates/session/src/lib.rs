//! A debugger with what is open in it: files and their builds, drives, recordings and the console.
//!
//! Every interface hands [`Command`]s to a [`Runner`], polls it, and shows the [`Event`]s that come back. Commands,
//! replies and events are plain data.

mod basic;
mod capture;
mod command;
pub mod console;
mod drives;
mod error;
mod export;
mod load;
mod loaded;
mod monitor;
mod open;
mod patch;
mod play;
mod prodos;
mod query;
mod reply;
mod reports;
mod runner;
mod screen;
mod session;
mod snapshot;
mod system;
mod view;

pub use capture::Speaker;
pub use command::{Command, Destination, Output, Query};
pub use console::Describe;
pub use drives::{DiskChange, DriveStatus};
pub use error::Error;
pub use export::export;
pub use open::{FileKind, assemble, assemble_file};
pub use patch::assemble_line;
pub use reply::{Answer, Notice, Reply, Status};
pub use runner::{Event, Options, RequestId, Runner, Speed};
pub use screen::{Screen, monitor_for};
pub use session::Session;
pub use view::View;
