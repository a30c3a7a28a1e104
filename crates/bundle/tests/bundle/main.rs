//! Runs the firmware on the machine. Addresses and expected values are those of Apple's manuals.

mod assets;
mod auxiliary;
mod basic;
mod booting;
#[path = "../../build/firmware/packing.rs"]
mod build_packing;
mod cards;
mod columns;
mod float;
mod hires;
mod input;
mod interrupts;
mod lores;
mod packing;
mod prompt;
mod rig;
mod roms;
mod text;
mod utilities;
