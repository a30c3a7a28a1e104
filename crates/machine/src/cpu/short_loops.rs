//! The two loops of two instructions in which programs spend most time: a delay, and a wait for the disk's next nibble.
//!
//! They end too soon to be worth tracing, as `waiting` does with other loops, so they are known by their bytes. The
//! turns that are passed over are never the last, so the flags are set by a turn that is really run.

use std::hint::cold_path;

use dhr_opcodes::{Mnemonic, Mode, Opcode};

use super::{Bus, Cpu};

/// A two-cycle instruction and a branch.
const DELAY_CYCLES: u64 = 5;

/// A four-cycle load and a branch.
pub const POLL_CYCLES: u64 = 7;

/// The Disk II's data register in slot 6, and the same as it is reached with the slot in X.
const DISK_DATA: u16 = 0xC0EC;
const DISK_DATA_OF_SLOT: u16 = 0xC08C;
const SLOT_6: u8 = 0x60;

const BNE: u8 = 0xD0;
const BPL: u8 = 0x10;

/// The bytes of a branch back to the instruction before it, which has this size.
const fn branch_back(opcode: u8, size: u16) -> [u8; 2] {
    [opcode, (size as u8 + 2).wrapping_neg()]
}

impl<B: Bus> Cpu<B> {
    /// Before the instruction at PC is carried out. `word` is the two bytes after its opcode.
    #[inline(always)]
    pub(super) fn pass_over_short_loop(&mut self, opcode: Opcode, word: u16) {
        use Mnemonic::{Dec, Dex, Dey, Inx, Iny, Lda, Ldx, Ldy, Sbc};
        let loops_on_itself = word.to_le_bytes() == branch_back(BNE, 1);
        let subtracts_one = word.to_le_bytes() == [1, BNE];
        match (opcode.mnemonic, opcode.mode) {
            (Dex, _) if loops_on_itself => self.x = self.count_down(self.x, 1),
            (Dey, _) if loops_on_itself => self.y = self.count_down(self.y, 1),
            (Inx, _) if loops_on_itself => self.x = self.count_up(self.x),
            (Iny, _) if loops_on_itself => self.y = self.count_up(self.y),
            (Dec, Mode::Accumulator) if loops_on_itself => self.a = self.count_down(self.a, 1),
            (Sbc, Mode::Immediate) if subtracts_one && self.can_take_one() => {
                self.a = self.count_down(self.a, 2);
            }
            (Lda | Ldx | Ldy, Mode::Absolute) if word == DISK_DATA => self.wait_for_nibble(),
            (Lda | Ldy, Mode::AbsoluteX) if word == DISK_DATA_OF_SLOT && self.x == SLOT_6 => {
                self.wait_for_nibble();
            }
            _ => {}
        }
    }

    /// Whether `SBC #1` takes just one from A, and leaves the carry set.
    #[inline(always)]
    fn can_take_one(&self) -> bool {
        self.flags.carry && !self.flags.decimal && self.a != 0
    }

    /// Gives what is left of a counter that an instruction of this size takes down to zero. 0 stands for 256.
    #[inline(always)]
    fn count_down(&mut self, counter: u8, size: u16) -> u8 {
        cold_path();
        if !self.is_loop(BNE, size) {
            return counter;
        }
        let turns = self.add_turns(counter.wrapping_sub(1).into(), DELAY_CYCLES);
        counter.wrapping_sub(turns as u8)
    }

    #[inline(always)]
    fn count_up(&mut self, counter: u8) -> u8 {
        self.count_down(counter.wrapping_neg(), 1).wrapping_neg()
    }

    #[inline(always)]
    fn wait_for_nibble(&mut self) {
        cold_path();
        if self.is_loop(BPL, 3) {
            // The load reads in its fourth cycle.
            let turns = self.bus.failing_disk_polls(self.cycles + 3);
            self.add_turns(turns, POLL_CYCLES);
        }
    }

    /// Whether the instruction at PC, of this size, and the branch after it are a loop that the observer can miss.
    /// One that crosses a page takes longer, and is left to run.
    #[inline(always)]
    fn is_loop(&self, branch: u8, size: u16) -> bool {
        (self.pc & 0xFF) + size + 2 <= 0xFF
            && self.bus.unwatched_code(self.pc).is_some()
            && self.bus.unwatched_code(self.pc + size) == Some(branch_back(branch, size))
    }

    /// Adds as many of these turns as leave the run still going on, and gives their number.
    #[inline(always)]
    fn add_turns(&mut self, turns: u64, cycles_each: u64) -> u64 {
        let turns = turns.min(self.bus.limit().saturating_sub(self.cycles + 1) / cycles_each);
        self.cycles += turns * cycles_each;
        self.instructions += turns * 2;
        turns
    }
}
