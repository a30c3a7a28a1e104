//! A native program's variables. Symbols have no types, so each one's size is found from its
//! line, or else from how the code uses it.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use dhr_debugger::Debugger;
use dhr_machine::Machine;
use dhr_opcodes::{Instruction, Mnemonic, Mode};
use dhr_program::{Program, Symbol, SymbolKind};

const IO: Range<u16> = 0xC000..0xC100;
const LONGEST_NUMBER: u16 = 4;
/// The bytes shown of a table whose end is not known, and the most shown of any.
const USUAL_TABLE: u16 = 16;
const LONGEST_TABLE: usize = 256;

pub struct Datum {
    pub name: String,
    pub address: u16,
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub enum Shape {
    /// Of so many bytes, the low one first.
    Number(u16),
    Table(u16),
}

impl Datum {
    pub fn bytes(&self, machine: &Machine) -> Vec<u8> {
        let (Shape::Number(size) | Shape::Table(size)) = self.shape;
        let addresses = (self.address..=u16::MAX).take(size.into());
        addresses.map(|address| machine.peek(address)).collect()
    }
}

/// The user's labels that are not on code, and their equates that the code uses as addresses.
pub fn all(debugger: &Debugger) -> Vec<Datum> {
    let programs = debugger.symbols().programs();
    (programs.flat_map(|program| of_program(program, debugger.machine()))).collect()
}

fn of_program(program: &Program, machine: &Machine) -> Vec<Datum> {
    let uses = Uses::of(program, machine);
    let is_data = |symbol: &&Symbol| match symbol.kind {
        _ if IO.contains(&symbol.value) => false,
        SymbolKind::Label => !uses.code.contains(&symbol.value),
        SymbolKind::Constant => uses.operands.contains_key(&symbol.value),
        SymbolKind::Local => false,
    };
    let data: Vec<_> = program.symbols.iter().filter(is_data).collect();
    let named: BTreeSet<_> = data.iter().map(|symbol| symbol.value).collect();
    let names: BTreeSet<_> = data.iter().map(|symbol| symbol.name.as_str()).collect();
    let is_shown = |symbol: &&&Symbol| {
        let is_built_in = (symbol.defined).is_some_and(|at| program.files[at.file].built_in);
        // A C variable is also known by the name that the compiler gives it.
        let is_alias = (symbol.name.strip_prefix('_')).is_some_and(|name| names.contains(name));
        !is_built_in && !is_alias
    };
    let datum = |symbol: &&Symbol| {
        let next = named.range(symbol.value..).nth(1);
        Datum {
            name: symbol.name.clone(),
            address: symbol.value,
            shape: uses.shape_at(symbol.value, next.map_or(u16::MAX, |it| it - symbol.value)),
        }
    };
    data.iter().filter(is_shown).map(datum).collect()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Use {
    Direct,
    Indexed,
    Pointer,
}

#[derive(Default)]
struct Uses {
    /// Where each instruction starts.
    code: BTreeSet<u16>,
    /// The size of each line of data.
    lines: BTreeMap<u16, usize>,
    operands: BTreeMap<u16, Use>,
}

impl Uses {
    fn of(program: &Program, machine: &Machine) -> Self {
        let mut uses = Self::default();
        for span in &program.spans {
            if !span.is_code {
                uses.lines.insert(span.address, span.size);
                continue;
            }
            // The program may not have been loaded yet.
            let built = program.bytes_of(span).unwrap_or_default();
            let byte = |address: u16| {
                let offset = usize::from(address.wrapping_sub(span.address));
                built.get(offset).copied().unwrap_or(machine.peek(address))
            };
            let mut at = span.addresses().start;
            while at < span.addresses().end {
                let instruction = Instruction::decode(at as u16, byte);
                uses.note(instruction);
                at += instruction.bytes().len();
            }
        }
        uses
    }

    fn note(&mut self, instruction: Instruction) {
        self.code.insert(instruction.address);
        let opcode = instruction.opcode();
        let how = match opcode.mode {
            Mode::Implied | Mode::Accumulator | Mode::Immediate | Mode::Relative => return,
            Mode::Absolute if matches!(opcode.mnemonic, Mnemonic::Jmp | Mnemonic::Jsr) => return,
            Mode::ZeroPage | Mode::Absolute => Use::Direct,
            Mode::Indirect | Mode::IndirectY | Mode::ZeroPageIndirect => Use::Pointer,
            _ => Use::Indexed,
        };
        let known = self.operands.entry(instruction.operand()).or_insert(how);
        *known = how.max(*known);
    }

    /// `room` is the distance to the next variable.
    fn shape_at(&self, address: u16, room: u16) -> Shape {
        let how = |offset| self.operands.get(&address.wrapping_add(offset)).copied();
        let is_used = |&offset: &u16| how(offset) == Some(Use::Direct);
        match (how(0), self.lines.get(&address)) {
            (Some(Use::Pointer), _) => Shape::Number(2),
            (Some(Use::Direct) | None, Some(&size @ 1..=2)) => Shape::Number(size as u16),
            (Some(Use::Direct), None) => {
                let higher = (1..room.min(LONGEST_NUMBER)).take_while(is_used);
                Shape::Number(1 + higher.count() as u16)
            }
            (_, Some(_)) => {
                let mut size = 0;
                while size < usize::from(room).min(LONGEST_TABLE)
                    && let Some(line) = self.lines.get(&address.wrapping_add(size as u16))
                {
                    size += line;
                }
                Shape::Table(size.min(LONGEST_TABLE) as u16)
            }
            (_, None) => Shape::Table(room.min(USUAL_TABLE)),
        }
    }
}
