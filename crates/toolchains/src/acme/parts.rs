//! The parts of a statement in ACME's syntax.

use dhr_opcodes::Mnemonic;

use crate::statement::{first_word, split};

/// Any part may be empty.
#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub label: &'a str,
    /// A mnemonic, `!directive` or `+macro`.
    pub operation: &'a str,
    /// With its `=`, if the statement is an assignment.
    pub operand: &'a str,
}

impl<'a> Parts<'a> {
    pub fn of(statement: &'a str) -> Self {
        let statement = split(statement, &[])[0].0;
        let (mut word, mut rest) = first_word(statement);
        if matches!(word, "!addr" | "!address") && rest.contains('=') {
            (word, rest) = first_word(rest);
        }
        let (label, rest) = match word {
            // An anonymous label is a run of `+` or of `-`.
            "" | "+" if !statement.starts_with('*') => {
                ("", statement.trim_start_matches(['+', '-']))
            }
            "" => ("*", &statement[1..]),
            _ if word.starts_with(['!', '+'])
                || is_mnemonic(word)
                || word.eq_ignore_ascii_case("else") =>
            {
                ("", statement)
            }
            _ => (word, rest),
        };
        let (operation, operand) = first_word(rest.trim_start_matches(':').trim_start());
        Self {
            label,
            operation,
            operand,
        }
    }

    pub fn is(self, directive: &str) -> bool {
        self.operation.eq_ignore_ascii_case(directive)
    }

    pub fn is_instruction(self) -> bool {
        is_mnemonic(self.operation)
    }

    /// Whether the next bytes need not follow on from the last.
    pub fn moves_address(self) -> bool {
        self.label == "*" || self.is("!skip")
    }
}

fn is_mnemonic(word: &str) -> bool {
    word.parse::<Mnemonic>().is_ok()
}
