//! The last instructions as a file, written while they are replayed.

use std::{
    collections::HashMap,
    io::{self, Write},
};

use dhr_debugger::{Debugger, Executed, replay};
use dhr_host::{Kind, printable_line};

use crate::console::Describe;

pub const LONGEST: u64 = 5_000_000;
pub const USUAL: u64 = 100_000;

const HEADING: &str = "     cycle  registers before                   instruction\n";
pub const TRACE: Kind = Kind::binary("a trace", |old| old.starts_with(HEADING.as_bytes()));

/// Finding an instruction's source line is slow, so its text is used again for this many instructions.
const TEXT_LIFETIME: u64 = 16_384;

pub fn write(debugger: &Debugger, count: u64, file: &mut dyn Write) -> io::Result<()> {
    let mut result = file.write_all(HEADING.as_bytes());
    let mut texts = HashMap::new();
    replay::visit_last(debugger.history(), count, |then| {
        let machine = &then.machine;
        if machine.instructions().is_multiple_of(TEXT_LIFETIME) {
            texts.clear();
        }
        let registers = machine.registers();
        let instruction = dhr_opcodes::Instruction::decode(registers.pc, |at| machine.peek(at));
        let code = (instruction.bytes()[0], instruction.operand());
        let text = texts
            .entry((
                machine.locate_read(registers.pc),
                code,
                machine.is_interrupt_due(),
            ))
            .or_insert_with(|| {
                printable_line(&Executed::next(then, debugger.symbols()).describe()).to_string()
            });
        if result.is_ok() {
            result = writeln!(
                file,
                "{:>10}  {}  {text}",
                machine.cycles(),
                registers.describe()
            );
        }
    });
    result
}
