//! Counting a breakpoint's hits, and choosing those at which it acts.

use std::{collections::VecDeque, fmt, str::FromStr};

use crate::error::{Error, refuse};

const MOST_KEPT: usize = 4_000_000;

type Test = fn(u64, u64) -> bool;

/// The first that a rule starts with is the one meant.
const TESTS: [(&str, Test); 8] = [
    (">=", |hit, count| hit >= count),
    ("<=", |hit, count| hit <= count),
    ("==", |hit, count| hit == count),
    (">", |hit, count| hit > count),
    ("<", |hit, count| hit < count),
    ("=", |hit, count| hit == count),
    ("%", u64::is_multiple_of),
    ("", |hit, count| hit == count),
];

/// `5` is the fifth hit only, `>= 5` is that and all after it, and `% 5` is every fifth.
#[derive(Clone, Copy, Debug)]
pub struct HitRule {
    sign: &'static str,
    test: Test,
    count: u64,
}

impl HitRule {
    pub(super) fn allows(self, hit: u64) -> bool {
        (self.test)(hit, self.count)
    }
}

impl FromStr for HitRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let rule = TESTS.into_iter().find_map(|(sign, test)| {
            let digits = text.strip_prefix(sign)?.trim().replace([',', '_'], "");
            let count = digits.parse().ok()?;
            Some(Self { sign, test, count })
        });
        match rule {
            Some(rule) if rule.count > 0 || rule.sign.starts_with('>') => Ok(rule),
            Some(_) => refuse!("hits are counted from 1"),
            None => refuse!("'{text}' is not a hit count such as 5, >= 5 or % 5"),
        }
    }
}

impl fmt::Display for HitRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(format!("{} {}", self.sign, self.count).trim_start())
    }
}

/// Each hit is kept by its cycle, so that the count goes back in time with the machine.
#[derive(Clone, Default)]
pub(super) struct Hits {
    cycles: VecDeque<u64>,
    /// How many older ones are no longer kept.
    dropped: u64,
}

impl Hits {
    /// Gives the hit's number. Running over the same moment again gives the same number.
    pub fn record(&mut self, cycle: u64) -> u64 {
        if self.cycles.back().is_some_and(|&last| last >= cycle) {
            if let Some(number) = self.number_at(cycle) {
                return number;
            }
            self.forget_after(cycle);
        }
        if self.cycles.len() == MOST_KEPT {
            self.cycles.pop_front();
            self.dropped += 1;
        }
        self.cycles.push_back(cycle);
        self.dropped + self.cycles.len() as u64
    }

    /// The number of the hit that was recorded at this cycle.
    pub fn number_at(&self, cycle: u64) -> Option<u64> {
        let index = self.cycles.binary_search(&cycle).ok()?;
        Some(self.dropped + index as u64 + 1)
    }

    /// Before the oldest hit that is kept, the count starts again.
    pub fn count_until(&self, cycle: u64) -> u64 {
        match self.cycles.partition_point(|&hit| hit <= cycle) {
            0 => 0,
            kept => self.dropped + kept as u64,
        }
    }

    pub fn forget_after(&mut self, cycle: u64) {
        self.cycles
            .truncate(self.cycles.partition_point(|&hit| hit <= cycle));
        if self.cycles.is_empty() {
            self.dropped = 0;
        }
    }
}
