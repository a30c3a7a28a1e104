//! How the machine has moved from one view to the next: what to highlight as changed, and when to follow the PC.

use std::sync::Arc;

use dhr_machine::Machine;
use dhr_session::View;

use crate::context::is_stopped;

/// A run that goes no further than this between two views is slow enough to watch.
const WATCHABLE_INSTRUCTIONS: u64 = 8;

#[derive(Default)]
pub struct Movement {
    before: Option<Arc<Machine>>,
    latest: Option<Arc<Machine>>,
    watchable: bool,
}

impl Movement {
    /// Call once a frame. True if the PC has moved, and the machine is stopped or slow enough to follow.
    pub fn update(&mut self, view: &View) -> bool {
        let moment = |machine: &Machine| (machine.cycles(), machine.registers().pc);
        let latest = self.latest.replace(view.machine.clone());
        let moved = latest
            .as_ref()
            .is_none_or(|latest| moment(latest) != moment(&view.machine));
        if moved {
            self.before = latest.or_else(|| self.latest.clone());
        }
        let steps = self.before.as_ref().and_then(|before| {
            view.machine
                .instructions()
                .checked_sub(before.instructions())
        });
        let watchable = is_stopped(view)
            || steps.is_some_and(|steps| (1..=WATCHABLE_INSTRUCTIONS).contains(&steps));
        let was_watchable = std::mem::replace(&mut self.watchable, watchable);
        watchable && (moved || !was_watchable)
    }

    /// The PC, unless it moves too fast to be shown.
    pub fn pc(&self, view: &View) -> Option<u16> {
        self.watchable.then(|| view.machine.registers().pc)
    }

    /// The machine as it was before the last move.
    pub fn before(&self) -> Option<&Machine> {
        self.before.as_deref()
    }

    /// Whether some part of the machine differs from what it was before the last move.
    pub fn changed<T: PartialEq>(&self, view: &View, part: impl Fn(&Machine) -> T) -> bool {
        self.before
            .as_ref()
            .is_some_and(|before| part(before) != part(&view.machine))
    }
}
