//! The timeline and a frame's events, as people read them.

use dhr_debugger::timeline::{Event, EventKind, Timeline};
use dhr_machine::{Timing, io_name};

const MOST_SUSPECTS: usize = 20;

pub fn describe_event(kind: EventKind) -> String {
    let (verb, address, is_write) = match kind {
        EventKind::Read(address) => ("read", address, false),
        EventKind::Write(address) => ("write", address, true),
        EventKind::Interrupt { handler } => return format!("interrupt to ${handler:04X}"),
    };
    let name = io_name(address, is_write).unwrap_or_default();
    format!("{verb} ${address:04X} {name}").trim_end().into()
}

/// How many pictures a second one in every so many frames comes to.
pub fn describe_rate(frames: u64, timing: Timing) -> String {
    let rate = f64::from(timing.hertz()) / frames as f64;
    ((rate * 10.0).round() / 10.0).to_string()
}

pub(super) fn describe(timeline: &Timeline) -> String {
    let late = timeline.passes.iter().filter(|pass| pass.is_late);
    let late = late.map(|pass| {
        let (start, over) = (pass.cycles.start, pass.over().unwrap_or_default());
        let cause = pass
            .excess
            .as_ref()
            .map(|excess| format!("; {} took {} more than usual", excess.name, excess.cycles));
        let cause = cause.unwrap_or_default();
        format!("Missed frame from cycle {start}: {over} cycles over{cause}")
    });
    let suspects = timeline.suspects.iter().take(MOST_SUSPECTS).map(|suspect| {
        let place = match &suspect.source {
            Some(line) => line.to_string(),
            None => format!("${:04X}", suspect.pc),
        };
        let (fault, cycle) = (suspect.fault.name(), suspect.latest.by.start);
        format!(
            "{fault} at {place}: {}, the last at cycle {cycle}",
            suspect.count
        )
    });
    let lines = [pace(timeline)].into_iter().chain(late).chain(suspects);
    lines.collect::<Vec<_>>().join("\n")
}

fn pace(timeline: &Timeline) -> String {
    let Some(pace) = timeline.pace() else {
        let share = 100.0 * timeline.share_waited(&timeline.cycles);
        return format!(
            "Waiting {share:.0}% of the time, with no main loop in step with the frames."
        );
    };
    let rate = |frames| describe_rate(frames, timeline.timing);
    let faster = (pace.over).map(|over| format!("; {over} over for {}", rate(pace.frames - 1)));
    format!(
        "{} pictures a second, with {} cycles to spare{}.",
        rate(pace.frames),
        pace.spare,
        faster.unwrap_or_default()
    )
}

/// An instruction that does the same again and again, as in a wait, takes one line.
pub(super) fn describe_events(events: &[Event], timing: Timing) -> String {
    if events.is_empty() {
        return "The last frame had no soft-switch access and no interrupt.".into();
    }
    let runs = events.chunk_by(|one, next| (one.by.pc, one.kind) == (next.by.pc, next.kind));
    let lines = runs.map(|run| {
        let Event {
            cycle, by, kind, ..
        } = run[0];
        let (beam, kind) = (timing.beam_at(cycle), describe_event(kind));
        let repeats = (run.len() > 1).then(|| format!(", {} times", run.len()));
        let (line, column, repeats) = (beam.line, beam.column, repeats.unwrap_or_default());
        format!(
            "{cycle:>10} {line:>4} {column:>6}  {:04X}  {kind}{repeats}",
            by.pc
        )
    });
    let heading = String::from("     cycle line column  PC");
    let lines: Vec<_> = [heading].into_iter().chain(lines).collect();
    lines.join("\n")
}
