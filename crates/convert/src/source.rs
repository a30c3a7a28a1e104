//! Writes bytes as Merlin source.

use std::collections::BTreeSet;

use dhr_opcodes::{Instruction, Mode};
use dhr_sprites::{Asset, Constant};

const BYTES_A_LINE: usize = 24;
const BOTH_BANKS: &str = "A compiled sprite or a font must be between DH.CORE and DH.END";

pub fn data(bytes: &[u8]) -> String {
    let lines = bytes.chunks(BYTES_A_LINE).map(|line| {
        let digits: Vec<_> = line.iter().map(|byte| format!("{byte:02X}")).collect();
        format!("          HEX  {}\n", digits.concat())
    });
    lines.collect::<Vec<_>>().concat()
}

/// What follows the asset's own `label`. Only a global label has other names made from it.
pub fn asset(label: &str, asset: &Asset) -> String {
    let has_names = !label.is_empty() && !label.starts_with([':', ']']);
    let labels = if has_names { &asset.labels[..] } else { &[] };
    let mut lines = Vec::new();
    if has_names {
        let equate = |name: &Constant| format!("{label}_{} = {}\n", name.suffix, name.value);
        lines.extend(asset.constants.iter().map(equate));
    }
    if asset.in_both_banks {
        lines.push(format!("          ERR  ]DH_OUTSIDE ;{BOTH_BANKS}\n"));
    }

    let mut breaks = BTreeSet::from([0, asset.bytes.len()]);
    breaks.extend(labels.iter().map(|label| label.offset));
    breaks.extend(asset.code.iter().flat_map(|code| [code.start, code.end]));
    for (&start, &end) in breaks.iter().zip(breaks.iter().skip(1)) {
        if let Some(name) = labels.iter().find(|label| label.offset == start) {
            lines.push(format!("{label}_{}\n", name.suffix));
        }
        let is_code = asset.code.contains(&(start..end));
        let write = if is_code { code } else { data };
        lines.push(write(&asset.bytes[start..end]));
    }
    lines.concat()
}

/// A compiled sprite's instructions, so that it can be read and stepped through.
fn code(bytes: &[u8]) -> String {
    let mut lines = Vec::new();
    let mut at = 0;
    while usize::from(at) < bytes.len() {
        let instruction = Instruction::decode(at, |at| bytes[usize::from(at)]);
        let opcode = instruction.opcode();
        let operand = instruction.operand_text(|address| match opcode.mode {
            Mode::Relative => Some(format!("*+{}", address - at)),
            _ => dhr_sprites::library_name(address).map(String::from),
        });
        let line = format!("          {}  {operand}", opcode.mnemonic.name());
        lines.push(format!("{}\n", line.trim_end()));
        at = instruction.next();
    }
    lines.concat()
}
