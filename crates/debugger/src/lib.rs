//! Run control, breakpoints, symbols and instruments for one machine. It has no files, clock or console.
//!
//! [`Debugger::start`] begins a [`Motion`] and returns at once. [`Debugger::advance`] carries it on a slice at a time,
//! so the caller sets the pace and can stop it at any time.

mod address;
pub mod basic;
mod breakpoints;
mod call_stack;
mod debuggee;
mod debugger;
mod error;
mod expression;
mod find;
mod firmware;
mod input;
mod inspect;
mod instruments;
mod language;
mod marks;
mod motion;
mod register;
pub mod replay;
mod stop;
mod symbols;
mod tally;
pub mod timeline;
mod tracker;
mod watch;
mod watches;
mod written;

pub use address::{Address, Region};
pub use breakpoints::{
    BreakOptions, Breakpoint, Breakpoints, HitRule, LogMessage, Logged, Trigger,
};
pub use call_stack::CallFrame;
pub use debuggee::{Debuggee, PendingCall};
pub use debugger::{Activity, Debugger};
pub use error::Error;
pub use expression::{Expression, Term};
pub use find::Pattern;
pub use firmware::{Firmware, MONITOR};
pub use input::{DiskId, Input, Insertion};
pub use inspect::{Call, Disassembled, Executed, falls_through, jump_target};
pub use instruments::{Cost, Instrument, Lap, Laps, Needs, ProfileReport, Stretch};
pub use language::Language;
pub use marks::Access;
pub use motion::{Author, Finding, Goal, Motion, Outcome, Subject, Writer};
pub use register::Register;
pub use stop::Stop;
pub use symbols::{Labels, Position, SourceLine, Symbols};
pub use watches::{Format, Sample, WatchExpression, WatchList, Watched};
pub use written::{LocationSet, Written};
