//! Which line of an earlier text each line of an edited one was.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};

/// Lines count from 0.
#[derive(Default)]
pub struct LineMap {
    hunks: Vec<Hunk>,
}

impl LineMap {
    pub fn new(earlier: &str, present: &str) -> Self {
        if earlier == present {
            return Self::default();
        }
        let mut lines = InternedInput::default();
        lines.update_before(earlier.split('\n'));
        lines.update_after(present.split('\n'));
        Self {
            hunks: Diff::compute(Algorithm::Myers, &lines).hunks().collect(),
        }
    }

    pub fn is_exact(&self) -> bool {
        self.hunks.is_empty()
    }

    pub fn is_edited(&self, line: usize) -> bool {
        let next = self
            .hunks
            .partition_point(|hunk| hunk.after.end as usize <= line);
        self.hunks
            .get(next)
            .is_some_and(|hunk| hunk.after.start as usize <= line)
    }

    /// What a line of the present text was, or stands in place of. A line that was added has
    /// nothing.
    pub fn earlier(&self, line: usize) -> Option<usize> {
        self.across(line, |hunk| (&hunk.after, &hunk.before)).ok()
    }

    /// Where an earlier line is now, or would be if it had not been deleted.
    pub fn present(&self, earlier: usize) -> usize {
        self.across(earlier, |hunk| (&hunk.before, &hunk.after))
            .unwrap_or_else(|gap| gap)
    }

    /// The matching line of the other text, or else the place where that line would be.
    fn across(
        &self,
        line: usize,
        sides: fn(&Hunk) -> (&Range<u32>, &Range<u32>),
    ) -> Result<usize, usize> {
        let passed = self
            .hunks
            .partition_point(|hunk| sides(hunk).0.start as usize <= line);
        let Some((from, to)) = self.hunks[..passed].last().map(sides) else {
            return Ok(line);
        };
        let (within, end) = (line - from.start as usize, to.end as usize);
        match within.checked_sub(from.len()) {
            Some(beyond) => Ok(end + beyond),
            None if within < to.len() => Ok(to.start as usize + within),
            None => Err(end),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_keep_their_partners_across_additions_changes_and_deletions() {
        let map = LineMap::new("a\nb\nc\nd\ne\nf", "new\na\nB\nc\nf");
        assert_eq!(
            [0, 1, 2, 3, 4].map(|line| map.earlier(line)),
            [None, Some(0), Some(1), Some(2), Some(5)]
        );
        assert_eq!(
            [0, 1, 2, 3, 4].map(|line| map.is_edited(line)),
            [true, false, true, false, false]
        );
        assert_eq!(
            [0, 1, 2, 3, 4, 5].map(|line| map.present(line)),
            [1, 2, 3, 4, 4, 4]
        );
    }
}
