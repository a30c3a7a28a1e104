//! Addresses, ranges and spots as they are typed.

use super::Symbols;
use crate::{Address, Condition, Error, Region, Spot, address::BANK_NAMES, refuse};

impl Symbols {
    /// A label or hex number, with an optional bank in front and hex offsets after it.
    pub fn address(&self, text: &str) -> Result<Address, Error> {
        let (bank, rest) = match text.trim().split_once('/') {
            Some((name, rest)) => match BANK_NAMES
                .iter()
                .find(|(known, _)| known.eq_ignore_ascii_case(name))
            {
                Some(&(_, bank)) => (Some(bank), rest),
                None => refuse!("'{name}' is not a bank: use main/, aux/, main1/ or aux1/"),
            },
            None => (None, text.trim()),
        };
        let mut terms = rest
            .split(['+', '-'])
            .map(|term| self.term(term.trim()).map(i64::from));
        let mut sum = terms.next().unwrap_or(Ok(0))?;
        for (sign, term) in rest.matches(['+', '-']).zip(terms) {
            sum += if sign == "+" { term? } else { -term? };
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
        let mut outcome = self.address(text).map(Region::from);
        for (dot, _) in text.match_indices('.').take(8) {
            outcome = outcome.or_else(|_| {
                Ok(Region {
                    start: self.address(&text[..dot])?,
                    end: self.address(&text[dot + 1..])?.offset,
                })
            });
        }
        match outcome? {
            region if region.end < region.start.offset => {
                refuse!("the range {text} ends before it starts")
            }
            region => Ok(region),
        }
    }

    /// An address, or `FILE:LINE`.
    pub fn spot(&self, text: &str) -> Result<Spot, Error> {
        let address = self.address(text);
        if address.is_err()
            && let Some((path, line)) = text.trim().rsplit_once(':')
            && let Ok(line) = line.parse()
        {
            let spot = Spot::Line {
                path: path.into(),
                line,
            };
            if self.sites(&spot).is_empty() {
                refuse!("the program has no code at or after {text}");
            }
            return Ok(spot);
        }
        let address = address?;
        Ok(if Self::default().address(text).ok() == Some(address) {
            Spot::Address(address)
        } else {
            Spot::Label(text.trim().into())
        })
    }

    pub fn condition(&self, text: &str) -> Result<Condition, Error> {
        Condition::parse(text, self, None)
    }
}
