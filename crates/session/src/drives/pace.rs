//! How often to look for the host's changes to the folders in the drives.

use std::time::{Duration, Instant};

/// A look that takes longer than this is followed by a rest, so that a script of many short runs stays quick.
const QUICK_LOOK: Duration = Duration::from_millis(2);
/// The rest is this many times as long as the look.
const REST: u32 = 10;

#[derive(Default)]
pub(crate) struct FolderPace {
    rests_until: Option<Instant>,
}

impl FolderPace {
    pub fn when_rested(&mut self, look: impl FnOnce()) {
        let began = Instant::now();
        if self.rests_until.is_none_or(|end| began >= end) {
            look();
            let took = began.elapsed();
            self.rests_until = (took > QUICK_LOOK).then(|| began + took * (REST + 1));
        }
    }
}
