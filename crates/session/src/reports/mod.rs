//! Text files about a run: which lines it covered, what it executed, and its code as source.

mod code_map;
pub(crate) mod coverage;
pub(crate) mod disassembly;
mod names;
pub(crate) mod trace;
