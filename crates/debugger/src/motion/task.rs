//! A motion that is under way.

use super::{line_step::LineStep, request::Motion, run::Run, search::Search, seek::Seek};
use crate::{
    basic,
    breakpoints::Breakpoints,
    debuggee::History,
    error::{Error, refuse},
    inspect,
    language::Language,
    stop::Stop,
    symbols::Symbols,
};

pub(crate) enum Task {
    Run(Run),
    Seek(Seek),
    Search(Box<Search>),
}

impl Task {
    pub fn new(
        motion: &Motion,
        language: Language,
        history: &mut History,
        symbols: &Symbols,
        breakpoints: &mut Breakpoints,
    ) -> Result<Self, Error> {
        Ok(match motion {
            Motion::Run(goal) => Self::Run(Run::new(goal, language, history.state(), symbols)?),
            Motion::Seek(cycle) => Self::Seek(Seek::to_cycle(history, *cycle, Stop::Done)),
            Motion::Back(count) => Self::Seek(Seek::back(history, *count)),
            Motion::BackOver => match inspect::call_just_returned(history) {
                Some(call) => Search::for_call(history, call).into(),
                None => Self::Seek(Seek::back(history, 1)),
            },
            Motion::BackOut => search_for_caller(language, history)?.into(),
            Motion::BackLine { into } => {
                // The step back from a BASIC program's end is to its last statement.
                let language = if basic::has_ended(&history.state().machine) {
                    Language::Basic
                } else {
                    language
                };
                match LineStep::new(language, history.state(), symbols, *into) {
                    Some(step) => Search::for_line(history, step).into(),
                    None => Self::Seek(Seek::back(history, 1)),
                }
            }
            Motion::Rewind if breakpoints.iter().all(|point| !point.enabled) => {
                Self::Seek(Seek::to_start(history))
            }
            Motion::Rewind => Search::for_breakpoint(history, breakpoints.marks().clone()).into(),
            Motion::Who(subject) => Search::for_change(history, *subject).into(),
        })
    }

    /// From 0 to 1. A run of no stated length is measured against `max_cycles`.
    pub fn progress(&self, history: &History, max_cycles: u64) -> f32 {
        let progress = match self {
            Self::Run(run) => {
                let length = run.length().unwrap_or(max_cycles);
                (history.cycles() - run.start) as f32 / length.max(1) as f32
            }
            Self::Seek(seek) => seek.progress(history),
            Self::Search(search) => search.progress(history),
        };
        progress.min(1.0)
    }
}

impl From<Search> for Task {
    fn from(search: Search) -> Self {
        Self::Search(search.into())
    }
}

/// For the `JSR` or `GOSUB` that led to the present.
fn search_for_caller(language: Language, history: &History) -> Result<Search, Error> {
    let now = history.state();
    let search = match language {
        Language::Basic => LineStep::out_of_gosub(now).map(|step| Search::for_line(history, step)),
        Language::Native => now
            .call_stack()
            .next()
            .map(|call| Search::for_call(history, call)),
    };
    match search {
        Some(search) => Ok(search),
        None => refuse!("this is not inside a subroutine"),
    }
}
