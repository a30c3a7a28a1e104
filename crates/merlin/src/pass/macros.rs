//! Defining and using macros.

use std::collections::HashMap;

use super::{Block, Context, Outcome, Pass};
use crate::{
    line::{Fields, Syntax, split_list},
    operation::Operation,
    problem::Problem,
};

/// They last from pass to pass, so a macro may be used above its definition.
#[derive(Default)]
pub struct Macros {
    bodies: HashMap<String, Block>,
    /// From a name in capitals to the way it was first written.
    spellings: HashMap<String, String>,
}

impl Macros {
    /// The macro that a word in the opcode field means. Any case will do, unless the word is also
    /// an operation.
    pub(super) fn find(&self, word: &str, operation: Option<Operation>) -> Option<Block> {
        let body = match operation {
            Some(operation) => self
                .bodies
                .get(word)
                .filter(|_| operation.yields_to_macro()),
            None => self.bodies.get(word).or_else(|| {
                self.bodies
                    .get(self.spellings.get(&word.to_ascii_uppercase())?)
            }),
        };
        body.cloned()
    }

    /// Early Merlins had macros defined inside `DO 0`, so those count too, but replace none.
    fn add(&mut self, name: &str, body: Block, is_active: bool) -> Outcome {
        if name.is_empty() {
            return Err(Problem::NeedsLabel("MAC"));
        }
        if is_active || !self.bodies.contains_key(name) {
            self.bodies.insert(name.into(), body);
            self.spellings
                .entry(name.to_ascii_uppercase())
                .or_insert_with(|| name.into());
        }
        Ok(())
    }
}

impl Pass<'_> {
    /// A `MAC` inside a body starts a second macro, which ends where the first does.
    pub(super) fn define_macro(
        &mut self,
        name: &str,
        rest: &mut Block,
        context: Context,
    ) -> Outcome {
        if context.is_in_macro() {
            return Ok(());
        }
        let (lines, is_active) = (
            self.sources.lines(rest.file).clone(),
            self.conditions.is_active(),
        );
        let mut starts = vec![(name, rest.lines.start)];
        for line in rest.lines.clone() {
            self.count_line(lines.get(line).len())?;
            let fields = Fields::of(lines.get(line));
            match Operation::named(fields.opcode) {
                Some(Operation::Macro) => starts.push((fields.label, line + 1)),
                Some(Operation::MacroEnd) => {
                    rest.lines.start = line + 1;
                    return starts.into_iter().try_for_each(|(name, start)| {
                        self.macros.add(
                            name,
                            Block {
                                file: rest.file,
                                lines: start..line + 1,
                            },
                            is_active,
                        )
                    });
                }
                _ => {}
            }
        }
        if is_active {
            rest.lines.start = rest.lines.end;
            return Err(Problem::Unmatched("this MAC", "<<< or EOM"));
        }
        Ok(())
    }

    /// `>>> NAME.ARGUMENTS`, where any of several signs, or a space, may follow the name.
    pub(super) fn put_macro(&mut self, fields: Fields) -> Outcome {
        let (opcode, rest) = fields
            .rest
            .split_once(['.', '/', ',', '-', '(', ';', ' ', '\t'])
            .unwrap_or((fields.rest, ""));
        let body = self
            .macros
            .find(opcode, None)
            .ok_or_else(|| Problem::UnknownOperation(opcode.into()))?;
        self.use_macro(
            Fields {
                label: "",
                opcode,
                rest,
            },
            body,
        )
    }

    pub(super) fn use_macro(&mut self, fields: Fields, body: Block) -> Outcome {
        let operand = &*self.operand(fields, Syntax::Arguments);
        let arguments: Vec<&str> = split_list(operand, Syntax::Arguments, ';')
            .filter(|_| !operand.is_empty())
            .collect();
        self.symbols.enter_macro(fields.opcode);
        let outcome = self.expand(
            body,
            Context {
                arguments: Some(&arguments),
                turn: None,
            },
        );
        self.symbols.leave();
        outcome
    }
}
