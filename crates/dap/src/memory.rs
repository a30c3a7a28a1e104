//! Memory as bytes and as instructions.

use base64::prelude::{BASE64_STANDARD, Engine};
use dhr_debugger::{Address, Debugger, Disassembled, Symbols};
use dhr_opcodes::Instruction;
use dhr_session::{Command, Runner};
use serde_json::{Value, json};

use crate::{
    Result,
    request::{MemoryPlace, reference_to},
    sources::{Sources, has_text},
};

const MEMORY_SIZE: i64 = 0x1_0000;
const LONGEST_INSTRUCTION: i64 = 3;

/// The address that a reference names, and the place's own offset, which can lie outside memory.
fn locate(place: &MemoryPlace, symbols: &Symbols) -> Result<(Address, i64)> {
    let base = symbols.address(&place.memory_reference.replace("0x", "$"))?;
    let offset = i64::from(base.offset) + i64::from(place.offset.unwrap_or(0));
    Ok((base, offset))
}

pub fn address_of(place: &MemoryPlace, symbols: &Symbols) -> Result<Address> {
    let (base, offset) = locate(place, symbols)?;
    let offset = u16::try_from(offset).map_err(|_| "the address is outside memory")?;
    Ok(base.with_offset(offset))
}

/// Gives the part of the range that is in memory.
pub fn read(place: &MemoryPlace, count: usize, debugger: &Debugger) -> Result<Value> {
    let (base, start) = locate(place, debugger.symbols())?;
    let end = start.saturating_add_unsigned(count as u64).min(MEMORY_SIZE);
    let start = start.max(0);
    let peek = |offset| base.with_offset(offset as u16).peek(debugger.machine());
    let bytes: Vec<_> = (start..end).map(peek).collect();
    Ok(json!({ "address": format!("0x{start:04X}"), "data": BASE64_STANDARD.encode(bytes) }))
}

pub fn write(place: &MemoryPlace, data: &str, runner: &mut Runner) -> Result<Value> {
    let at = address_of(place, runner.session.debugger.symbols())?;
    let bytes = BASE64_STANDARD.decode(data)?;
    let count = bytes.len();
    runner.finish(Command::Poke { at, bytes })?;
    Ok(json!({ "bytesWritten": count }))
}

/// Gives exactly `count` rows, starting `skip` instructions after the place. Rows outside memory are marked invalid.
pub fn disassemble(
    place: &MemoryPlace,
    skip: i32,
    count: u16,
    debugger: &Debugger,
    sources: &mut Sources,
) -> Result<Value> {
    let anchor = address_of(place, debugger.symbols())?;
    let decode = |address| {
        Instruction::decode(address, |offset| {
            anchor.with_offset(offset).peek(debugger.machine())
        })
    };
    let (skip, count) = (i64::from(skip), i64::from(count));

    // Code cannot be read backwards, so this starts far enough back and falls into step at the anchor.
    let anchor_offset = i64::from(anchor.offset);
    let mut at = (anchor_offset + skip.min(0) * LONGEST_INSTRUCTION).max(0);
    let (mut starts, mut before) = (Vec::new(), 0);
    while at < MEMORY_SIZE && (starts.len() as i64) < before + (skip + count).max(1) {
        starts.push(at as u16);
        let next = at + decode(at as u16).bytes().len() as i64;
        if at < anchor_offset {
            before += 1;
            at = next.min(anchor_offset);
        } else {
            at = next;
        }
    }

    let mut rows = Vec::new();
    for index in before + skip..before + skip + count {
        let start = usize::try_from(index).ok().and_then(|at| starts.get(at));
        rows.push(match start {
            Some(&start) => row(decode(start), debugger, sources),
            None => json!({ "address": "-1", "instruction": "", "presentationHint": "invalid" }),
        });
    }
    Ok(json!({ "instructions": rows }))
}

fn row(instruction: Instruction, debugger: &Debugger, sources: &mut Sources) -> Value {
    let symbols = debugger.symbols();
    let Disassembled { label, operand, .. } = Disassembled::new(instruction, symbols);
    let bytes: Vec<_> = (instruction.bytes().iter())
        .map(|byte| format!("{byte:02X}"))
        .collect();
    let source = (symbols.source_at(debugger.machine(), instruction.address)).filter(has_text);
    json!({
        "address": reference_to(instruction.address),
        "instructionBytes": bytes.join(" "),
        "instruction": format!("{} {operand}", instruction.opcode().mnemonic.name()).trim_end(),
        "symbol": label,
        "location": source.as_ref().map(|line| sources.describe(line.file())),
        "line": source.map(|line| sources.line_for_editor(line.line())),
    })
}
