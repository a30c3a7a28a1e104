//! Breakpoints and watchpoints.

mod hits;
mod message;
mod options;
mod point;
mod set;

pub use hits::HitRule;
pub use message::{LogMessage, Logged};
pub use options::BreakOptions;
pub(crate) use point::Moment;
pub use point::{Breakpoint, Trigger};
pub use set::Breakpoints;
