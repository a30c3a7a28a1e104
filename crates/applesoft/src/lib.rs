//! Applesoft BASIC, seen from outside the machine: programs as text and as tokens, and a running interpreter's state.
//!
//! Source: *Applesoft II BASIC Programming Reference Manual*, appendices F (tokens), I (memory map) and L (zero page).

pub mod interpreter;
mod line;
mod listing;
mod stored;
mod tokens;
mod variables;

pub use line::Line;
pub use listing::{Listed, Mistake, is_listing, key, parse, statement_in, to_text};
pub use stored::{from_bytes, to_bytes};
pub use tokens::KEYWORDS;
pub use variables::{Value, Variable, variables};
