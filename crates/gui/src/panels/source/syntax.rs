//! What the parts of a line are, in each language that the editor shows.

use std::{ops::Range, path::Path};

use dhr_merlin::Token;
use dhr_opcodes::Mnemonic;
use dhr_session::FileKind;
use egui::Color32;

use crate::theme::Colours;

/// How many bytes back the start of a C comment is looked for.
const LONGEST_COMMENT: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Merlin,
    /// ca65 or ACME.
    Assembly,
    C,
    Basic,
}

impl Language {
    pub fn of(path: &Path, text: &str) -> Self {
        match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("c" | "h") => Self::C,
            Some("a" | "inc") => Self::Assembly,
            Some("bas") => Self::Basic,
            _ if FileKind::of(path) != FileKind::Source && dhr_applesoft::is_listing(text) => {
                Self::Basic
            }
            _ if dhr_merlin::foreign_dialect(text).is_some() => Self::Assembly,
            _ => Self::Merlin,
        }
    }

    /// What turns a whole line into a comment.
    pub fn line_comment(self) -> &'static str {
        match self {
            Self::Merlin => "*",
            Self::Assembly => ";",
            Self::C => "//",
            Self::Basic => "REM ",
        }
    }

    /// The coloured parts of a line, in order. `before` is the text above it, which may leave a comment open.
    pub fn tokens(self, line: &str, before: &str) -> Vec<(Range<usize>, Token)> {
        if self == Self::Merlin {
            return dhr_merlin::highlight(line).collect();
        }
        let (mut tokens, mut start) = (Vec::new(), 0);
        let above =
            &before[before.ceil_char_boundary(before.len().saturating_sub(LONGEST_COMMENT))..];
        if self == Self::C && above.rfind("/*") > above.rfind("*/") {
            start = line.find("*/").map_or(line.len(), |end| end + 2);
            tokens.push((0..start, Token::Comment));
        }
        while start < line.len() {
            let (length, token) = {
                let (text, starts_line) = (&line[start..], line[..start].trim().is_empty());
                if self == Self::Basic {
                    first_basic_token(text, starts_line)
                } else {
                    self.first_token(text, starts_line)
                }
            };
            tokens.extend(token.map(|token| (start..start + length, token)));
            start += length;
        }
        tokens
    }

    fn first_token(self, text: &str, starts_line: bool) -> (usize, Option<Token>) {
        const C_WORDS: &str = "break case char const continue default do else enum extern for goto if int long \
            register return short signed sizeof static struct switch typedef union unsigned void volatile while";
        let first = text.chars().next().unwrap_or_default();
        let rest = &text[first.len_utf8()..];
        let through = |end: &str| rest.find(end).map_or(text.len(), |at| 1 + at + end.len());
        let after_word = rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
        let word = &text[..text.len() - after_word.len()];
        let token = match (self, first) {
            (Self::Assembly, ';') => return (text.len(), Some(Token::Comment)),
            (Self::C, '/') if rest.starts_with('/') => return (text.len(), Some(Token::Comment)),
            (Self::C, '/') if rest.starts_with('*') => {
                return (through("*/"), Some(Token::Comment));
            }
            (_, '"' | '\'') => return (through(&text[..1]), Some(Token::String)),
            (Self::Assembly, '$' | '%') | (_, '0'..='9') => Token::Number,
            (Self::Assembly, '.' | '!') | (Self::C, '#') => Token::Directive,
            _ if !first.is_alphabetic() && !"_@".contains(first) => {
                return (first.len_utf8(), None);
            }
            (Self::C, _) if C_WORDS.split(' ').any(|known| known == word) => Token::Directive,
            (Self::Assembly, _) if word.parse::<Mnemonic>().is_ok() => Token::Mnemonic,
            (Self::Assembly, _) if starts_line && after_word.starts_with(':') => Token::Label,
            _ => Token::Symbol,
        };
        (word.len(), Some(token))
    }
}

/// As in Applesoft, a keyword counts wherever it starts, even in the middle of a name.
fn first_basic_token(text: &str, starts_line: bool) -> (usize, Option<Token>) {
    let keyword = |text: &str| {
        let mut words = dhr_applesoft::KEYWORDS
            .into_iter()
            .filter(|word| word.len() > 1);
        words.find(|word| {
            text.get(..word.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(word))
        })
    };
    let run = |is_in: &dyn Fn(usize, char) -> bool| {
        let end = text
            .char_indices()
            .skip(1)
            .find(|&(at, letter)| !is_in(at, letter));
        end.map_or(text.len(), |(at, _)| at)
    };
    let first = text.chars().next().unwrap_or_default();
    match (keyword(text), first) {
        (Some("REM"), _) => (text.len(), Some(Token::Comment)),
        (Some(word), _) => (word.len(), Some(Token::Mnemonic)),
        (_, '"') => (
            text[1..].find('"').map_or(text.len(), |at| at + 2),
            Some(Token::String),
        ),
        (_, '0'..='9') => {
            let token = if starts_line {
                Token::Label
            } else {
                Token::Number
            };
            (
                run(&|_, letter| letter.is_ascii_digit() || letter == '.'),
                Some(token),
            )
        }
        (_, 'A'..='Z' | 'a'..='z') => {
            let is_in_name = |at, letter: char| {
                (letter.is_ascii_alphanumeric() || "$%".contains(letter))
                    && keyword(&text[at..]).is_none()
            };
            (run(&is_in_name), Some(Token::Symbol))
        }
        _ => (first.len_utf8(), None),
    }
}

pub fn colour(token: Token, colours: &Colours) -> Color32 {
    match token {
        Token::Label => colours.label,
        Token::Mnemonic => colours.mnemonic,
        Token::Directive | Token::Macro => colours.directive,
        Token::Symbol => colours.text,
        Token::Number => colours.number,
        Token::String => colours.string,
        Token::Comment => colours.comment,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(language: Language, line: &str) -> Vec<(&str, Token)> {
        language
            .tokens(line, "")
            .into_iter()
            .map(|(range, token)| (&line[range], token))
            .collect()
    }

    #[test]
    fn spaces_do_not_end_an_operand_outside_merlin() {
        use Token::*;
        assert_eq!(
            parts(Language::Assembly, "top: lda é + $10 ; it's"),
            [
                ("top", Label),
                ("lda", Mnemonic),
                ("é", Symbol),
                ("$10", Number),
                ("; it's", Comment)
            ]
        );
        assert_eq!(
            parts(Language::C, "if (x) /* a */ y = ';';"),
            [
                ("if", Directive),
                ("x", Symbol),
                ("/* a */", Comment),
                ("y", Symbol),
                ("';'", String)
            ]
        );
    }

    #[test]
    fn basic_needs_no_spaces() {
        use Token::*;
        assert_eq!(
            parts(Language::Basic, "10 fori=1TON$:?\"é:\"REM if"),
            [
                ("10", Label),
                ("for", Mnemonic),
                ("i", Symbol),
                ("1", Number),
                ("TO", Mnemonic),
                ("N$", Symbol),
                ("\"é:\"", String),
                ("REM if", Comment)
            ]
        );
    }

    #[test]
    fn a_c_comment_goes_on_over_lines() {
        assert_eq!(
            Language::C.tokens("if */ 1", "/* a */ /* b\n"),
            [(0..5, Token::Comment), (6..7, Token::Number)]
        );
    }
}
