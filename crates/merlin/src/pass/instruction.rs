//! Choosing an instruction's addressing mode and bytes.

use dhr_opcodes::{Mnemonic, Mode, encode};

use super::{Outcome, Pass};
use crate::{expression, problem::Problem};

/// What stands around an address, and the zero-page and absolute modes that it means. The first to
/// fit is taken.
const FORMS: [(&str, &str, Mode, Option<Mode>); 6] = [
    ("(", ",X)", Mode::IndirectX, Some(Mode::AbsoluteIndirectX)),
    ("(", "),Y", Mode::IndirectY, None),
    ("(", ")", Mode::ZeroPageIndirect, Some(Mode::Indirect)),
    ("", ",X", Mode::ZeroPageX, Some(Mode::AbsoluteX)),
    ("", ",Y", Mode::ZeroPageY, Some(Mode::AbsoluteY)),
    ("", "", Mode::ZeroPage, Some(Mode::Absolute)),
];

impl Pass<'_> {
    pub(super) fn instruction(
        &mut self,
        mnemonic: Mnemonic,
        absolute: bool,
        operand: &str,
    ) -> Outcome {
        let opcode = |mode| encode(mnemonic, mode);
        if mnemonic == Mnemonic::Brk && !operand.is_empty() {
            let signature = self.byte(operand);
            return self.emit(&[0, signature], true);
        }
        // Whatever follows an instruction that takes no operand is a comment.
        if let Some(opcode) = opcode(Mode::Implied) {
            if operand.starts_with(['#', '$'])
                && expression::number(operand.trim_start_matches('#')).is_some()
            {
                self.warn(Problem::TakesNoOperand(mnemonic.name()));
            }
            return self.emit(&[opcode], true);
        }
        if let Some(opcode) = opcode(Mode::Accumulator)
            && self.means_accumulator(operand)
        {
            return self.emit(&[opcode], true);
        }
        if let Some(opcode) = opcode(Mode::Relative) {
            let offset = self.branch_offset(operand);
            return self.emit(&[opcode, offset], true);
        }
        let may_be_immediate =
            opcode(Mode::Immediate).is_some() && !absolute && !operand.contains(',');
        let has_sign_from_equate = may_be_immediate && self.symbols.starts_immediate(operand);
        if has_sign_from_equate {
            self.warn(Problem::ImmediateEquate(operand.into()));
        }
        if operand.starts_with('#') || has_sign_from_equate {
            let opcode = opcode(Mode::Immediate).ok_or(Problem::NoSuchMode(mnemonic.name()))?;
            let value = self.byte(operand);
            return self.emit(&[opcode, value], true);
        }
        self.addressed(mnemonic, absolute, operand)
    }

    fn means_accumulator(&mut self, operand: &str) -> bool {
        let is_label = operand.eq_ignore_ascii_case("A") && self.symbols.value(operand).is_ok();
        if is_label {
            self.warn(Problem::LabelNamedA);
        }
        operand.is_empty() || operand.eq_ignore_ascii_case("A") && !is_label
    }

    fn branch_offset(&mut self, operand: &str) -> u8 {
        let next = (self.output.address as u16).wrapping_add(2);
        let distance = self
            .address(operand)
            .map_or(0, |target| target.wrapping_sub(next) as i16);
        if i8::try_from(distance).is_err() {
            self.fail(Problem::BranchTooFar(distance.into()));
        }
        distance as u8
    }

    /// Merlin stops reading at the register, so the `+1` of `TABLE,X+1` is lost.
    fn without_offset_on_index<'a>(&mut self, operand: &'a str) -> &'a str {
        let after_comma = operand.rsplit_once(',').map_or("", |(_, after)| after);
        let offset = after_comma
            .strip_prefix(['X', 'Y', 'x', 'y'])
            .filter(|offset| offset.starts_with(['+', '-']));
        offset.map_or(operand, |offset| {
            self.warn(Problem::OffsetOnIndex(offset.into()));
            &operand[..operand.len() - offset.len()]
        })
    }

    fn addressed(&mut self, mnemonic: Mnemonic, absolute: bool, operand: &str) -> Outcome {
        if operand.starts_with(['[', '>'])
            || [",S", ",S),Y"]
                .iter()
                .any(|end| strip_end(operand, end).is_some())
        {
            return Err(Problem::Needs65816(format!("the operand {operand}")));
        }
        let operand = self.without_offset_on_index(operand);
        let form = FORMS.iter().find_map(|&(before, after, short, long)| {
            Some((
                strip_end(operand.strip_prefix(before)?, after)?,
                short,
                long,
            ))
        });
        let no_such_mode = Problem::NoSuchMode(mnemonic.name());
        let (text, short, long) = form
            .filter(|(text, ..)| !text.starts_with('('))
            .ok_or(no_such_mode.clone())?;
        let (short, long) = (
            encode(mnemonic, short),
            long.and_then(|mode| encode(mnemonic, mode)),
        );

        let (text, absolute) = text
            .strip_prefix(['|', '!'])
            .map_or((text, absolute), |text| (text, true));
        let address = self.address(text).map(|address| {
            if text.starts_with('<') {
                address & 0xFF
            } else {
                address
            }
        });
        let [low, high] = address.unwrap_or(0).to_le_bytes();
        let fits_zero_page = address.is_some() && high == 0 && !absolute;
        match (short, long) {
            (Some(opcode), Some(_)) if fits_zero_page => self.emit(&[opcode, low], true),
            (_, Some(opcode)) => self.emit(&[opcode, low, high], true),
            (Some(opcode), None) => {
                if high != 0 {
                    self.fail(Problem::NotZeroPage(u16::from_le_bytes([low, high]).into()));
                }
                self.emit(&[opcode, low], true)
            }
            (None, None) => Err(no_such_mode),
        }
    }
}

/// Strips a suffix in either case.
fn strip_end<'a>(text: &'a str, end: &str) -> Option<&'a str> {
    let (start, found) = text.split_at_checked(text.len().checked_sub(end.len())?)?;
    found.eq_ignore_ascii_case(end).then_some(start)
}
