//! What every converter gives.

use std::ops::Range;

/// Bytes that work at any address, and the names that go with them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Asset {
    pub bytes: Vec<u8>,
    /// Places in the bytes, in order.
    pub labels: Vec<Name>,
    pub constants: Vec<Name>,
    /// The parts that are 65C02 instructions, in order.
    pub code: Vec<Range<usize>>,
    /// Whether it must be in auxiliary memory too, which `DH_INIT` does for what is before `DH_END`.
    pub in_both_banks: bool,
}

/// The asset's label, an underscore and `suffix` stand for `value`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    pub suffix: String,
    pub value: usize,
}

impl Name {
    pub fn new(suffix: impl Into<String>, value: usize) -> Self {
        Self {
            suffix: suffix.into(),
            value,
        }
    }
}
