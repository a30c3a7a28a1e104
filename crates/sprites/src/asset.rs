//! What every converter gives.

use std::ops::Range;

/// Bytes that work at any address, and the names that go with them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Asset {
    pub bytes: Vec<u8>,
    /// Places in the bytes, in order.
    pub labels: Vec<Label>,
    pub constants: Vec<Constant>,
    /// The parts that are 65C02 instructions, in order.
    pub code: Vec<Range<usize>>,
    /// Whether it must be in auxiliary memory too, which `DH_INIT` does for what is before `DH_END`.
    pub in_both_banks: bool,
}

/// The asset's label, an underscore and `suffix` name the byte at `offset`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub suffix: String,
    pub offset: usize,
}

/// The asset's label, an underscore and `suffix` stand for `value`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Constant {
    pub suffix: String,
    pub value: i32,
}

impl Constant {
    pub fn count(suffix: &str, count: usize) -> Self {
        Self {
            suffix: suffix.into(),
            value: count as i32,
        }
    }
}
