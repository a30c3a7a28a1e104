//! Whether the bytes at an address are still a program's, or belong to a loader, an overlay or another bank.
//!
//! The code around the line is compared with memory, leaving out the bytes that the program or the user has patched.

use std::collections::HashSet;

use dhr_machine::{Bank, Machine};
use dhr_opcodes::{Mnemonic, Mode};
use dhr_program::{Program, Span};

use super::index::{Index, instructions};

const NEIGHBOURS: usize = 8;

/// For each address, whether one of the program's own instructions may store there.
pub(super) struct Patches(Vec<bool>);

impl Patches {
    pub fn new(program: &Program) -> Self {
        use Mnemonic::{Asl, Dec, Inc, Lsr, Rol, Ror, Sta, Stx, Sty, Stz, Trb, Tsb};
        let code: Vec<_> = program
            .spans
            .iter()
            .flat_map(|span| instructions(program, span))
            .collect();
        let mut is_operand = vec![false; 0x10000];
        for instruction in &code {
            for at in 1..instruction.opcode().mode.size() {
                is_operand[usize::from(instruction.address.wrapping_add(at))] = true;
            }
        }
        let mut patched = vec![false; 0x10000];
        for instruction in code {
            let (opcode, target) = (instruction.opcode(), usize::from(instruction.operand()));
            if matches!(
                opcode.mnemonic,
                Sta | Stx | Sty | Stz | Inc | Dec | Asl | Lsr | Rol | Ror | Tsb | Trb
            ) {
                match opcode.mode {
                    Mode::Absolute | Mode::ZeroPage => patched[target] = true,
                    Mode::AbsoluteX | Mode::AbsoluteY if is_operand[target] => {
                        (target..0x10000)
                            .take(256)
                            .for_each(|address| patched[address] |= is_operand[address]);
                    }
                    _ => {}
                }
            }
        }
        Self(patched)
    }
}

/// How many nearby bytes differ from the program's, or `None` if too many do.
pub(super) fn mismatches(
    index: &Index,
    span: usize,
    machine: &Machine,
    edited: &HashSet<u16>,
) -> Option<usize> {
    let program = &index.program;
    let own = &program.spans[span];
    // Spans of one overlay keep the same distance between their address and their place in the output.
    let displacement = |span: &Span| {
        span.offset
            .map(|offset| offset.wrapping_sub(span.address.into()))
    };
    let nearby = program
        .spans
        .iter()
        .skip(span.saturating_sub(NEIGHBOURS))
        .take(2 * NEIGHBOURS + 1);
    let (mut compared, mut different, mut is_another_opcode) = (0, 0, false);
    for span in nearby.filter(|span| span.is_code && displacement(span) == displacement(own)) {
        for (address, &byte) in
            (span.address..=u16::MAX).zip(program.bytes_of(span).unwrap_or_default())
        {
            if !index.patches.0[usize::from(address)] {
                compared += 1;
                if machine.peek(address) != byte && !edited.contains(&address) {
                    different += 1;
                    is_another_opcode |= address == own.address;
                }
            }
        }
    }
    // What we loaded ourselves has the benefit of the doubt: it may have patched itself through a pointer.
    let is_where_loaded = index
        .loaded
        .as_ref()
        .is_some_and(|loaded| loaded.contains(&own.address.into()))
        && machine.locate_read(own.address).bank() == Bank::Main;
    let is_present = if is_where_loaded {
        2 * different <= compared
    } else {
        16 * different <= compared && !is_another_opcode
    };
    is_present.then_some(different)
}
