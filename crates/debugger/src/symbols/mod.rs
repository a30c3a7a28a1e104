//! The labels and source lines of whatever is in memory.

mod code;
mod index;
mod labels;
mod listing;
mod positions;
mod presence;
mod rebuild;
mod source_line;
mod table;
mod typed;

pub use labels::Labels;
pub(crate) use positions::CodeAddress;
pub use positions::Position;
pub(crate) use rebuild::Rebuild;
pub use source_line::SourceLine;
pub use table::Symbols;
