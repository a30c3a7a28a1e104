//! A sequence of bit cells. As a track, it wraps around: the first cell follows the last.

use std::array;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Bits {
    /// The first cell is the top bit. Bits past `len` are zero, so that equal runs compare equal.
    bytes: Vec<u8>,
    len: usize,
}

impl Bits {
    pub fn zeros(len: usize) -> Self {
        Self {
            bytes: vec![0; len.div_ceil(8)],
            len,
        }
    }

    /// The first `len` bits of `bytes`, if there are so many.
    pub fn from_bytes(bytes: &[u8], len: usize) -> Option<Self> {
        let mut bytes = bytes.get(..len.div_ceil(8))?.to_vec();
        let spare = bytes.len() * 8 - len;
        if let Some(last) = bytes.last_mut() {
            *last &= 0xFF << spare;
        }
        Some(Self { bytes, len })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn get(&self, position: usize) -> bool {
        self.bytes[position / 8] << (position % 8) >= 0x80
    }

    pub fn push(&mut self, bit: bool) {
        if self.len.is_multiple_of(8) {
            self.bytes.push(0);
        }
        self.bytes[self.len / 8] |= u8::from(bit) << (7 - self.len % 8);
        self.len += 1;
    }

    pub fn push_nibbles(&mut self, nibbles: &[u8]) {
        let offset = self.len % 8;
        for &nibble in nibbles {
            match self.bytes.last_mut() {
                Some(last) if offset > 0 => {
                    *last |= nibble >> offset;
                    self.bytes.push(nibble << (8 - offset));
                }
                _ => self.bytes.push(nibble),
            }
        }
        self.len += 8 * nibbles.len();
    }

    /// Each is $FF and two zeros. A few of them bring a reader into step wherever it began.
    pub fn push_syncs(&mut self, count: usize) {
        for _ in 0..count {
            self.push_nibbles(&[0xFF]);
            self.push(false);
            self.push(false);
        }
    }

    /// Replaces the cells from `start` on, wrapping around.
    pub fn overwrite(&mut self, start: usize, new: &Self) {
        for index in 0..new.len {
            let position = (start + index) % self.len;
            let (byte, shift) = (&mut self.bytes[position / 8], 7 - position % 8);
            *byte = *byte & !(1 << shift) | u8::from(new.get(index)) << shift;
        }
    }

    /// What a controller would read in two turns from `start`, so that every field is seen whole
    /// and in step.
    pub fn nibbles(&self, start: usize) -> Nibbles<'_> {
        Nibbles {
            bits: self,
            position: start,
            end: start + 2 * self.len,
        }
    }

    /// Eight cells from `position` on, wrapping around.
    #[inline]
    pub fn byte_at(&self, position: usize) -> u8 {
        match self.bytes.get(position / 8..position / 8 + 3) {
            Some(&[high, low, _]) => (u16::from_be_bytes([high, low]) << (position % 8) >> 8) as u8,
            _ => self.byte_past_end(position),
        }
    }

    /// 64 cells from `position` on, wrapping around.
    #[inline]
    pub fn word_at(&self, position: usize) -> u64 {
        match self.bytes.get(position / 8..).and_then(<[u8]>::first_chunk) {
            Some(&bytes) => (u128::from_be_bytes(bytes) << (position % 8) >> 64) as u64,
            None => u64::from_be_bytes(array::from_fn(|byte| self.byte_at(position + 8 * byte))),
        }
    }

    #[cold]
    fn byte_past_end(&self, position: usize) -> u8 {
        if position >= self.len {
            return self.byte_at(position % self.len);
        }
        (position..position + 8).fold(0, |byte, at| byte << 1 | u8::from(self.get(at % self.len)))
    }
}

/// Groups of eight cells that start with a one.
#[derive(Clone)]
pub struct Nibbles<'a> {
    bits: &'a Bits,
    position: usize,
    end: usize,
}

impl Nibbles<'_> {
    /// The cell after the last nibble given. It goes on counting in the second turn.
    pub fn position(&self) -> usize {
        self.position
    }
}

impl Iterator for Nibbles<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        while self.position < self.end {
            let byte = self.bits.byte_at(self.position);
            if byte >= 0x80 {
                self.position += 8;
                return Some(byte);
            }
            self.position += byte.leading_zeros() as usize;
        }
        None
    }
}
