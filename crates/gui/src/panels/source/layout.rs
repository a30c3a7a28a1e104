//! A line as it is shown: coloured, and with its tabs opened out.

use std::{ops::Range, sync::Arc};

use dhr_merlin::Token;
use egui::{Galley, TextFormat, Ui, text::LayoutJob};

use super::{
    buffer::Buffer,
    style::{FIELDS, Spacing, Style},
    syntax::{self, Language},
};
use crate::{panels::rows::Grid, theme::Colours};

/// No more of a line is shown than this many bytes.
const LONGEST_LINE: usize = 2000;

pub struct Layout {
    /// Each column's character, and the offset in the line that it comes from.
    cells: Vec<(char, usize)>,
    /// The bytes of the line that are shown.
    pub length: usize,
    pub tokens: Vec<(Range<usize>, Token)>,
}

impl Layout {
    pub fn new(buffer: &Buffer, number: usize, style: Style) -> Self {
        let line = buffer.line(number);
        let line = &line[..line.floor_char_boundary(LONGEST_LINE)];
        let tokens = style
            .language
            .tokens(line, &buffer.text()[..buffer.line_range(number).start]);
        let tab = if style.language == Language::C { 4 } else { 8 };
        let gaps = if style.spacing == Spacing::Single {
            field_gaps(&tokens)
        } else {
            [None; 3]
        };
        let mut cells = Vec::with_capacity(line.len());
        for (at, character) in line.char_indices() {
            let field = gaps
                .iter()
                .rposition(|&gap| gap == Some(at))
                .filter(|_| character.is_whitespace());
            let width = match field {
                Some(field) => FIELDS[field].saturating_sub(cells.len()).max(1),
                None if character == '\t' => tab - cells.len() % tab,
                None => 1,
            };
            let shown = if character.is_whitespace() {
                ' '
            } else {
                character
            };
            cells.extend(std::iter::repeat_n(
                (if shown.is_control() { '¿' } else { shown }, at),
                width,
            ));
        }
        Self {
            cells,
            length: line.len(),
            tokens,
        }
    }

    pub fn column(&self, offset: usize) -> usize {
        self.cells.partition_point(|&(_, at)| at < offset)
    }

    /// The offset nearest to a column's left edge.
    pub fn offset(&self, column: usize) -> usize {
        let offset = |column: usize| self.cells.get(column).map_or(self.length, |&(_, at)| at);
        let (left, right) = (self.column(offset(column)), self.column(offset(column) + 1));
        offset(if column.abs_diff(left) <= column.abs_diff(right) {
            left
        } else {
            right
        })
    }

    /// The column after the last thing that is not a comment.
    pub fn end_of_code(&self) -> usize {
        let comment = self
            .tokens
            .last()
            .filter(|(_, token)| *token == Token::Comment);
        let code =
            &self.cells[..comment.map_or(self.cells.len(), |(range, _)| self.column(range.start))];
        code.iter()
            .rposition(|&(character, _)| character != ' ')
            .map_or(0, |last| last + 1)
    }

    /// The label that is defined or used at an offset.
    pub fn label_at(&self, offset: usize) -> Option<(Range<usize>, Token)> {
        let mut labels = self
            .tokens
            .iter()
            .filter(|(_, token)| matches!(token, Token::Label | Token::Symbol));
        labels
            .find(|(range, _)| (range.start..=range.end).contains(&offset))
            .cloned()
    }

    pub fn token_at(&self, offset: usize) -> Option<(Range<usize>, Token)> {
        self.tokens
            .iter()
            .find(|(range, _)| (range.start..=range.end).contains(&offset))
            .cloned()
    }

    pub fn galley(&self, ui: &Ui, grid: &Grid) -> Arc<Galley> {
        let (colours, mut job, mut done) = (Colours::of(ui), LayoutJob::default(), 0);
        let mut append = |end: usize, colour| {
            let end = self.column(end).max(done);
            let text: String = self.cells[done..end]
                .iter()
                .map(|&(character, _)| character)
                .collect();
            job.append(&text, 0.0, TextFormat::simple(grid.font.clone(), colour));
            done = end;
        };
        for (range, token) in &self.tokens {
            append(range.start, colours.text);
            append(range.end, syntax::colour(*token, colours));
        }
        append(self.length, colours.text);
        ui.painter().layout_job(job)
    }
}

/// Where the space before each of [`FIELDS`] would be.
fn field_gaps(tokens: &[(Range<usize>, Token)]) -> [Option<usize>; 3] {
    let find = |wanted: &[Token]| {
        tokens
            .iter()
            .find(|(_, token)| wanted.contains(token))
            .map(|(range, _)| range)
    };
    [
        Some(find(&[Token::Label]).map_or(0, |label| label.end)),
        find(&[Token::Mnemonic, Token::Directive, Token::Macro]).map(|opcode| opcode.end),
        find(&[Token::Comment]).and_then(|comment| comment.start.checked_sub(1)),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shown(text: &str) -> Vec<String> {
        let (buffer, style) = (Buffer::new(text.into()), Style::of(Language::Merlin, text));
        (0..buffer.line_count())
            .map(|line| {
                Layout::new(&buffer, line, style)
                    .cells
                    .iter()
                    .map(|cell| cell.0)
                    .collect()
            })
            .collect()
    }

    #[test]
    fn a_file_from_a_merlin_disk_is_shown_in_columns() {
        assert_eq!(
            shown("* A B\nTOP ASC 'A B' ;a b\n RTS ;done"),
            [
                "* A B",
                "TOP       ASC  'A B'        ;a b",
                "          RTS               ;done"
            ]
        );
    }

    #[test]
    fn other_files_are_shown_as_they_are_written() {
        assert_eq!(shown("TOP LDA #1\n    RTS"), ["TOP LDA #1", "    RTS"]);
        assert_eq!(shown("TOP\tLDA\t#1"), ["TOP     LDA     #1"]);
    }

    #[test]
    fn a_column_inside_a_tab_goes_to_its_nearer_end() {
        let layout = Layout::new(
            &Buffer::new("\té".into()),
            0,
            Style::of(Language::Merlin, ""),
        );
        assert_eq!(
            [0, 3, 6, 8, 9, 50].map(|column| layout.offset(column)),
            [0, 0, 1, 1, 3, 3]
        );
    }
}
