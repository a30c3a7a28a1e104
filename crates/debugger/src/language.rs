//! What a position in the program is: an instruction of native code, or a statement of BASIC.

use crate::{
    basic,
    debuggee::Debuggee,
    inspect::{self, Call, Executed},
    symbols::Symbols,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Native,
    Basic,
}

impl Language {
    /// BASIC while the interpreter is carrying out a program's line.
    pub(crate) fn of(debuggee: &Debuggee) -> Self {
        if basic::running_line(debuggee).is_some() {
            Self::Basic
        } else {
            Self::Native
        }
    }

    /// The next instruction, with the line that it is working for.
    pub(crate) fn next(self, debuggee: &Debuggee, symbols: &Symbols) -> Executed {
        let mut next = Executed::next(debuggee, symbols);
        if self == Self::Basic
            && let Some(number) = basic::running_line(debuggee)
        {
            next.source = symbols.basic_line(number);
        }
        next
    }

    /// The `JSR`s or `GOSUB`s that have not returned, innermost first.
    pub(crate) fn calls(self, debuggee: &Debuggee, symbols: &Symbols) -> Vec<Call> {
        if self == Self::Native {
            return inspect::calls(debuggee, symbols);
        }
        let memory = basic::memory(&debuggee.machine);
        let calls = memory.gosubs().into_iter().map(|gosub| {
            let digits = (gosub.text..=u16::MAX).map(|at| char::from(memory.byte(at)));
            let number: String = digits.take_while(char::is_ascii_digit).collect();
            let target = number
                .parse()
                .ok()
                .and_then(|number| symbols.basic_line(number));
            Call {
                from: gosub.text,
                source: symbols.basic_line(gosub.line),
                routine: target.map_or(0, |line| line.span().address),
                name: format!("GOSUB {number}"),
                is_interrupt: false,
            }
        });
        calls.collect()
    }
}
