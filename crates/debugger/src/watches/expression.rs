//! Something to look at, and how to show it: `LIVES`, `SCORE.SCORE+2 as bcd`, `x + 1 as decimal`.

use std::fmt;

use dhr_machine::Machine;

use crate::{
    address::Region,
    error::{Error, refuse},
    expression::Expression,
    symbols::Symbols,
};

const MOST_BYTES: usize = 256;
/// Text that is named by its address alone ends at a zero, or after this many characters.
const USUAL_TEXT: u16 = 40;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::EnumString,
    strum::Display,
    strum::VariantArray,
)]
#[strum(ascii_case_insensitive)]
pub enum Format {
    #[default]
    #[strum(to_string = "bytes", serialize = "byte", serialize = "hex")]
    Bytes,
    #[strum(to_string = "words", serialize = "word")]
    Words,
    #[strum(to_string = "decimal")]
    Decimal,
    #[strum(to_string = "BCD")]
    Bcd,
    #[strum(to_string = "text")]
    Text,
}

#[derive(Clone, Debug)]
pub struct WatchExpression {
    /// Without the format.
    pub text: String,
    pub format: Format,
    subject: Subject,
}

#[derive(Clone, Debug)]
enum Subject {
    /// An address or a range stands for the bytes there.
    Memory(Region),
    Value(Expression),
}

impl WatchExpression {
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, Error> {
        let text = text.trim();
        let (text, format) = match without_format(text) {
            Some((text, format)) => match format.parse() {
                Ok(format) => (text, Some(format)),
                Err(_) => refuse!("the formats are bytes, words, decimal, bcd and text"),
            },
            None => (text, None),
        };
        let subject = match (Expression::parse(text, symbols), symbols.region(text)) {
            (Ok(expression), _) if !expression.is_constant() => Subject::Value(expression),
            (_, Ok(region)) if region.offsets().len() > MOST_BYTES => {
                refuse!("{text} is more than {MOST_BYTES} bytes")
            }
            (_, Ok(region)) => Subject::Memory(region),
            (Ok(expression), _) => Subject::Value(expression),
            (Err(error), _)
                if text.contains(|letter: char| letter == '[' || letter.is_whitespace()) =>
            {
                return Err(error);
            }
            (_, Err(error)) => return Err(error),
        };
        let usual = match &subject {
            Subject::Value(expression) if expression.is_count() => Format::Decimal,
            _ => Format::Bytes,
        };
        Ok(Self {
            text: text.into(),
            format: format.unwrap_or(usual),
            subject,
        })
    }

    /// The memory that it shows, if it is an address or a range.
    pub fn region(&self) -> Option<Region> {
        let Subject::Memory(region) = self.subject else {
            return None;
        };
        let length = region.offsets().len() as u16;
        let length = match self.format {
            Format::Words => length.next_multiple_of(2),
            Format::Text if length == 1 => USUAL_TEXT,
            _ => length,
        };
        let end = region.start.offset.saturating_add(length - 1);
        Some(Region { end, ..region })
    }

    /// Lowest first.
    fn bytes(&self, machine: &Machine) -> Vec<u8> {
        match &self.subject {
            Subject::Memory(named) => {
                let mut bytes = self.region().unwrap_or(*named).peek(machine);
                if self.format == Format::Text && named.offsets().len() == 1 {
                    let end = bytes.iter().position(|&byte| byte == 0);
                    bytes.truncate(end.unwrap_or(bytes.len()));
                }
                bytes
            }
            Subject::Value(expression) => {
                let value = expression.value(machine);
                let length = (value | 1).cast_unsigned().ilog2() as usize / 8 + 1;
                value.to_le_bytes()[..length].into()
            }
        }
    }

    /// What a graph plots. Of several bytes or words, that is the first.
    pub fn number(&self, machine: &Machine) -> i64 {
        let bytes = || self.bytes(machine).into_iter().map(i64::from);
        let lowest_first = |count| bytes().take(count).rfold(0, |sum, byte| sum << 8 | byte);
        match (&self.subject, self.format) {
            (_, Format::Bcd) => {
                (bytes().take(8)).rfold(0, |sum, byte| sum * 100 + byte / 16 * 10 + byte % 16)
            }
            (Subject::Value(expression), _) => expression.value(machine),
            (_, Format::Bytes | Format::Text) => lowest_first(1),
            (_, Format::Words) => lowest_first(2),
            (_, Format::Decimal) => lowest_first(4),
        }
    }

    pub fn show(&self, machine: &Machine) -> String {
        let bytes = self.bytes(machine);
        let number = || self.number(machine);
        let digits = |bytes: &[u8]| {
            let pairs: Vec<_> = bytes.iter().rev().map(|it| format!("{it:02X}")).collect();
            pairs.concat()
        };
        let each = |size, show: &dyn Fn(&[u8]) -> String| {
            let shown: Vec<_> = bytes.chunks(size).map(show).collect();
            shown.join(" ")
        };
        match (&self.subject, self.format) {
            (_, Format::Text) => bytes.iter().map(|&byte| character(byte)).collect(),
            (_, Format::Bcd) => digits(&bytes),
            (Subject::Memory(_), Format::Bytes) => each(1, &|byte| format!("${}", digits(byte))),
            (Subject::Memory(_), Format::Words) => each(2, &|word| format!("${}", digits(word))),
            (Subject::Memory(_), _) if bytes.len() > 4 => each(1, &|byte| byte[0].to_string()),
            (_, Format::Bytes) if number() >= 0 => format!("${}", digits(&bytes)),
            (_, Format::Words) if number() >= 0 => format!("${:04X}", number()),
            _ => number().to_string(),
        }
    }
}

/// What comes before `as`, and the word after it.
fn without_format(text: &str) -> Option<(&str, &str)> {
    let (rest, format) = text.rsplit_once(char::is_whitespace)?;
    let (rest, keyword) = rest.trim_end().rsplit_once(char::is_whitespace)?;
    keyword
        .eq_ignore_ascii_case("as")
        .then_some((rest.trim_end(), format))
}

/// A byte as text, whatever its high bit.
fn character(byte: u8) -> char {
    match char::from(byte & 0x7F) {
        control if control.is_control() => '·',
        printable => printable,
    }
}

/// As it is typed.
impl fmt::Display for WatchExpression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} as {}", self.text, self.format)
    }
}
