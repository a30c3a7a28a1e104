//! Runs the machine until it meets a mark.
//!
//! The observer that looks for marks is compiled three times, so that a run pays only for the kinds that it has.

use dhr_machine::{Bank, Location, Observer, Registers, Scanner, SoundEvent};
use dhr_opcodes::Mnemonic;

use crate::{
    debuggee::{Cursor, Debuggee, Event, History},
    marks::{Access, Mark, Marks},
    tally::{INTERRUPT_CYCLES, Tally},
    written::{FirstWrites, Written},
};

/// What JSR, RTS and RTI each take. A subroutine's time runs from after its JSR to after its return.
const CALL_CYCLES: u64 = 6;

/// Which machine to run.
pub(crate) enum Runs<'a> {
    Present(&'a mut History, Option<&'a mut Scanner>),
    /// It returns before any inputs that are due.
    Replay(&'a History, &'a mut Cursor),
}

/// What a run keeps up to date as it goes.
#[derive(Default)]
pub(crate) struct Records<'a> {
    pub tally: Option<&'a mut Tally>,
    /// With this, a read of a byte that was never written counts as a marked access.
    pub writes: Option<&'a mut FirstWrites>,
}

/// Why the observer stopped a run, if not for a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trap {
    /// Before a BRK in a program.
    Brk,
    /// Before one of the BRKs that fill the firmware's gaps.
    FillerBrk,
    /// After a return that brought the stack up to [`Watch::return_level`].
    Return,
}

#[derive(Default)]
pub(crate) struct Watch {
    /// A run ends before a marked instruction, unless that is its first, and after one that makes a marked access.
    pub marks: Marks,
    /// Whether to stop before a BRK. A replay does not, since history has already gone on from there.
    pub traps_brk: bool,
    pub return_level: Option<u8>,
    pub listens: bool,

    /// What the last run ended with.
    pub trap: Option<Trap>,
    /// The marked accesses of its last instruction.
    pub accesses: Vec<Access>,
    /// Its sounds, if it `listens`.
    pub sounds: Vec<SoundEvent>,
}

impl Watch {
    pub fn new(marks: Marks) -> Self {
        Self {
            marks,
            ..Self::default()
        }
    }

    #[inline]
    pub fn run(&mut self, runs: Runs, until: u64, records: Records) -> Option<Event> {
        self.trap = None;
        self.accesses.clear();
        self.sounds.clear();
        let has_records = records.tally.is_some() || records.writes.is_some();
        if has_records || self.marks.has_accesses() || self.marks.has_undefined_opcodes {
            self.run_with::<true, true>(runs, until, records)
        } else if self.marks.is_empty() {
            self.run_with::<false, false>(runs, until, records)
        } else {
            self.run_with::<true, false>(runs, until, records)
        }
    }

    #[inline(never)]
    fn run_with<const CODE: bool, const DATA: bool>(
        &mut self,
        runs: Runs,
        until: u64,
        Records { tally, writes }: Records,
    ) -> Option<Event> {
        let debuggee: &Debuggee = match &runs {
            Runs::Present(history, _) => history.state(),
            Runs::Replay(_, cursor) => &cursor.state,
        };
        let machine = &debuggee.machine;
        let mut probe = Probe::<CODE, DATA> {
            marks: self.marks.table(),
            start: machine.cycles(),
            instruction: machine.locate_read(machine.registers().pc),
            instruction_began: machine.cycles(),
            accesses: &mut self.accesses,
            sounds: self.listens.then_some(&mut self.sounds),
            tally,
            // A search can go back past the moment when the power last came on.
            writes: writes
                .filter(|writes| writes.since == debuggee.written.since())
                .map(|writes| (writes, debuggee.written.clone())),
            traps_undefined: self.marks.has_undefined_opcodes,
            traps_brk: self.traps_brk
                && (debuggee.stops_at_brk || !debuggee.pending_calls.is_empty()),
            traps_filler: self.traps_brk && debuggee.firmware.is_some(),
            return_level: self.return_level,
            trap: None,
        };
        let (event, now) = match runs {
            Runs::Present(history, scanner) => {
                (history.run(until, &mut probe, scanner), history.cycles())
            }
            Runs::Replay(history, cursor) => {
                (history.replay(cursor, until, &mut probe), cursor.cycles())
            }
        };
        probe.count_instruction(now);
        self.trap = probe.trap;
        event
    }
}

/// With `CODE` it looks for marked instructions. With `DATA` it looks for marked accesses too, and keeps any records.
struct Probe<'a, const CODE: bool, const DATA: bool> {
    marks: &'a [u8; 0x10000],
    start: u64,
    /// The instruction under way, and the cycle at which it began. Kept only with `DATA`.
    instruction: Location,
    instruction_began: u64,
    accesses: &'a mut Vec<Access>,
    sounds: Option<&'a mut Vec<SoundEvent>>,
    tally: Option<&'a mut Tally>,
    writes: Option<(&'a mut FirstWrites, Written)>,
    traps_undefined: bool,
    traps_brk: bool,
    traps_filler: bool,
    return_level: Option<u8>,
    trap: Option<Trap>,
}

impl<const CODE: bool, const DATA: bool> Probe<'_, CODE, DATA> {
    #[inline(always)]
    fn is_marked(&self, mark: Mark, address: u16) -> bool {
        self.marks[usize::from(address)] & mark as u8 != 0
    }

    /// Counts the instruction under way, which has ended at cycle `now`.
    #[inline(always)]
    fn count_instruction(&mut self, now: u64) {
        if DATA
            && let Some(tally) = &mut self.tally
            && now != self.instruction_began
        {
            tally.add(self.instruction, now - self.instruction_began);
        }
    }

    /// The firmware reads bytes that it has never set, such as its random seed.
    #[inline(always)]
    fn is_unwritten(&self, at: Location) -> bool {
        self.writes.as_ref().is_some_and(|(writes, written)| {
            writes.is_unwritten(at, self.instruction_began, written) && self.instruction.is_ram()
        })
    }

    #[cold]
    #[inline(never)]
    fn note_access(&mut self, at: Location, address: u16, change: Option<(u8, u8)>) {
        self.accesses.push(Access {
            at,
            address,
            change,
            is_unwritten: change.is_none() && self.is_unwritten(at),
            by: self.instruction,
            cycles: self.instruction_began,
        });
    }
}

impl<const CODE: bool, const DATA: bool> Observer for Probe<'_, CODE, DATA> {
    #[inline(always)]
    fn can_miss(&self, pc: u16) -> bool {
        !(DATA || CODE && self.is_marked(Mark::Execute, pc))
    }

    #[inline(always)]
    fn before(&mut self, registers: Registers, opcode_at: Location, cycles: u64) -> bool {
        if DATA {
            self.count_instruction(cycles);
            self.instruction = opcode_at;
            self.instruction_began = cycles;
        }
        let is_marked = CODE && self.is_marked(Mark::Execute, registers.pc) && cycles != self.start;
        is_marked || DATA && !self.accesses.is_empty()
    }

    #[inline(always)]
    fn stops_at_undefined(&self, cycles: u64) -> bool {
        DATA && self.traps_undefined && cycles != self.start
    }

    #[inline(always)]
    fn read(&mut self, at: Location, address: u16) {
        if DATA && (self.is_marked(Mark::Read, address) || self.is_unwritten(at)) {
            self.note_access(at, address, None);
        }
    }

    #[inline(always)]
    fn write(&mut self, at: Location, address: u16, old: u8, new: u8) {
        if DATA && let Some((writes, _)) = &mut self.writes {
            writes.add(at, self.instruction_began);
        }
        if DATA
            && (self.is_marked(Mark::Write, address)
                || self.is_marked(Mark::Change, address) && old != new)
        {
            self.note_access(at, address, Some((old, new)));
        }
    }

    fn brk(&mut self, opcode_at: Location) -> bool {
        if self.traps_filler && matches!(opcode_at.bank(), Bank::Rom | Bank::Io) {
            self.trap = Some(Trap::FillerBrk);
        } else if self.traps_brk {
            self.trap = Some(Trap::Brk);
        }
        self.trap.is_some()
    }

    #[inline(always)]
    fn transfer(&mut self, by: Mnemonic, _: u16, to: u16, _: Location, s: u8) -> bool {
        let is_return = matches!(by, Mnemonic::Rts | Mnemonic::Rti);
        if DATA && let Some(tally) = &mut self.tally {
            let now = self.instruction_began + CALL_CYCLES;
            if by == Mnemonic::Jsr {
                tally.enter(to, s, now);
            } else if is_return {
                tally.leave(s, now);
            }
        }
        if is_return
            && let Some(level) = self.return_level
            && s.wrapping_sub(level) as i8 >= 0
        {
            self.trap = Some(Trap::Return);
            return true;
        }
        false
    }

    #[inline(always)]
    fn interrupt(&mut self, _: u16, to: u16, lands_at: Location, s: u8, cycles: u64) -> bool {
        if DATA {
            self.count_instruction(cycles);
            self.instruction_began = cycles + INTERRUPT_CYCLES;
            if let Some(tally) = &mut self.tally {
                tally.interrupt(to, lands_at, s, cycles);
            }
        }
        true
    }

    #[inline(always)]
    fn sound(&mut self, event: SoundEvent) {
        if let Some(sounds) = &mut self.sounds {
            sounds.push(event);
        }
    }
}
