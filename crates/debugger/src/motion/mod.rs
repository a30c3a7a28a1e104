//! Whatever takes time: running, moving to a moment in history, and searching it.

mod faults;
mod line_step;
mod request;
mod run;
mod search;
mod seek;
mod subject;

pub(crate) use line_step::LineStep;
pub use request::{Author, Finding, Goal, Motion, Outcome, Writer};
pub(crate) use run::{Run, RunContext};
pub(crate) use search::{Found, Search};
pub(crate) use seek::Seek;
pub use subject::Subject;
