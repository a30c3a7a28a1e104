//! The list of watch expressions.

use super::{
    expression::{Format, WatchExpression},
    samples::{Sample, Samples},
};
use crate::{
    debuggee::History,
    error::{Error, refuse},
    symbols::Symbols,
};

const MOST_WATCHES: usize = 200;

#[derive(Default)]
pub struct WatchList {
    /// Each with whether its labels are still known.
    entries: Vec<(WatchExpression, bool)>,
    samples: Samples,
}

/// A watch expression at one moment.
#[derive(Clone, Debug)]
pub struct Watched {
    pub expression: WatchExpression,
    /// `None` if it has a label that is in no program now.
    pub shown: Option<String>,
    /// Oldest first, and ending with the present.
    pub samples: Vec<Sample>,
}

impl WatchList {
    pub fn add(&mut self, expression: WatchExpression) -> Result<(), Error> {
        if self.entries.len() == MOST_WATCHES {
            refuse!("there can be at most {MOST_WATCHES} watch expressions");
        }
        self.entries.push((expression, true));
        self.forget_past();
        Ok(())
    }

    /// Numbers count from 1.
    pub fn remove(&mut self, number: usize) -> Result<(), Error> {
        self.entries.remove(self.index(number)?);
        self.forget_past();
        Ok(())
    }

    pub fn set_format(&mut self, number: usize, format: Format) -> Result<(), Error> {
        let index = self.index(number)?;
        self.entries[index].0.format = format;
        self.forget_past();
        Ok(())
    }

    pub fn clear(&mut self) {
        *self = Self::default();
    }

    fn index(&self, number: usize) -> Result<usize, Error> {
        if !(1..=self.entries.len()).contains(&number) {
            refuse!("there is no watch expression {number}");
        }
        Ok(number - 1)
    }

    /// Takes up the values that their labels have now.
    pub(crate) fn follow(&mut self, symbols: &Symbols) {
        for (expression, is_known) in &mut self.entries {
            let renewed = WatchExpression::parse(&expression.to_string(), symbols);
            *is_known = renewed.is_ok();
            if let Ok(renewed) = renewed {
                *expression = renewed;
            }
        }
        self.forget_past();
    }

    pub(crate) fn forget_past(&mut self) {
        self.samples = Samples::default();
    }

    pub(crate) fn view(&mut self, history: &History) -> Vec<Watched> {
        if self.entries.is_empty() {
            return Vec::new();
        }
        let expressions: Vec<_> = self.entries.iter().map(|(it, _)| it).collect();
        self.samples.update(history, &expressions);
        let machine = &history.state().machine;
        let watched = |(index, (expression, is_known)): (_, &(WatchExpression, bool))| {
            let present = Sample {
                cycles: machine.cycles(),
                value: expression.number(machine),
            };
            Watched {
                expression: expression.clone(),
                shown: is_known.then(|| expression.show(machine)),
                samples: self.samples.of(index).chain([present]).collect(),
            }
        };
        self.entries.iter().enumerate().map(watched).collect()
    }
}
