//! The passes of a program's main loop, each of which makes one picture and then waits.

use std::{collections::BTreeMap, ops::Range};

use dhr_machine::Timing;

use super::{
    calls::Span,
    screen::DisplayChange,
    waits::{self, Reason, Wait},
};
use crate::symbols::Symbols;

/// How far a pause may end from its usual place in the frame, as when an interrupt delays it.
const SLACK: u64 = 1500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pass {
    pub cycles: Range<u64>,
    pub frames: u64,
    /// Interrupts count as work, even during a pause.
    pub work: u64,
    pub spare: u64,
    /// The cycles by which its work ran into its last frame, if that is not its first.
    pub overrun: Option<Range<u64>>,
    /// Whether that made it take more frames than the program usually does.
    pub is_late: bool,
    /// For a late pass, the subroutine that best explains it.
    pub excess: Option<Excess>,
}

impl Pass {
    /// The cycles to save for it to take a frame fewer.
    pub fn over(&self) -> Option<u64> {
        (self.overrun.as_ref()).map(|overrun| overrun.end - overrun.start)
    }
}

/// A subroutine that took longer than it does in a pass that is on time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excess {
    pub name: String,
    pub cycles: u64,
    /// When its longest call in the pass began.
    pub called_at: u64,
}

/// How a program keeps up with the frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pace {
    /// That a pass usually takes.
    pub frames: u64,
    /// The least that any such pass had.
    pub spare: u64,
    /// The cycles to save for all such passes to take a frame fewer.
    pub over: Option<u64>,
    pub late: usize,
}

impl Pace {
    pub(super) fn of(passes: &[Pass]) -> Option<Self> {
        let frames = usual_frames(passes)?;
        let usual = || passes.iter().filter(|pass| pass.frames == frames);
        Some(Self {
            frames,
            spare: usual().map(|pass| pass.spare).min()?,
            over: (usual().map(Pass::over).max()?)
                .filter(|_| usual().all(|pass| pass.overrun.is_some())),
            late: passes.iter().filter(|pass| pass.is_late).count(),
        })
    }
}

/// The waits that can end a pass. A delay knows nothing of the frames.
pub(super) fn pauses(waits: &[Wait]) -> impl Iterator<Item = &Wait> {
    waits::between_drawings(waits).filter(|wait| wait.reason != Reason::Delay)
}

pub(super) fn find(
    waits: &[Wait],
    flips: &[DisplayChange],
    spans: &[Span],
    symbols: &Symbols,
    timing: Timing,
) -> Vec<Pass> {
    let pauses: Vec<_> = pauses(waits).filter(|wait| !wait.is_unfinished).collect();
    let frame = timing.cycles_per_frame();
    let pass = |&[start, end]: &[u64; 2]| {
        let (length, cycles) = (end - start, start..end);
        let frames = (length + frame / 2) / frame;
        let deadline = start + frames.checked_sub(1)? * frame;
        let last_pause = pauses.iter().rfind(|it| cycles.contains(&it.cycles.start));
        let work_ends = last_pause.map_or(end, |pause| pause.cycles.start);
        let spare = waits::cycles_in(pauses.iter().copied(), &cycles);
        Some(Pass {
            cycles,
            frames,
            work: length - spare,
            spare,
            overrun: (frames > 1 && work_ends > deadline).then_some(deadline..work_ends),
            is_late: false,
            excess: None,
        })
    };
    let starts = starts(&pauses, flips, timing);
    let mut passes: Vec<_> = starts.array_windows().filter_map(pass).collect();
    let usual = usual_frames(&passes);
    for pass in &mut passes {
        pass.is_late = pass.overrun.is_some() && Some(pass.frames) > usual;
    }
    explain_late(&mut passes, spans, &pauses, symbols);
    passes
}

/// Passes start at page flips, if the program flips, or else where its pauses usually end.
fn starts(pauses: &[&Wait], flips: &[DisplayChange], timing: Timing) -> Vec<u64> {
    let Some(longest) = pauses.iter().max_by_key(|pause| pause.waited) else {
        return Vec::new();
    };
    if longest.reason == Reason::Beam && flips.len() > 1 && 4 * flips.len() >= pauses.len() {
        return flips.iter().map(|flip| flip.cycle).collect();
    }
    let is_in_step = |end: &u64| {
        let apart = timing.cycle_in_frame(end.abs_diff(longest.cycles.end));
        apart.min(timing.cycles_per_frame() - apart) <= SLACK
    };
    let ends = pauses.iter().map(|pause| pause.cycles.end);
    let starts: Vec<_> = ends.filter(is_in_step).collect();
    // Of pauses that have nothing to do with the frames, a few are in step by chance.
    let is_by_chance = starts.len() < 4 || 2 * starts.len() < pauses.len();
    if longest.reason != Reason::Beam && is_by_chance {
        return Vec::new();
    }
    starts
}

/// The fewest frames that a fifth of the passes make do with.
fn usual_frames(passes: &[Pass]) -> Option<u64> {
    let mut frames: Vec<_> = passes.iter().map(|pass| pass.frames).collect();
    frames.sort_unstable();
    frames.get(frames.len() / 5).copied()
}

/// What one subroutine took in a pass, with all that it called.
#[derive(Default)]
struct Cost {
    cycles: u64,
    /// The length and start of its longest call.
    longest: (u64, u64),
    depth: u8,
}

fn explain_late(passes: &mut [Pass], spans: &[Span], pauses: &[&Wait], symbols: &Symbols) {
    if !passes.iter().any(|pass| pass.is_late) {
        return;
    }
    let (late, on_time): (Vec<_>, Vec<_>) = passes.iter_mut().partition(|pass| pass.is_late);
    let mut usual = BTreeMap::<u16, u64>::new();
    for (routine, cost) in on_time.iter().flat_map(|pass| costs(pass, spans, pauses)) {
        *usual.entry(routine).or_default() += cost.cycles;
    }
    for pass in late {
        let excess_of = |(routine, cost): (u16, Cost)| {
            let usual = usual.get(&routine).unwrap_or(&0) / on_time.len() as u64;
            let excess = Excess {
                name: symbols.name_or_number(routine),
                cycles: cost.cycles.saturating_sub(usual),
                called_at: cost.longest.1,
            };
            (cost.depth, excess)
        };
        let all: Vec<_> = (costs(pass, spans, pauses).into_iter().map(excess_of)).collect();
        let most = all.iter().map(|(_, it)| it.cycles).max().unwrap_or(0);
        // A caller has the excess of all that it calls, so the innermost routine says the most.
        let needed = (most * 3 / 4).max(pass.over().unwrap_or(0) / 2).max(1);
        let enough = all.into_iter().filter(|(_, it)| it.cycles >= needed);
        let innermost = enough.max_by_key(|(depth, it)| (*depth, it.cycles));
        pass.excess = innermost.map(|(_, excess)| excess);
    }
}

/// By routine, for the calls that begin in a pass. Their pauses do not count.
fn costs(pass: &Pass, spans: &[Span], pauses: &[&Wait]) -> BTreeMap<u16, Cost> {
    let before = |end| spans.partition_point(|span| span.cycles.start < end);
    let pauses = (pauses.iter().copied()).filter(|it| pass.cycles.contains(&it.cycles.start));
    let pauses: Vec<_> = pauses.collect();
    let mut costs = BTreeMap::<u16, Cost>::new();
    for span in &spans[before(pass.cycles.start)..before(pass.cycles.end)] {
        let cycles = span.cycles.start..span.cycles.end.min(pass.cycles.end);
        let work = cycles.end - cycles.start - waits::cycles_in(pauses.iter().copied(), &cycles);
        let cost = costs.entry(span.routine).or_default();
        cost.cycles += work;
        if work > cost.longest.0 {
            (cost.longest, cost.depth) = ((work, cycles.start), span.depth);
        }
    }
    costs
}
