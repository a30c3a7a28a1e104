//! Addresses, ranges and positions as they are typed.

use dhr_machine::Bank;

use super::{positions::Position, table::Symbols};
use crate::{
    address::{Address, Region},
    error::{Error, refuse},
};

/// How many of a range's dots are tried as the one between its start and end.
const MOST_DOTS: usize = 8;

impl Symbols {
    /// A label or hex number, with an optional bank in front and hex offsets after it.
    pub fn address(&self, text: &str) -> Result<Address, Error> {
        let (bank, rest) = match text.trim().split_once('/') {
            Some((name, rest)) => match Bank::named(name) {
                Some(bank) => (Some(bank), rest),
                None => refuse!("'{name}' is not a bank: use main/, aux/, main1/ or aux1/"),
            },
            None => (None, text.trim()),
        };
        let signs = std::iter::once("+").chain(rest.matches(['+', '-']));
        let mut sum = 0;
        for (sign, term) in signs.zip(rest.split(['+', '-'])) {
            let value = i64::from(self.term(term.trim())?);
            sum += if sign == "+" { value } else { -value };
        }
        match u16::try_from(sum) {
            Ok(offset) => Ok(Address { bank, offset }),
            Err(_) => refuse!("{rest} is outside $0000-$FFFF"),
        }
    }

    /// The user's labels come before hex, and the firmware's after it.
    fn term(&self, text: &str) -> Result<u16, Error> {
        let digits = text
            .strip_prefix('$')
            .or_else(|| text.strip_prefix("0x"))
            .unwrap_or(text);
        let is_hex = !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let label = if is_hex {
            self.user_value(text)
        } else {
            self.value_of(text)
        };
        match label.or_else(|| u16::from_str_radix(digits, 16).ok()) {
            Some(value) => Ok(value),
            None if is_hex => refuse!("{text} is past $FFFF"),
            None if text.is_empty() => refuse!("an address is missing"),
            None => refuse!("'{text}' is neither a hex address nor a known label"),
        }
    }

    /// `START.END`, or one address.
    pub fn region(&self, text: &str) -> Result<Region, Error> {
        // A label may have dots of its own.
        let mut ends = self.address(text).map(|address| (address, address));
        for (dot, _) in text.match_indices('.').take(MOST_DOTS) {
            ends = ends
                .or_else(|_| Ok((self.address(&text[..dot])?, self.address(&text[dot + 1..])?)));
        }
        let (start, end) = ends?;
        if end.bank.is_some() && end.bank != start.bank {
            refuse!("the range {text} must lie in one bank, which is named before its start");
        }
        if end.offset < start.offset {
            refuse!("the range {text} ends before it starts");
        }
        Ok(Region {
            start,
            end: end.offset,
        })
    }

    /// An address, `FILE:LINE`, or a BASIC line as `]100`.
    pub fn position(&self, text: &str) -> Result<Position, Error> {
        if let Some(Ok(number)) = text.trim().strip_prefix(']').map(str::parse) {
            return Ok(Position::BasicLine(number));
        }
        let address = self.address(text);
        if address.is_err()
            && let Some((path, line)) = text.trim().rsplit_once(':')
            && let Ok(line) = line.parse()
        {
            let position = Position::Line {
                path: path.into(),
                line,
            };
            self.locate_or_refuse(&position)?;
            return Ok(position);
        }
        let address = address?;
        let has_label = Self::default().address(text) != Ok(address);
        Ok(if has_label {
            Position::Label(text.trim().into())
        } else {
            Position::Address(address)
        })
    }
}
