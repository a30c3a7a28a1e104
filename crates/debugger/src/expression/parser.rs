//! The text of an expression in, and its tree out. A word that could mean two things is refused.

use std::{iter::Peekable, vec};

use dhr_machine::Switch;

use super::tree::{Node, Operator};
use crate::{
    error::{Error, refuse},
    symbols::Symbols,
};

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
/// The level of the comparisons. The operators from there on take numbers.
const COMPARISONS: usize = 2;
/// The status register's bits, from bit 0.
const FLAGS: [&str; 8] = ["c", "z", "i", "d", "", "", "v", "n"];

/// Gives the tree, and the words in it that are not constants.
pub(super) fn parse(
    text: &str,
    symbols: &Symbols,
    took: &Result<u64, Error>,
) -> Result<(Node, Vec<(String, Node)>), Error> {
    if text.len() > LONGEST {
        refuse!("a condition can have at most {LONGEST} characters");
    }
    let mut parser = Parser {
        tokens: tokens(text).into_iter().peekable(),
        symbols,
        took,
        variables: Vec::new(),
    };
    let root = parser.binary(0)?;
    match parser.tokens.next() {
        Some(extra) => refuse!("'{extra}' was not expected in the condition"),
        None => Ok((root, parser.variables)),
    }
}

fn tokens(text: &str) -> Vec<&str> {
    let is_in_word = |letter: char| !letter.is_whitespace() && !"|&=!<>^+-()[".contains(letter);
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let mut operators = OPERATORS
            .iter()
            .copied()
            .flatten()
            .map(|(symbol, _)| *symbol);
        let length = match operators.find(|symbol| rest.starts_with(symbol)) {
            Some(symbol) => symbol.len(),
            None if first == '[' => rest.find(']').map_or(rest.len(), |end| end + 1),
            None if is_in_word(first) => rest
                .find(|letter| !is_in_word(letter))
                .unwrap_or(rest.len()),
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
    took: &'a Result<u64, Error>,
    variables: Vec<(String, Node)>,
}

impl Parser<'_> {
    fn binary(&mut self, level: usize) -> Result<Node, Error> {
        let Some(operators) = OPERATORS.get(level) else {
            return self.operand();
        };
        let mut left = self.binary(level + 1)?;
        while let Some(&(_, operator)) = operators
            .iter()
            .find(|(symbol, _)| self.tokens.next_if_eq(symbol).is_some())
        {
            if level >= COMPARISONS {
                self.refuse_hex_letter_after(&left)?;
            }
            left = Node::Binary(operator, Box::new([left, self.binary(level + 1)?]));
        }
        if level == COMPARISONS && left.has_count() {
            left.read_digits_as_decimal();
        }
        Ok(left)
    }

    /// A, C and D are hex digits too, and `a == D` is where a number would be written.
    fn refuse_hex_letter_after(&mut self, left: &Node) -> Result<(), Error> {
        let Some(word) = self.tokens.clone().find(|&token| token != "(") else {
            return Ok(());
        };
        let is_hex_letter = ["a", "c", "d"]
            .iter()
            .any(|letter| word.eq_ignore_ascii_case(letter));
        if is_hex_letter && !left.is_constant() && !matches!(left, Node::Flag(_)) {
            let kind = if word.eq_ignore_ascii_case("a") {
                "register"
            } else {
                "flag"
            };
            refuse!(
                "'{word}' is ambiguous here: write ${word} for the number, or @{word} for the {kind}"
            );
        }
        Ok(())
    }

    fn operand(&mut self) -> Result<Node, Error> {
        match self.tokens.next() {
            None => refuse!("the condition ends too soon"),
            Some("!") => Ok(Node::Not(Box::new(self.operand()?))),
            Some("(") => match (self.binary(0)?, self.tokens.next()) {
                (inner, Some(")")) => Ok(inner),
                _ => refuse!("a ')' is missing from the condition"),
            },
            Some(word) => {
                let node = self.word(word)?;
                if !node.is_constant() {
                    self.variables.push((word.into(), node.clone()));
                }
                Ok(node)
            }
        }
    }

    fn word(&self, word: &str) -> Result<Node, Error> {
        if let Some(rest) = word.strip_prefix('[') {
            return self.memory(rest);
        }
        if let Some(name) = word
            .strip_prefix('\'')
            .and_then(|rest| rest.strip_suffix('\''))
        {
            return Ok(Node::Number(self.symbols.address(name)?.offset.into()));
        }
        if let Some(name) = word.strip_prefix('@')
            && let Some(term) = self.term(name)?
        {
            return Ok(term);
        }
        if let Some(label) = self.symbols.user_value(word)
            && self.is_term(word)
            && !is_address_of_switch(word, label)
        {
            refuse!(
                "'{word}' is ambiguous: write '{word}' in quotes for the label, or @{word} for the machine's own"
            );
        }
        if let Some(node) = self.term(word)?.or_else(|| number(word)) {
            return Ok(node);
        }
        match self.symbols.address(word) {
            Ok(address) if address.bank.is_none() => Ok(Node::Number(address.offset.into())),
            Ok(_) => refuse!("a bank means nothing in a number; [{word}] is the byte there"),
            Err(_) => match i64::from_str_radix(word, 16) {
                Ok(value) => Ok(Node::Number(value)),
                Err(_) => refuse!("'{word}' is not a register, flag, switch, label or number"),
            },
        }
    }

    /// What follows a `[`.
    fn memory(&self, rest: &str) -> Result<Node, Error> {
        let Some(inside) = rest.strip_suffix(']') else {
            refuse!("a ']' is missing from the condition")
        };
        let region = self.symbols.region(inside)?;
        if region.offsets().len() > 4 {
            refuse!("[{rest} is more than four bytes");
        }
        Ok(Node::Memory(region))
    }

    fn is_term(&self, word: &str) -> bool {
        !matches!(self.term(word), Ok(None))
    }

    /// A register, flag, switch or count.
    fn term(&self, word: &str) -> Result<Option<Node>, Error> {
        let name = word.to_lowercase();
        if let Ok(register) = word.parse() {
            return Ok(Some(Node::Register(register)));
        }
        if let Some(bit) = FLAGS
            .iter()
            .position(|flag| !flag.is_empty() && *flag == name)
        {
            return Ok(Some(Node::Flag(bit)));
        }
        Ok(match name.as_str() {
            "line" => Some(Node::Count(|machine| machine.beam().line.into())),
            "column" => Some(Node::Count(|machine| machine.beam().column.into())),
            "cycles" => Some(Node::Count(|machine| machine.cycles() as i64)),
            "took" => Some(Node::Took(self.took.clone()?)),
            _ => switch_named(word).map(Node::Switch),
        })
    }
}

fn switch_named(name: &str) -> Option<Switch> {
    Switch::ALL
        .into_iter()
        .find(|switch| switch.name().eq_ignore_ascii_case(name))
}

/// `PAGE2 = $C055` names the switch itself, so the label and the term do not conflict.
fn is_address_of_switch(name: &str, address: u16) -> bool {
    let Some(switch) = switch_named(name) else {
        return false;
    };
    let addresses = switch.addresses();
    [Some(addresses.off), Some(addresses.on), addresses.status].contains(&Some(address))
}

fn number(word: &str) -> Option<Node> {
    let in_radix = |prefix, radix| i64::from_str_radix(word.strip_prefix(prefix)?, radix).ok();
    if let (Some(hex), Some(decimal)) = (in_radix("", 16), in_radix("", 10)) {
        return Some(Node::Digits { hex, decimal });
    }
    let prefixes = [("$", 16), ("#$", 16), ("#", 10), ("%", 2)];
    prefixes
        .into_iter()
        .find_map(|(prefix, radix)| in_radix(prefix, radix))
        .map(Node::Number)
}
