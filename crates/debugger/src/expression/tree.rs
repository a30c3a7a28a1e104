//! A parsed expression, and its value.

use dhr_machine::{Machine, Switch};

use crate::{address::Region, register::Register};

pub(super) type Operator = fn(i64, i64) -> i64;

#[derive(Clone, Debug)]
pub(super) enum Node {
    Number(i64),
    /// Bare digits, which are decimal beside a time or a position of the beam, and otherwise hex.
    Digits {
        hex: i64,
        decimal: i64,
    },
    Register(Register),
    /// A bit of the status register.
    Flag(usize),
    Switch(Switch),
    /// The clock, or a position of the beam.
    Count(fn(&Machine) -> i64),
    /// The cycles of the last run.
    Took(u64),
    /// Lowest byte first.
    Memory(Region),
    Not(Box<Self>),
    Binary(Operator, Box<[Self; 2]>),
}

impl Node {
    pub fn value(&self, machine: &Machine) -> i64 {
        match self {
            Self::Number(value) | Self::Digits { hex: value, .. } => *value,
            Self::Register(register) => register.get(machine.registers()).into(),
            Self::Flag(bit) => (machine.registers().p >> bit & 1).into(),
            Self::Switch(switch) => machine.switches().get(*switch).into(),
            Self::Count(count) => count(machine),
            Self::Took(cycles) => *cycles as i64,
            Self::Memory(region) => {
                let byte = |offset| i64::from(region.start.with_offset(offset).peek(machine));
                region
                    .offsets()
                    .rev()
                    .fold(0, |value, offset| value << 8 | byte(offset))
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

    pub fn is_constant(&self) -> bool {
        matches!(self, Self::Number(_) | Self::Digits { .. })
    }

    pub fn has_count(&self) -> bool {
        match self {
            Self::Count(_) | Self::Took(_) => true,
            Self::Binary(_, sides) => sides.iter().any(Self::has_count),
            _ => false,
        }
    }

    pub fn read_digits_as_decimal(&mut self) {
        match self {
            Self::Digits { decimal, .. } => *self = Self::Number(*decimal),
            Self::Binary(_, sides) => sides.iter_mut().for_each(Self::read_digits_as_decimal),
            _ => {}
        }
    }
}
