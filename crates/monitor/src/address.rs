//! Addresses, with the bank that may stand in front of them.

use std::fmt;

use dhr_banks::Bank;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    /// `None` means what the CPU sees.
    pub bank: Option<Bank>,
    pub offset: u16,
}

impl From<u16> for Address {
    fn from(offset: u16) -> Self {
        Self { bank: None, offset }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(bank) = self.bank {
            write!(f, "{}/", bank.name())?;
        }
        write!(f, "{:04X}", self.offset)
    }
}

/// An address as it was written, which may lie past the end of memory.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Number {
    pub bank: Option<Bank>,
    pub value: usize,
    pub digits: usize,
}

impl Number {
    /// Splits `aux/$2000` or the like from the front of a text.
    pub fn split(text: &str) -> Option<(Self, &str)> {
        let slash = text.bytes().take("main1/".len()).position(|c| c == b'/');
        let (bank, text) = match slash.map(|at| (&text[..at], &text[at + 1..])) {
            // Tools for the IIGS put its bank 0 in front.
            Some(("00", rest)) => (None, rest),
            Some((name, rest)) => Bank::named(name).map_or((None, text), |bank| (Some(bank), rest)),
            None => (None, text),
        };
        let text = text
            .strip_prefix('$')
            .or(text.strip_prefix("0x"))
            .unwrap_or(text);
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_hexdigit).count());
        let value = u32::from_str_radix(digits, 16).ok()?.min(i32::MAX as u32) as usize;
        Some((
            Self {
                bank,
                value,
                digits: digits.len(),
            },
            rest,
        ))
    }

    pub fn plus(self, count: usize) -> Self {
        Self {
            value: self.value + count,
            ..self
        }
    }

    /// The start of `size` bytes, all of which must lie in memory.
    pub fn address(self, size: usize) -> Result<Address, String> {
        match u16::try_from(self.value) {
            Err(_) => Err(format!(
                "${:X} is past $FFFF, the end of memory",
                self.value
            )),
            Ok(offset) if self.value + size <= 0x1_0000 => Ok(Address {
                bank: self.bank,
                offset,
            }),
            Ok(offset) => Err(format!(
                "{size} bytes from ${offset:04X} would go past $FFFF, the end of memory"
            )),
        }
    }
}
