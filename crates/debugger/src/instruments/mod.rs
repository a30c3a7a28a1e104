//! Instruments: whatever measures or records a run without changing it.

mod instrument;
mod laps;
mod profiler;
mod report;
mod set;
mod writes;

pub use instrument::{Instrument, Needs, Stretch};
pub(crate) use laps::Stopwatch;
pub use laps::{Lap, Laps};
pub(crate) use profiler::Profiler;
pub use report::{Cost, ProfileReport};
pub(crate) use set::Instruments;
pub(crate) use writes::catch_up_writes;
