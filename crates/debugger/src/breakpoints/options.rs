//! What follows a breakpoint's place: `if x == 3 hits % 5 log "x is {x}"`.

use std::fmt;

use super::{hits::HitRule, message::LogMessage};
use crate::{
    error::{Error, refuse},
    expression::Expression,
    symbols::Symbols,
};

#[derive(Clone, Debug, Default)]
pub struct BreakOptions {
    /// Only the arrivals at which it holds are hits. A watchpoint tries it after the access.
    pub condition: Option<Expression>,
    pub hits: Option<HitRule>,
    /// With a message, the run goes on.
    pub log: Option<LogMessage>,
}

impl BreakOptions {
    const KEYWORDS: [&str; 3] = ["if", "hits", "log"];

    /// Divides a line before its first option. The first word is never one, since it may be a label.
    pub fn split(line: &str) -> (&str, &str) {
        let line = line.trim();
        let after_first = match line.strip_prefix('"') {
            Some(quoted) => quoted.find('"').map_or(line.len(), |end| end + 2),
            None => 1,
        };
        let start = keywords(line).find(|&at| at >= after_first);
        let (place, options) = line.split_at(start.unwrap_or(line.len()));
        (place.trim_end(), options)
    }

    /// The three may come in any order.
    pub fn parse(text: &str, symbols: &Symbols) -> Result<Self, Error> {
        let mut options = Self::default();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let (keyword, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
            let after = after.trim_start();
            rest = match keyword.to_ascii_lowercase().as_str() {
                "if" if options.condition.is_none() => {
                    let parse = |text: &str| Expression::parse(text, symbols);
                    take_clause(after, parse, &mut options.condition)?
                }
                "hits" if options.hits.is_none() => {
                    take_clause(after, str::parse, &mut options.hits)?
                }
                "log" if options.log.is_none() => {
                    let quoted = after.strip_prefix('"');
                    let Some((message, after)) = quoted.and_then(|text| text.rsplit_once('"'))
                    else {
                        refuse!(r#"a message goes in quotes, as in: log "x is {{x}}""#)
                    };
                    options.log = Some(LogMessage::parse(message, symbols)?);
                    after.trim_start()
                }
                _ => refuse!("'{rest}' was not expected"),
            };
        }
        Ok(options)
    }

    /// Takes up the values that its labels have now. One that has gone keeps its old value.
    pub(super) fn renew(&mut self, symbols: &Symbols) {
        if let Some(condition) = &mut self.condition
            && let Ok(renewed) = Expression::parse(&condition.to_string(), symbols)
        {
            *condition = renewed;
        }
        if let Some(message) = &mut self.log
            && let Ok(renewed) = LogMessage::parse(&message.to_string(), symbols)
        {
            *message = renewed;
        }
    }
}

/// Where each word that could begin an option starts.
fn keywords(text: &str) -> impl Iterator<Item = usize> {
    let is_keyword = |word: &str| {
        let mut all = BreakOptions::KEYWORDS.iter();
        all.any(|keyword| keyword.eq_ignore_ascii_case(word))
    };
    let mut end = 0;
    text.split_inclusive(char::is_whitespace)
        .filter_map(move |word| {
            end += word.len();
            is_keyword(word.trim_end()).then_some(end - word.len())
        })
}

/// Parses up to the next option, and gives the rest. A keyword in the middle of the clause is a label.
fn take_clause<'a, T>(
    text: &'a str,
    parse: impl Fn(&str) -> Result<T, Error>,
    clause: &mut Option<T>,
) -> Result<&'a str, Error> {
    let mut first_error = None;
    for end in keywords(text).chain([text.len()]) {
        match parse(&text[..end]) {
            Ok(parsed) => {
                *clause = Some(parsed);
                return Ok(&text[end..]);
            }
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    Err(first_error.expect("the whole text was tried"))
}

/// As they are typed, with a space before each.
impl fmt::Display for BreakOptions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(condition) = &self.condition {
            write!(f, " if {condition}")?;
        }
        if let Some(hits) = &self.hits {
            write!(f, " hits {hits}")?;
        }
        if let Some(message) = &self.log {
            write!(f, " log \"{message}\"")?;
        }
        Ok(())
    }
}
