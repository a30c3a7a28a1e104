//! The labels and equates of a disassembly.

use std::collections::{BTreeMap, HashMap};

use dhr_debugger::{Disassembled, Labels, Symbols};
use dhr_opcodes::{Instruction, Mode};

use super::code_map::CodeMap;

#[derive(Default)]
pub struct Names {
    /// Each stands at the start of a line.
    pub labels: BTreeMap<u16, String>,
    /// By value. A soft switch can have one name for reading and another for writing.
    pub equates: Vec<(u16, String)>,
    /// What to write for the operand of the instruction at each address.
    pub operands: HashMap<u16, String>,
    /// By name, in lower case.
    values: HashMap<String, u16>,
}

impl Names {
    pub fn new(
        bytes: &BTreeMap<u16, u8>,
        code: &CodeMap,
        entry: Option<u16>,
        symbols: &Symbols,
    ) -> Self {
        // An instruction's size must not hang on a label that comes after it, so the zero page has only equates.
        let line_of = |address: u16| {
            let start = code
                .holding(address)
                .map_or(address, |it| it.instruction.address);
            (start >= 0x100 && bytes.contains_key(&address)).then_some(start)
        };
        let mut names = Self::default();
        let known =
            (bytes.keys()).filter_map(|&address| Some((address, symbols.label_at(address)?)));
        for (address, name) in symbols.labels().iter().chain(known) {
            if line_of(address) != Some(address) {
                names.add_equate(address, name);
            } else if names.claim(name, address) {
                names.labels.insert(address, name.into());
            }
        }
        for instruction in code.instructions().filter(|it| has_address(*it)) {
            let address = instruction.operand();
            let own = known_name(instruction, symbols);
            let operand = match (line_of(address), own) {
                (Some(line), _) if line == address => names.label(line),
                (_, Some(name)) if names.add_equate(address, &name) => name,
                (Some(line), _) => format!("{}+{}", names.label(line), address - line),
                (None, _) => continue,
            };
            names.operands.insert(instruction.address, operand);
        }
        if let Some(line) = entry.and_then(line_of) {
            names.label(line);
        }
        names.equates.sort();
        names
    }

    /// Whether the name can stand for this value.
    fn claim(&mut self, name: &str, value: u16) -> bool {
        Labels::check_name(name.trim_start_matches(|first: char| first.is_ascii_digit())).is_ok()
            && *self
                .values
                .entry(name.to_ascii_lowercase())
                .or_insert(value)
                == value
    }

    fn add_equate(&mut self, value: u16, name: &str) -> bool {
        let is_new = !self.values.contains_key(&name.to_ascii_lowercase());
        let is_usable = self.claim(name, value);
        if is_new && is_usable {
            self.equates.push((value, name.into()));
        }
        is_usable
    }

    /// A line's label, which is made up from its address if it has none.
    fn label(&mut self, line: u16) -> String {
        if let Some(label) = self.labels.get(&line) {
            return label.clone();
        }
        let mut label = format!("L{line:04X}");
        while !self.claim(&label, line) {
            label += "_";
        }
        self.labels.insert(line, label.clone());
        label
    }
}

fn has_address(instruction: Instruction) -> bool {
    !matches!(
        instruction.opcode().mode,
        Mode::Implied | Mode::Accumulator | Mode::Immediate
    )
}

/// The name that the debugger shows for the operand.
fn known_name(instruction: Instruction, symbols: &Symbols) -> Option<String> {
    let shown = Disassembled::new(instruction, symbols).operand;
    let name = shown.trim_start_matches('(').split([',', ')']).next()?;
    Some(name.into())
}
