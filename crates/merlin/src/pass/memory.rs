//! The lines that say what a program puts where: `PART`, `RESERVE` and `DUM`.

use dhr_program::{Area, AreaKind, Bank, PART_BANKS, Part, Region, SymbolKind};

use super::{Outcome, Pass};
use crate::{
    limits,
    line::{Syntax, split_list},
    problem::Problem,
};

const PART_FORM: &str =
    "PART takes MAIN, AUX or MAIN1, an address, and perhaps LATER, as in PART AUX,$8000";
const RESERVE_FORM: &str = "RESERVE takes MAIN, AUX or MAIN1, the first and last addresses, and perhaps SHARED, as in RESERVE MAIN,$800,$FFF";

impl Pass<'_> {
    /// The label is given the part's number.
    pub(super) fn part(&mut self, label: &str, operand: &str) -> Outcome {
        let Some((bank, [address], is_later)) = operands(operand, "LATER") else {
            self.define(label, None, SymbolKind::Constant);
            return Err(Problem::Unsupported(PART_FORM));
        };
        self.end_dummy();
        let address = self.address(address).unwrap_or(0);
        self.output.begin_part(address);
        let part = Part {
            name: label.into(),
            region: Region::new(bank, address.into()..address.into()),
            offset: self.output.bytes.len(),
            is_later,
            place: self.position.place,
        };
        let number = self.planner.begin_part(part, self.position);
        self.define(label, Some(number as i32), SymbolKind::Constant);
        if number >= limits::PARTS {
            return Err(Problem::TooManyParts);
        }
        Ok(())
    }

    /// The line's comment names the area.
    pub(super) fn reserve(&mut self, operand: &str, comment: &str) -> Outcome {
        let (bank, [first, last], is_shared) =
            operands(operand, "SHARED").ok_or(Problem::Unsupported(RESERVE_FORM))?;
        let (Some(first), Some(last)) = (self.address(first), self.address(last)) else {
            return Ok(());
        };
        if last < first {
            return Err(Problem::Unsupported(RESERVE_FORM));
        }
        let name = match comment.trim_start_matches(';').trim() {
            "" => "The reserved area",
            name => name,
        };
        let area = Area {
            name: name.into(),
            region: Region::new(bank, first.into()..usize::from(last) + 1),
            kind: if is_shared {
                AreaKind::Shared
            } else {
                AreaKind::Reserved
            },
            place: self.position.place,
        };
        self.planner.reserve(area, self.position)
    }

    pub(super) fn begin_dummy(&mut self, operand: &str) {
        let address = self.evaluate(operand).unwrap_or(self.output.address);
        self.planner.end_dummy(self.address_in_memory());
        self.output.begin_dummy(address);
        self.planner
            .begin_dummy(operand, self.address_in_memory(), self.position);
    }

    pub(super) fn end_dummy(&mut self) {
        self.planner.end_dummy(self.address_in_memory());
        self.output.end_dummy();
    }

    fn address_in_memory(&self) -> usize {
        self.output.address.clamp(0, 0x1_0000) as usize
    }
}

/// Splits `BANK,address,...`, and says whether the word `option` follows.
fn operands<'a, const N: usize>(
    operand: &'a str,
    option: &str,
) -> Option<(Bank, [&'a str; N], bool)> {
    let mut words: Vec<_> = split_list(operand, Syntax::Expressions, ',').collect();
    let has_option = words.pop_if(|word| word.eq_ignore_ascii_case(option));
    let (name, addresses) = words.split_first()?;
    let mut banks = PART_BANKS.into_iter();
    let bank = banks.find(|bank| bank.name().eq_ignore_ascii_case(name))?;
    Some((bank, addresses.try_into().ok()?, has_option.is_some()))
}
