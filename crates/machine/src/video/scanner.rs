//! Records what the video hardware fetches. The record is brought up to the present only when a store or a switch is
//! about to change something that the beam has passed since, and at the end of a run.

use super::{COLUMNS, Display, Frame, Page, RgbMode, frame::Source};
use crate::{Beam, CYCLES_PER_LINE, Switch, Timing, memory::Memory};

/// Display memory comes in blocks that each hold three rows, a third of the screen apart.
const BLOCK_SIZE: u16 = 128;
const BLOCKS: usize = 0x1_0000 / BLOCK_SIZE as usize;

/// Records each byte as the beam fetches it, during the runs that it is passed to.
#[derive(Clone, Debug)]
pub struct Scanner {
    frame: Frame,
    timing: Timing,
    rgb_mode: RgbMode,
    /// Where the last run ended.
    paused_at: u64,
    /// The first cycle that is not yet in `frame`.
    scanned: u64,
    /// For each block of addresses, a cycle before which the beam fetches nothing more from it.
    next_visits: [u64; BLOCKS],
}

impl Scanner {
    pub(super) fn starting_with(source: Source, cycle: u64) -> Self {
        Self {
            frame: Frame::whole(source, cycle),
            timing: source.timing,
            rgb_mode: source.rgb_mode,
            paused_at: cycle,
            scanned: cycle,
            next_visits: [0; BLOCKS],
        }
    }

    /// Each byte as the beam last fetched it, up to the end of the last run.
    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// Between runs, time may have jumped.
    pub(crate) fn resume_at(&mut self, cycle: u64, timing: Timing, rgb_mode: RgbMode) {
        self.rgb_mode = rgb_mode;
        if cycle != self.paused_at || timing != self.timing {
            self.timing = timing;
            self.scanned = cycle;
            self.next_visits = [0; BLOCKS];
        }
    }

    pub(crate) fn set_rgb_mode(&mut self, rgb_mode: RgbMode) {
        self.rgb_mode = rgb_mode;
    }

    pub(crate) fn pause_at(&mut self, memory: &Memory, cycle: u64) {
        self.scan_to(memory, cycle);
        self.paused_at = cycle;
    }

    /// The video fetch has the first half of each cycle, so it comes before whatever the CPU changes in that cycle.
    fn before_change(&mut self, memory: &Memory, now: u64) {
        self.scan_to(memory, now + 1);
    }

    /// TEXT and MIXED act a cycle later than the other switches (photographs in AppleWin's issues 654 and 656).
    pub(crate) fn before_switch(&mut self, memory: &Memory, switch: Switch, now: u64) {
        let delay = u64::from(matches!(switch, Switch::Text | Switch::Mixed));
        self.before_change(memory, now + delay);
    }

    /// The scanner must catch up before a store only if the beam has reached that block since it last did.
    #[inline(always)]
    pub(crate) fn before_store(&mut self, memory: &Memory, address: u16, now: u64) {
        if now >= self.next_visits[usize::from(address / BLOCK_SIZE)] {
            self.before_store_behind_beam(memory, address, now);
        }
    }

    #[cold]
    #[inline(never)]
    fn before_store_behind_beam(&mut self, memory: &Memory, address: u16, now: u64) {
        let visit = next_visit(address, self.timing, now).unwrap_or(u64::MAX);
        self.next_visits[usize::from(address / BLOCK_SIZE)] = visit;
        if visit <= now {
            self.before_change(memory, now);
        } else {
            // Whole lines are much quicker, and the present one shows nothing from this block.
            self.scan_to(memory, now - now % CYCLES_PER_LINE);
        }
    }

    /// Fetches all that the beam passes before cycle `end`.
    fn scan_to(&mut self, memory: &Memory, end: u64) {
        let timing = self.timing;
        let source = Source {
            memory,
            display: Display::of(memory.switches()),
            timing,
            rgb_mode: self.rgb_mode,
        };
        let mut now = self
            .scanned
            .max(end.saturating_sub(timing.cycles_per_frame()));
        while now < end {
            let beam = timing.beam_at(now);
            let (line, column) = (usize::from(beam.line), u64::from(beam.column));
            let whole_lines = ((end - now) / CYCLES_PER_LINE) as usize;
            if beam.is_in_vertical_blank() {
                now = end.min(now - timing.cycle_in_frame(now) + timing.cycles_per_frame());
            } else if column == 0 && whole_lines > 0 {
                for row in self.frame.rows[line..].iter_mut().take(whole_lines) {
                    // With its length a constant, a whole line is a handful of wide moves.
                    row.fetch(source, 0..COLUMNS, now);
                    now += CYCLES_PER_LINE;
                }
            } else {
                let length = (CYCLES_PER_LINE - column).min(end - now);
                let visible =
                    |column: u64| column.saturating_sub(Beam::FIRST_VISIBLE_COLUMN.into()) as usize;
                let columns = visible(column)..visible(column + length);
                if !columns.is_empty() {
                    self.frame.rows[line].fetch(source, columns, now);
                }
                now += length;
            }
        }
        self.scanned = now;
    }
}

/// When the first line that can show an address's block begins, among those that are not over at cycle `from`.
fn next_visit(address: u16, timing: Timing, from: u64) -> Option<u64> {
    let holds_it = |&hires: &bool| {
        [Page::One, Page::Two]
            .iter()
            .any(|page| page.addresses(hires).contains(&address))
    };
    let hires = [false, true].into_iter().find(holds_it)?;
    let (text_row, line_in_row) = (address / BLOCK_SIZE % 8, address / 0x400 % 8);
    let (top, height) = if hires {
        (text_row * 8 + line_in_row, 1)
    } else {
        (text_row * 8, 8)
    };
    let first = from - timing.cycle_in_frame(from) + u64::from(top) * CYCLES_PER_LINE;
    let starts = [
        0,
        64 * CYCLES_PER_LINE,
        128 * CYCLES_PER_LINE,
        timing.cycles_per_frame(),
    ]
    .map(|later| first + later);
    starts
        .into_iter()
        .find(|start| start + height * CYCLES_PER_LINE > from)
}
