//! The one loop that drives a session: for the window, the command line and an editor alike.
//!
//! An interface submits commands, calls [`Runner::poll`] no later than [`Runner::next_poll`], and shows the events.

mod controls;
mod speed;

use std::time::{Duration, Instant};

use controls::Controls;
use dhr_debugger::{Activity, Goal, Input, Motion};
pub use speed::Speed;

use crate::{
    capture::{Speaker, Viewer},
    command::Command,
    drives::{Save, is_spinning},
    error::Error,
    reply::{Answer, Notice, Reply, Status},
    screen::Screen,
    session::Session,
};

/// How long a changed file must be left alone before it is read.
const SETTLING_TIME: Duration = Duration::from_millis(25);
/// During a run, saving disks rests this many times as long as it took, so that a large volume cannot hold the run up.
const SAVE_REST: u32 = 10;
/// How often a run looks for changes in the folders that are in its drives.
const FOLDER_INTERVAL: Duration = Duration::from_millis(250);

/// Chosen by the interface, to match each answer with its command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RequestId(pub u64);

/// Each request ends in exactly one `Answered` or `Cancelled`.
#[derive(Debug)]
pub enum Event {
    /// The id is `None` for what the runner did by itself: a reload, or running a program that has just started.
    Answered {
        id: Option<RequestId>,
        result: Result<Box<Answer>, Error>,
    },
    /// Another command ended this one's motion.
    Cancelled(RequestId),
    Notice(Notice),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub speed: Speed,
    /// Whether to run at unlimited speed while a disk spins.
    pub fast_disk: bool,
    /// A suspended machine stands still, as in a minimised window.
    pub is_suspended: bool,
    /// Whether a program runs as soon as it is opened.
    pub runs_at_start: bool,
    /// Whether to decode every frame though nobody is watching, for timing.
    pub draws_every_frame: bool,
    /// How recordings look.
    pub look: dhr_ntsc::Settings,
}

/// As a script wants it.
impl Default for Options {
    fn default() -> Self {
        Self {
            speed: Speed::Unlimited,
            fast_disk: false,
            is_suspended: false,
            runs_at_start: false,
            draws_every_frame: false,
            look: dhr_ntsc::Settings::default(),
        }
    }
}

pub struct Runner {
    pub session: Session,
    options: Options,
    controls: Controls,
    moving: Option<Moving>,
    events: Vec<Event>,
    slice_due: Instant,
    reload_due: Option<Instant>,
    save_due: Instant,
    folders_due: Instant,
}

/// The request whose motion is under way.
#[derive(Clone, Copy)]
struct Moving {
    id: Option<RequestId>,
}

impl Runner {
    pub fn new(session: Session, options: Options) -> Self {
        let now = Instant::now();
        let mut runner = Self {
            session,
            options,
            controls: Controls::default(),
            moving: None,
            events: Vec::new(),
            slice_due: now,
            reload_due: None,
            save_due: now,
            folders_due: now,
        };
        runner.set_options(options, now);
        runner
    }

    pub fn set_options(&mut self, options: Options, now: Instant) {
        if options.speed != self.options.speed {
            self.slice_due = now;
        }
        self.options = options;
        self.session.look = options.look;
    }

    /// Carries out a command, or begins to. A short motion, such as a step, ends before this returns.
    pub fn submit(&mut self, id: RequestId, command: Command, now: Instant) {
        self.execute(Some(id), command, now);
    }

    /// Input from the user's own keyboard, joystick or mouse, which has no answer.
    pub fn control(&mut self, input: Input) {
        self.controls.push(input);
        self.deliver_controls();
    }

    /// One of the session's watched files may have changed.
    pub fn file_changed(&mut self, now: Instant) {
        self.reload_due = Some(now + SETTLING_TIME);
    }

    /// When [`Self::poll`] will next have something to do.
    pub fn next_poll(&self) -> Option<Instant> {
        self.next_slice().into_iter().chain(self.reload_due).min()
    }

    /// Does whatever is due, and tells whether there was anything.
    pub fn poll(&mut self, now: Instant) -> bool {
        let reloads = self.reload_due.take_if(|due| *due <= now).is_some();
        if reloads {
            self.execute(None, Command::Reload, now);
        }
        let runs = self.next_slice().is_some_and(|due| due <= now);
        if runs {
            self.run_slice(now);
        }
        reloads || runs
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        self.collect_notices();
        std::mem::take(&mut self.events)
    }

    /// Carries a command to its end, or pauses it when `goes_on` says no. Other events are left to be taken, by it or later.
    pub fn finish_while(
        &mut self,
        command: Command,
        mut goes_on: impl FnMut(&mut Self) -> bool,
    ) -> Result<Answer, Error> {
        const ID: RequestId = RequestId(u64::MAX);
        self.submit(ID, command, Instant::now());
        loop {
            let is_answer = |event: &Event| matches!(event, Event::Answered { id: Some(ID), .. });
            if let Some(index) = self.events.iter().position(is_answer)
                && let Event::Answered { result, .. } = self.events.remove(index)
            {
                return result.map(|answer| *answer);
            }
            if goes_on(self) {
                self.poll(Instant::now());
            } else {
                self.moving = None;
                self.submit(ID, Command::Pause, Instant::now());
            }
        }
    }

    pub fn finish(&mut self, command: Command) -> Result<Answer, Error> {
        self.finish_while(command, |_| true)
    }

    /// The speed at which the motion under way really goes.
    pub fn speed(&self) -> Speed {
        let (debugger, chosen) = (&self.session.debugger, self.options.speed);
        if matches!(debugger.activity(), Activity::Searching(_))
            || self.options.fast_disk && chosen >= Speed::REAL && is_spinning(debugger.debuggee())
        {
            Speed::Unlimited
        } else if debugger.has_goal() && chosen < Speed::REAL {
            // Stepping over a subroutine in slow motion could take days.
            Speed::REAL
        } else {
            chosen
        }
    }

    /// If there is one, it hears each run.
    pub fn speaker(&mut self) -> &mut Option<Speaker> {
        &mut self.session.capture.speaker
    }

    fn next_slice(&self) -> Option<Instant> {
        (self.moving.is_some() && !self.options.is_suspended).then_some(self.slice_due)
    }

    fn execute(&mut self, id: Option<RequestId>, command: Command, now: Instant) {
        let result = self.session.execute(command).transpose();
        if result.is_none() || self.is_stopped() {
            self.cancel_motion();
        }
        if let Some(result) = result {
            self.answer(id, result, now);
        } else {
            self.moving = Some(Moving { id });
            self.slice_due = now;
            self.run_slice(now);
        }
    }

    fn is_stopped(&self) -> bool {
        matches!(self.session.debugger.activity(), Activity::Stopped(_))
    }

    fn cancel_motion(&mut self) {
        if let Some(Moving { id: Some(id) }) = self.moving.take() {
            self.events.push(Event::Cancelled(id));
        }
    }

    fn run_slice(&mut self, now: Instant) {
        let speed = self.speed();
        self.deliver_controls();
        self.set_viewer(speed);
        let machine = self.session.debugger.machine();
        let (timing, before) = (machine.timing(), machine.cycles());
        let reply = self.session.advance(speed.slice(timing, before));
        let ran = self
            .session
            .debugger
            .machine()
            .cycles()
            .saturating_sub(before);
        self.slice_due = speed.next_due(self.slice_due, now, timing, ran);

        if let Some(reply) = reply {
            let id = self.moving.take().and_then(|moving| moving.id);
            self.answer(id, Ok(reply), now);
        } else if now >= self.save_due {
            let began = Instant::now();
            self.save_disks(Save::Idle);
            if now >= self.folders_due {
                let session = &mut self.session;
                session
                    .drives
                    .refresh_folders(&mut session.debugger, &mut session.notices);
                self.folders_due = now + FOLDER_INTERVAL;
            }
            self.save_due = now + began.elapsed() * (SAVE_REST + 1);
        }
    }

    /// At unlimited speed few frames are shown, and it is cheaper to replay those than to scan them all.
    fn set_viewer(&mut self, speed: Speed) {
        let viewer = &mut self.session.capture.viewer;
        if self.options.draws_every_frame {
            viewer
                .get_or_insert_default()
                .screen
                .get_or_insert_with(Screen::default);
        } else {
            *viewer = (speed != Speed::Unlimited).then(Viewer::default);
        }
    }

    fn answer(&mut self, id: Option<RequestId>, result: Result<Reply, Error>, now: Instant) {
        if self.is_stopped() {
            self.save_disks(Save::Finished);
        }
        let has_started = matches!(result, Ok(Reply::Started(_)));
        let result = result.map(|reply| {
            Box::new(Answer {
                reply,
                status: Status::of(&self.session.debugger),
            })
        });
        self.collect_notices();
        self.events.push(Event::Answered { id, result });
        if has_started && self.options.runs_at_start {
            self.execute(None, Command::Move(Motion::Run(Goal::FromStart)), now);
        }
    }

    fn save_disks(&mut self, which: Save) {
        let session = &mut self.session;
        session
            .drives
            .save(which, &session.debugger, &mut session.notices);
    }

    fn collect_notices(&mut self) {
        self.events
            .extend(self.session.notices.0.drain(..).map(Event::Notice));
    }

    fn deliver_controls(&mut self) {
        while let Some(input) = self.controls.next(&self.session.debugger) {
            self.session
                .execute(Command::Input(input))
                .expect("an input is never refused");
        }
    }
}
