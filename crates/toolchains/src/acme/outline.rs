//! What a report leaves to its source column: labels, `!pseudopc`, and which lines are code.

use std::collections::{HashMap, HashSet};

use dhr_program::{Place, Symbol, SymbolKind};

use super::parts::Parts;
use crate::statement::{evaluate, first_word, split};

/// Follows the source a line at a time.
#[derive(Default)]
pub struct Outline<'a> {
    pub symbols: Vec<Symbol>,
    values: HashMap<&'a str, u16>,
    blocks: Vec<Block<'a>>,
    state: State,
    /// The last global label, after which local ones are named.
    scope: &'a str,
    macros_with_code: HashSet<&'a str>,
    instructions_seen: usize,
    lines_with_bytes: usize,
}

/// What a block changes until its end.
#[derive(Clone, Copy, Default)]
struct State {
    shift: Shift,
    /// Inside a macro's definition or a loop, a line has no one address.
    is_template: bool,
}

/// How far `!pseudopc` has moved the code from its place in the output.
#[derive(Clone, Copy)]
enum Shift {
    By(u16),
    Unknown,
}

impl Default for Shift {
    fn default() -> Self {
        Self::By(0)
    }
}

struct Block<'a> {
    kind: Kind<'a>,
    outer: State,
    opened: Place,
    /// How many of each were open when the block began.
    symbols: usize,
    instructions_seen: usize,
    lines_with_bytes: usize,
}

#[derive(Clone, Copy)]
enum Kind<'a> {
    Macro(&'a str),
    Loop,
    Conditional,
    Moved(Option<u16>),
    Other,
}

/// What a line's bytes are.
pub struct Meaning {
    /// Where they run, if that can be worked out.
    pub address: Option<u16>,
    pub is_code: bool,
    /// The report gives all the bytes of a loop to its `}`; they are better shown at its head.
    pub place: Place,
}

impl<'a> Outline<'a> {
    /// Reads a line that starts at `at` in the output, if that is known.
    pub fn line(
        &mut self,
        source: &'a str,
        place: Place,
        at: Option<u16>,
        has_bytes: bool,
    ) -> Meaning {
        let mut meaning = Meaning {
            address: self.address(at),
            is_code: false,
            place,
        };
        let lines_with_bytes = self.lines_with_bytes + usize::from(has_bytes);
        let mut is_at_start = true;
        for (statement, mark) in split(source, &[':', '{', '}']) {
            let parts = Parts::of(statement);
            self.define(parts, place, self.address(at).filter(|_| is_at_start));
            let is_empty = parts.operation.is_empty();
            let called = parts.operation.strip_prefix('+');
            let is_code = parts.is_instruction()
                || called.is_some_and(|name| self.macros_with_code.contains(name));
            self.instructions_seen += usize::from(is_code);
            if is_code && !meaning.is_code {
                (meaning.is_code, meaning.address) = (true, self.address(at));
            }
            is_at_start &= is_empty || mark == Some('{');
            match mark {
                Some('{') => self.open(self.kind_of(parts, at), place, at),
                Some('}') => {
                    if !is_empty {
                        self.lines_with_bytes = lines_with_bytes;
                    }
                    self.close(&mut meaning);
                }
                _ => {}
            }
        }
        self.lines_with_bytes = lines_with_bytes;
        meaning
    }

    /// The address in the output after a `* =` or a `!skip` at `at`.
    pub fn moved(&self, parts: Parts, at: Option<u16>) -> Option<u16> {
        let operand = self.evaluate(
            split(parts.operand.trim_start_matches('='), &[':', ','])[0].0,
            at,
        );
        match parts.label {
            _ if self.state.is_template => at,
            "*" => operand,
            _ => at?.checked_add(operand?),
        }
    }

    fn address(&self, at: Option<u16>) -> Option<u16> {
        if let Shift::By(shift) = self.state.shift {
            Some(at?.wrapping_add(shift))
        } else {
            None
        }
    }

    fn evaluate(&self, text: &str, here: Option<u16>) -> Option<u16> {
        evaluate(text, |name| {
            if name == "*" {
                here
            } else {
                self.values.get(name).copied()
            }
        })
    }

    /// Defines the label or constant that a statement starts with.
    fn define(
        &mut self,
        Parts {
            label: word,
            operation,
            operand,
        }: Parts<'a>,
        place: Place,
        here: Option<u16>,
    ) {
        let is_local = word.starts_with(['.', '@']);
        let (kind, value) = match operand.strip_prefix('=').filter(|_| operation.is_empty()) {
            Some(value) => (SymbolKind::Constant, self.evaluate(value, here)),
            None => (
                if is_local {
                    SymbolKind::Local
                } else {
                    SymbolKind::Label
                },
                here,
            ),
        };
        if let Some(value) = value.filter(|_| !self.state.is_template && !matches!(word, "" | "*"))
        {
            if kind == SymbolKind::Label {
                self.scope = word;
            }
            let name = if is_local {
                format!("{:.100}::{word}", self.scope)
            } else {
                word.into()
            };
            self.symbols.push(Symbol {
                name: name.trim_start_matches(':').into(),
                value,
                kind,
                defined: Some(place),
            });
            self.values.insert(word, value);
        }
    }

    fn kind_of(
        &self,
        Parts {
            operation, operand, ..
        }: Parts<'a>,
        at: Option<u16>,
    ) -> Kind<'a> {
        match operation.to_ascii_lowercase().as_str() {
            "!macro" => Kind::Macro(first_word(operand).0),
            "!for" | "!do" | "!while" => Kind::Loop,
            "!if" | "!ifdef" | "!ifndef" | "else" => Kind::Conditional,
            "!pseudopc" => Kind::Moved(self.evaluate(operand, self.address(at))),
            _ => Kind::Other,
        }
    }

    fn open(&mut self, kind: Kind<'a>, opened: Place, at: Option<u16>) {
        let Self {
            state: outer,
            instructions_seen,
            lines_with_bytes,
            ..
        } = *self;
        self.blocks.push(Block {
            kind,
            outer,
            opened,
            symbols: self.symbols.len(),
            instructions_seen,
            lines_with_bytes,
        });
        match kind {
            Kind::Macro(_) | Kind::Loop => self.state.is_template = true,
            Kind::Moved(to) => {
                self.state.shift = to
                    .zip(at)
                    .map_or(Shift::Unknown, |(to, at)| Shift::By(to.wrapping_sub(at)));
            }
            Kind::Conditional | Kind::Other => {}
        }
    }

    fn close(&mut self, meaning: &mut Meaning) {
        let Some(block) = self.blocks.pop() else {
            return;
        };
        let has_code = self.instructions_seen > block.instructions_seen;
        self.state = block.outer;
        match block.kind {
            Kind::Macro(name) if has_code => drop(self.macros_with_code.insert(name)),
            Kind::Loop => (meaning.is_code, meaning.place) = (has_code, block.opened),
            // The report shows both branches, and only bytes prove that one was taken.
            Kind::Conditional if self.lines_with_bytes == block.lines_with_bytes => {
                for symbol in self.symbols.drain(block.symbols..) {
                    self.values.remove(symbol.name.as_str());
                }
            }
            _ => {}
        }
    }
}
