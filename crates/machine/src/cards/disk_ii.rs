//! The Disk II controller and its two drives. Nothing ticks: each access first turns the disk up to the present.
//!
//! | `$C0Ex`   | Even address, odd address                          |
//! |-----------|----------------------------------------------------|
//! | `0` - `7` | stepper magnet 0-3 off, on                         |
//! | `8`, `9`  | motor off (a second later), on                     |
//! | `A`, `B`  | drive 1, drive 2                                   |
//! | `C`, `D`  | Q6: shift, load (in read mode: sense protection)   |
//! | `E`, `F`  | Q7: read, write                                    |
//!
//! Even addresses put the data register on the bus.
//!
//! Source: Jim Sather, *Understanding the Apple IIe*, chapter 9.

use std::{hint::cold_path, mem};

use dhr_disk::{
    Bits, Disk, Floppy, MAX_CELLS, QUARTER_TRACKS, TICKS_PER_CELL, TICKS_PER_CYCLE, TURN,
};
use serde::{Deserialize, Serialize};

use super::device::{Access, Device, Motherboard, Select, Setup};
use crate::{
    Roms, Timing,
    chips::{pulses::Pulses, sequencer::Sequencer, slips},
};

/// The motor runs on for about a second after it is switched off.
const RUN_DOWN_CYCLES: u64 = Timing::Ntsc.cycles_per_second();

/// Two magnets that are switched off within this time leave the head between them, on a quarter track.
const RELEASE_CYCLES: u64 = 32;

/// The switch that programs poll. Touching it changes nothing unless Q6 was on.
const SHIFT: u8 = 0xC;

const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Head {
    quarter_track: u8,
    /// The next cell to pass. It may have counted a little way into the next turn.
    cell: usize,
}

#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DiskII {
    pub(crate) disks: [Option<Disk>; 2],
    heads: [Head; 2],
    second_selected: bool,
    magnets: u8,
    loading: bool,
    writing: bool,
    motor_stops_at: u64,
    /// When the head moves, after a magnet has been switched off.
    head_moves_at: Option<u64>,
    /// The cycle that everything here has caught up to, and how far into a cell that is.
    clock: u64,
    ticks: u8,
    sequencer: Sequencer,
    pulses: Pulses,
    /// Cells written from the head's place on. They reach the disk together, so it never holds half a sector.
    burst: Bits,
}

impl Device for DiskII {
    fn access(&mut self, access: Access, _: &mut dyn Motherboard) -> Option<u8> {
        let Select::Register(switch) = access.select else {
            return None;
        };
        self.access_switch(switch, access.written, access.now)
    }

    fn rom<'a>(&self, roms: &'a Roms) -> Option<&'a [u8; 256]> {
        Some(&roms.disk_ii)
    }

    /// Stops the drives at once.
    fn reset(&mut self, now: u64) {
        self.catch_up(now);
        self.empty_buffers();
        *self = Self {
            disks: mem::take(&mut self.disks),
            heads: self.heads,
            ..Self::default()
        };
    }

    fn is_valid(&self) -> bool {
        let is_on_disk = |head: &Head| {
            usize::from(head.quarter_track) < QUARTER_TRACKS && head.cell <= 2 * MAX_CELLS
        };
        self.heads.iter().all(is_on_disk)
    }
}

impl DiskII {
    pub(super) const NAME: &str = "Disk II";

    pub(super) fn new(_: Setup) -> Self {
        Self::default()
    }

    pub(crate) fn is_spinning(&self, unit: usize, now: u64) -> bool {
        unit == self.selected() && now < self.motor_stops_at
    }

    pub(crate) fn replace(&mut self, unit: usize, disk: Option<Disk>) -> Option<Disk> {
        if unit == self.selected() {
            (self.burst, self.pulses) = Default::default();
        }
        mem::replace(&mut self.disks[unit], disk)
    }

    #[inline(always)]
    pub(crate) fn access_switch(
        &mut self,
        switch: u8,
        written: Option<u8>,
        now: u64,
    ) -> Option<u8> {
        self.catch_up(now);
        if switch != SHIFT || self.loading {
            self.flip(switch, written, now);
        }
        (switch & 1 == 0).then_some(self.sequencer.register())
    }

    /// How many reads of the data register, so many cycles apart from `now` on, are sure to find no whole nibble.
    /// Leaving them out changes nothing.
    #[inline(always)]
    pub(crate) fn failing_polls(&self, now: u64, cycles_apart: u64) -> u64 {
        let is_reading = !self.loading
            && !self.writing
            && self.head_moves_at.is_none()
            && self.motor_stops_at == NEVER;
        let Some(zeros) = self.pulses.leading_zeros().filter(|_| is_reading) else {
            return 0;
        };
        let gap = self.sequencer.next_gap(zeros);
        let ticks_in = |cells: u32| u64::from(cells) * u64::from(self.ticks_per_cell());
        let elapsed = self.ticks_after(now.saturating_sub(self.clock));
        if elapsed < ticks_in(gap.start) {
            return 0;
        }
        let ticks_apart = cycles_apart * u64::from(TICKS_PER_CYCLE);
        ticks_in(gap.end)
            .saturating_sub(elapsed)
            .div_ceil(ticks_apart)
    }

    #[inline(never)]
    fn flip(&mut self, switch: u8, written: Option<u8>, now: u64) {
        let on = switch & 1 != 0;
        match switch >> 1 {
            6 => self.loading = on,
            7 if on => self.writing = true,
            _ => self.control(switch >> 1, on, now),
        }
        if self.loading {
            self.load(written);
        }
    }

    fn control(&mut self, line: u8, on: bool, now: u64) {
        self.empty_buffers();
        match line {
            0..4 if on => {
                self.magnets |= 1 << line;
                self.move_head();
            }
            0..4 => {
                self.magnets &= !(1 << line);
                self.head_moves_at = Some(now.saturating_add(RELEASE_CYCLES));
            }
            4 if on => {
                self.motor_stops_at = NEVER;
                self.move_head();
            }
            4 => self.motor_stops_at = self.motor_stops_at.min(now.saturating_add(RUN_DOWN_CYCLES)),
            5 => self.second_selected = on,
            _ => self.writing = false,
        }
    }

    fn load(&mut self, written: Option<u8>) {
        if !self.writing {
            self.sequencer
                .load(if self.is_protected() { 0xFF } else { 0 });
        } else if let Some(value) = written {
            self.sequencer.load(value);
        }
    }

    /// The drive wires magnet 1 into its write-protect circuit.
    fn is_protected(&self) -> bool {
        self.magnets & 2 != 0
            || self.disks[self.selected()]
                .as_ref()
                .is_some_and(Disk::write_protected)
    }

    #[inline]
    fn selected(&self) -> usize {
        self.second_selected.into()
    }

    #[inline]
    fn floppy(&self) -> Option<&Floppy> {
        self.disks[self.selected()].as_ref()?.floppy()
    }

    #[inline]
    fn ticks_per_cell(&self) -> u8 {
        self.floppy()
            .map_or(TICKS_PER_CELL, |floppy| floppy.ticks_per_cell)
    }

    fn track(&self) -> Option<&Bits> {
        self.floppy()?
            .track(self.heads[self.selected()].quarter_track.into())
    }

    fn track_len(&self) -> usize {
        self.track().map_or(TURN, Bits::len)
    }

    /// The magnets stand a half track apart, in a pattern that repeats every two tracks.
    fn move_head(&mut self) {
        self.head_moves_at = None;
        let pull = |magnet: u8| {
            (self.magnets >> magnet & 1) as i32 - (self.magnets >> (magnet + 2) & 1) as i32
        };
        let rest = match (pull(0), pull(1)) {
            _ if self.clock >= self.motor_stops_at => return,
            (0, 0) => return,
            (-1, 0) => 4,
            (first, second) => second * (2 - first),
        };
        let from = i32::from(self.heads[self.selected()].quarter_track);
        let distance = (rest - from + 4).rem_euclid(8) - 4;
        // A magnet directly opposite pulls neither way.
        if distance != -4 {
            self.empty_buffers();
            let (unit, old_len) = (self.selected(), self.track_len());
            self.heads[unit].quarter_track =
                (from + distance).clamp(0, QUARTER_TRACKS as i32 - 1) as u8;
            // Tracks differ in length, and it is the angle that stays.
            self.heads[unit].cell = ((self.heads[unit].cell % old_len) as u64
                * self.track_len() as u64
                / old_len as u64) as usize;
        }
    }

    #[inline(always)]
    fn catch_up(&mut self, now: u64) {
        if let Some(moment) = self.head_moves_at.filter(|&moment| moment <= now) {
            self.follow_magnets_at(moment);
        }
        self.turn(now);
    }

    #[cold]
    fn follow_magnets_at(&mut self, moment: u64) {
        self.turn(moment);
        self.move_head();
    }

    #[inline(always)]
    fn turn(&mut self, now: u64) {
        let cycles = now
            .min(self.motor_stops_at)
            .saturating_sub(mem::replace(&mut self.clock, now));
        if self.writing {
            self.write_cells(cycles);
        } else {
            self.read_cells(cycles);
        }
    }

    /// The ticks from the start of the present cell to `cycles` after the clock.
    #[inline(always)]
    fn ticks_after(&self, cycles: u64) -> u64 {
        cycles
            .wrapping_mul(TICKS_PER_CYCLE.into())
            .wrapping_add(self.ticks.into())
    }

    /// How many whole cells pass in `cycles`; the rest is carried over.
    #[inline(always)]
    fn cells_in(&mut self, cycles: u64, ticks_per_cell: u8) -> u64 {
        let ticks = self.ticks_after(cycles);
        // Nearly every disk has the standard timing, for which a shift does in place of a slow division.
        let cells = if ticks_per_cell == TICKS_PER_CELL {
            ticks / u64::from(TICKS_PER_CELL)
        } else {
            cold_path();
            ticks / u64::from(ticks_per_cell)
        };
        self.ticks = (ticks - cells * u64::from(ticks_per_cell)) as u8;
        cells
    }

    /// In a long wait, whole turns after the second only repeat it.
    fn without_repeats(&self, cells: u64) -> u64 {
        let turn = self.track_len() as u64;
        if cells < 2 * turn.max(Pulses::COUNT.into()) {
            cells
        } else {
            2 * turn + cells % turn
        }
    }

    #[inline(always)]
    fn read_cells(&mut self, cycles: u64) {
        let cells = self.cells_in(cycles, self.ticks_per_cell());
        if cells <= self.readable_cells() {
            self.read_pulses(cells as u8);
        } else {
            self.read_further(cells);
        }
    }

    /// How many can be read at once.
    #[inline(always)]
    fn readable_cells(&self) -> u64 {
        self.pulses.count.min(self.sequencer.room()).into()
    }

    #[inline(never)]
    fn read_further(&mut self, cells: u64) {
        let mut cells = self.without_repeats(cells) + slips::drift(cells, self.clock);
        while cells > 0 {
            if self.pulses.count == 0 {
                self.look_ahead(cells);
            }
            let count = cells.min(self.readable_cells());
            self.read_pulses(count as u8);
            cells -= count;
        }
    }

    /// Works out the next pulses, with the head so many cells behind the clock.
    fn look_ahead(&mut self, cells_behind: u64) {
        // Noise goes by when the cell passes, so that it does not depend on when the program looks.
        let ticks_behind = cells_behind * u64::from(self.ticks_per_cell()) + u64::from(self.ticks);
        let moment = self
            .clock
            .wrapping_mul(TICKS_PER_CYCLE.into())
            .wrapping_sub(ticks_behind);
        let unit = self.selected();
        let Head {
            quarter_track,
            cell,
        } = self.heads[unit];
        let is_lost =
            |track| slips::loses_cell(track, quarter_track, cell, Pulses::COUNT.into(), moment);
        let cell = (cell + usize::from(self.track().is_some_and(is_lost))) % self.track_len();
        self.heads[unit].cell = cell;
        self.pulses = Pulses::ahead(self.track(), cell, moment);
    }

    #[inline(always)]
    fn read_pulses(&mut self, count: u8) {
        self.heads[self.selected()].cell += usize::from(count);
        let pulses = self.pulses.take(count);
        // While it senses write protection the sequencer ignores the disk, which is how programs slip out of step on purpose.
        if !self.loading {
            self.sequencer.read(pulses, count);
        }
    }

    #[inline(never)]
    fn write_cells(&mut self, cycles: u64) {
        let cells = self.cells_in(cycles, TICKS_PER_CELL);
        for _ in 0..self.without_repeats(cells) {
            self.burst.push(self.sequencer.write());
        }
        if self.burst.len() >= self.track_len() {
            self.empty_buffers();
        }
    }

    /// Puts the burst on the disk and forgets the pulses ahead, before anything changes what is under the head.
    fn empty_buffers(&mut self) {
        self.pulses = Pulses::default();
        if self.burst.is_empty() {
            return;
        }
        let (unit, len, protected) = (self.selected(), self.track_len(), self.is_protected());
        let (burst, head) = (mem::take(&mut self.burst), &mut self.heads[unit]);
        if !protected && let Some(floppy) = self.disks[unit].as_mut().and_then(Disk::floppy_mut) {
            floppy
                .track_mut(head.quarter_track.into())
                .overwrite(head.cell, &burst);
        }
        head.cell = (head.cell + burst.len()) % len;
    }
}
