//! Conditions on breakpoints, such as `x == $8B && PAGE2` or `[aux/2000] & 1 || line >= 96`.

use std::{fmt, iter::Peekable, vec};

use dhr_machine::{Machine, Switch};

use crate::{Error, Region, Register, Symbols, refuse};

const LONGEST: usize = 500;
/// From the loosest binding to the tightest. Unlike C, `p & 1 == 0` masks first.
const OPERATORS: [&[(&str, Operator)]; 5] = [
    &[("||", |a, b| (a != 0 || b != 0).into())],
    &[("&&", |a, b| (a != 0 && b != 0).into())],
    &[
        ("==", |a, b| (a == b).into()),
        ("=", |a, b| (a == b).into()),
        ("!=", |a, b| (a != b).into()),
        ("<=", |a, b| (a <= b).into()),
        (">=", |a, b| (a >= b).into()),
        ("<", |a, b| (a < b).into()),
        (">", |a, b| (a > b).into()),
    ],
    &[
        ("&", |a, b| a & b),
        ("|", |a, b| a | b),
        ("^", |a, b| a ^ b),
    ],
    &[("+", i64::wrapping_add), ("-", i64::wrapping_sub)],
];
const COMPARISONS: usize = 2;
/// The status register's bits, from bit 0.
const FLAGS: [&str; 8] = ["c", "z", "i", "d", "", "", "v", "n"];

type Operator = fn(i64, i64) -> i64;

#[derive(Clone, Debug)]
pub struct Condition {
    text: String,
    expression: Expression,
    /// The words that are not constants.
    variables: Vec<(String, Expression)>,
}

#[derive(Clone, Debug)]
enum Expression {
    Number(i64),
    /// Bare digits: decimal beside a count or coordinate, and otherwise hex.
    Digits {
        hex: i64,
        decimal: i64,
    },
    Register(Register),
    Flag(usize),
    Switch(Switch),
    Count(fn(&Machine) -> i64),
    /// The cycles of the last run.
    Took(u64),
    /// Lowest byte first.
    Memory(Region),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

impl Condition {
    pub(crate) fn parse(text: &str, symbols: &Symbols, took: Option<u64>) -> Result<Self, Error> {
        if text.len() > LONGEST {
            refuse!("a condition can have at most {LONGEST} characters");
        }
        let mut parser = Parser {
            tokens: tokens(text).into_iter().peekable(),
            symbols,
            took,
            variables: Vec::new(),
        };
        let expression = parser.binary(0)?;
        match parser.tokens.next() {
            Some(extra) => refuse!("'{extra}' was not expected in the condition"),
            None => Ok(Self {
                text: text.trim().into(),
                expression,
                variables: parser.variables,
            }),
        }
    }

    pub fn holds(&self, machine: &Machine) -> bool {
        self.expression.value(machine) != 0
    }

    /// What each register, flag, switch or byte in it is now: `a = $0F, took = 17`.
    pub(crate) fn terms(&self, machine: &Machine) -> String {
        let term = |(word, term): &(String, Expression)| match term {
            Expression::Register(_) | Expression::Memory(_) => {
                format!("{word} = ${:02X}", term.value(machine))
            }
            _ => format!("{word} = {}", term.value(machine)),
        };
        self.variables
            .iter()
            .map(term)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

impl Expression {
    fn value(&self, machine: &Machine) -> i64 {
        match self {
            Self::Number(value) | Self::Digits { hex: value, .. } => *value,
            Self::Register(register) => register.get(machine.registers()).into(),
            Self::Flag(bit) => (machine.registers().p >> bit & 1).into(),
            Self::Switch(switch) => machine.switches().get(*switch).into(),
            Self::Count(count) => count(machine),
            Self::Took(cycles) => *cycles as i64,
            Self::Memory(region) => {
                let bytes = region
                    .offsets()
                    .rev()
                    .map(|offset| region.start.with_offset(offset).peek(machine));
                bytes.fold(0, |value, byte| value << 8 | i64::from(byte))
            }
            Self::Not(inner) => (inner.value(machine) == 0).into(),
            Self::Binary(operator, sides) => {
                operator(sides[0].operand(machine), sides[1].operand(machine))
            }
        }
    }

    /// [`Self::value`] without a call for the commonest kinds, since a hot loop may ask at every instruction.
    #[inline(always)]
    fn operand(&self, machine: &Machine) -> i64 {
        match self {
            Self::Number(value) | Self::Digits { hex: value, .. } => *value,
            Self::Register(register) => register.get(machine.registers()).into(),
            _ => self.value(machine),
        }
    }

    fn counts(&self) -> bool {
        matches!(self, Self::Count(_) | Self::Took(_))
            || matches!(self, Self::Binary(_, sides) if sides.iter().any(Self::counts))
    }

    fn read_as_decimal(&mut self) {
        match self {
            Self::Digits { decimal, .. } => *self = Self::Number(*decimal),
            Self::Binary(_, sides) => sides.iter_mut().for_each(Self::read_as_decimal),
            _ => {}
        }
    }
}

fn tokens(text: &str) -> Vec<&str> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let is_word = |letter: char| !letter.is_whitespace() && !"|&=!<>^+-()[".contains(letter);
        let mut operators = OPERATORS
            .iter()
            .copied()
            .flatten()
            .map(|(symbol, _)| *symbol);
        let length = match operators.find(|symbol| rest.starts_with(symbol)) {
            Some(symbol) => symbol.len(),
            None if first == '[' => rest.find(']').map_or(rest.len(), |end| end + 1),
            None if is_word(first) => rest.find(|letter| !is_word(letter)).unwrap_or(rest.len()),
            None => first.len_utf8(),
        };
        tokens.push(&rest[..length]);
        rest = rest[length..].trim_start();
    }
    tokens
}

struct Parser<'a> {
    tokens: Peekable<vec::IntoIter<&'a str>>,
    symbols: &'a Symbols,
    took: Option<u64>,
    variables: Vec<(String, Expression)>,
}

impl Parser<'_> {
    fn binary(&mut self, level: usize) -> Result<Expression, Error> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.operand();
        };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators
            .iter()
            .find(|(symbol, _)| self.tokens.next_if_eq(symbol).is_some())
        {
            left = Expression::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        if level == COMPARISONS && left.counts() {
            left.read_as_decimal();
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Expression, Error> {
        match self.tokens.next() {
            None => refuse!("the condition ends too soon"),
            Some("!") => Ok(Expression::Not(Box::new(self.operand()?))),
            Some("(") => match (self.binary(0)?, self.tokens.next()) {
                (inner, Some(")")) => Ok(inner),
                _ => refuse!("a ')' is missing from the condition"),
            },
            Some(word) => self.word(word).inspect(|term| {
                if !matches!(term, Expression::Number(_) | Expression::Digits { .. }) {
                    self.variables.push((word.into(), term.clone()));
                }
            }),
        }
    }

    fn word(&self, word: &str) -> Result<Expression, Error> {
        if let Some(rest) = word.strip_prefix('[') {
            let Some(inside) = rest.strip_suffix(']') else {
                refuse!("a ']' is missing from the condition")
            };
            return match self.symbols.region(inside)? {
                region if region.offsets().len() > 4 => refuse!("{word} is more than four bytes"),
                region => Ok(Expression::Memory(region)),
            };
        }
        let lower = word.to_lowercase();
        let in_radix = |prefix, radix| i64::from_str_radix(word.strip_prefix(prefix)?, radix).ok();
        let known = (word.parse().ok().map(Expression::Register))
            .or_else(|| {
                FLAGS
                    .iter()
                    .position(|flag| *flag == lower)
                    .map(Expression::Flag)
            })
            .or_else(|| {
                Switch::ALL
                    .into_iter()
                    .find(|switch| switch.name().eq_ignore_ascii_case(word))
                    .map(Expression::Switch)
            })
            .or_else(|| count_called(&lower).map(Expression::Count))
            .or_else(|| self.took.filter(|_| lower == "took").map(Expression::Took))
            .or_else(|| {
                Some(Expression::Digits {
                    hex: in_radix("", 16)?,
                    decimal: in_radix("", 10)?,
                })
            })
            .or_else(|| {
                [("$", 16), ("#$", 16), ("#", 10), ("%", 2)]
                    .into_iter()
                    .find_map(|(prefix, radix)| in_radix(prefix, radix))
                    .map(Expression::Number)
            });
        match known.or_else(|| {
            Some(Expression::Number(
                self.symbols.address(word).ok()?.offset.into(),
            ))
        }) {
            Some(expression) => Ok(expression),
            None => refuse!("'{word}' is not a register, flag, switch, label or number"),
        }
    }
}

fn count_called(name: &str) -> Option<fn(&Machine) -> i64> {
    Some(match name {
        "line" => |machine| machine.beam().line.into(),
        "column" => |machine| machine.beam().column.into(),
        "cycles" => |machine| machine.cycles() as i64,
        _ => return None,
    })
}

impl PartialEq for Condition {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
