//! Labels and variables, and which of them a line can see.

use std::{
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use dhr_program::{Place, Symbol, SymbolKind};

use crate::{line::continues_label, problem::Problem};

/// `None` if the line that should give it has an error.
pub type Value = Option<i32>;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope {
    Global,
    /// The `:local` labels after the global label with this number, in this turn of a loop or (0)
    /// outside any.
    Under {
        global: usize,
        turn: usize,
    },
    /// The labels of the macro use with this number.
    Macro(usize),
    /// The global labels that the turn of a loop with this number has passed.
    Turn(usize),
    /// The first value of each name that can change, for lines that come before it.
    Initial,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Definition {
    pub value: Value,
    pub place: Place,
}

/// A use of a macro or a turn of a loop, which has labels of its own.
struct Frame {
    /// Counted from 1.
    number: usize,
    macro_name: Option<String>,
    /// Whether it is one of several turns, which need their own copies of a global label.
    repeats: bool,
}

#[derive(Default)]
struct Table(HashMap<Scope, HashMap<String, Definition>>);

impl Table {
    fn get(&self, scope: Scope, name: &str) -> Option<&Definition> {
        self.0.get(&scope)?.get(name)
    }

    fn replace(&mut self, scope: Scope, name: &str, definition: Definition) {
        self.0
            .entry(scope)
            .or_default()
            .insert(name.into(), definition);
    }

    fn missing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (Place, &'a str)> {
        self.0.iter().flat_map(move |(&scope, names)| {
            let differing = names
                .iter()
                .filter(move |&(name, definition)| other.get(scope, name) != Some(definition));
            differing.map(|(name, definition)| (definition.place, name.as_str()))
        })
    }
}

#[derive(Default)]
pub struct Symbols {
    this_pass: Table,
    last_pass: Table,
    /// Variables, and the labels of macros as they are seen from outside.
    latest: HashMap<String, Value>,
    /// The labels that `KBD` asked for in vain.
    unanswered: HashSet<String>,
    /// The equates whose values start with `#`. They last from pass to pass.
    immediates: HashSet<String>,
    /// The global labels so far.
    globals: Vec<String>,
    /// Innermost last.
    frames: Vec<Frame>,
    frames_entered: usize,
    /// How many frames deep each name has been defined, in any pass. A search for it need start no
    /// deeper.
    depths: HashMap<String, usize>,
    pub ignore_case: bool,
    /// What the debugger is told.
    pub exported: Vec<Symbol>,
}

impl Symbols {
    pub fn for_next_pass(self) -> Self {
        Self {
            last_pass: self.this_pass,
            immediates: self.immediates,
            depths: self.depths,
            ..Self::default()
        }
    }

    /// The first name that this pass and the last disagree on.
    pub fn unsettled(&self) -> Option<(Place, &str)> {
        let changed = self.this_pass.missing_from(&self.last_pass).min();
        changed.or_else(|| self.last_pass.missing_from(&self.this_pass).min())
    }

    pub fn enter_macro(&mut self, name: &str) {
        self.enter(Some(name), false);
    }

    /// Begins a turn of a loop that has so many.
    pub fn enter_turn(&mut self, turns: usize) {
        self.enter(None, turns > 1);
    }

    fn enter(&mut self, macro_name: Option<&str>, repeats: bool) {
        self.frames_entered += 1;
        self.frames.push(Frame {
            number: self.frames_entered,
            macro_name: macro_name.map(String::from),
            repeats,
        });
    }

    pub fn leave(&mut self) {
        self.frames.pop();
    }

    /// Fails with the place of an earlier definition.
    pub fn define(
        &mut self,
        label: &str,
        definition: Definition,
        kind: SymbolKind,
    ) -> Result<(), Place> {
        let name = &*self.key(label);
        if self.frames.len() > self.depth_of(name) {
            self.depths.insert(name.into(), self.frames.len());
        }
        let scope = self
            .scopes(name)
            .find(|scope| !matches!(scope, Scope::Turn(_)))
            .unwrap_or(Scope::Global);
        if name.starts_with(']') {
            match scope {
                // A macro keeps the variables that mark its own lines to itself, and can branch
                // ahead to them.
                Scope::Macro(_) if kind == SymbolKind::Label => {
                    self.this_pass.replace(scope, name, definition);
                }
                _ => self.assign(name, definition),
            }
        } else if kind == SymbolKind::Label
            && !name.starts_with(':')
            && self.repeats_in_loop(scope, name, definition)
        {
            if scope == Scope::Global {
                self.globals.push(without_colon(label).into());
            }
            return Ok(());
        } else if let Some(earlier) = self.this_pass.get(scope, name) {
            if matches!(scope, Scope::Macro(_))
                && kind == SymbolKind::Label
                && earlier.place != definition.place
            {
                // Merlin 8 takes the later of two labels in a macro.
                self.this_pass.replace(scope, name, definition);
                self.export(without_colon(label), scope, definition, kind);
                return Ok(());
            }
            // Two files may well give the same name to the same address.
            let agrees = kind == SymbolKind::Constant && earlier.value == definition.value;
            return if agrees { Ok(()) } else { Err(earlier.place) };
        } else {
            self.this_pass.replace(scope, name, definition);
            match scope {
                Scope::Global if kind == SymbolKind::Label => {
                    self.globals.push(without_colon(label).into());
                }
                Scope::Macro(_) if !name.starts_with(':') => self.assign(name, definition),
                _ => {}
            }
        }
        self.export(without_colon(label), scope, definition, kind);
        Ok(())
    }

    /// Gives the loops around a label their own copy of it, and says whether an earlier turn has
    /// had its line.
    fn repeats_in_loop(&mut self, scope: Scope, name: &str, definition: Definition) -> bool {
        let turns = self
            .frames
            .iter()
            .rev()
            .take_while(|frame| frame.macro_name.is_none());
        // Once a turn has the label, so have all the turns around it.
        let new: Vec<_> = turns
            .filter(|frame| frame.repeats)
            .map(|frame| Scope::Turn(frame.number))
            .take_while(|&turn| self.this_pass.get(turn, name).is_none())
            .collect();
        for &turn in &new {
            self.this_pass.replace(turn, name, definition);
        }
        !new.is_empty()
            && self
                .this_pass
                .get(scope, name)
                .is_some_and(|first| first.place == definition.place)
    }

    pub fn make_immediate(&mut self, label: &str) {
        if !label.starts_with([':', ']']) {
            self.immediates.insert(self.key(label).into());
        }
    }

    /// Whether an expression starts with an equate that was given with `#`. Merlin32 puts in its
    /// text, sign and all.
    pub fn starts_immediate(&self, text: &str) -> bool {
        let first = || text.split(|c| !continues_label(c)).next().unwrap_or(text);
        !self.immediates.is_empty() && self.immediates.contains(&*self.key(first()))
    }

    pub fn leave_unanswered(&mut self, label: &str) {
        self.unanswered.insert(self.key(label).into());
    }

    pub fn value(&self, label: &str) -> Result<i32, Problem> {
        let name = &*self.key(label);
        let behind = |value: Value| value.ok_or(Problem::Inherited);
        let ahead = |scope| {
            Some(
                self.last_pass
                    .get(scope, name)?
                    .value
                    .ok_or_else(|| Problem::NoValue(label.into())),
            )
        };
        self.scopes(name)
            .find_map(|scope| {
                let is_defined_again = |found: &Definition| {
                    matches!(scope, Scope::Macro(_))
                        && !name.starts_with(']')
                        && self
                            .last_pass
                            .get(scope, name)
                            .is_some_and(|last| last.place != found.place)
                };
                match self.this_pass.get(scope, name) {
                    Some(found) if !is_defined_again(found) => Some(behind(found.value)),
                    _ => ahead(scope),
                }
            })
            .or_else(|| self.latest.get(name).copied().map(behind))
            .or_else(|| ahead(Scope::Initial))
            .unwrap_or_else(|| {
                let problem = match name.as_bytes() {
                    [b']', b'1'..=b'9', ..] => Problem::NoArgument,
                    _ if self.unanswered.contains(name) => Problem::Unanswered,
                    _ => Problem::UnknownLabel,
                };
                Err(problem(label.into()))
            })
    }

    /// Where a name may be, innermost first.
    fn scopes(&self, name: &str) -> impl Iterator<Item = Scope> {
        let (is_local, global) = (name.starts_with(':'), self.globals.len());
        let frames = &self.frames[..self.frames.len().min(self.depth_of(name))];
        let inner = frames
            .iter()
            .rev()
            .filter(move |frame| is_local || frame.repeats || frame.macro_name.is_some())
            .map(move |frame| match frame.macro_name {
                Some(_) => Scope::Macro(frame.number),
                None if is_local => Scope::Under {
                    global,
                    turn: frame.number,
                },
                None => Scope::Turn(frame.number),
            });
        inner.chain([if is_local {
            Scope::Under { global, turn: 0 }
        } else {
            Scope::Global
        }])
    }

    fn depth_of(&self, name: &str) -> usize {
        self.depths.get(name).copied().unwrap_or(0)
    }

    fn assign(&mut self, name: &str, definition: Definition) {
        if let Some(value) = self.latest.get_mut(name) {
            *value = definition.value;
        } else {
            self.latest.insert(name.into(), definition.value);
            self.this_pass.replace(Scope::Initial, name, definition);
        }
    }

    fn export(
        &mut self,
        label: &str,
        scope: Scope,
        Definition { value, place }: Definition,
        kind: SymbolKind,
    ) {
        let under = |owner: Option<&String>| {
            format!(
                "{}:{}",
                owner.map_or("", String::as_str),
                label.trim_start_matches(':')
            )
        };
        let (name, kind) = match scope {
            // A variable that only counts has no one value to show.
            _ if label.starts_with(']') && kind == SymbolKind::Constant => return,
            Scope::Macro(_) => (
                under(
                    self.frames
                        .iter()
                        .rev()
                        .find_map(|frame| frame.macro_name.as_ref()),
                ),
                SymbolKind::Local,
            ),
            Scope::Under { .. } => (under(self.globals.last()), SymbolKind::Local),
            _ => (
                label.into(),
                if label.starts_with(']') {
                    SymbolKind::Local
                } else {
                    kind
                },
            ),
        };
        // A wider constant would name an address that it has nothing to do with.
        if let Some(value @ -0xFFFF..=0xFFFF) = value {
            self.exported.push(Symbol {
                name,
                value: value as u16,
                kind,
                defined: Some(place),
            });
        }
    }

    fn key<'a>(&self, label: &'a str) -> Cow<'a, str> {
        let name = without_colon(label);
        if self.ignore_case {
            name.to_uppercase().into()
        } else {
            name.into()
        }
    }
}

/// `LOOP:` and `LOOP` are one label.
fn without_colon(label: &str) -> &str {
    label
        .strip_suffix(':')
        .filter(|name| !name.is_empty())
        .unwrap_or(label)
}
