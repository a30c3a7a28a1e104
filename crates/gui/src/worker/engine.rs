//! The worker's loop: take requests, run a slice when one is due, publish a view, sleep.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, Sender},
    },
    time::{Duration, Instant},
};

use dhr_debugger::{Activity, Command, Debugger, Error, Goal, Reply, View};
use notify::RecommendedWatcher;

use super::{Event, Options, Request, Speed, pace, sound::Sound, watch};

/// How long a changed file must be left alone before it is read.
const SETTLING: Duration = Duration::from_millis(25);

/// The time between views when the machine has no pace of its own.
const VIEW_INTERVAL: Duration = Duration::from_millis(50);

/// The thread's ties to the window.
pub struct Link {
    pub requests: Sender<Request>,
    pub outbox: Sender<Event>,
    pub latest: Arc<Mutex<Option<(View, Instant)>>>,
    pub wake: Box<dyn Fn() + Send>,
}

#[derive(Clone, Copy)]
struct Hands {
    joystick: [u8; 2],
    buttons: [bool; 2],
}

pub struct Engine {
    debugger: Debugger,
    options: Options,
    link: Link,
    /// The command whose run or search is under way.
    errand: Option<Command>,
    slice_due: Instant,
    reload_due: Option<Instant>,
    view_due: Option<Instant>,
    published: Instant,
    /// What the user's hands are doing, and what the machine was last told of it.
    hands: Hands,
    felt: Hands,
    sound: Sound,
    watched: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
}

impl Engine {
    pub fn new(debugger: Debugger, options: Options, link: Link) -> Self {
        let (now, hands) = (
            Instant::now(),
            Hands {
                joystick: [128; 2],
                buttons: [false; 2],
            },
        );
        Self {
            debugger,
            options,
            link,
            errand: None,
            slice_due: now,
            reload_due: None,
            view_due: None,
            published: now,
            hands,
            felt: hands,
            sound: Sound::Closed,
            watched: Vec::new(),
            watcher: None,
        }
    }

    pub fn serve(mut self, inbox: &Receiver<Request>) {
        loop {
            let alarms = [
                self.next_slice(),
                self.reload_due,
                self.view_due,
                self.sound.closes_at(),
            ];
            let first = match alarms.into_iter().flatten().min() {
                Some(alarm) => inbox
                    .recv_timeout(alarm.saturating_duration_since(Instant::now()))
                    .ok(),
                None => inbox.recv().ok(),
            };
            for request in first.into_iter().chain(inbox.try_iter()) {
                if matches!(request, Request::Exit) {
                    if let Err(error) = self.debugger.save_all() {
                        eprintln!("{error}");
                    }
                    return;
                }
                self.take(request);
            }

            let is_due =
                |alarm: Option<Instant>| alarm.is_some_and(|alarm| alarm <= Instant::now());
            if is_due(self.reload_due) {
                self.reload_due = None;
                self.watch_files();
                self.execute(Command::Reload);
            }
            let has_run = is_due(self.next_slice());
            if has_run {
                self.run_slice();
            }
            if is_due(self.view_due) {
                self.publish();
            }
            // Opening the sound device can be slow, so the picture goes first.
            if has_run && self.errand.is_some() {
                self.play_sound();
            }
            if is_due(self.sound.closes_at()) {
                self.sound = Sound::Closed;
            }
        }
    }

    fn take(&mut self, request: Request) {
        match request {
            Request::Command(command) => self.execute(command),
            Request::Options(options) => {
                if options.speed != self.options.speed {
                    self.slice_due = Instant::now();
                }
                if self.options.volume == 0.0 {
                    self.sound = Sound::Closed;
                }
                self.options = options;
            }
            Request::Joystick(position) => self.hands.joystick = position,
            Request::Button(number, down) => {
                self.hands.buttons[number] = down;
                self.feel_hands();
            }
            Request::FileChanged => self.reload_due = Some(Instant::now() + SETTLING),
            Request::SaveAll => {
                let result = self.debugger.save_all();
                self.tell(Event::Saved(result));
                self.view_due = Some(Instant::now());
            }
            Request::Exit => {}
        }
    }

    fn execute(&mut self, command: Command) {
        self.debugger.look = self.options.look;
        let result = self.debugger.execute(command.clone());
        self.conclude(command, result);
        if self.debugger.watched_files() != self.watched {
            self.watch_files();
        }
    }

    fn conclude(&mut self, command: Command, result: Result<Reply, Error>) {
        let now = Instant::now();
        self.view_due = Some(now);
        match result {
            Ok(Reply::Busy) => {
                (self.errand, self.slice_due) = (Some(command), now);
                // A step ends here, before the next request can replace it.
                self.run_slice();
            }
            Ok(reply) => {
                let started = matches!(reply, Reply::Started(_));
                self.tell(Event::Done {
                    command,
                    text: self.debugger.describe(&reply),
                    reply,
                });
                if started {
                    self.execute(Command::Run(Goal::FromStart));
                }
            }
            Err(error) => self.tell(Event::Failed { command, error }),
        }
        if matches!(self.debugger.activity(), Activity::Stopped(_)) {
            (self.errand, self.debugger.speaker) = (None, None);
        }
    }

    fn next_slice(&self) -> Option<Instant> {
        (self.errand.is_some() && !self.options.minimised).then_some(self.slice_due)
    }

    fn speed(&self) -> Speed {
        let has_goal = matches!(&self.errand, Some(Command::Run(goal)) if !matches!(goal, Goal::Forever | Goal::FromStart));
        match self.debugger.activity() {
            Activity::Searching(_) => Speed::Unlimited,
            _ if self.options.fast_disk
                && self.options.speed >= Speed::REAL
                && self.debugger.disk_is_spinning() =>
            {
                Speed::Unlimited
            }
            // Stepping over a subroutine in slow motion could take days.
            _ if has_goal && self.options.speed < Speed::REAL => Speed::REAL,
            _ => self.options.speed,
        }
    }

    fn run_slice(&mut self) {
        let speed = self.speed();
        self.feel_hands();
        self.debugger.set_scanning(speed != Speed::Unlimited);

        let before = self.debugger.machine().cycles();
        let result = self.debugger.advance(speed.slice(before)).transpose();
        let (now, ran) = (
            Instant::now(),
            self.debugger.machine().cycles().saturating_sub(before),
        );
        self.slice_due = pace::next_due(self.slice_due, now, speed, ran);
        let next_view = if speed == Speed::Unlimited {
            self.published + VIEW_INTERVAL
        } else {
            now
        };
        self.view_due = Some(self.view_due.map_or(next_view, |due| due.min(next_view)));

        if let Some(result) = result
            && let Some(command) = self.errand.take()
        {
            self.conclude(command, result);
        }
    }

    fn play_sound(&mut self) {
        let speed = self.speed();
        if let Some(event) = self
            .sound
            .play(&mut self.debugger.speaker, speed, self.options.volume)
        {
            self.tell(event);
        }
    }

    fn feel_hands(&mut self) {
        if self.debugger.activity() != Activity::Running {
            return;
        }
        let (hands, felt) = (self.hands, std::mem::replace(&mut self.felt, self.hands));
        let [x, y] = hands.joystick;
        let stick = (hands.joystick != felt.joystick).then_some(Command::Joystick { x, y });
        let changed = (0..2).filter(|&number| hands.buttons[number] != felt.buttons[number]);
        for command in changed
            .map(|number| Command::Button {
                number,
                down: hands.buttons[number],
            })
            .chain(stick)
        {
            if let Err(error) = self.debugger.execute(command.clone()) {
                self.tell(Event::Failed { command, error });
            }
        }
    }

    fn watch_files(&mut self) {
        self.watched = self.debugger.watched_files();
        let requests = self.link.requests.clone();
        self.watcher = watch::watch(&self.watched, move || {
            _ = requests.send(Request::FileChanged);
        })
        .inspect_err(|error| {
            self.tell(Event::Warning(format!(
                "Changes to files will go unnoticed: {error}"
            )));
        })
        .ok();
    }

    fn publish(&mut self) {
        (self.view_due, self.published) = (None, Instant::now());
        let view = self.debugger.view();
        if let Ok(mut latest) = self.link.latest.lock() {
            *latest = Some((view, self.published));
        }
        for notice in self.debugger.take_notices() {
            self.tell(Event::Warning(notice));
        }
        (self.link.wake)();
    }

    fn tell(&self, event: Event) {
        _ = self.link.outbox.send(event);
        (self.link.wake)();
    }
}
