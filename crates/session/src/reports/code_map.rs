//! Telling code from data: code is what ran, and what that can branch, jump or fall through to.

use std::collections::BTreeMap;

use dhr_debugger::{falls_through, jump_target};
use dhr_opcodes::{Instruction, Mnemonic, Mode};

pub struct CodeMap<'a> {
    bytes: &'a BTreeMap<u16, u8>,
    /// By address. No two overlap.
    code: BTreeMap<u16, Code>,
}

#[derive(Clone, Copy)]
pub struct Code {
    pub instruction: Instruction,
    pub has_run: bool,
}

impl<'a> CodeMap<'a> {
    /// `ran` has the address of each instruction that ran, and `entry` is where the program is started.
    pub fn new(bytes: &'a BTreeMap<u16, u8>, mut ran: Vec<u16>, entry: Option<u16>) -> Self {
        let mut map = Self {
            bytes,
            code: BTreeMap::new(),
        };
        ran.sort_unstable();
        for address in ran {
            if let Some(instruction) = map.free_instruction(address) {
                map.add(instruction, true);
            }
        }
        let mut starts = Vec::from_iter(entry);
        for Code { instruction, .. } in map.code.values() {
            starts.extend(jump_target(*instruction));
            // A routine that never came back may have read data from after its JSR.
            let is_branch = instruction.opcode().mode == Mode::Relative;
            starts.extend((is_branch && falls_through(*instruction)).then(|| instruction.next()));
        }
        let mut is_dead_end = vec![false; 0x1_0000];
        while let Some(start) = starts.pop() {
            for instruction in map.path_from(start, &mut is_dead_end) {
                map.add(instruction, false);
                starts.extend(jump_target(instruction));
            }
        }
        map
    }

    fn add(&mut self, instruction: Instruction, has_run: bool) {
        let code = Code {
            instruction,
            has_run,
        };
        self.code.insert(instruction.address, code);
    }

    /// The instructions up to a jump, a return or known code. There are none if anything else ends them.
    fn path_from(&self, mut address: u16, is_dead_end: &mut [bool]) -> Vec<Instruction> {
        let mut path: Vec<Instruction> = Vec::new();
        while !self.code.contains_key(&address) {
            let is_plausible = |it: &Instruction| {
                it.opcode().mnemonic != Mnemonic::Brk
                    && it.next() > address
                    && !is_dead_end[usize::from(address)]
            };
            let Some(instruction) = self.free_instruction(address).filter(is_plausible) else {
                for passed in path {
                    is_dead_end[usize::from(passed.address)] = true;
                }
                return Vec::new();
            };
            path.push(instruction);
            if !falls_through(instruction) {
                break;
            }
            address = instruction.next();
        }
        path
    }

    /// The instruction here, if it is defined and all its bytes are present and belong to no other.
    fn free_instruction(&self, address: u16) -> Option<Instruction> {
        let byte = |at| self.bytes.get(&at).copied().unwrap_or(0);
        let instruction = Instruction::decode(address, byte);
        let last = address.checked_add(instruction.opcode().mode.size() - 1)?;
        let is_free = |at| self.bytes.contains_key(&at) && self.holding(at).is_none();
        (instruction.opcode().mnemonic != Mnemonic::Reserved && (address..=last).all(is_free))
            .then_some(instruction)
    }

    /// The instruction that has a byte at this address.
    pub fn holding(&self, address: u16) -> Option<Code> {
        let (start, code) = self.code.range(..=address).next_back()?;
        (address - start < code.instruction.opcode().mode.size()).then_some(*code)
    }

    pub fn instructions(&self) -> impl Iterator<Item = Instruction> {
        self.code.values().map(|code| code.instruction)
    }
}
