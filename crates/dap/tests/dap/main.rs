//! Drives the adapter as an editor would.

mod debugging;
mod editor;
mod looking;
mod mistakes;
mod toolchains;
