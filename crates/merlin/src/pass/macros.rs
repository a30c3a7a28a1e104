//! Defining and using macros.

use super::{Block, Context, Outcome, Pass};
use crate::{
    line::{Fields, Syntax, split_list},
    operation::Operation,
    problem::Problem,
};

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
