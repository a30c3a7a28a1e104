//! When a panel that shows a replay of the past should ask for another.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use dhr_debugger::{Activity, Symbols};
use dhr_session::{Command, Query};

use crate::context::Context;

#[derive(Default)]
pub struct Refresh {
    asked: Option<Asked>,
    is_waiting: bool,
}

/// The session as it was when the panel last asked.
struct Asked {
    time: Instant,
    cycle: u64,
    end_of_history: u64,
    symbols: Arc<Symbols>,
}

impl Refresh {
    /// Call it while the panel is visible. It asks as soon as the machine stops somewhere new,
    /// unless the last answer `covers_present`, and once an `interval` while it runs.
    pub fn ask(
        &mut self,
        query: Query,
        interval: Duration,
        covers_present: bool,
        context: &mut Context,
    ) {
        let view = context.view;
        let (cycle, end_of_history) = (view.machine.cycles(), *view.history.end());
        let is_due = self.asked.as_ref().is_none_or(|asked| {
            let is_fresh = asked.end_of_history == end_of_history
                && Arc::ptr_eq(&asked.symbols, &view.symbols)
                && (covers_present || asked.cycle == cycle);
            match view.activity {
                Activity::Stopped(_) => !is_fresh,
                Activity::Running => !is_fresh && asked.time.elapsed() >= interval,
                Activity::Searching(_) => false,
            }
        });
        if is_due && !self.is_waiting {
            self.is_waiting = true;
            self.asked = Some(Asked {
                time: Instant::now(),
                cycle,
                end_of_history,
                symbols: view.symbols.clone(),
            });
            context.send(Command::Show(query));
        }
    }

    pub fn answered(&mut self) {
        self.is_waiting = false;
    }
}
