//! Whatever takes time: running, travelling through history, and searching it.

mod run;
mod search;

use dhr_history::Mark;
use run::Run;
use search::Search;

use crate::{Activity, Debugger, Error, Reply, Stop};

/// The cycles that a seek or a search covers between chances to stop it.
const STRIDE: u64 = 1 << 20;

pub(crate) enum Task {
    Run(Run),
    Search(Box<Search>),
}

impl Task {
    /// Whether it is a seek or a search, rather than a run that the user watches.
    pub fn is_in_history(&self) -> bool {
        !matches!(self, Self::Run(run) if !run.is_travel())
    }
}

impl Debugger {
    pub fn activity(&self) -> Activity {
        match &self.task {
            Some(task) if task.is_in_history() => Activity::Searching(self.progress()),
            Some(_) => Activity::Running,
            None => Activity::Stopped(self.last_stop.clone()),
        }
    }

    /// From 0 to 1. A run with no stated length is measured against [`Self::max_cycles`].
    pub fn progress(&self) -> f32 {
        match &self.task {
            Some(Task::Run(run)) => run.progress(self.history.cycles(), self.max_cycles),
            Some(Task::Search(search)) => search.progress(),
            None => 1.0,
        }
    }

    /// Carries on the run for about `cycles`, or the search for a millisecond or two. Gives a reply when that has ended.
    pub fn advance(&mut self, cycles: u64) -> Result<Option<Reply>, Error> {
        let reply = match self.task.take() {
            Some(Task::Run(run)) => self.advance_run(run, cycles),
            Some(Task::Search(search)) => self.advance_search(search),
            None => Reply::Stopped(self.last_stop.clone()),
        };
        self.flush_disks();
        Ok(Some(reply).filter(|reply| !matches!(reply, Reply::Busy)))
    }

    fn begin(&mut self, task: Task) -> Reply {
        self.task = Some(task);
        self.refresh_marks();
        Reply::Busy
    }

    pub(crate) fn stop(&mut self, stop: Stop) -> Reply {
        self.task = None;
        self.last_stop = stop.clone();
        Reply::Stopped(stop)
    }

    /// Marks every address at which the run under way has to look up.
    pub(crate) fn refresh_marks(&mut self) {
        let Some(Task::Run(run)) = &self.task else {
            return;
        };
        let (mut marks, mut sites) = (None, Vec::new());
        if !run.is_travel() {
            marks = self.breakpoints.marks();
            sites.extend(run.sites());
        }
        sites.extend(self.stopwatch.iter().flat_map(|stopwatch| &stopwatch.sites));
        for site in sites {
            marks
                .get_or_insert_default()
                .add(Mark::Execute, site.address.offset..=site.address.offset);
        }
        self.watch.marks = marks;
    }
}

fn fraction(done: u64, all: u64) -> f32 {
    (done as f32 / all.max(1) as f32).min(1.0)
}
