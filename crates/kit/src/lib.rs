//! Makes the compressed data and the tunes that the 65C02 library reads.

pub mod music;
mod pack;

pub use pack::{PackError, pack};
