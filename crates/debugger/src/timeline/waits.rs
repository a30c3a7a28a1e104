//! Telling waiting from work.
//!
//! A program waits for the beam while it looks at `$C019` again and again, with next to nothing
//! stored in between, until blanking begins or ends. That allows for a loop which plays a tone
//! meanwhile. Any other wait is made of short turns of one loop.

use std::ops::Range;

use dhr_machine::{Registers, Timing};

const VERTICAL_BLANKING: u16 = 0xC019;
/// Between two looks at the beam. The cycles allow for half a wave of a low tone.
const LONGEST_LOOK_AWAY: u32 = 1500;
const MOST_STORES_BETWEEN_LOOKS: u32 = 8;
/// In instructions: of a loop's turn, and between two loops that make one wait.
const LONGEST_TURN: u32 = 32;
const LONGEST_GAP: u32 = 12;
/// In cycles. Shifts and multiplications have shorter loops that look like delays.
const SHORTEST_WAIT: u64 = 200;
/// The loops whose last turns are remembered, by the low byte of the address they go back to.
const LOOPS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Beam,
    /// It polls the keyboard, the game port or a card.
    Input,
    /// Only an interrupt can end it.
    Idle,
    /// It only counts.
    Delay,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wait {
    pub cycles: Range<u64>,
    /// Of those cycles, the ones that no interrupt took.
    pub waited: u64,
    /// An instruction of its loop.
    pub pc: u16,
    pub reason: Reason,
    /// Whether it was still going on when the timeline ended.
    pub(super) is_unfinished: bool,
}

/// The waits that end a drawing. In a program that waits for the beam, the others are part of
/// its work.
pub(super) fn between_drawings(waits: &[Wait]) -> impl Iterator<Item = &Wait> {
    let follows_beam = waits.iter().any(|wait| wait.reason == Reason::Beam);
    (waits.iter()).filter(move |wait| !follows_beam || wait.reason == Reason::Beam)
}

/// How many of these cycles went on waiting.
pub(super) fn cycles_in<'a>(waits: impl IntoIterator<Item = &'a Wait>, cycles: &Range<u64>) -> u64 {
    let share = |wait: &Wait| {
        let Range { start, end } = wait.cycles;
        let overlap = end.min(cycles.end).saturating_sub(start.max(cycles.start));
        wait.waited * overlap / (end - start)
    };
    waits.into_iter().map(share).sum()
}

/// Running totals at the start of an instruction. Only `cycle` and `draws` go on in a handler.
#[derive(Clone, Copy, Default)]
struct Counts {
    cycle: u64,
    own_cycles: u32,
    instructions: u32,
    zero_page_stores: u32,
    /// Those above the stack, with the reads that set a switch or make a sound.
    stores: u32,
    /// Stores to the screen, and changes of display.
    draws: u32,
    /// Of memory above the stack.
    reads: u32,
    input_reads: u32,
}

/// A wait that may yet grow.
struct Found {
    start: Counts,
    end: Counts,
    pc: u16,
    reason: Reason,
}

/// Looks at the beam that follow each other closely.
struct Looks {
    first: Counts,
    latest: Counts,
}

pub(super) struct Waits {
    timing: Timing,
    now: Counts,
    pc: u16,
    is_in_handler: bool,
    /// False after a call or a return, which may go to a lower address without being a loop.
    can_loop: bool,
    turns: Vec<Option<(Registers, Counts)>>,
    in_loops: Vec<Found>,
    looks: Option<Looks>,
    for_beam: Vec<Found>,
}

impl Waits {
    pub fn new(timing: Timing, cycle: u64) -> Self {
        Self {
            timing,
            now: Counts {
                cycle,
                ..Counts::default()
            },
            pc: 0,
            is_in_handler: false,
            can_loop: false,
            turns: vec![None; LOOPS],
            in_loops: Vec::new(),
            looks: None,
            for_beam: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn before(&mut self, registers: Registers, cycle: u64, is_in_handler: bool) {
        self.pass_time(cycle, is_in_handler);
        if !is_in_handler {
            if self.can_loop && registers.pc <= self.pc {
                self.start_turn(registers);
            }
            (self.pc, self.can_loop) = (registers.pc, true);
            self.now.instructions += 1;
        }
    }

    pub fn interrupt(&mut self, cycle: u64) {
        self.pass_time(cycle, true);
    }

    #[inline(always)]
    fn pass_time(&mut self, cycle: u64, is_in_handler: bool) {
        if !self.is_in_handler {
            self.now.own_cycles += (cycle - self.now.cycle) as u32;
        }
        (self.now.cycle, self.is_in_handler) = (cycle, is_in_handler);
    }

    #[inline(always)]
    pub fn call_or_return(&mut self) {
        self.can_loop &= self.is_in_handler;
    }

    #[inline(always)]
    pub fn read(&mut self, address: u16) {
        match address {
            _ if self.is_in_handler => {}
            ..0x200 => {}
            0xC000..0xC800 => self.read_io(address),
            _ => self.now.reads += 1,
        }
    }

    #[inline(always)]
    pub fn write(&mut self, address: u16) {
        if !self.is_in_handler {
            self.now.zero_page_stores += u32::from(address < 0x100);
            self.now.stores += u32::from(address >= 0x200);
        }
    }

    #[inline(always)]
    pub fn draw(&mut self) {
        self.now.draws += 1;
    }

    #[inline(never)]
    fn read_io(&mut self, address: u16) {
        match address {
            VERTICAL_BLANKING => self.look_at_beam(),
            0xC020..0xC060 | 0xC080..0xC090 => self.now.stores += 1,
            _ => self.now.input_reads += 1,
        }
    }

    fn look_at_beam(&mut self) {
        let now = self.now;
        // A loop that looks at the beam is not one of the other kinds.
        self.now.stores += 1;
        let Some(looks) = (self.looks.as_mut()).filter(|it| it.latest.is_just_before(now)) else {
            self.looks = Some(Looks {
                first: now,
                latest: now,
            });
            return;
        };
        let before = std::mem::replace(&mut looks.latest, now);
        // The look is the fourth cycle of its instruction, and `$C019` changes a cycle early.
        let is_blank = |look: Counts| self.timing.beam_at(look.cycle + 4).is_in_vertical_blank();
        // Work that looks at the beam now and then may have an edge fall between two looks.
        let is_loop = looks.first.cycle != before.cycle
            || now.instructions - before.instructions <= LONGEST_GAP;
        if is_loop && is_blank(before) != is_blank(now) {
            self.note_beam_wait();
        }
    }

    /// The present run of looks has been a wait up to its latest.
    fn note_beam_wait(&mut self) {
        if let Some(Looks { first, latest }) = self.looks {
            (self.for_beam).pop_if(|wait| wait.start.cycle == first.cycle);
            self.for_beam.push(Found {
                start: first,
                end: latest,
                pc: self.pc,
                reason: Reason::Beam,
            });
        }
    }

    #[inline(never)]
    fn start_turn(&mut self, registers: Registers) {
        let (pc, now) = (registers.pc, self.now);
        let last = self.turns[usize::from(pc) % LOOPS].replace((registers, now));
        let Some((before, then)) = last.filter(|(before, _)| before.pc == pc) else {
            return;
        };
        let Some(reason) = reason_for_turn((before, then), (registers, now)) else {
            return;
        };
        match self.in_loops.last_mut() {
            Some(wait) if wait.reason == reason && wait.goes_on_at(then) => wait.end = now,
            Some(wait) if wait.end.cycle > then.cycle => {}
            _ => self.in_loops.push(Found {
                start: then,
                end: now,
                pc,
                reason,
            }),
        }
    }

    /// They do not overlap.
    pub fn finish(mut self, end: u64) -> Vec<Wait> {
        self.pass_time(end, false);
        let now = self.now;
        let is_waiting = |it: &&mut Looks| {
            it.latest.is_just_before(now) && it.latest.cycle - it.first.cycle >= SHORTEST_WAIT
        };
        if let Some(looks) = self.looks.as_mut().filter(is_waiting) {
            looks.latest = now;
            self.note_beam_wait();
        }
        let for_beam: Vec<_> = self.for_beam.iter().map(|it| it.as_wait(now)).collect();
        let is_apart = |wait: &Wait| {
            let next = for_beam.partition_point(|it| it.cycles.end <= wait.cycles.start);
            (for_beam.get(next)).is_none_or(|it| it.cycles.start >= wait.cycles.end)
        };
        let in_loops = self.in_loops.iter().map(|it| it.as_wait(now));
        let mut waits: Vec<_> = in_loops
            .filter(|wait| wait.waited >= SHORTEST_WAIT && is_apart(wait))
            .collect();
        waits.extend(for_beam);
        waits.sort_by_key(|wait| wait.cycles.start);
        waits
    }
}

/// Why one turn of a loop was only waiting, if it was.
fn reason_for_turn(
    (before, then): (Registers, Counts),
    (after, now): (Registers, Counts),
) -> Option<Reason> {
    let instructions = now.instructions - then.instructions;
    let keeps_zero_page = now.zero_page_stores == then.zero_page_stores;
    if instructions > LONGEST_TURN || !now.has_no_effect_since(then) {
        None
    } else if now.input_reads != then.input_reads {
        Some(Reason::Input)
    } else if before == after && keeps_zero_page {
        Some(Reason::Idle)
    } else {
        let only_counts = instructions <= 2 || keeps_zero_page && before.a == after.a;
        (only_counts && now.reads == then.reads).then_some(Reason::Delay)
    }
}

impl Counts {
    fn has_no_effect_since(self, then: Self) -> bool {
        (self.stores, self.draws) == (then.stores, then.draws)
    }

    /// Whether a look at the beam then and another now can belong to one wait.
    fn is_just_before(self, now: Self) -> bool {
        let stores = |counts: Self| counts.stores + counts.zero_page_stores;
        now.own_cycles - self.own_cycles <= LONGEST_LOOK_AWAY
            && stores(now) - stores(self) <= MOST_STORES_BETWEEN_LOOKS
            && now.draws == self.draws
    }
}

impl Found {
    fn goes_on_at(&self, turn: Counts) -> bool {
        let gap = turn.instructions.checked_sub(self.end.instructions);
        gap.is_some_and(|gap| gap <= LONGEST_GAP) && turn.has_no_effect_since(self.end)
    }

    fn as_wait(&self, end: Counts) -> Wait {
        Wait {
            cycles: self.start.cycle..self.end.cycle,
            waited: (self.end.own_cycles - self.start.own_cycles).into(),
            pc: self.pc,
            reason: self.reason,
            is_unfinished: end.instructions - self.end.instructions <= LONGEST_TURN,
        }
    }
}
