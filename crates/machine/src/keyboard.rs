//! The keyboard. It has one latch, so each key replaces the last, and auto-repeat only sets the strobe again.
//! Pasted text waits in a queue, which a real machine does not have, so that none of it is lost.
//!
//! Source: Jim Sather, *Understanding the Apple IIe*, chapter 7.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

const STROBE: u8 = 0x80;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Keyboard {
    /// The last key, with bit 7 set until the program takes it.
    pub latch: u8,
    /// Whether any key is down.
    pub held: bool,
    pub queue: VecDeque<u8>,
}

impl Keyboard {
    pub(crate) fn press(&mut self, key: u8) {
        self.latch = key | STROBE;
        self.held = true;
    }

    pub(crate) fn type_keys(&mut self, keys: &[u8]) {
        let idle = self.queue.is_empty();
        self.queue.extend(keys);
        if idle {
            self.poll();
        }
    }

    /// What the next read of `$C000` will give.
    #[inline]
    pub(crate) fn peek(&self) -> u8 {
        match self.queue.front() {
            Some(key) if self.latch & STROBE == 0 => key | STROBE,
            _ => self.latch,
        }
    }

    /// A queued key waits until the program looks for one, so clearing the strobe twice cannot drop it.
    #[inline]
    pub(crate) fn poll(&mut self) -> u8 {
        if self.latch & STROBE == 0
            && let Some(key) = self.queue.pop_front()
        {
            self.latch = key | STROBE;
        }
        self.latch
    }

    #[inline]
    pub(crate) fn clear_strobe(&mut self) {
        self.latch &= !STROBE;
    }
}
