//! Memory as Merlin source that assembles to the same bytes.

use std::{
    collections::BTreeMap,
    fmt::Write,
    ops::{Range, RangeInclusive},
};

use dhr_debugger::{Address, Debugger, Region, falls_through, replay};
use dhr_host::Kind;
use dhr_opcodes::{Instruction, Mnemonic};

use super::{
    code_map::{Code, CodeMap},
    names::Names,
};
use crate::{
    error::{Error, refuse},
    loaded::Loaded,
    reply::Notices,
};

/// An earlier disassembly may have been worked on since.
pub const SOURCE: Kind = Kind::text("this same disassembly", |_| false);

/// Of a longer run, half of this is replayed from its start, and half from before its end.
const MOST_REPLAYED: u64 = 600_000_000;
/// Where a `PART` can be in main memory, and how many a program can have.
const PART_ADDRESSES: Range<u16> = 0x200..0xC000;
const MOST_PARTS: usize = 56;
const BYTES_PER_LINE: usize = 16;

/// A range as it is now, or with `None` what was loaded as it was then.
pub fn source(
    region: Option<Region>,
    loaded: &Loaded,
    debugger: &Debugger,
    notices: &mut Notices,
) -> Result<String, Error> {
    let machine = debugger.machine();
    let (start, mut bytes) = match region {
        Some(region) => (
            region.start,
            region.offsets().zip(region.peek(machine)).collect(),
        ),
        None => (Address::in_main(0), loaded.bytes()),
    };
    if bytes.is_empty() {
        refuse!("no dump or binary has been loaded into main memory; name a range to disassemble");
    }
    let entry = loaded.entry.filter(|entry| bytes.contains_key(entry));
    let mut blocks = blocks(&bytes, entry);
    let can_be_part = |block: &RangeInclusive<u16>| {
        PART_ADDRESSES.contains(block.start()) && PART_ADDRESSES.contains(block.end())
    };
    let kept = blocks
        .iter()
        .take(MOST_PARTS)
        .take_while(|it| can_be_part(it))
        .count();
    for block in blocks.split_off(kept.max(1)) {
        notices.warn(format!(
            "${:04X}.${:04X} is left out, since it cannot be a part of the same source; disassemble it by its range",
            block.start(),
            block.end()
        ));
        block.for_each(|address| _ = bytes.remove(&address));
    }

    let (history, now) = (debugger.history(), machine.cycles());
    let since = loaded.since.clamp(*history.span().start(), now);
    let first_half = since..now.min(since + MOST_REPLAYED / 2);
    let second_half = first_half.end.max(now.saturating_sub(MOST_REPLAYED / 2))..now;
    let ran = [first_half, second_half]
        .into_iter()
        .flat_map(|cycles| replay::executed(history, cycles));
    // Code that reaches auxiliary memory runs from a copy of itself there.
    let ran = ran.filter(|at| {
        at.address() < 0xC000 || *at == start.with_offset(at.address()).for_reading(machine)
    });
    let code = CodeMap::new(
        &bytes,
        ran.map(dhr_machine::Location::address).collect(),
        entry,
    );
    let names = Names::new(&bytes, &code, entry, debugger.symbols());
    Ok(Listing {
        bytes: &bytes,
        code,
        names,
        text: String::new(),
    }
    .write(&blocks, entry))
}

/// The runs of addresses. The one that is started comes first, and those that cannot be parts last.
fn blocks(bytes: &BTreeMap<u16, u8>, entry: Option<u16>) -> Vec<RangeInclusive<u16>> {
    let addresses: Vec<_> = bytes.keys().copied().collect();
    let runs = addresses.chunk_by(|a, b| a + 1 == *b);
    let mut blocks: Vec<_> = runs.map(|run| run[0]..=run[run.len() - 1]).collect();
    blocks.sort_by_key(|block| {
        let is_started = entry.is_some_and(|entry| block.contains(&entry));
        (!is_started, !PART_ADDRESSES.contains(block.start()))
    });
    blocks
}

struct Listing<'a> {
    bytes: &'a BTreeMap<u16, u8>,
    code: CodeMap<'a>,
    names: Names,
    text: String,
}

impl Listing<'_> {
    fn write(mut self, blocks: &[RangeInclusive<u16>], entry: Option<u16>) -> String {
        self.text += "* A disassembly. Its code is what ran, and where that can lead.\n";
        if let Some(entry) = entry.filter(|entry| entry != blocks[0].start()) {
            _ = writeln!(
                self.text,
                "* The program is started at ${entry:04X}, not at its first byte."
            );
        }
        self.text += "\n";
        for (value, name) in std::mem::take(&mut self.names.equates) {
            let digits = if value < 0x100 { 2 } else { 4 };
            self.line(&name, "EQU", &format!("${value:0digits$X}"), "");
        }
        for (index, block) in blocks.iter().enumerate() {
            self.end_paragraph();
            match index {
                0 => self.line("", "ORG", &format!("${:04X}", block.start()), ""),
                _ => self.line("", "PART", &format!("MAIN,${:04X}", block.start()), ""),
            }
            let mut next = Some(*block.start());
            while let Some(address) = next.filter(|address| block.contains(address)) {
                let size = match self.code.holding(address) {
                    Some(code) => self.instruction(code),
                    None => self.data(address..=*block.end()),
                };
                next = u16::try_from(usize::from(address) + size).ok();
            }
        }
        self.text.trim_end().to_owned() + "\n"
    }

    /// Writes its line, and gives its size.
    fn instruction(
        &mut self,
        Code {
            instruction,
            has_run,
        }: Code,
    ) -> usize {
        let address = instruction.address;
        let operand = instruction.operand_text(|_| self.names.operands.get(&address).cloned());
        let mut opcode = instruction.opcode().mnemonic.name().to_owned();
        if needs_long_form(instruction) {
            opcode += ":";
        }
        self.line(
            &self.label(address),
            &opcode,
            &operand,
            if has_run { "" } else { ";Has not run" },
        );
        if !falls_through(instruction) {
            self.end_paragraph();
        }
        instruction.bytes().len()
    }

    /// Writes a line of the data that starts here, and gives its size.
    fn data(&mut self, addresses: RangeInclusive<u16>) -> usize {
        let start = *addresses.start();
        let run = || {
            let is_same_run = |&(&at, _): &(&u16, &u8)| {
                at == start
                    || !self.names.labels.contains_key(&at) && self.code.holding(at).is_none()
            };
            self.bytes
                .range(addresses.clone())
                .take_while(is_same_run)
                .map(|(_, &byte)| byte)
        };
        let first = self.bytes[&start];
        let alike = run().take_while(|&byte| byte == first).count();
        let line: Vec<_> = run().take(BYTES_PER_LINE).collect();
        let (opcode, operand, size) = match first {
            _ if alike < 2 * BYTES_PER_LINE => ("HEX", hex::encode_upper(&line), line.len()),
            0 => ("DS", alike.to_string(), alike),
            _ => ("DS", format!("{alike},${first:02X}"), alike),
        };
        self.line(&self.label(start), opcode, &operand, "");
        size
    }

    fn label(&self, address: u16) -> String {
        self.names.labels.get(&address).cloned().unwrap_or_default()
    }

    fn line(&mut self, label: &str, opcode: &str, operand: &str, comment: &str) {
        let line = format!("{label:<9} {opcode:<4} {operand:<12} {comment}");
        _ = writeln!(self.text, "{}", line.trim_end());
    }

    fn end_paragraph(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text += "\n";
        }
    }
}

/// Whether the assembler would otherwise choose the zero-page form.
fn needs_long_form(instruction: Instruction) -> bool {
    instruction.bytes().len() == 3
        && instruction.operand() < 0x100
        && !matches!(instruction.opcode().mnemonic, Mnemonic::Jmp | Mnemonic::Jsr)
}
