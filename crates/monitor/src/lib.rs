//! Apple Monitor input: typed commands, and hex dumps and listings as people publish them.
//!
//! A line that starts with an address and bytes is a *row*, and the work is in finding where its
//! bytes end: a character column, a checksum, a line number or a label can all look like more hex.
//! Any other line is Monitor commands. What can be read in two ways is a [`Mistake`], never a
//! guess.

mod address;
mod block;
mod characters;
mod commands;
mod line;
mod listing;
mod parser;
mod row;
mod step;
mod tables;
mod write;

pub use address::Address;
pub use parser::{Parser, looks_like_dump, parse};
pub use step::{Action, Mistake, Step};
pub use write::{DUMP, dump, paste_for_real_apple};
