//! The worker's loop: pass requests to the runner, poll it, publish a view, play the sound, and sleep.

use std::{
    collections::BTreeSet,
    path::PathBuf,
    sync::{
        Arc, Mutex,
        mpsc::{Receiver, Sender},
    },
    time::{Duration, Instant},
};

use dhr_dap::{Adapter, Incoming};
use dhr_debugger::Input;
use dhr_session::{Command, Event, Notice, RequestId, Runner, Speed, View};
use notify::RecommendedWatcher;

use super::{sound::Sound, watch};
use crate::settings::Settings;

/// The time between views at unlimited speed.
const VIEW_INTERVAL: Duration = Duration::from_millis(50);

pub enum Request {
    Command(RequestId, Command),
    Control(Input),
    Options(Options),
    FileChanged,
    ServeEditor,
    FromEditor(Incoming),
    Exit,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Options {
    pub runner: dhr_session::Options,
    /// From 0, which leaves the sound device closed, to 1.
    pub volume: f32,
}

impl Options {
    pub fn new(settings: &Settings, is_minimised: bool) -> Self {
        Self {
            runner: dhr_session::Options {
                speed: settings.speed,
                fast_disk: settings.fast_disk,
                is_suspended: is_minimised,
                runs_at_start: true,
                look: settings.picture.signal,
                ..Default::default()
            },
            volume: if settings.sound { settings.volume } else { 0.0 },
        }
    }
}

pub enum Message {
    Event(Event),
    Remark(String),
    EditorLeft,
}

pub struct TimedView {
    pub view: View,
    pub taken: Instant,
}

/// The thread's connections to the window.
pub struct Link {
    pub requests: Sender<Request>,
    pub outbox: Sender<Message>,
    pub latest: Arc<Mutex<Option<TimedView>>>,
    pub wake: Box<dyn Fn() + Send>,
}

pub struct Engine {
    runner: Runner,
    link: Link,
    options: Options,
    editor: Option<Adapter>,
    sound: Sound,
    published: Instant,
    /// The files that `watcher` is for. `None` if it must be made again.
    watched: Option<BTreeSet<PathBuf>>,
    watcher: Option<RecommendedWatcher>,
}

impl Engine {
    pub fn new(runner: Runner, options: Options, link: Link) -> Self {
        Self {
            runner,
            link,
            options,
            editor: None,
            sound: Sound::default(),
            published: Instant::now(),
            watched: None,
            watcher: None,
        }
    }

    pub fn serve(mut self, inbox: &Receiver<Request>) {
        loop {
            let alarms = [self.runner.next_poll(), self.sound.closes_at()];
            let first = match alarms.into_iter().flatten().min() {
                Some(alarm) => inbox
                    .recv_timeout(alarm.saturating_duration_since(Instant::now()))
                    .ok(),
                None => inbox.recv().ok(),
            };
            let mut has_input = false;
            let mut events = Vec::new();
            for request in first.into_iter().chain(inbox.try_iter()) {
                let now = Instant::now();
                has_input = true;
                match request {
                    Request::Command(id, command) => self.runner.submit(id, command, now),
                    Request::Control(input) => self.runner.control(input),
                    Request::Options(options) => self.set_options(options, now),
                    Request::FileChanged => {
                        self.watched = None;
                        self.runner.file_changed(now);
                    }
                    Request::ServeEditor => {
                        self.editor = Some(Adapter::new(std::io::stdout()));
                        self.set_options(self.options, now);
                    }
                    Request::FromEditor(incoming) => {
                        if let Some(editor) = &mut self.editor {
                            editor.receive(incoming, &mut self.runner);
                            events.extend(editor.take_events(&mut self.runner));
                        }
                    }
                    Request::Exit => return self.save_before_exit(),
                }
            }
            let has_run = self.runner.poll(Instant::now());
            events.extend(self.take_events());
            if !events.is_empty() || has_input && self.editor.is_some() {
                self.watch_files();
            }

            // While the machine runs at a set speed, each slice is shown and input waits for the next.
            let is_idle = self.runner.next_poll().is_none();
            let is_due = self.runner.speed() != Speed::Unlimited
                || self.published.elapsed() >= VIEW_INTERVAL;
            let is_slow = self.runner.speed().is_slow_motion();
            if !events.is_empty()
                || has_run && (is_due || is_idle)
                || has_input && (is_idle || is_slow)
            {
                self.publish(events);
            }
            // Opening the sound device can be slow, so the picture goes first.
            self.play_sound(has_run && !is_idle);
        }
    }

    fn set_options(&mut self, options: Options, now: Instant) {
        let mut pacing = options.runner;
        // An editor starts each program itself, once it has set its breakpoints.
        pacing.runs_at_start &= self.editor.is_none();
        self.runner.set_options(pacing, now);
        if self.options.volume == 0.0 {
            self.sound = Sound::default();
        }
        self.options = options;
    }

    /// An editor sees them first.
    fn take_events(&mut self) -> Vec<Event> {
        if self.editor.take_if(|editor| editor.has_ended()).is_some() {
            self.set_options(self.options, Instant::now());
            _ = self.link.outbox.send(Message::EditorLeft);
            (self.link.wake)();
        }
        match &mut self.editor {
            Some(editor) => editor.take_events(&mut self.runner),
            None => self.runner.take_events(),
        }
    }

    /// The view goes first, so that the window never has an answer without a view that shows its effect.
    fn publish(&mut self, events: Vec<Event>) {
        self.published = Instant::now();
        let view = self.runner.session.view();
        if let Ok(mut latest) = self.link.latest.lock() {
            *latest = Some(TimedView {
                view,
                taken: self.published,
            });
        }
        for event in events {
            _ = self.link.outbox.send(Message::Event(event));
        }
        (self.link.wake)();
    }

    fn play_sound(&mut self, is_running: bool) {
        if is_running {
            let speed = self.runner.speed();
            if let Err(error) = self
                .sound
                .play(self.runner.speaker(), speed, self.options.volume)
            {
                _ = self
                    .link
                    .outbox
                    .send(Message::Remark(format!("Running without sound. {error}")));
            }
        } else if self.runner.next_poll().is_none() {
            *self.runner.speaker() = None;
        }
        self.sound.close_if_silent();
    }

    fn watch_files(&mut self) {
        let files = self.runner.session.watched_files();
        if self.watched.as_ref() == Some(&files) {
            return;
        }
        let requests = self.link.requests.clone();
        match watch::watch(&files, move || _ = requests.send(Request::FileChanged)) {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(error) => {
                let warning =
                    Notice::Warning(format!("Changes to files will go unnoticed: {error}"));
                _ = self
                    .link
                    .outbox
                    .send(Message::Event(Event::Notice(warning)));
            }
        }
        self.watched = Some(files);
    }

    /// The window has gone, so a failure can only be printed.
    fn save_before_exit(&mut self) {
        if let Err(error) = self.runner.finish(Command::SaveAll) {
            eprintln!("{error}");
        }
        if let Some(editor) = &mut self.editor {
            editor.end();
        }
    }
}
