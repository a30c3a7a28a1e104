//! Which stores the beam caught half done.
//!
//! A *drawing* is all the stores between one pause or page flip and the next. A store flickers if
//! the beam shows its byte, and the same drawing then changes it back: an erased sprite, shown
//! before it is drawn again. A store tears if the same drawing changes the byte above or below,
//! and the beam shows that one a frame sooner.

use dhr_machine::{Bank, CYCLES_PER_LINE, Timing, VISIBLE_LINES};

use super::{
    calls::Instruction,
    screen::{DisplayChange, Fault, Store},
    waits::{self, Wait},
};

/// What takes more frames than this was meant to be seen: a blink, or a picture being painted.
const LONGEST_GLITCH: u64 = 4;
/// For two pages, of hi-res and of text, in two banks.
const SLOTS: usize = 8 * (VISIBLE_LINES * CYCLES_PER_LINE) as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glitch {
    pub fault: Fault,
    pub by: Instruction,
    /// When the beam showed it, which also says where on the screen it was.
    pub seen_at: u64,
    /// An index into the timeline's stores. `None` for a flip.
    pub store: Option<usize>,
}

/// What a drawing has done to one byte.
#[derive(Clone, Copy)]
struct Byte {
    /// An index into the drawing: the latest store that changed it.
    latest: usize,
    /// The last two values that the beam showed.
    shown_before: u8,
    shown: u8,
    /// The store that gave `shown`, if that may turn out to be flicker.
    caught: Option<usize>,
}

/// Marks the stores too.
pub(super) fn find(
    stores: &mut [Store],
    flips: &[DisplayChange],
    waits: &[Wait],
    timing: Timing,
) -> Vec<Glitch> {
    let pauses = waits::between_drawings(waits).map(|wait| wait.cycles.start);
    let mut ends: Vec<_> = pauses.chain(flips.iter().map(|flip| flip.cycle)).collect();
    ends.sort_unstable();

    let longest = LONGEST_GLITCH * timing.cycles_per_frame();
    let (mut bytes, mut first) = (vec![None; SLOTS], 0);
    for end in ends.into_iter().chain([u64::MAX]) {
        let count = stores[first..].partition_point(|store| store.cycle < end);
        let drawing = &mut stores[first..first + count];
        let is_brief = (drawing.first()).is_some_and(|store| end - store.cycle <= longest);
        mark_flicker(drawing, &mut bytes, longest, is_brief);
        if is_brief {
            mark_tears(drawing, &bytes, timing);
        }
        for store in drawing.iter() {
            bytes[slot(store, 0).expect("the store is on the screen")] = None;
        }
        first += count;
    }

    let of_stores = stores.iter().enumerate().filter_map(|(index, store)| {
        let fault = store.fault?;
        let sooner = u64::from(fault == Fault::Tear) * timing.cycles_per_frame();
        Some(Glitch {
            fault,
            by: store.by,
            seen_at: store.shown_at?.checked_sub(sooner)?,
            store: Some(index),
        })
    });
    let is_seen = |flip: &&DisplayChange| {
        let beam = timing.beam_at(flip.cycle);
        beam.line > 0 && !beam.is_in_vertical_blank()
    };
    let of_flips = flips.iter().filter(is_seen).map(|flip| Glitch {
        fault: Fault::Flip,
        by: flip.by,
        seen_at: flip.cycle,
        store: None,
    });
    let mut glitches: Vec<_> = of_stores.chain(of_flips).collect();
    glitches.sort_by_key(|glitch| glitch.seen_at);
    glitches
}

/// Where to keep what is known of a store's byte, or of the one so many rows below it.
fn slot(store: &Store, rows_below: i16) -> Option<usize> {
    let top = store.place()?;
    let line = (top.line).checked_add_signed(rows_below * store.lines() as i16)?;
    let is_second = matches!(store.at.address(), 0x800..0xC00 | 0x4000..);
    let page = [is_second, store.lines() == 1, store.at.bank() == Bank::Aux];
    let page = (page.iter()).fold(0, |page, &bit| 2 * page + u64::from(bit));
    let row = page * VISIBLE_LINES + u64::from(line);
    (u64::from(line) < VISIBLE_LINES)
        .then(|| (row * CYCLES_PER_LINE) as usize + usize::from(top.column))
}

/// Leaves in `bytes` what the drawing did to each.
fn mark_flicker(drawing: &mut [Store], bytes: &mut [Option<Byte>], longest: u64, is_brief: bool) {
    for index in 0..drawing.len() {
        let store = drawing[index];
        let Some(slot) = slot(&store, 0).filter(|_| store.old != store.new) else {
            continue;
        };
        let byte = bytes[slot].get_or_insert(Byte {
            latest: index,
            shown_before: store.old,
            shown: store.old,
            caught: None,
        });
        let earlier = drawing[byte.latest];
        if earlier.shown_at.is_some_and(|at| at <= store.cycle) {
            byte.caught = (store.cycle - earlier.cycle <= longest).then_some(byte.latest);
            (byte.shown_before, byte.shown) = (byte.shown, store.old);
        }
        // A sprite that moves puts back only some dots. But so does a line that crosses another
        // in a long drawing, and a character's bits mean nothing apart.
        let restored = (byte.shown_before ^ byte.shown) & (byte.shown ^ store.new);
        let is_back =
            restored != 0 && (is_brief && store.lines() == 1 || store.new == byte.shown_before);
        if let Some(caught) = byte.caught.filter(|_| is_back) {
            drawing[caught].fault = Some(Fault::Flicker);
        }
        byte.latest = index;
    }
}

fn mark_tears(drawing: &mut [Store], bytes: &[Option<Byte>], timing: Timing) {
    // A byte that ends as it was last seen looks the same in both frames.
    let last_change = |store: &Store, rows_below| {
        let byte = bytes[slot(store, rows_below)?]?;
        let last = &drawing[byte.latest];
        let frame = timing.frame_at(last.shown_at?);
        (last.new != byte.shown).then_some((byte.latest, frame))
    };
    let tears = |&(index, store): &(usize, &Store)| {
        last_change(store, 0).is_some_and(|(latest, frame)| {
            let mut beside = [-1, 1].iter().filter_map(|&rows| last_change(store, rows));
            latest == index && beside.any(|(_, other)| other < frame)
        })
    };
    let torn = drawing.iter().enumerate().filter(tears);
    for index in torn.map(|(index, _)| index).collect::<Vec<_>>() {
        drawing[index].fault.get_or_insert(Fault::Tear);
    }
}
