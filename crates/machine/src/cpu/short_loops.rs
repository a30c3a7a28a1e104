//! The two loops of two instructions in which programs spend most time: a delay, and a wait for the disk's next nibble.
//!
//! They end too soon to be worth tracing, as `waiting` does with other loops, so they are known by their bytes. The
//! turns that are passed over are never the last, so the flags are set by a turn that is really run.

use std::hint::cold_path;

use dhr_opcodes::{Mnemonic, Mode, OPCODES, Opcode};

use super::{Bus, Cpu};

/// A two-cycle instruction and a branch.
const DELAY_CYCLES: u64 = 5;

/// A four-cycle load and a branch.
pub const POLL_CYCLES: u64 = 7;

/// The Disk II's data register, in slot 6.
const DISK_DATA: u16 = 0xC0EC;

/// The operands of branches back over an instruction of one, two and three bytes.
const BACK_OVER_ONE: u8 = 0xFD;
const BACK_OVER_TWO: u8 = 0xFC;
const BACK_OVER_THREE: u8 = 0xFB;

impl<B: Bus> Cpu<B> {
    /// After a `BNE` at `from` that has been taken: `DEX : BNE` and its like, or `SBC #1 : BNE`.
    #[inline(always)]
    pub(super) fn pass_over_delay(&mut self, from: u16, offset: u8) {
        if !matches!(offset, BACK_OVER_ONE | BACK_OVER_TWO) {
            return;
        }
        cold_path();
        let Some([opcode, operand]) = self.loop_code(self.pc, from) else {
            return;
        };
        let Opcode { mnemonic, mode, .. } = OPCODES[usize::from(opcode)];
        let room = self.cycles_left() / DELAY_CYCLES;
        // A count of 0 stands for 256.
        let turns_of = |count: u8| room.min(count.wrapping_sub(1).into()) as u8;
        let down = |value: u8| (value.wrapping_sub(turns_of(value)), turns_of(value));
        let up = |value: u8| {
            (
                value + turns_of(value.wrapping_neg()),
                turns_of(value.wrapping_neg()),
            )
        };
        let subtracts_one = operand == 1 && self.flags.carry && !self.flags.decimal && self.a != 0;
        let turns;
        match (mnemonic, mode, offset) {
            (Mnemonic::Dex, _, BACK_OVER_ONE) => (self.x, turns) = down(self.x),
            (Mnemonic::Dey, _, BACK_OVER_ONE) => (self.y, turns) = down(self.y),
            (Mnemonic::Inx, _, BACK_OVER_ONE) => (self.x, turns) = up(self.x),
            (Mnemonic::Iny, _, BACK_OVER_ONE) => (self.y, turns) = up(self.y),
            (Mnemonic::Dec, Mode::Accumulator, BACK_OVER_ONE) => (self.a, turns) = down(self.a),
            (Mnemonic::Sbc, Mode::Immediate, BACK_OVER_TWO) if subtracts_one => {
                (self.a, turns) = down(self.a);
            }
            _ => return,
        }
        self.add_turns(turns.into(), DELAY_CYCLES);
    }

    /// Before the load at `from`, which began at cycle `began`, reads its `address`: `LDA $C08C,X : BPL` and its like.
    #[inline(always)]
    pub(super) fn pass_over_disk_polls(&mut self, from: u16, began: u64, address: u16) {
        if address != DISK_DATA {
            return;
        }
        cold_path();
        let branch_at = self.pc;
        let is_poll = self.cycles - began == 3
            && self.loop_code(from, branch_at).is_some()
            && self
                .bus
                .unwatched_code(branch_at)
                .is_some_and(|[opcode, offset]| {
                    OPCODES[usize::from(opcode)].mnemonic == Mnemonic::Bpl
                        && offset == BACK_OVER_THREE
                });
        if is_poll {
            let turns = self.bus.failing_disk_polls(self.cycles);
            self.add_turns(turns.min(self.cycles_left() / POLL_CYCLES), POLL_CYCLES);
        }
    }

    /// The first two bytes of a loop, if the observer can miss it and its branch crosses no page.
    #[inline(always)]
    fn loop_code(&self, start: u16, branch_at: u16) -> Option<[u8; 2]> {
        self.bus.unwatched_code(branch_at)?;
        let is_in_one_page = start >> 8 == branch_at.wrapping_add(2) >> 8;
        self.bus.unwatched_code(start).filter(|_| is_in_one_page)
    }

    /// How many cycles can be added with the run still going on.
    #[inline(always)]
    fn cycles_left(&self) -> u64 {
        self.bus.limit().saturating_sub(self.cycles + 1)
    }

    #[inline(always)]
    fn add_turns(&mut self, turns: u64, cycles_each: u64) {
        self.cycles += turns * cycles_each;
        self.instructions += turns * 2;
    }
}
