//! What can be learnt from a program's own instructions.

use std::collections::HashMap;

use dhr_opcodes::{Instruction, Mnemonic, Mode};
use dhr_program::{Program, Span, SymbolKind};

/// The instructions of a span, as they were built.
pub(super) fn instructions<'a>(
    program: &'a Program,
    span: &'a Span,
) -> impl Iterator<Item = Instruction> + 'a {
    let bytes = program
        .bytes_of(span)
        .filter(|_| span.is_code)
        .unwrap_or_default();
    let byte = move |address: u16| {
        let offset = usize::from(address.wrapping_sub(span.address));
        bytes.get(offset).copied().unwrap_or(0)
    };
    let mut offset = 0;
    std::iter::from_fn(move || {
        if offset >= bytes.len() {
            return None;
        }
        let instruction = Instruction::decode(span.address.wrapping_add(offset as u16), byte);
        offset += instruction.bytes().len();
        Some(instruction)
    })
}

/// For each address, whether one of the program's instructions names it as the place for a store.
pub(super) fn patched_addresses(program: &Program) -> Vec<bool> {
    use Mnemonic::{Asl, Dec, Inc, Lsr, Rol, Ror, Sta, Stx, Sty, Stz, Trb, Tsb};
    let mut is_patched = vec![false; 0x10000];
    for instruction in program
        .spans
        .iter()
        .flat_map(|span| instructions(program, span))
    {
        let opcode = instruction.opcode();
        let stores = matches!(
            opcode.mnemonic,
            Sta | Stx | Sty | Stz | Inc | Dec | Asl | Lsr | Rol | Ror | Tsb | Trb
        );
        if stores && matches!(opcode.mode, Mode::Absolute | Mode::ZeroPage) {
            is_patched[usize::from(instruction.operand())] = true;
        }
    }
    is_patched
}

/// For each address, the index of the equate that names it.
///
/// `WIDTH = 40` must not name address 40, so an equate counts only if some line uses it as an address.
pub(super) fn address_equates(program: &Program) -> HashMap<u16, usize> {
    let mut constants = HashMap::<u16, Vec<usize>>::new();
    for (index, symbol) in program.symbols.iter().enumerate() {
        if symbol.kind == SymbolKind::Constant {
            constants.entry(symbol.value).or_default().push(index);
        }
    }
    let lines: Vec<Vec<_>> = program
        .files
        .iter()
        .map(|file| file.text.lines().collect())
        .collect();
    let mut equates = HashMap::new();
    for span in &program.spans {
        let Some(text) = lines[span.place.file].get(span.place.line.wrapping_sub(1)) else {
            continue;
        };
        for instruction in instructions(program, span) {
            let operand = instruction.operand();
            if !matches!(
                instruction.opcode().mode,
                Mode::Implied | Mode::Accumulator | Mode::Immediate
            ) && !equates.contains_key(&operand)
                && let Some(candidates) = constants.get(&operand)
                && let Some(&index) = candidates
                    .iter()
                    .find(|&&index| text.contains(&program.symbols[index].name))
            {
                equates.insert(operand, index);
            }
        }
    }
    equates
}
