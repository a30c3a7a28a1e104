//! Recognising source that was written for another assembler.

use std::fmt;

use crate::line::Fields;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Ca65,
    Acme,
}

const CA65: &str = "addr asciiz bss byte code data define endmacro endproc endscope export exportzp feature \
    global import importzp incbin include macpack macro org pc02 proc repeat res rodata scope segment setcpu word zeropage";
const ACME: &str = "8 08 16 addr align bin binary by byte cpu fill for hex if ifdef ifndef macro pet pseudopc raw \
    scr set sl source src text to tx wo word zn zone";

impl Dialect {
    /// How to debug such a program.
    pub fn advice(self) -> &'static str {
        match self {
            Self::Ca65 => {
                "build it with `ca65 -g` and `ld65 --dbgfile NAME.dbg`, then open the binary with `--symbols NAME.dbg`"
            }
            Self::Acme => {
                "build it with `acme --report NAME.report`, then open the binary with `--symbols NAME.report`"
            }
        }
    }
}

impl fmt::Display for Dialect {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Ca65 => "ca65",
            Self::Acme => "ACME",
        })
    }
}

/// The assembler that this text was written for, if it has a directive of ca65's or ACME's.
pub fn foreign_dialect(text: &str) -> Option<Dialect> {
    first_foreign_line(text).map(|(_, dialect)| dialect)
}

/// The first line that has another assembler's directive, counted from 1.
pub fn first_foreign_line(text: &str) -> Option<(usize, Dialect)> {
    let code = || {
        (1..).zip(
            text.lines()
                .map(|line| line.split(';').next().unwrap_or(line)),
        )
    };
    code()
        .find_map(|(number, code)| Some((number, directive_dialect(code)?)))
        .or_else(|| {
            code()
                .find(|(_, code)| sets_origin(code))
                .map(|(number, _)| (number, Dialect::Acme))
        })
}

fn directive_dialect(code: &str) -> Option<Dialect> {
    let has = |names: &str, name: &str| {
        names
            .split(' ')
            .any(|known| known.eq_ignore_ascii_case(name))
    };
    let Fields { label, opcode, .. } = Fields::of(code);
    [label, opcode]
        .into_iter()
        .find_map(|word| match word.split_at_checked(1)? {
            (".", name) if has(CA65, name) => Some(Dialect::Ca65),
            ("!", name) if has(ACME, name) => Some(Dialect::Acme),
            _ => None,
        })
}

/// `* = $6000`, which Merlin would take for a comment.
fn sets_origin(code: &str) -> bool {
    let address = ["*", "=", "$"]
        .iter()
        .try_fold(code, |rest, sign| rest.trim().strip_prefix(sign));
    address.is_some_and(|address| u16::from_str_radix(address, 16).is_ok())
}
