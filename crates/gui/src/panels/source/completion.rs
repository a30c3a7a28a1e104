//! The list of words that could finish the one being typed.

use std::{collections::HashSet, ops::Range};

use dhr_bundle::LIBRARY;
use dhr_merlin::Token;
use egui::{Area, Event, Frame, Id, Key, Order, Pos2, Ui};

use super::{
    buffer::Buffer, document::Document, help, index, instructions::INSTRUCTIONS, syntax::Language,
};
use crate::{panels::rows::Grid, theme::Colours};

const MOST_CHOICES: usize = 8;
/// The list opens by itself once this much of a word has been typed.
const SHORTEST_PREFIX: usize = 2;

struct Choice {
    word: String,
    note: String,
}

#[derive(Default)]
pub struct Completion {
    choices: Vec<Choice>,
    selected: usize,
    /// Whether Up or Down was pressed. Only then does Enter take the choice.
    has_moved: bool,
    /// The typed part of the word.
    prefix: Range<usize>,
    revision: u64,
}

impl Completion {
    pub fn is_open(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Where the word starts.
    pub fn start(&self) -> usize {
        self.prefix.start
    }

    pub fn close(&mut self) {
        self.choices.clear();
    }

    /// Closes the list if the caret or the text has changed under it.
    pub fn check(&mut self, buffer: &Buffer) {
        if buffer.revision() != self.revision || buffer.selection().caret != self.prefix.end {
            self.close();
        }
    }

    /// Lists the choices for the word before the caret. With `is_asked`, even if little has been typed.
    pub fn open(&mut self, document: &Document, is_asked: bool) {
        let (buffer, caret) = (&document.buffer, document.buffer.selection().caret);
        let start = buffer.line_range(buffer.caret_line()).start;
        let Some((word, field)) = field_at(&buffer.text()[start..caret], document.language) else {
            return self.close();
        };
        let prefix = &buffer.text()[start + word..caret];
        let is_word_end = buffer.word_at(caret).end == caret;
        let mut choices = Vec::new();
        if is_asked || is_word_end && prefix.len() >= SHORTEST_PREFIX {
            choices = candidates(field, prefix, document);
        }
        // A word that is already whole needs no list, and Tab then goes on to the next field.
        if !is_asked
            && choices.iter().any(|choice| {
                choice.word == prefix
                    || field == Field::Opcode && choice.word.eq_ignore_ascii_case(prefix)
            })
        {
            choices.clear();
        }
        let mut seen = HashSet::new();
        choices.retain(|choice| seen.insert(choice.word.clone()));
        choices.truncate(MOST_CHOICES);
        *self = Self {
            choices,
            prefix: start + word..caret,
            revision: buffer.revision(),
            ..Self::default()
        };
    }

    /// True if the event was for the list.
    pub fn handle(&mut self, event: &Event, buffer: &mut Buffer) -> bool {
        self.check(buffer);
        let (
            &Event::Key {
                key,
                pressed: true,
                modifiers,
                ..
            },
            count @ 1..,
        ) = (event, self.choices.len())
        else {
            return false;
        };
        match key {
            _ if modifiers.any() => return false,
            Key::ArrowDown => (self.selected, self.has_moved) = ((self.selected + 1) % count, true),
            Key::ArrowUp => {
                (self.selected, self.has_moved) = ((self.selected + count - 1) % count, true);
            }
            Key::Tab => self.accept(buffer),
            Key::Enter if self.has_moved => self.accept(buffer),
            Key::Escape => self.close(),
            _ => return false,
        }
        true
    }

    fn accept(&mut self, buffer: &mut Buffer) {
        buffer.replace(self.prefix.clone(), &self.choices[self.selected].word);
        self.close();
    }

    /// `corner` is the bottom left of the word.
    pub fn ui(&self, ui: &Ui, corner: Pos2) {
        let (grid, colours) = (Grid::of(ui), Colours::of(ui));
        let longest = self
            .choices
            .iter()
            .map(|choice| choice.word.len())
            .max()
            .unwrap_or(0);
        let height = (self.choices.len() + 1) as f32 * grid.row_height;
        let mut corner = corner - egui::vec2(grid.advance + 3.0, 0.0);
        if corner.y + height > ui.ctx().content_rect().bottom() {
            corner.y -= height + grid.row_height;
        }
        let area = Area::new(Id::new("completion"))
            .order(Order::Foreground)
            .interactable(false);
        area.fixed_pos(corner).show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(2).show(ui, |ui| {
                ui.set_width(grid.width(longest + 44));
                ui.spacing_mut().item_spacing.y = 0.0;
                for (index, choice) in self.choices.iter().enumerate() {
                    let row = grid.row(ui);
                    if index == self.selected {
                        row.fill(colours.selection);
                    }
                    row.text(1, &choice.word, colours.text);
                    row.fitted(longest + 3..row.columns(), &choice.note, colours.dim);
                }
            });
        });
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Opcode,
    Operand,
    /// The operand of `PUT` or `USE`.
    File,
}

/// Where the word at the end of `line` starts, and what kind of word goes there.
fn field_at(line: &str, language: Language) -> Option<(usize, Field)> {
    // With a letter added, an empty field has a token too.
    let probe = format!("{line}Q");
    let tokens = language.tokens(&probe, "");
    let (range, token) = tokens
        .last()
        .filter(|(range, _)| range.end == probe.len())?;
    let is_put = |(range, _): &(Range<usize>, Token)| {
        ["PUT", "USE"].contains(&&*probe[range.clone()].to_ascii_uppercase())
    };
    let field = match token {
        Token::Mnemonic | Token::Directive | Token::Macro if language == Language::Merlin => {
            Field::Opcode
        }
        Token::Symbol if matches!(language, Language::Merlin | Language::Assembly) => {
            Field::Operand
        }
        Token::String if tokens.iter().any(is_put) => Field::File,
        _ => return None,
    };
    Some((range.start, field))
}

/// The words that start with `prefix` in either case, the user's own first.
fn candidates(field: Field, prefix: &str, document: &Document) -> Vec<Choice> {
    let mut choices = Vec::new();
    let mut offer = |word: &str, note: &str| {
        if word
            .get(..prefix.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(prefix))
        {
            let note = note.split_whitespace().collect::<Vec<_>>().join(" ");
            choices.push(Choice {
                word: word.into(),
                note,
            });
        }
    };
    let labels = |text| {
        index::definitions(text).filter(|label| label.is_macro() == (field == Field::Opcode))
    };
    if field == Field::File {
        for (file, text) in LIBRARY {
            let summary = text.lines().next().and_then(|line| line.split_once(": "));
            offer(
                file.trim_end_matches(".S"),
                summary.map_or("", |(_, summary)| summary),
            );
        }
        return choices;
    }
    if field == Field::Opcode {
        INSTRUCTIONS
            .iter()
            .for_each(|(name, effect, _)| offer(name, effect));
        help::directives().for_each(|directive| offer(directive.name, &directive.meaning));
    }
    let text = document.buffer.text();
    let scope = index::scope(text, document.buffer.caret_line());
    for label in
        labels(text).filter(|label| !label.name.starts_with(':') || scope.contains(&label.line))
    {
        offer(label.name, label.rest);
    }
    if field == Field::Operand && document.language == Language::Merlin {
        let routines = LIBRARY.iter().flat_map(|(_, text)| help::routines(text));
        routines.for_each(|(name, summary)| offer(name, summary));
    }
    for (_, text) in index::files(document).skip(1) {
        labels(text)
            .filter(|label| !label.is_local())
            .for_each(|label| offer(label.name, label.rest));
    }
    choices
}
