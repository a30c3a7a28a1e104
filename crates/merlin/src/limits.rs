//! Where the assembler gives up. Each is far above what a real program needs.

use std::ops::RangeInclusive;

use dhr_host::MEGABYTE;

/// Bytes in one source file.
pub const FILE_SIZE: u64 = 8 * MEGABYTE;
/// Bytes in a file for `PUTBIN`.
pub const BINARY_SIZE: u64 = MEGABYTE;
/// Different files asked for by `PUT`, `USE` and `PUTBIN`.
pub const FILES: usize = 1000;
/// `PUT`s, macros and `LUP`s inside one another; also braces in an expression.
pub const NESTING: usize = 64;
/// Characters in a label.
pub const LABEL_LENGTH: usize = 128;
/// Turns of one `LUP`.
pub const TURNS: i32 = 0x10000;
/// Lines once every `PUT`, macro and `LUP` is expanded.
pub const EXPANDED_LINES: usize = 1_000_000;
/// Bytes in those lines.
pub const EXPANDED_SIZE: usize = 32 * MEGABYTE as usize;
/// Bytes of output, which several `ORG`s can take past 64K.
pub const OUTPUT_SIZE: usize = 4 * MEGABYTE as usize;
/// Passes in which the labels must stop changing, for the largest sources and for small ones.
pub const PASSES: RangeInclusive<usize> = 16..=256;
/// Errors, or warnings, that are shown. Further errors are only counted.
pub const MESSAGES: usize = 50;
/// As many as the table of a self-booting disk holds.
pub const PARTS: usize = 56;
pub const RESERVED_AREAS: usize = 256;
