//! How a file spaces its fields, so that new lines can be laid out like the old ones.

use std::{collections::BTreeMap, ops::Range};

use dhr_merlin::Token;

use super::syntax::Language;

/// The columns of Merlin's opcode, operand and comment, in a file that does not show its own.
pub const FIELDS: [usize; 3] = [10, 15, 28];
/// How many lines are read to find a file's style.
const SAMPLE: usize = 300;

#[derive(Clone, Copy)]
pub struct Style {
    pub language: Language,
    pub spacing: Spacing,
    /// The columns of the opcode, operand and comment.
    columns: [usize; 3],
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Spacing {
    Tabs,
    /// As Merlin saves it: one space between fields, which its editor shows in columns.
    Single,
    Spaces,
}

impl Style {
    pub fn of(language: Language, text: &str) -> Self {
        let lines = text.lines().take(SAMPLE);
        let indented =
            lines.filter(|line| line.starts_with([' ', '\t']) && !line.trim().is_empty());
        let spacing = commonest(indented.clone().map(|line| match line.as_bytes() {
            [b'\t', ..] => Spacing::Tabs,
            [b' ', b' ', ..] => Spacing::Spaces,
            _ if language == Language::Merlin => Spacing::Single,
            _ => Spacing::Spaces,
        }));
        let code = indented.filter(|line| !line.trim_start().starts_with(';'));
        let opcode = commonest(
            code.clone()
                .map(|line| line.len() - line.trim_start().len()),
        )
        .unwrap_or(FIELDS[0]);
        let comment =
            commonest(code.filter_map(|line| Some(line.find(" ;")? + 1))).unwrap_or(FIELDS[2]);
        Self {
            language,
            spacing: spacing.unwrap_or(Spacing::Spaces),
            columns: [opcode, opcode + 5, comment],
        }
    }

    /// What the Tab key types at a column.
    pub fn tab(self, column: usize) -> String {
        match self.spacing {
            Spacing::Tabs => "\t".into(),
            Spacing::Single => " ".into(),
            Spacing::Spaces => {
                let mut fields = self.columns.into_iter();
                let field =
                    fields.find(|&field| field > column && self.language == Language::Merlin);
                " ".repeat(field.map_or(4 - column % 4, |field| field - column))
            }
        }
    }

    /// A line of Merlin source with each field in its column. A label that was typed in the opcode's column, or an
    /// opcode in the label's, is moved to its own.
    pub fn arrange(self, line: &str) -> String {
        let line = with_right_indent(line);
        let tokens: Vec<_> = dhr_merlin::highlight(&line).collect();
        let find = |wanted: &[Token]| -> Option<Range<usize>> {
            let (range, _) = tokens.iter().find(|(_, token)| wanted.contains(token))?;
            Some(range.clone())
        };
        let Some(opcode) = find(&[Token::Mnemonic, Token::Directive, Token::Macro]) else {
            return line.trim_end().into();
        };
        let comment = find(&[Token::Comment]).map_or(line.len(), |comment| comment.start);
        let fields = [
            &line[opcode.clone()],
            line[opcode.end..comment].trim(),
            line[comment..].trim_end(),
        ];
        let mut arranged = line[..opcode.start].trim_end().to_owned();
        for (field, text) in fields.into_iter().enumerate() {
            if !text.is_empty() {
                arranged += &self.gap(&arranged, field);
                arranged += text;
            }
        }
        arranged
    }

    /// What goes between `before` and a field: 0 for the opcode, 1 for the operand and 2 for the comment.
    pub fn gap(self, before: &str, field: usize) -> String {
        match self.spacing {
            Spacing::Spaces => " ".repeat(
                self.columns[field]
                    .saturating_sub(before.chars().count())
                    .max(1),
            ),
            Spacing::Tabs | Spacing::Single => self.tab(0),
        }
    }
}

/// How the assembler would read a word in the opcode field.
pub fn opcode_kind(word: &str) -> Option<Token> {
    let line = format!(" {word}");
    let (_, token) = dhr_merlin::highlight(&line).next()?;
    matches!(token, Token::Mnemonic | Token::Directive).then_some(token)
}

/// Whether a line starts in the first column decides whether its first word is a label.
fn with_right_indent(line: &str) -> String {
    let mut words = line.split_whitespace();
    let [first, second] = [words.next(), words.next()].map(Option::unwrap_or_default);
    let is_indented = line.starts_with([' ', '\t']);
    // A directive's name, such as END, is a usual label when it stands alone.
    let is_lone_directive = opcode_kind(first) == Some(Token::Directive) && second.is_empty();
    match (opcode_kind(first), opcode_kind(second)) {
        (Some(_), None) if !is_indented && !is_lone_directive => format!(" {line}"),
        (None, Some(_)) if is_indented && !first.starts_with(';') => line.trim_start().into(),
        _ => line.into(),
    }
}

fn commonest<T: Ord>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    let (item, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    Some(item)
}
