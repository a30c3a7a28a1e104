//! The observer that rides along with the CPU. It is compiled three times, so that a run pays only for what it watches.

use dhr_machine::{Bank, Location, Observer, Registers};
use dhr_opcodes::Mnemonic;

use crate::{Access, Event, MONITOR, Mark, State, Tally, Watch, calls::Callers};

/// What JSR, RTS and RTI each take. A subroutine's time runs from after its JSR to after its return.
const CALL_CYCLES: u64 = 6;
const BOOT_SECTOR_ENTRY: u16 = 0x801;
static NO_MARKS: [u8; 0x10000] = [0; 0x10000];

pub(crate) fn run(state: &mut State, until: u64, watch: &mut Watch) -> Event {
    watch.accesses.clear();
    let pc = state.machine.registers().pc;
    if watch.is_live && state.stranded_at == Some(pc) {
        return Event::MissingRom;
    }
    let event =
        if watch.tally.is_some() || watch.marks.as_ref().is_some_and(|marks| marks.has_accesses) {
            run_with::<true, true>(state, until, watch)
        } else if watch.marks.is_some() {
            run_with::<true, false>(state, until, watch)
        } else {
            run_with::<false, false>(state, until, watch)
        };
    state.stranded_at = (event == Event::MissingRom).then(|| state.machine.registers().pc);
    if event == Event::Booted {
        state.stops_at_brk = false;
        state.pending_calls.clear();
    }
    if event == Event::Returned
        && let Some(call) = state.pending_calls.pop()
        && let Some(pc) = call.resume
    {
        state.machine.set_registers(Registers {
            pc,
            s: call.s,
            ..state.machine.registers()
        });
    }
    event
}

#[inline(never)]
fn run_with<const CODE: bool, const DATA: bool>(
    state: &mut State,
    until: u64,
    watch: &mut Watch,
) -> Event {
    let start = state.machine.cycles();
    let mut probe = Probe::<CODE, DATA> {
        marks: watch
            .marks
            .as_ref()
            .map_or(&NO_MARKS, |marks| &marks.by_address),
        start,
        instruction: (
            state.machine.locate_read(state.machine.registers().pc),
            start,
        ),
        accesses: &mut watch.accesses,
        tally: watch.tally.as_mut(),
        clicks: watch.clicks.as_mut(),
        callers: &mut state.callers,
        is_entry_point: state.is_entry_point,
        is_live: watch.is_live,
        stops_at_brk: state.stops_at_brk || !state.pending_calls.is_empty(),
        awaits_return: !state.pending_calls.is_empty(),
        until_return: watch.until_return,
        event: Event::Moved,
    };
    state.machine.run(until, &mut probe, watch.scanner.as_mut());
    probe.finish_instruction(state.machine.cycles());
    probe.event
}

/// Whether outside code that jumps here finds nothing of ours that is meant for it.
pub(crate) fn is_missing_rom(is_entry_point: fn(u16) -> bool, to: Location) -> bool {
    to.bank() == Bank::Rom && to.address() >= 0xD000 && !is_entry_point(to.address())
}

struct Probe<'a, const CODE: bool, const DATA: bool> {
    marks: &'a [u8; 0x10000],
    start: u64,
    /// The instruction under way, and the cycle at which it began.
    instruction: (Location, u64),
    accesses: &'a mut Vec<Access>,
    tally: Option<&'a mut Tally>,
    clicks: Option<&'a mut Vec<u64>>,
    callers: &'a mut Callers,
    is_entry_point: Option<fn(u16) -> bool>,
    is_live: bool,
    stops_at_brk: bool,
    awaits_return: bool,
    until_return: Option<u8>,
    event: Event,
}

impl<const CODE: bool, const DATA: bool> Probe<'_, CODE, DATA> {
    #[inline(always)]
    fn is_marked(&self, mark: Mark, address: u16) -> bool {
        self.marks[usize::from(address)] & mark as u8 != 0
    }

    #[inline(always)]
    fn finish_instruction(&mut self, cycles: u64) {
        let (at, began) = self.instruction;
        if DATA
            && let Some(tally) = &mut self.tally
            && cycles != began
        {
            tally.add(at, cycles - began);
        }
    }

    #[cold]
    #[inline(never)]
    fn note_access(&mut self, at: Location, address: u16, change: Option<(u8, u8)>) {
        let (by, cycles) = self.instruction;
        self.accesses.push(Access {
            at,
            address,
            change,
            by,
            cycles,
        });
    }

    #[inline(always)]
    fn stop_if(&mut self, happened: bool, event: Event) -> bool {
        if happened {
            self.event = event;
        }
        happened
    }
}

impl<const CODE: bool, const DATA: bool> Observer for Probe<'_, CODE, DATA> {
    #[inline(always)]
    fn before(&mut self, registers: Registers, opcode_at: Location, cycles: u64) -> bool {
        if DATA {
            self.finish_instruction(cycles);
            self.instruction = (opcode_at, cycles);
        }
        CODE && self.is_marked(Mark::Execute, registers.pc) && cycles != self.start
            || DATA && !self.accesses.is_empty()
    }

    #[inline(always)]
    fn read(&mut self, at: Location, address: u16) {
        if DATA && self.is_marked(Mark::Read, address) {
            self.note_access(at, address, None);
        }
    }

    #[inline(always)]
    fn write(&mut self, at: Location, address: u16, old: u8, new: u8) {
        if DATA
            && (self.is_marked(Mark::Write, address)
                || self.is_marked(Mark::Change, address) && old != new)
        {
            self.note_access(at, address, Some((old, new)));
        }
    }

    fn brk(&mut self, opcode_at: Location) -> bool {
        // Our firmware fills what it lacks with BRK.
        let is_filler =
            self.is_entry_point.is_some() && matches!(opcode_at.bank(), Bank::Rom | Bank::Io);
        self.is_live
            && (self.stop_if(is_filler, Event::MissingRom)
                || self.stop_if(self.stops_at_brk, Event::Brk))
    }

    #[inline(always)]
    fn transfer(&mut self, by: Mnemonic, from: u16, to: u16, lands_at: Location, s: u8) -> bool {
        if by == Mnemonic::Jsr {
            self.callers.note(from, to, s);
        }
        if DATA && let Some(tally) = &mut self.tally {
            match by {
                Mnemonic::Jsr => tally.enter(to, s, self.instruction.1 + CALL_CYCLES),
                Mnemonic::Rts | Mnemonic::Rti => tally.leave(s, self.instruction.1 + CALL_CYCLES),
                _ => {}
            }
        }
        match by {
            Mnemonic::Jmp if to == BOOT_SECTOR_ENTRY => {
                self.stop_if((0xC100..0xD000).contains(&from), Event::Booted)
            }
            Mnemonic::Jsr | Mnemonic::Jmp => {
                let enters_rom = to >= 0xD000 && from < 0xC000;
                let is_missing = enters_rom
                    && self
                        .is_entry_point
                        .is_some_and(|is_entry| is_missing_rom(is_entry, lands_at));
                self.stop_if(is_missing, Event::MissingRom)
            }
            Mnemonic::Rts | Mnemonic::Rti => {
                self.stop_if(to == MONITOR && self.awaits_return, Event::Returned)
                    || self.stop_if(
                        self.until_return
                            .is_some_and(|level| s.wrapping_sub(level) as i8 >= 0),
                        Event::Left,
                    )
            }
            _ => false,
        }
    }

    #[inline(always)]
    fn sound(&mut self, event: dhr_machine::SoundEvent) {
        if let Some(clicks) = &mut self.clicks
            && event.sound == dhr_machine::Sound::Click
        {
            clicks.push(event.cycle);
        }
    }
}
