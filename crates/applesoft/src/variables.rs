//! A running program's variables and arrays.

use std::fmt;

use crate::{
    interpreter::{ARYTAB, Memory, STREND, VARTAB},
    line::character,
};

/// A name of two bytes and a value of five.
const VARIABLE_SIZE: u16 = 7;
const RAM_END: u16 = 0xC000;

#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    /// The two letters that count, and any `$` or `%`.
    pub name: String,
    /// An array's highest subscripts, as in its `DIM`. A simple variable has none.
    pub bounds: Vec<u16>,
    /// In an array, the first subscript changes fastest.
    pub values: Vec<Value>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Real(f64),
    Integer(i16),
    Text(String),
}

#[derive(Clone, Copy)]
enum Type {
    Real,
    Integer,
    Text,
}

/// The simple variables and then the arrays, each in the order in which they were made.
pub fn variables(memory: &Memory<impl Fn(u16) -> u8>) -> Vec<Variable> {
    let [simple, arrays, end] = [VARTAB, ARYTAB, STREND].map(|pointer| memory.word(pointer));
    let mut variables = Vec::new();
    if !memory.has_basic() || simple > arrays || arrays > end || end > RAM_END {
        return variables;
    }
    for at in (simple..arrays).step_by(VARIABLE_SIZE.into()) {
        if let Some((name, kind)) = name(memory, at) {
            variables.push(Variable {
                name,
                bounds: Vec::new(),
                values: vec![kind.read(memory, at + 2)],
            });
        }
    }
    let mut at = arrays;
    while at < end
        && let Some(next) = at
            .checked_add(memory.word(at + 2))
            .filter(|next| (at + 1..=end).contains(next))
        && let Some((name, kind)) = name(memory, at)
    {
        // The number of elements along each dimension, high byte first, from the last dimension to the first.
        let count = u16::from(memory.byte(at + 4));
        let bound = |dimension: u16| {
            memory
                .word(at + 5 + 2 * dimension)
                .swap_bytes()
                .saturating_sub(1)
        };
        let elements = (at + 5 + 2 * count..next).step_by(kind.size());
        variables.push(Variable {
            name,
            bounds: (0..count).rev().map(bound).collect(),
            values: elements.map(|element| kind.read(memory, element)).collect(),
        });
        at = next;
    }
    variables
}

/// `None` for a function that was made with `DEF FN`.
fn name(memory: &Memory<impl Fn(u16) -> u8>, at: u16) -> Option<(String, Type)> {
    let letters = memory.word(at).to_le_bytes();
    let (kind, suffix) = match letters.map(|letter| letter >= 0x80) {
        [false, false] => (Type::Real, ""),
        [false, true] => (Type::Text, "$"),
        [true, true] => (Type::Integer, "%"),
        [true, false] => return None,
    };
    let name: String = letters
        .into_iter()
        .filter(|letter| letter & 0x7F != 0)
        .map(character)
        .collect();
    Some((name + suffix, kind))
}

impl Type {
    /// Of an array's element.
    fn size(self) -> usize {
        match self {
            Self::Real => 5,
            Self::Integer => 2,
            Self::Text => 3,
        }
    }

    fn read(self, memory: &Memory<impl Fn(u16) -> u8>, at: u16) -> Value {
        match self {
            Self::Integer => Value::Integer(memory.word(at).swap_bytes() as i16),
            Self::Text => {
                let (length, text) = (memory.byte(at), memory.word(at + 1));
                Value::Text(
                    (text..=u16::MAX)
                        .take(length.into())
                        .map(|at| character(memory.byte(at)))
                        .collect(),
                )
            }
            Self::Real => Value::Real(real([0, 1, 2, 3, 4].map(|offset| memory.byte(at + offset)))),
        }
    }
}

/// An exponent plus 128, and a fraction from one half to one whose top bit has been replaced by the sign.
fn real([exponent, fraction @ ..]: [u8; 5]) -> f64 {
    const SIGN: u32 = 1 << 31;
    if exponent == 0 {
        return 0.0;
    }
    let fraction = u32::from_be_bytes(fraction);
    let magnitude = f64::from(fraction | SIGN) * 2f64.powi(i32::from(exponent) - 128 - 32);
    if fraction & SIGN == 0 {
        magnitude
    } else {
        -magnitude
    }
}

impl Variable {
    /// Only a name's first two characters and its type count.
    pub fn is_called(&self, name: &str) -> bool {
        let letters = name.trim_end_matches(['$', '%']);
        let short: String = letters
            .chars()
            .take(2)
            .chain(name[letters.len()..].chars())
            .collect();
        self.name.eq_ignore_ascii_case(&short)
    }

    /// The name of one of its values, such as `A(2,0)`.
    pub fn name_of(&self, mut index: usize) -> String {
        if self.bounds.is_empty() {
            return self.name.clone();
        }
        let mut subscripts = Vec::new();
        for &bound in &self.bounds {
            let extent = usize::from(bound) + 1;
            subscripts.push((index % extent).to_string());
            index /= extent;
        }
        format!("{}({})", self.name, subscripts.join(","))
    }
}

impl Value {
    /// A real to the nine digits that BASIC prints.
    pub fn rounded(real: f64) -> f64 {
        format!("{real:.8e}").parse().unwrap_or(real)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Real(real) if *real == 0.0 || (1e-4..1e9).contains(&real.abs()) => {
                Self::rounded(*real).fmt(f)
            }
            Self::Real(real) => write!(f, "{:E}", Self::rounded(*real)),
            Self::Integer(integer) => integer.fmt(f),
            Self::Text(text) => write!(f, "\"{text}\""),
        }
    }
}
