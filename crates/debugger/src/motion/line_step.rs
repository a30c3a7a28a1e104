//! Where a step by source lines or BASIC statements ends, forwards or backwards.

use dhr_applesoft::interpreter::{PROMPT, STATEMENT};

use crate::{
    basic,
    debuggee::Debuggee,
    language::Language,
    marks::{Mark, Marks},
    symbols::{CodeAddress, Symbols},
};

pub(crate) enum LineStep {
    Native {
        starts: Vec<CodeAddress>,
        /// Lines that are reached with S below this are inside a call, and do not count.
        lowest_s: u8,
        passes_handlers: bool,
    },
    /// To a statement that is inside no more `GOSUB`s than this, or to the program's end.
    Basic { deepest: usize },
}

impl LineStep {
    /// `None` where there is no source.
    pub fn new(
        language: Language,
        debuggee: &Debuggee,
        symbols: &Symbols,
        into: bool,
    ) -> Option<Self> {
        if language == Language::Basic {
            return Some(Self::Basic {
                deepest: if into {
                    usize::MAX
                } else {
                    gosub_depth(debuggee)
                },
            });
        }
        let registers = debuggee.machine.registers();
        let line = symbols.source_at(&debuggee.machine, registers.pc)?;
        Some(Self::Native {
            starts: symbols.lines_other_than(&line),
            lowest_s: if into { 0 } else { registers.s },
            passes_handlers: !debuggee.is_in_handler(),
        })
    }

    /// `None` outside any `GOSUB`.
    pub fn out_of_gosub(debuggee: &Debuggee) -> Option<Self> {
        Some(Self::Basic {
            deepest: gosub_depth(debuggee).checked_sub(1)?,
        })
    }

    pub fn mark(&self, marks: &mut Marks) {
        let addresses = match self {
            Self::Native { starts, .. } => starts.iter().map(CodeAddress::offset).collect(),
            Self::Basic { .. } => vec![STATEMENT, PROMPT],
        };
        for address in addresses {
            marks.add(Mark::Execute, address);
        }
    }

    pub fn ends_at(&self, debuggee: &Debuggee, symbols: &Symbols) -> bool {
        let machine = &debuggee.machine;
        match self {
            Self::Native {
                passes_handlers: true,
                ..
            } if debuggee.is_in_handler() => false,
            Self::Native {
                starts, lowest_s, ..
            } => {
                machine.registers().s >= *lowest_s
                    && starts.iter().any(|start| symbols.is_at(start, machine))
            }
            Self::Basic { deepest } => {
                basic::has_ended(machine)
                    || basic::starting_statement(machine).is_some()
                        && gosub_depth(debuggee) <= *deepest
            }
        }
    }
}

fn gosub_depth(debuggee: &Debuggee) -> usize {
    basic::memory(&debuggee.machine).gosubs().len()
}
