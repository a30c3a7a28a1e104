//! Keeps the video scanner following a run, for someone who is watching the screen.

use dhr_debugger::{Debuggee, Instrument, Needs, Stretch};

use crate::screen::Screen;

#[derive(Default)]
pub(crate) struct Viewer {
    /// If there is one, every frame is decoded on it.
    pub screen: Option<Screen>,
    due: u64,
}

impl Instrument for Viewer {
    fn before_stretch<'a>(&'a mut self, now: &Debuggee, needs: &mut Needs<'a>) {
        needs.frame = true;
        if self.screen.is_some() {
            self.due = now.machine.timing().next_blanking(now.machine.cycles());
            needs.until = needs.until.min(self.due);
        }
    }

    fn after_stretch(&mut self, stretch: &Stretch) {
        let machine = &stretch.now.machine;
        if let (Some(screen), Some(frame)) = (&mut self.screen, stretch.frame)
            && machine.cycles() >= self.due
        {
            screen.show(frame, machine.roms());
        }
    }
}
