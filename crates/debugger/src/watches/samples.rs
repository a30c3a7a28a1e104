//! The recent past of some values, found by replaying history. Only what was not sampled before is replayed.

use std::collections::VecDeque;

use super::expression::WatchExpression;
use crate::debuggee::{Cursor, History};

/// At one a frame, about two seconds.
const COUNT: u64 = 128;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sample {
    pub cycles: u64,
    pub value: i64,
}

#[derive(Default)]
pub(super) struct Samples {
    /// The cycles from one row to the next.
    interval: u64,
    /// The first row's cycle, in intervals.
    first: u64,
    rows: VecDeque<Row>,
    /// Where the replay for the last row ended.
    cursor: Option<Cursor>,
}

struct Row {
    cycles: u64,
    /// One for each expression.
    values: Vec<i64>,
}

impl Samples {
    /// Brings the rows up to the present, or back to it. The expressions must be the same each time.
    pub fn update(&mut self, history: &History, expressions: &[&WatchExpression]) {
        let (start, now) = (*history.span().start(), history.cycles());
        // A short history is sampled more closely, so that stepping through a routine has a graph too.
        let frame = history.state().machine.timing().cycles_per_frame();
        let interval = ((now - start) / COUNT + 1).next_power_of_two().min(frame);
        let first = (now / interval)
            .saturating_sub(COUNT)
            .max(start.div_ceil(interval));
        let kept = self.first..self.first + self.rows.len() as u64;
        if interval == self.interval && kept.contains(&first) {
            self.rows.drain(..(first - self.first) as usize);
            self.rows.retain(|row| row.cycles < now);
        } else {
            self.rows.clear();
        }
        (self.interval, self.first) = (interval, first);

        let next = (first + self.rows.len() as u64) * interval;
        if next >= now {
            return;
        }
        let is_just_before = |cursor: &Cursor| {
            (next.saturating_sub(interval).max(start)..=next).contains(&cursor.cycles())
        };
        let last = self.cursor.take().filter(is_just_before);
        let mut cursor = last.unwrap_or_else(|| history.moment(next));
        for cycle in (next..now).step_by(interval as usize) {
            history.replay_to(&mut cursor, cycle, &mut (), None);
            // The present can still be edited.
            if cursor.cycles() >= now {
                break;
            }
            let machine = &cursor.state.machine;
            self.rows.push_back(Row {
                cycles: cursor.cycles(),
                values: expressions.iter().map(|it| it.number(machine)).collect(),
            });
        }
        self.cursor = Some(cursor);
    }

    /// Those of one expression, oldest first.
    pub fn of(&self, index: usize) -> impl Iterator<Item = Sample> {
        self.rows.iter().map(move |row| Sample {
            cycles: row.cycles,
            value: row.values[index],
        })
    }
}
