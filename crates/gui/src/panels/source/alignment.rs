//! Which line of an earlier text each line of a buffer was, so that the margin stays right while the user types.

use std::sync::Arc;

use dhr_program::LineMap;

use super::buffer::Buffer;

pub struct Alignment {
    pub lines: LineMap,
    earlier: Arc<str>,
    revision: u64,
}

impl Alignment {
    pub fn new(earlier: Arc<str>, buffer: &Buffer) -> Self {
        Self {
            lines: LineMap::new(&earlier, buffer.text()),
            earlier,
            revision: buffer.revision(),
        }
    }

    pub fn refresh(&mut self, buffer: &Buffer) {
        if self.revision != buffer.revision() {
            *self = Self::new(self.earlier.clone(), buffer);
        }
    }
}
