//! What each operation does.

use dhr_program::SymbolKind;

use super::{Block, Context, Outcome, Pass, Save, State};
use crate::{
    line::{Fields, Syntax, split_list},
    operation::Operation,
    problem::Problem,
    strings,
};

impl Pass<'_> {
    pub(super) fn perform(
        &mut self,
        operation: Operation,
        fields: Fields,
        rest: &mut Block,
        context: Context,
    ) -> Outcome {
        let operand = &*self.operand(fields, operation.syntax());
        match operation {
            Operation::Instruction { mnemonic, absolute } => {
                self.instruction(mnemonic, absolute, operand)?;
            }
            Operation::OnAccumulator(mnemonic) => self.instruction(mnemonic, false, "")?,
            Operation::Numbers { size, high_first } => self.numbers(operand, size, high_first)?,
            Operation::Text(_) | Operation::Hex if operand.is_empty() => {
                return Err(Problem::NoOperand);
            }
            Operation::Text(style) => self.emit(&strings::encode(operand, style)?, false)?,
            Operation::Hex => self.emit(&strings::hex(operand)?, false)?,
            Operation::Storage => self.storage(operand)?,
            Operation::Checksum => self.emit(&[self.output.parity], false)?,
            Operation::Equate => self.equate(fields.label, operand)?,
            Operation::Variables => {
                for (number, text) in (1..).zip(split_list(operand, Syntax::Expressions, ';')) {
                    self.equate(&format!("]{number}"), text)?;
                }
            }
            Operation::Keyboard if self.symbols.value(fields.label).is_err() => {
                self.symbols.leave_unanswered(fields.label);
            }
            Operation::Origin => self.origin(fields.label, operand),
            Operation::Part => self.part(fields.label, operand)?,
            Operation::Reserve => self.reserve(operand, fields.operand(Syntax::Expressions).1)?,
            Operation::Dummy => self.begin_dummy(operand),
            Operation::DummyEnd => self.end_dummy(),
            Operation::Loop => self.repeat(operand, rest, context)?,
            Operation::MacroEnd if !context.is_in_macro() => {
                return Err(Problem::Unmatched("this end of a macro", "MAC"));
            }
            Operation::PutMacro => self.put_macro(fields)?,
            Operation::Put => self.put(operand)?,
            Operation::PutBinary => self.put_binary(operand)?,
            Operation::Convert => self.convert(fields.label, operand)?,
            Operation::End => self.state = State::Ended,
            Operation::Assert => self.assert(operand, fields.operand(Syntax::Condition).1)?,
            Operation::Case => self.symbols.ignore_case = operand.eq_ignore_ascii_case("IN"),
            Operation::Date if !operand.is_empty() => {
                return Err(Problem::Unsupported(
                    "DAT cannot put the date into the program: use ASC",
                ));
            }
            Operation::RegisterWidths
                if self.evaluate(operand).is_some_and(|widths| widths != 0b11) =>
            {
                return Err(Problem::Needs65816(format!("MX {operand}")));
            }
            Operation::Save if !self.output.bytes.is_empty() => {
                self.first_save.get_or_insert(Save {
                    position: self.position,
                    bytes_before: self.output.bytes.len(),
                });
            }
            Operation::Needs65816 => return Err(Problem::Needs65816(fields.opcode.into())),
            Operation::NeedsLinker => return Err(Problem::NeedsLinker(fields.opcode.into())),
            Operation::Unsupported(message) => return Err(Problem::Unsupported(message)),
            _ => {}
        }
        Ok(())
    }

    /// A label here marks where the bytes that follow are loaded, which lets a program move them to
    /// where they run.
    fn origin(&mut self, label: &str, operand: &str) {
        let is_first = !self.output.has_origin() && self.output.bytes.is_empty();
        let before = self.output.address;
        let address = if operand.is_empty() {
            None
        } else {
            self.address(operand)
        };
        self.output.set_origin(address);
        self.define(
            label,
            Some(if is_first {
                self.output.address
            } else {
                before
            }),
            SymbolKind::Label,
        );
    }

    fn equate(&mut self, label: &str, operand: &str) -> Outcome {
        if label.is_empty() {
            return Err(Problem::NeedsLabel("EQU"));
        }
        let value = self.evaluate(operand);
        if operand.starts_with('#') || self.symbols.starts_immediate(operand) {
            self.symbols.make_immediate(label);
        }
        let marks_a_line = operand == "*" && !label.starts_with(']');
        self.define(
            label,
            value,
            if marks_a_line {
                SymbolKind::Label
            } else {
                SymbolKind::Constant
            },
        );
        Ok(())
    }

    fn numbers(&mut self, operand: &str, size: usize, high_first: bool) -> Outcome {
        let mut bytes = Vec::new();
        let mut texts = split_list(operand, Syntax::Expressions, ',').peekable();
        // A comma may end the list.
        while let Some(text) = texts
            .next()
            .filter(|text| !text.is_empty() || bytes.is_empty() || texts.peek().is_some())
        {
            let value = self.sized(text, size);
            let (low, high) = (value.to_le_bytes(), value.to_be_bytes());
            bytes.extend(if high_first {
                &high[4 - size..]
            } else {
                &low[..size]
            });
        }
        self.emit(&bytes, false)
    }

    fn storage(&mut self, operand: &str) -> Outcome {
        let (count, after) = operand.split_at(
            split_list(operand, Syntax::Expressions, ',')
                .next()
                .map_or(0, str::len),
        );
        let count = if count == "\\" {
            self.output.address.wrapping_neg() & 0xFF
        } else {
            self.evaluate(count).unwrap_or(0)
        };
        let fill = after.strip_prefix(',').map_or(0, |fill| self.byte(fill));
        if count < 0 && !operand.starts_with('-') {
            self.warn(Problem::GoesBack(count.unsigned_abs()));
        }
        self.list_next_span();
        self.output.reserve(count, fill, self.position)
    }

    fn assert(&mut self, operand: &str, comment: &str) -> Outcome {
        let problem = match operand.split_at_checked(1) {
            // This form looks into the memory of the Apple that runs Merlin.
            Some(("(", _)) => None,
            Some(("\\", limit)) => self
                .evaluate(limit)
                .filter(|&limit| self.output.address > limit)
                .map(Problem::PastLimit),
            _ => self
                .evaluate(operand)
                .filter(|&value| value != 0)
                .map(Problem::Forced),
        };
        let reason = comment.trim_start_matches(';').trim();
        problem.map_or(Ok(()), |problem| {
            Err(if reason.is_empty() {
                problem
            } else {
                Problem::Explained(reason.into())
            })
        })
    }
}
