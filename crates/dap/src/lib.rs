//! Lets an editor debug a session, through the Debug Adapter Protocol.
//!
//! Source: <https://microsoft.github.io/debug-adapter-protocol/specification>.
//!
//! [`listen`] reads the editor's messages, and an [`Adapter`] turns them into commands for a runner. [`serve`] joins
//! the two where there is no window.

mod adapter;
mod breakpoints;
mod client;
mod data;
mod framing;
mod memory;
mod request;
mod serve;
mod sources;
mod variables;

pub use adapter::Adapter;
pub use framing::{Incoming, read};
pub use serve::{listen, serve};

/// Why a request failed, in words for the editor to show.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
