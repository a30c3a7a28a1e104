//! The panels and the window, used as a person would use them.

mod breakpoints;
mod calls;
mod cards;
mod disassembly;
mod drives;
mod memory;
mod memory_map;
mod profile;
mod registers;
mod rig;
mod sizes;
mod source;
mod switches;
mod symbols;
mod timeline;
mod variables;
mod watch;
#[cfg(target_os = "linux")]
mod window;
mod workbench;
