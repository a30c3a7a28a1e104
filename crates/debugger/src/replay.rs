//! Looking at all the instructions of a part of history.

use std::ops::Range;

use dhr_history::LONGEST_INSTRUCTION;
use dhr_machine::Location;

use crate::{
    debuggee::{Debuggee, History},
    tally::Tally,
    watch::{Records, Runs, Watch},
};

/// Replays the last `count` instructions, showing the state before each.
pub fn visit_last(history: &History, count: u64, mut visit: impl FnMut(&Debuggee)) {
    let now = history.cycles();
    let instructions = |debuggee: &Debuggee| debuggee.machine.instructions();
    let first = instructions(history.state()).saturating_sub(count);
    let mut cursor = history.moment(now.saturating_sub(count * LONGEST_INSTRUCTION));
    while cursor.cycles() < now {
        let early_by = first.saturating_sub(instructions(&cursor.state));
        if early_by == 0 {
            visit(&cursor.state);
        }
        // An instruction takes at least a cycle, so this cannot pass the first.
        let next = cursor.cycles() + early_by.max(1);
        history.replay_to(&mut cursor, next, &mut (), None);
    }
}

/// Where each instruction that ran in these cycles began.
pub fn executed(history: &History, cycles: Range<u64>) -> Vec<Location> {
    let (mut tally, mut watch) = (Tally::new(), Watch::default());
    let mut cursor = history.moment(cycles.start);
    while cursor.cycles() < cycles.end {
        let records = Records {
            tally: Some(&mut tally),
            writes: None,
        };
        watch.run(Runs::Replay(history, &mut cursor), cycles.end, records);
        history.replay_inputs(&mut cursor);
    }
    tally.instructions().map(|(at, _)| at).collect()
}
