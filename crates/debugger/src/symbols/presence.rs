//! Whether the bytes at an address are a program's, or belong to a loader, an overlay or another bank.
//!
//! Programs patch their operands in ways that cannot be foreseen, so only the opcodes around a line decide whether it
//! is there. The operands choose between overlays that are otherwise alike.

use dhr_machine::{Bank, Machine};
use dhr_program::{Program, Span};

use super::{code::instructions, index::Index};

/// How many spans on each side of a line are compared, at first and if those have been rewritten.
const NEAR: usize = 8;
const FAR: usize = 64;
/// Fewer opcodes than this can be alike by chance.
const ENOUGH_OPCODES: usize = 4;

/// How memory differs from the program around a line. The smaller is the better match.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Difference {
    opcodes: usize,
    operands: usize,
}

/// `None` if the line is not what the CPU sees at its address.
pub(super) fn difference(index: &Index, span: usize, machine: &Machine) -> Option<Difference> {
    let address = index.program.spans[span].address;
    if is_intact(index, span, machine) {
        return Some(Difference::default());
    }
    let (near, compared) = compare(index, span, NEAR, machine);
    // What we loaded ourselves counts as there, however it has been changed since.
    let is_where_loaded =
        index.was_loaded_at(address) && machine.locate_read(address).bank() == Bank::Main;
    if is_where_loaded || near == Difference::default() {
        return Some(near);
    }
    if index.was_loaded_at(address) && compared < ENOUGH_OPCODES {
        return None;
    }
    let is_present = 2 * near.opcodes < compared || {
        let (far, compared) = compare(index, span, FAR, machine);
        4 * far.opcodes < compared
    };
    is_present.then_some(near)
}

/// The usual case, which can be told without decoding anything.
fn is_intact(index: &Index, span: usize, machine: &Machine) -> bool {
    let program = &index.program;
    nearby(program, span, NEAR)
        .filter(|span| span.is_code)
        .all(|span| {
            let bytes = program.bytes_of(span).unwrap_or_default();
            (span.address..=u16::MAX)
                .zip(bytes)
                .all(|(address, &byte)| machine.peek(address) == byte || index.is_patched(address))
        })
}

/// The spans of the same overlay within `reach` of one.
fn nearby(program: &Program, span: usize, reach: usize) -> impl Iterator<Item = &Span> {
    // Spans of one overlay keep the same distance between their address and their place in the output.
    let overlay = |span: &Span| {
        span.offset
            .map(|offset| offset.wrapping_sub(span.address.into()))
    };
    let own_overlay = overlay(&program.spans[span]);
    let within_reach = span.saturating_sub(reach)..program.spans.len().min(span + reach + 1);
    program.spans[within_reach]
        .iter()
        .filter(move |span| overlay(span) == own_overlay)
}

/// Also gives the number of opcodes that were compared.
fn compare(index: &Index, span: usize, reach: usize, machine: &Machine) -> (Difference, usize) {
    let program = &index.program;
    let (mut difference, mut compared) = (Difference::default(), 0);
    for span in nearby(program, span, reach) {
        for instruction in instructions(program, span) {
            let addresses = instruction.address..=u16::MAX;
            let mut differs = addresses.zip(instruction.bytes()).map(|(address, &byte)| {
                machine.peek(address) != byte && !index.is_patched(address)
            });
            compared += 1;
            difference.opcodes += usize::from(differs.next() == Some(true));
            difference.operands += differs.filter(|&differs| differs).count();
        }
    }
    (difference, compared)
}
