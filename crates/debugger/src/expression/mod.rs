//! Expressions and conditions, such as `x == $8B && PAGE2` or `[aux/2000] & 1 || line >= 96`.

mod parser;
mod tree;

use std::fmt;

use dhr_machine::Machine;
use tree::Node;

use crate::{error::Error, register::Register, symbols::Symbols};

#[derive(Clone, Debug)]
pub struct Expression {
    text: String,
    root: Node,
    /// The words that are not constants.
    variables: Vec<(String, Node)>,
}

/// A register, flag, switch, count or memory operand of an expression, with its present value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Term {
    pub word: String,
    pub value: i64,
    pub is_hex: bool,
}

impl Expression {
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, Error> {
        let took = Error("'took' has a value only in 'expect' and 'print'".into());
        Self::parse_with(text, symbols, &Err(took))
    }

    /// For an expression that is worked out at once, in which `took` has this value or gives this error.
    pub(crate) fn parse_with(
        text: &str,
        symbols: &Symbols,
        took: &Result<u64, Error>,
    ) -> Result<Self, Error> {
        let (root, variables) = parser::parse(text, symbols, took)?;
        Ok(Self {
            text: text.trim().into(),
            root,
            variables,
        })
    }

    #[inline]
    pub fn value(&self, machine: &Machine) -> i64 {
        self.root.value(machine)
    }

    #[inline]
    pub fn holds(&self, machine: &Machine) -> bool {
        self.value(machine) != 0
    }

    pub fn terms(&self, machine: &Machine) -> Vec<Term> {
        let term = |(word, node): &(String, Node)| Term {
            word: word.clone(),
            value: node.value(machine),
            is_hex: matches!(node, Node::Register(_) | Node::Memory(_)),
        };
        self.variables.iter().map(term).collect()
    }

    pub(crate) fn is_constant(&self) -> bool {
        self.variables.is_empty()
    }

    /// Whether it is a time or a position of the beam.
    pub(crate) fn is_count(&self) -> bool {
        self.root.has_count()
    }

    pub fn uses(&self, register: Register) -> bool {
        self.variables
            .iter()
            .any(|(_, node)| matches!(node, Node::Register(own) if *own == register))
    }
}

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}
