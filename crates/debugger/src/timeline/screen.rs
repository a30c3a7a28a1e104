//! Stores to the screen, changes of display, and when the beam shows each byte.

use std::{ops::Range, sync::LazyLock};

use dhr_machine::{
    Bank, Beam, CYCLES_PER_LINE, Display, Location, Mode, Page, Timing, VISIBLE_LINES,
};

use super::calls::Instruction;

const HI_RES: Range<u16> = Page::One.addresses(true).start..Page::Two.addresses(true).end;
const TEXT: Range<u16> = Page::One.addresses(false).start..Page::Two.addresses(false).end;
/// Pages are made of blocks of this size.
const BLOCK: u16 = 0x400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Fault {
    Flicker,
    Tear,
    /// The page on display was changed while the beam was part way down it.
    Flip,
}

impl Fault {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Flicker => "Flicker",
            Self::Tear => "Tear",
            Self::Flip => "Torn flip",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Store {
    /// The instruction's last cycle.
    pub cycle: u64,
    pub by: Instruction,
    pub at: Location,
    pub old: u8,
    pub new: u8,
    /// When the beam shows the byte within the next frame, if it does.
    pub shown_at: Option<u64>,
    pub fault: Option<Fault>,
}

impl Store {
    /// How many lines of the picture its byte covers.
    pub fn lines(&self) -> u16 {
        if self.at.address() < HI_RES.start {
            8
        } else {
            1
        }
    }

    /// Where the beam first fetches its byte. A few bytes of each page are never shown.
    pub(super) fn place(&self) -> Option<Beam> {
        static PLACES: LazyLock<Vec<Option<Beam>>> = LazyLock::new(|| {
            let mut places = vec![None; HI_RES.start.into()];
            for line in 0..VISIBLE_LINES as u16 {
                let first = Display::new(Mode::HiRes, Page::One).line_address(line) - HI_RES.start;
                let columns = Beam::FIRST_VISIBLE_COLUMN..CYCLES_PER_LINE as u16;
                for (offset, column) in (first..).zip(columns) {
                    places[usize::from(offset)] = Some(Beam { line, column });
                }
            }
            places
        });
        // A text page is laid out as the first block of a hi-res one.
        let size = 8 * BLOCK / self.lines();
        PLACES[usize::from(self.at.address() % size)]
    }
}

#[derive(Clone, Copy)]
pub(super) struct DisplayChange {
    pub cycle: u64,
    pub by: Instruction,
    display: Display,
}

pub(super) struct Screen {
    pub stores: Vec<Store>,
    /// The stores that have been given their cycle.
    dated: usize,
    /// The first is the display at the start.
    displays: Vec<DisplayChange>,
    /// A bit for each block of memory that has been on display.
    displayed: u64,
}

#[inline(always)]
pub(super) fn is_in_a_page(address: u16) -> bool {
    HI_RES.contains(&address) || TEXT.contains(&address)
}

impl Screen {
    pub fn new(display: Display) -> Self {
        let mut screen = Self {
            stores: Vec::new(),
            dated: 0,
            displays: Vec::new(),
            displayed: 0,
        };
        screen.note_display(display, 0, Instruction::default());
        screen
    }

    #[inline(never)]
    pub fn write(&mut self, at: Location, old: u8, new: u8, by: Instruction) {
        self.stores.push(Store {
            cycle: 0,
            by,
            at,
            old,
            new,
            shown_at: None,
            fault: None,
        });
    }

    #[inline(always)]
    pub fn end_instruction(&mut self, now: u64) {
        while let Some(store) = self.stores.get_mut(self.dated) {
            store.cycle = now - 1;
            self.dated += 1;
        }
    }

    /// True if the display has changed.
    pub fn note_display(&mut self, display: Display, cycle: u64, by: Instruction) -> bool {
        if (self.displays.last()).is_some_and(|last| last.display == display) {
            return false;
        }
        self.displays.push(DisplayChange { cycle, by, display });
        for line in [0, VISIBLE_LINES as u16 - 1] {
            let page = display.page.addresses(display.mode_on(line).is_hires());
            self.displayed |= (1 << (page.end / BLOCK)) - (1 << (page.start / BLOCK));
        }
        true
    }

    #[inline(always)]
    pub fn has_displayed(&self, address: u16) -> bool {
        self.displayed >> (address / BLOCK) & 1 == 1
    }

    /// Drops the stores to memory that was never on display, and finds when the rest are shown.
    pub fn keep_displayed(&mut self, timing: Timing) {
        let mut stores = std::mem::take(&mut self.stores);
        stores.retain(|store| self.has_displayed(store.at.address()) && store.place().is_some());
        for store in &mut stores {
            store.shown_at = self.next_showing(store, timing);
        }
        self.stores = stores;
    }

    /// The changes of page, but for those that come so close together that they split the screen.
    pub fn flips(&self, timing: Timing) -> Vec<DisplayChange> {
        let changes = (self.displays.array_windows())
            .filter(|[before, after]| before.display.page != after.display.page);
        let changes: Vec<_> = changes.map(|[_, after]| *after).collect();
        let shortest = timing.cycles_per_frame() * 3 / 4;
        let groups = changes.chunk_by(|one, next| next.cycle - one.cycle < shortest);
        let alone = groups.filter(|group| group.len() == 1);
        alone.map(|group| group[0]).collect()
    }

    /// The video fetch has the first half of a cycle, so a store is seen from the next one on.
    fn next_showing(&self, store: &Store, timing: Timing) -> Option<u64> {
        let top = store.place()?;
        let frame_start = store.cycle - timing.cycle_in_frame(store.cycle);
        let shown_at = |line: u16| {
            let mut cycle = frame_start + u64::from(line) * CYCLES_PER_LINE + u64::from(top.column);
            if cycle <= store.cycle {
                cycle += timing.cycles_per_frame();
            }
            let made = self.displays.partition_point(|it| it.cycle <= cycle);
            let display = self.displays[made - 1].display;
            let mode = display.mode_on(line);
            let is_shown = (display.page.addresses(mode.is_hires())).contains(&store.at.address())
                && (store.at.bank() == Bank::Main || mode.is_double());
            is_shown.then_some(cycle)
        };
        (top.line..top.line + store.lines())
            .filter_map(shown_at)
            .min()
    }
}
