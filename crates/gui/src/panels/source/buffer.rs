//! Text with a selection and an undo history. Positions are byte offsets, and lines count from 0.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// The end that stays put.
    pub anchor: usize,
    pub caret: usize,
}

impl Selection {
    pub fn at(caret: usize) -> Self {
        Self {
            anchor: caret,
            caret,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.caret)..self.anchor.max(self.caret)
    }
}

impl From<Range<usize>> for Selection {
    fn from(range: Range<usize>) -> Self {
        Self {
            anchor: range.start,
            caret: range.end,
        }
    }
}

/// What takes an edit back: put `text` in place of `range`.
struct Reversal {
    range: Range<usize>,
    text: String,
    selection: Selection,
}

pub struct Buffer {
    text: String,
    line_starts: Vec<usize>,
    selection: Selection,
    undo: Vec<Reversal>,
    redo: Vec<Reversal>,
    /// Whether the last edit was typing that the next character may join.
    typing: bool,
    revision: u64,
}

impl Buffer {
    pub fn new(text: String) -> Self {
        Self {
            line_starts: std::iter::once(0).chain(line_starts(&text, 0)).collect(),
            text,
            selection: Selection::default(),
            undo: Vec::new(),
            redo: Vec::new(),
            typing: false,
            revision: next_revision(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Changes with every edit, and is never the same for two buffers.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn line_count(&self) -> usize {
        self.line_starts.len()
    }

    /// Without its line end. Past the last line, it is the last line.
    pub fn line_range(&self, line: usize) -> Range<usize> {
        let line = line.min(self.line_count() - 1);
        self.line_starts[line]
            ..self
                .line_starts
                .get(line + 1)
                .map_or(self.text.len(), |next| next - 1)
    }

    pub fn line(&self, line: usize) -> &str {
        &self.text[self.line_range(line)]
    }

    pub fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start <= offset) - 1
    }

    pub fn caret_line(&self) -> usize {
        self.line_at(self.selection.caret)
    }

    /// The label, number or other word around a position; empty if there is none.
    pub fn word_at(&self, offset: usize) -> Range<usize> {
        let (before, after) = self.text.split_at(offset);
        before.trim_end_matches(is_in_word).len()
            ..self.text.len() - after.trim_start_matches(is_in_word).len()
    }

    pub fn selection(&self) -> Selection {
        self.selection
    }

    pub fn selected(&self) -> &str {
        &self.text[self.selection.range()]
    }

    /// The whole lines that the selection touches, without the last line end.
    pub fn selected_lines(&self) -> Range<usize> {
        let selected = self.selection.range();
        let last = selected.end - usize::from(self.selected().ends_with('\n'));
        self.line_range(self.line_at(selected.start)).start..self.line_range(self.line_at(last)).end
    }

    /// Whether the caret is where the last edit ended.
    pub fn was_just_edited(&self) -> bool {
        self.undo
            .last()
            .is_some_and(|edit| edit.range.end == self.selection.caret)
    }

    pub fn select(&mut self, selection: impl Into<Selection>) {
        self.selection = selection.into();
        self.typing = false;
    }

    pub fn move_caret(&mut self, caret: usize, extend: bool) {
        self.select(Selection {
            anchor: if extend { self.selection.anchor } else { caret },
            caret,
        });
    }

    /// One step for undo. The caret goes to the end of the new text.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        if self.text[range.clone()] == *text {
            return self.move_caret(range.end, false);
        }
        let reversal = self.splice(range, text);
        self.undo.push(reversal);
        self.redo.clear();
    }

    /// Replaces the selection.
    pub fn insert(&mut self, text: &str) {
        self.replace(self.selection.range(), text);
    }

    /// As `insert`, but a word typed without a break is undone whole.
    pub fn type_text(&mut self, text: &str) {
        let joins = self.typing;
        let reversal = self.splice(self.selection.range(), text);
        match self.undo.last_mut().filter(|_| joins) {
            Some(last) => last.range.end = reversal.range.end,
            None => self.undo.push(reversal),
        }
        self.redo.clear();
        self.typing = !text.ends_with(char::is_whitespace);
    }

    /// Replaces everything, as one step for undo, and keeps the caret on its line.
    pub fn replace_all(&mut self, text: &str) {
        let line = self.caret_line();
        self.replace(0..self.text.len(), text);
        self.move_caret(self.line_range(line).start, false);
    }

    pub fn undo(&mut self) {
        let reversal = self.undo.pop().map(|reversal| self.reverse(reversal));
        self.redo.extend(reversal);
    }

    pub fn redo(&mut self) {
        let reversal = self.redo.pop().map(|reversal| self.reverse(reversal));
        self.undo.extend(reversal);
    }

    fn reverse(
        &mut self,
        Reversal {
            range,
            text,
            selection,
        }: Reversal,
    ) -> Reversal {
        let reversal = self.splice(range, &text);
        self.select(selection);
        reversal
    }

    fn splice(&mut self, range: Range<usize>, text: &str) -> Reversal {
        let (first, last) = (self.line_at(range.start), self.line_at(range.end));
        for start in &mut self.line_starts[last + 1..] {
            *start = *start - range.len() + text.len();
        }
        self.line_starts
            .splice(first + 1..=last, line_starts(text, range.start));

        let end = range.start + text.len();
        let reversal = Reversal {
            range: range.start..end,
            text: self.text[range.clone()].into(),
            selection: self.selection,
        };
        self.text.replace_range(range, text);
        self.select(Selection::at(end));
        self.revision = next_revision();
        reversal
    }
}

/// Labels may start with `:`, `]` or `@`, and numbers with `$`.
pub fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "_:]@?$".contains(character)
}

fn line_starts(text: &str, offset: usize) -> impl Iterator<Item = usize> {
    text.match_indices('\n').map(move |(at, _)| offset + at + 1)
}

fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    #[test]
    fn typing_is_undone_a_word_at_a_time() {
        let mut buffer = Buffer::new(String::new());
        "LDA #1"
            .chars()
            .for_each(|character| buffer.type_text(&character.to_string()));
        buffer.undo();
        assert_eq!(buffer.text(), "LDA ");
        buffer.undo();
        assert_eq!(buffer.text(), "");
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_edits_can_be_undone_and_redone(
            start in "[aé\n]{0,12}",
            edits in prop::collection::vec((prop::option::of((0..20usize, 0..20usize)), "[aé \n]{0,3}"), 0..12),
        ) {
            let (mut buffer, mut expected) = (Buffer::new(start.clone()), start.clone());
            for (ends, text) in &edits {
                if let Some((anchor, caret)) = *ends {
                    let [anchor, caret] = [anchor, caret].map(|at| expected.floor_char_boundary(at));
                    buffer.select(Selection { anchor, caret });
                }
                expected.replace_range(buffer.selection().range(), text);
                buffer.type_text(text);
                let lines: Vec<_> = (0..buffer.line_count()).map(|line| buffer.line(line)).collect();
                prop_assert_eq!(lines, expected.split('\n').collect::<Vec<_>>());
            }
            let steps = buffer.undo.len();
            (0..steps).for_each(|_| buffer.undo());
            prop_assert_eq!(buffer.text(), start);
            (0..steps).for_each(|_| buffer.redo());
            prop_assert_eq!(buffer.text(), expected);
        }
    }
}
