//! Values that the user keeps in sight, with their recent past.

mod expression;
mod list;
mod samples;

pub use expression::{Format, WatchExpression};
pub use list::{WatchList, Watched};
pub use samples::Sample;
