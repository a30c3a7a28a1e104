//! `DO`, `IF`, `ELSE` and `FIN`.

use super::Pass;
use crate::{
    conditions::Condition,
    line::{Fields, Syntax},
    operation::Operation,
    problem::Problem,
};

impl Pass<'_> {
    pub(super) fn condition(&mut self, operation: Operation, fields: Fields) {
        match (operation, self.conditions.0.last_mut()) {
            (Operation::Else, Some(condition)) => {
                condition.holds = condition.holds.map(|holds| !holds);
            }
            (Operation::Else, None) => self.fail(Problem::Unmatched("this ELSE", "DO or IF")),
            (Operation::Fin, Some(_)) => _ = self.conditions.0.pop(),
            (Operation::Fin, None) => self.warn(Problem::Unmatched("this FIN", "DO or IF")),
            _ => {
                let holds = if self.conditions.is_active() {
                    self.test(operation, fields)
                } else {
                    None
                };
                self.conditions.0.push(Condition {
                    position: self.position,
                    holds,
                });
            }
        }
    }

    fn test(&mut self, operation: Operation, fields: Fields) -> Option<bool> {
        let is_about_registers = fields
            .rest
            .get(..2)
            .is_some_and(|start| start.eq_ignore_ascii_case("MX"));
        if operation == Operation::If && !is_about_registers {
            return Some(self.characters_match(fields.rest.as_bytes()));
        }
        let operand = self.operand(fields, Syntax::Condition);
        // Most questions are whether to print a listing or save the result.
        if let Err(Problem::Unanswered(label)) = self.symbols.value(&operand) {
            self.warn(Problem::AssumedNo(label));
            return Some(false);
        }
        // The registers are always eight bits wide.
        let expression = if operation == Operation::If {
            format!("%11{}", &operand[2..]).into()
        } else {
            operand
        };
        self.evaluate(&expression).map(|value| value != 0)
    }

    fn characters_match(&mut self, operand: &[u8]) -> bool {
        if !matches!(operand.get(1), Some(b'=' | b',')) {
            self.warn(Problem::NotAComparison);
        }
        operand.len() > 2 && operand[0] == operand[2]
    }
}
