//! Proves from one traced turn of a loop that the next turns will be the same.
//!
//! They will if the turn left everything as it found it, and read nothing that changes with time. A counter may be
//! an exception, if only the instruction that steps it touches it: the rest of the loop then sees nothing of it but
//! the Z and N flags, which stay the same until it reaches zero or changes sign.

use std::ops::Range;

use dhr_opcodes::{Mnemonic, Mode, OPCODES, Opcode};

use super::trace::{DataAccess, Step, Trace};
use crate::{Location, Registers, memory::Memory};

/// Reads of these give the same until a key arrives, apart from the one that follows the beam.
const KEYBOARD_AND_STATUS: Range<u16> = 0xC000..0xC020;
const BLANKING_STATUS: u16 = 0xC019;

/// The beam would show each value that a loop stores here.
const DISPLAY_PAGES: [Range<u16>; 2] = [0x400..0xC00, 0x2000..0x6000];

const CARRY: u8 = 0x01;
const DECIMAL: u8 = 0x08;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Counter {
    A,
    X,
    Y,
    Memory(Location),
}

/// What is known of the turns to come.
pub struct Repeats {
    /// How many will be the same.
    pub count: u64,
    /// Each counter, and 1 or -1 for what each turn adds to it.
    pub counters: Vec<(Counter, i8)>,
    /// They are the same only until vertical blanking starts or ends.
    pub reads_blanking: bool,
}

/// A turn, with the machine as it left it.
pub struct Turn<'a> {
    steps: &'a [Step],
    accesses: &'a [DataAccess],
    after: Registers,
    memory: &'a Memory,
}

impl<'a> Turn<'a> {
    pub fn new(trace: &'a Trace, after: Registers, memory: &'a Memory) -> Self {
        Self {
            steps: &trace.steps,
            accesses: &trace.accesses,
            after,
            memory,
        }
    }

    pub fn repeats(&self) -> Option<Repeats> {
        let (before, after) = (self.steps.first()?.before, self.after);
        let is_predictable = (before.pc, before.s, before.p) == (after.pc, after.s, after.p)
            && self
                .accesses
                .iter()
                .all(|&access| self.is_plain_access(access))
            && self.steps.iter().all(|&step| self.is_plain_step(step));
        if !is_predictable {
            return None;
        }
        let (mut count, mut counters) = (u64::MAX, Vec::new());
        for (counter, old) in self.changes() {
            let (repeats, direction) = self.counter_repeats(counter, old)?;
            count = count.min(repeats.into());
            counters.push((counter, direction));
        }
        // The CPU passes over such a delay by itself, at less cost.
        if self.steps.len() == 2 && self.accesses.is_empty() && !counters.is_empty() {
            return None;
        }
        let reads_blanking = self
            .accesses
            .iter()
            .any(|access| access.at.address() == BLANKING_STATUS);
        Some(Repeats {
            count,
            counters,
            reads_blanking,
        })
    }

    fn opcode(&self, step: Step) -> Opcode {
        OPCODES[usize::from(self.memory.bytes[step.opcode_at.index()])]
    }

    /// Not a device, and not a store that the beam or the loop's own code could show.
    fn is_plain_access(&self, access: DataAccess) -> bool {
        let address = access.at.address();
        if access.replaced.is_none() {
            return KEYBOARD_AND_STATUS.contains(&address)
                || self.memory.read_plain(address).is_some();
        }
        let is_code =
            |&step: &Step| address.wrapping_sub(step.before.pc) < self.opcode(step).mode.size();
        access.at.is_ram()
            && !DISPLAY_PAGES.iter().any(|page| page.contains(&address))
            && !self.steps.iter().any(is_code)
    }

    /// Fetched from plain memory, and neither masks interrupts nor looks at the V flag or all the flags at once.
    fn is_plain_step(&self, step: Step) -> bool {
        use Mnemonic::{Brk, Bvc, Bvs, Cli, Php, Plp, Rti, Sei};
        let is_plain = |offset| {
            self.memory
                .read_plain(step.before.pc.wrapping_add(offset))
                .is_some()
        };
        is_plain(0)
            && is_plain(2)
            && !matches!(
                self.opcode(step).mnemonic,
                Brk | Bvc | Bvs | Cli | Php | Plp | Rti | Sei
            )
    }

    /// Each register and byte that ended up different, with its first value.
    fn changes(&self) -> impl Iterator<Item = (Counter, u8)> {
        let before = self.steps[0].before;
        let registers = [
            (Counter::A, before.a),
            (Counter::X, before.x),
            (Counter::Y, before.y),
        ];
        let first_stores = self
            .accesses
            .iter()
            .enumerate()
            .filter_map(|(index, access)| {
                let old = access.replaced?;
                let is_same_store =
                    |earlier: &DataAccess| earlier.at == access.at && earlier.replaced.is_some();
                (!self.accesses[..index].iter().any(is_same_store))
                    .then_some((Counter::Memory(access.at), old))
            });
        registers
            .into_iter()
            .chain(first_stores)
            .filter(|&(counter, old)| self.value(counter) != old)
    }

    fn value(&self, counter: Counter) -> u8 {
        match counter {
            Counter::A => self.after.a,
            Counter::X => self.after.x,
            Counter::Y => self.after.y,
            Counter::Memory(at) => self.memory.bytes[at.index()],
        }
    }

    /// How many more turns leave the flags that the loop tests as they are, and which way the counter goes.
    fn counter_repeats(&self, counter: Counter, old: u8) -> Option<(u8, i8)> {
        let mut users = (0..self.steps.len()).filter(|&index| self.uses(index, counter));
        let (Some(index), None) = (users.next(), users.next()) else {
            return None;
        };
        let (direction, new) = (self.direction(index, counter)?, self.value(counter));
        let tests_sign = self.tests_sign_after(index);
        // The values that give the same flags.
        let (lowest, highest) = match (tests_sign, new) {
            (false, _) => (0x01, 0xFF),
            (true, ..0x80) => (0x01, 0x7F),
            (true, _) => (0x80, 0xFF),
        };
        let is_steady = [old, new]
            .iter()
            .all(|value| (lowest..=highest).contains(value));
        let count = if direction > 0 {
            highest - new
        } else {
            new.wrapping_sub(lowest)
        };
        is_steady.then_some((count, direction))
    }

    fn uses(&self, index: usize, counter: Counter) -> bool {
        #[allow(clippy::enum_glob_use)]
        use {Mnemonic::*, Mode::*};
        let Opcode { mnemonic, mode, .. } = self.opcode(self.steps[index]);
        match counter {
            Counter::A => {
                mode == Accumulator
                    || matches!(mnemonic, Lda | Sta | Pha | Pla | Tax | Tay | Txa | Tya)
                    || matches!(
                        mnemonic,
                        And | Ora | Eor | Adc | Sbc | Cmp | Bit | Tsb | Trb
                    )
            }
            Counter::X => {
                matches!(mode, ZeroPageX | IndirectX | AbsoluteX | AbsoluteIndirectX)
                    || matches!(
                        mnemonic,
                        Ldx | Stx | Cpx | Inx | Dex | Phx | Plx | Tax | Txa | Tsx | Txs
                    )
            }
            Counter::Y => {
                matches!(mode, ZeroPageY | IndirectY | AbsoluteY)
                    || matches!(
                        mnemonic,
                        Ldy | Sty | Cpy | Iny | Dey | Phy | Ply | Tay | Tya
                    )
            }
            Counter::Memory(at) => self
                .accesses
                .iter()
                .any(|access| access.step == index && access.at == at),
        }
    }

    /// What this step adds to the counter, if that is all that it does.
    fn direction(&self, index: usize, counter: Counter) -> Option<i8> {
        let step = self.steps[index];
        let Opcode { mnemonic, mode, .. } = self.opcode(step);
        let steps_counter = match counter {
            // With RAMRD and RAMWRT apart, it would read one byte and write another.
            Counter::Memory(at) => self.memory.reads.locate(at.address()) == at,
            Counter::A => mode == Mode::Accumulator,
            Counter::X | Counter::Y => false,
        };
        match mnemonic {
            Mnemonic::Inx | Mnemonic::Iny => Some(1),
            Mnemonic::Dex | Mnemonic::Dey => Some(-1),
            Mnemonic::Inc if steps_counter => Some(1),
            Mnemonic::Dec if steps_counter => Some(-1),
            Mnemonic::Sbc if mode == Mode::Immediate => {
                let operand = self.memory.read_plain(step.before.pc.wrapping_add(1));
                (operand == Some(1) && step.before.p & (CARRY | DECIMAL) == CARRY).then_some(-1)
            }
            _ => None,
        }
    }

    /// Whether a branch may test the N flag that this step leaves.
    fn tests_sign_after(&self, index: usize) -> bool {
        use Mnemonic::{And, Bit, Bmi, Bpl, Cmp, Cpx, Cpy, Eor, Lda, Ldx, Ldy, Ora};
        for &step in self.steps[index + 1..].iter().chain(&self.steps[..index]) {
            let Opcode { mnemonic, mode, .. } = self.opcode(step);
            match mnemonic {
                Bmi | Bpl => return true,
                And | Cmp | Cpx | Cpy | Eor | Lda | Ldx | Ldy | Ora => return false,
                Bit if mode != Mode::Immediate => return false,
                _ => {}
            }
        }
        false
    }
}
