//! The bytes so far, and the address of the next.

use dhr_program::Span;

use crate::{diagnostic::Position, limits, problem::Problem};

/// Where Merlin puts a program that has no `ORG`.
const DEFAULT_ORIGIN: i32 = 0x8000;
const END_OF_MEMORY: i32 = 0x10000;

pub struct Output {
    pub bytes: Vec<u8>,
    pub spans: Vec<Span>,
    pub address: i32,
    /// What a bare `ORG` counts from.
    first_origin: Option<u16>,
    /// How many bytes come before the current part.
    part_start: usize,
    /// Inside `DUM`, the address to go back to.
    suspended: Option<i32>,
    /// The checksum of the bytes so far.
    pub parity: u8,
    /// Bytes given, whether or not they were kept.
    produced: usize,
}

impl Output {
    pub fn new() -> Self {
        let (bytes, spans) = (Vec::new(), Vec::new());
        Self {
            bytes,
            spans,
            address: DEFAULT_ORIGIN,
            first_origin: None,
            part_start: 0,
            suspended: None,
            parity: 0,
            produced: 0,
        }
    }

    /// The address of the first byte.
    pub fn origin(&self) -> u16 {
        self.spans
            .first()
            .map_or(self.suspended.unwrap_or(self.address) as u16, |span| {
                span.address
            })
    }

    pub fn has_origin(&self) -> bool {
        self.first_origin.is_some()
    }

    /// With no address, goes back to where the program would be had it kept to its first `ORG`.
    pub fn set_origin(&mut self, address: Option<u16>) {
        let first = self
            .first_origin
            .or(address.filter(|_| self.bytes.is_empty()))
            .unwrap_or(self.origin());
        let size = self.bytes.len() - self.part_start;
        self.address = address.map_or(i32::from(first) + size as i32, i32::from);
        if self.suspended.is_none() {
            self.first_origin = Some(first);
        }
    }

    pub fn begin_part(&mut self, address: u16) {
        self.part_start = self.bytes.len();
        self.first_origin = Some(address);
        self.address = address.into();
    }

    pub fn begin_dummy(&mut self, address: i32) {
        self.suspended.get_or_insert(self.address);
        self.address = address;
    }

    pub fn end_dummy(&mut self) {
        self.address = self.suspended.take().unwrap_or(self.address);
    }

    pub fn emit(
        &mut self,
        bytes: &[u8],
        is_code: bool,
        Position { place, expansion }: Position,
    ) -> Result<(), Problem> {
        let (address, size) = (self.address, bytes.len());
        self.address = address.wrapping_add(size as i32);
        if self.suspended.is_some() || size == 0 {
            return Ok(());
        }
        self.produced += size;
        if self.produced > limits::OUTPUT_SIZE {
            return Err(Problem::TooMuchOutput);
        }
        let offset = Some(self.bytes.len());
        self.spans.push(Span {
            address: address as u16,
            size,
            offset,
            is_code,
            place,
            expansion,
        });
        self.bytes.extend(bytes);
        self.parity ^= parity(bytes);
        // Of the lines that lie past $FFFF, only the first gets the error.
        if self.address > END_OF_MEMORY {
            self.address %= END_OF_MEMORY;
            return Err(Problem::PastEndOfMemory);
        }
        Ok(())
    }

    /// `DS`. A negative count takes bytes back.
    pub fn reserve(&mut self, count: i32, fill: u8, position: Position) -> Result<(), Problem> {
        if self.suspended.is_some() {
            self.address = self.address.wrapping_add(count);
            Ok(())
        } else if count < 0 {
            self.take_back(count.unsigned_abs())
        } else if count > END_OF_MEMORY {
            Err(Problem::PastEndOfMemory)
        } else {
            self.emit(&vec![fill; count as usize], false, position)
        }
    }

    fn take_back(&mut self, count: u32) -> Result<(), Problem> {
        let kept = self
            .bytes
            .len()
            .checked_sub(count as usize)
            .filter(|&kept| kept >= self.part_start && count as i32 <= self.address);
        let kept = kept.ok_or(Problem::BeforeStart(count))?;
        self.parity ^= parity(&self.bytes.split_off(kept));
        self.address -= count as i32;
        self.spans
            .truncate(self.spans.partition_point(|span| span.offset < Some(kept)));
        if let Some(Span {
            offset: Some(offset),
            size,
            ..
        }) = self.spans.last_mut()
        {
            *size = kept - *offset;
        }
        Ok(())
    }
}

fn parity(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |parity, byte| parity ^ byte)
}
