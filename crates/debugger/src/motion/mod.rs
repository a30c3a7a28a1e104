//! Whatever takes time: running, moving to a moment in history, and searching it.

mod faults;
mod line_step;
mod request;
mod run;
mod search;
mod seek;
mod subject;
mod task;

pub use request::{Author, Finding, Goal, Motion, Outcome, Writer};
pub(crate) use run::RunContext;
pub(crate) use search::Found;
pub(crate) use seek::Seek;
pub use subject::Subject;
pub(crate) use task::Task;
