//! What can be wrong with a tune.

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("line {line}: {problem}")]
pub struct MusicError {
    /// Counted from 1.
    pub line: usize,
    pub problem: Problem,
}

/// Lengths are in quarter notes.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("{0} is not a note such as C#5/8, a rest, a drum or a setting")]
    UnknownWord(String),
    #[error(
        "/{0} is not a length: use 1, 2, 4, 8, 16 or 32, with t for a triplet or, up to 16, a dot"
    )]
    BadLength(String),
    #[error("{0} is not a time signature such as 3/4")]
    BadTime(String),
    #[error("{what} must be a whole number from {least} to {most}, not {found}")]
    BadNumber {
        what: &'static str,
        least: u64,
        most: u64,
        found: String,
    },
    #[error("there is no sound called {name}; there are {known}")]
    UnknownSound { name: String, known: String },
    #[error("{0} needs a value after it")]
    NoValue(&'static str),
    #[error("{0} is for the whole tune, so it must come before the first note")]
    TooLate(String),
    #[error("the Mockingboard has only six voices")]
    TooManyVoices,
    #[error("this bar is {found} quarter notes long, where the time signature has {wanted}")]
    WrongBar { found: f64, wanted: f64 },
    #[error(
        "voice {name} is {found} quarter notes long, so it cannot loop in step with the longest, which is {longest}"
    )]
    OutOfStep {
        name: String,
        found: f64,
        longest: f64,
    },
    #[error("this {0} has no {1}")]
    Unmatched(char, char),
    #[error("there are no notes here")]
    NoNotes,
    #[error("the tune takes more than 32 KB")]
    TooLarge,
}

impl Problem {
    pub(super) fn at(self, line: usize) -> MusicError {
        MusicError {
            line,
            problem: self,
        }
    }
}

/// A number of ticks as quarter notes, to three decimal places.
pub(super) fn quarters(ticks: u64) -> f64 {
    (ticks as f64 * 4000.0 / super::WHOLE as f64).round() / 1000.0
}
