//! Finds where labels are defined and used, from the text alone, so that it works before the first build.

use std::path::{Path, PathBuf};

use dhr_merlin::Token;

use super::{buffer::is_in_word, document::Document, syntax::Language};

/// A line of a file.
pub struct Location {
    pub path: PathBuf,
    /// Counted from 0.
    pub line: usize,
    pub text: String,
}

/// A label in the first column, and the rest of its line.
pub struct Definition<'a> {
    pub name: &'a str,
    pub line: usize,
    pub rest: &'a str,
}

impl Definition<'_> {
    pub fn opcode(&self) -> &str {
        self.rest.split_whitespace().next().unwrap_or_default()
    }

    pub fn is_equate(&self) -> bool {
        self.opcode() == "=" || self.opcode().eq_ignore_ascii_case("EQU")
    }

    pub fn is_macro(&self) -> bool {
        self.opcode().eq_ignore_ascii_case("MAC")
    }

    pub fn is_local(&self) -> bool {
        self.name.starts_with([':', ']', '@'])
    }
}

pub fn definitions(text: &str) -> impl Iterator<Item = Definition<'_>> {
    text.lines().enumerate().filter_map(|(line, text)| {
        let (name, rest) = text.split_at(
            text.find(|character| !is_in_word(character))
                .unwrap_or(text.len()),
        );
        let name = name.trim_end_matches(':');
        (!name.is_empty()).then_some(Definition { name, line, rest })
    })
}

/// A document's present text, then the other files of its program as they were built.
pub fn files(document: &Document) -> impl Iterator<Item = (&Path, &str)> {
    let built = document
        .built
        .iter()
        .flat_map(|built| &built.listing.program.files);
    let others = built.filter(|file| file.path != document.path);
    std::iter::once((&*document.path, document.buffer.text()))
        .chain(others.map(|file| (&*file.path, &*file.text)))
}

/// The lines in which a `:LOCAL` label at this line can be seen: those between two global labels.
pub fn scope(text: &str, line: usize) -> std::ops::Range<usize> {
    let globals = definitions(text).filter(|label| !label.is_local() && !label.is_equate());
    let mut scope = 0..usize::MAX;
    for label in globals {
        if label.line > line {
            scope.end = label.line;
            break;
        }
        scope.start = label.line;
    }
    scope
}

/// The lines of a file that define or use a label.
pub fn references(path: &Path, text: &str, language: Language, label: &str) -> Vec<Location> {
    let mentions = |line: &str| {
        let mut tokens = language.tokens(line, "").into_iter();
        tokens.any(|(range, token)| {
            matches!(token, Token::Label | Token::Symbol | Token::Macro)
                && line[range].trim_end_matches(':') == label
        })
    };
    let lines = text
        .lines()
        .enumerate()
        .filter(|(_, line)| line.contains(label) && mentions(line));
    lines
        .map(|(line, text)| Location {
            path: path.into(),
            line,
            text: text.into(),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "ONE LDA TWO\n:L JMP TWOS ;TWO\nN = 1\n ASC 'TWO'\nTWO\n:L RTS\n";

    #[test]
    fn references_are_whole_labels_outside_comments_and_strings() {
        let found = references(Path::new(""), TEXT, Language::Merlin, "TWO");
        assert_eq!(
            found.iter().map(|found| found.line).collect::<Vec<_>>(),
            [0, 4]
        );
    }

    #[test]
    fn an_equate_does_not_end_a_scope() {
        assert_eq!(scope(TEXT, 1), 0..4);
    }
}
