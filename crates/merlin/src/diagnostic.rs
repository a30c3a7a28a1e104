//! Errors and warnings as users read them.

use std::{collections::HashSet, fmt, iter, path::PathBuf};

use dhr_program::{Place, Program};

use crate::{limits, problem::Problem};

/// Characters shown of a line or a message.
const WIDTH: usize = 200;
/// Links shown of a chain.
const LINKS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub path: PathBuf,
    /// Counted from 1.
    pub line: usize,
    pub message: String,
    /// The line itself.
    pub text: String,
    /// The `PUT`s and macro uses that led to the line, innermost first.
    pub chain: Vec<Link>,
}

/// A line with a `PUT` or a macro's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub path: PathBuf,
    pub line: usize,
    pub text: String,
    /// How often the chain passes through it.
    pub times: usize,
}

/// Why a source did not assemble: its first errors, and its warnings, in source order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostics {
    shown: Vec<Diagnostic>,
    errors: usize,
}

impl Diagnostics {
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.shown.iter()
    }

    /// All the errors, shown or not.
    pub fn error_count(&self) -> usize {
        self.errors
    }
}

impl Diagnostic {
    /// For a line of a source that some other reader has read.
    pub fn at(
        file: &dhr_program::SourceFile,
        line: usize,
        severity: Severity,
        message: String,
    ) -> Self {
        let text = file.text.lines().nth(line - 1).unwrap_or_default();
        Self {
            severity,
            path: file.path.clone(),
            line,
            message,
            text: text.chars().take(WIDTH).collect(),
            chain: Vec::new(),
        }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(error: Diagnostic) -> Self {
        Self {
            shown: vec![error],
            errors: 1,
        }
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<I: IntoIterator<Item = Diagnostic>>(all: I) -> Self {
        let mut shown: Vec<_> = all.into_iter().collect();
        let errors = shown
            .iter()
            .filter(|it| it.severity == Severity::Error)
            .count();
        shown.truncate(limits::MESSAGES);
        Self { shown, errors }
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.shown.into_iter()
    }
}

impl<'a> IntoIterator for &'a Diagnostics {
    type Item = &'a Diagnostic;
    type IntoIter = std::slice::Iter<'a, Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl std::error::Error for Diagnostics {}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter()
            .try_for_each(|diagnostic| writeln!(f, "{diagnostic}"))?;
        match self.errors {
            1 => write!(f, "1 error"),
            count if count <= limits::MESSAGES => write!(f, "{count} errors"),
            count => write!(
                f,
                "{count} errors; the first {} are shown",
                limits::MESSAGES
            ),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let severity = if self.severity == Severity::Warning {
            "warning: "
        } else {
            ""
        };
        write!(
            f,
            "{}:{}: {severity}{}\n    {}",
            self.path.display(),
            self.line,
            self.message,
            self.text
        )?;
        for Link {
            path,
            line,
            text,
            times,
        } in self.chain.iter().take(LINKS)
        {
            write!(
                f,
                "\n  from {}:{line}: {}",
                path.display(),
                text.trim_start()
            )?;
            if *times > 1 {
                write!(f, " ({times} times)")?;
            }
        }
        if self.chain.len() > LINKS {
            write!(f, "\n  and {} more", self.chain.len() - LINKS)?;
        }
        Ok(())
    }
}

/// A line, and the innermost `PUT` or macro use around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub place: Place,
    pub expansion: Option<usize>,
}

/// A problem and its line. Most come from passes that are thrown away, so the message is formatted
/// later.
pub struct Finding {
    pub severity: Severity,
    pub position: Position,
    pub problem: Problem,
}

/// Turns findings into messages. A line that fails in every turn of a loop counts once.
pub fn explain<'a>(
    findings: &[Finding],
    program: &Program,
    text_of: impl Fn(Place) -> &'a str,
) -> Diagnostics {
    let file_is_missing = findings
        .iter()
        .any(|finding| matches!(finding.problem, Problem::File(_)));
    let path_of = |place: Place| program.files[place.file].path.clone();
    let (mut seen, mut shown, mut errors, mut warnings) = (HashSet::new(), Vec::new(), 0, 0);
    for &Finding {
        severity,
        position: Position { place, expansion },
        ref problem,
    } in findings
    {
        let expansion_at = |index: Option<usize>| program.expansions.get(index?);
        let outwards =
            iter::successors(expansion_at(expansion), |inner| expansion_at(inner.parent));
        let uses: Vec<Place> = outwards.map(|expansion| expansion.place).collect();
        let through = uses.last().copied().filter(|_| severity == Severity::Error);
        if file_is_missing && problem.is_missing_name() || !seen.insert((severity, place, through))
        {
            continue;
        }
        let count = if severity == Severity::Error {
            &mut errors
        } else {
            &mut warnings
        };
        *count += 1;
        if *count <= limits::MESSAGES {
            let link = |(at, times)| Link {
                path: path_of(at),
                line: at.line,
                text: excerpt(text_of(at)),
                times,
            };
            let (message, text) = (excerpt(&problem.to_string()), excerpt(text_of(place)));
            let chain = fold(&uses).map(link).collect();
            shown.push(Diagnostic {
                severity,
                path: path_of(place),
                line: place.line,
                message,
                text,
                chain,
            });
        }
    }
    Diagnostics { shown, errors }
}

/// Each place once, with how often it occurs.
fn fold(places: &[Place]) -> impl Iterator<Item = (Place, usize)> {
    let firsts = places
        .iter()
        .enumerate()
        .filter(|&(index, place)| !places[..index].contains(place));
    firsts.map(|(_, place)| {
        (
            *place,
            places.iter().filter(|other| *other == place).count(),
        )
    })
}

/// Text that is short, and safe to send to a terminal.
fn excerpt(text: &str) -> String {
    let mut characters = text
        .trim_end()
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c });
    let start: String = characters.by_ref().take(WIDTH).collect();
    if characters.next().is_some() {
        start + "..."
    } else {
        start
    }
}
