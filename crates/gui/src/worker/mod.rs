//! The thread that owns the debugger, so that the window never waits for it.

mod device;
mod engine;
mod pace;
mod sound;
mod watch;

use std::{
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::Instant,
};

use dhr_debugger::{Command, Debugger, Error, Reply, View};
pub use pace::Speed;

pub enum Request {
    Command(Command),
    Options(Options),
    /// Where the joystick is now. Like `Button`, it reaches the machine only when that runs, so that a nudge while
    /// looking at the past does not discard the future.
    Joystick([u8; 2]),
    Button(usize, bool),
    FileChanged,
    /// Saves what is unsaved, and answers with [`Event::Saved`].
    SaveAll,
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    pub speed: Speed,
    pub fast_disk: bool,
    /// From 0, which leaves the sound device alone, to 1.
    pub volume: f32,
    /// A minimised machine stands still.
    pub minimised: bool,
    /// How recordings look.
    pub look: dhr_ntsc::Settings,
}

pub enum Event {
    /// A command has ended. `text` is the reply in the console's words.
    Done {
        command: Command,
        reply: Reply,
        text: String,
    },
    Failed {
        command: Command,
        error: Error,
    },
    Warning(String),
    /// Worth a line in the console, and no more.
    Remark(String),
    Saved(Result<(), Error>),
}

/// The window's end of the thread.
pub struct Worker {
    requests: Sender<Request>,
    events: Receiver<Event>,
    latest: Arc<Mutex<Option<(View, Instant)>>>,
    options: Options,
    thread: Option<thread::JoinHandle<()>>,
}

impl Worker {
    /// Also gives the first view. `wake` is called whenever there is something new to show.
    pub fn start(options: Options, wake: impl Fn() + Send + 'static) -> (Self, View) {
        let mut debugger = Debugger::new();
        let view = debugger.view();
        let ((requests, inbox), (outbox, events)) = (mpsc::channel(), mpsc::channel());
        let latest = Arc::default();
        let link = engine::Link {
            requests: requests.clone(),
            outbox,
            latest: Arc::clone(&latest),
            wake: Box::new(wake),
        };
        let thread = thread::Builder::new()
            .name("machine".into())
            .stack_size(16 << 20)
            .spawn(move || engine::Engine::new(debugger, options, link).serve(&inbox))
            .expect("the system can start a thread");
        (
            Self {
                requests,
                events,
                latest,
                options,
                thread: Some(thread),
            },
            view,
        )
    }

    pub fn request(&self, request: Request) {
        _ = self.requests.send(request);
    }

    /// For input that arrives on other threads.
    pub fn sender(&self) -> Sender<Request> {
        self.requests.clone()
    }

    pub fn events(&self) -> Vec<Event> {
        self.events.try_iter().collect()
    }

    /// With the moment at which it was taken.
    pub fn new_view(&self) -> Option<(View, Instant)> {
        self.latest.lock().ok()?.take()
    }

    pub fn has_died(&self) -> bool {
        self.thread
            .as_ref()
            .is_none_or(thread::JoinHandle::is_finished)
    }

    pub fn set_options(&mut self, options: Options) {
        if self.options != options {
            self.options = options;
            self.request(Request::Options(options));
        }
    }

    /// Waits until the thread has saved its disks and recording, and ended.
    pub fn stop(&mut self) {
        self.request(Request::Exit);
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
