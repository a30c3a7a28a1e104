//! The thread that feeds the runner, so that the window never waits for the machine.

mod device;
mod engine;
mod sound;
mod watch;

use std::{
    collections::HashMap,
    sync::{
        Arc, Mutex,
        mpsc::{self, Receiver, Sender},
    },
    thread,
};

use dhr_debugger::Input;
use dhr_machine::Config;
use dhr_session::{Answer, Command, Error, Event, Notice, RequestId, Runner, Session, View};
use engine::{Engine, Link, Message, Request};
pub use engine::{Options, TimedView};

/// What the window is told.
pub enum Report {
    /// There is no command for what the runner did by itself, such as reloading a file.
    Answered {
        command: Option<Command>,
        result: Result<Box<Answer>, Error>,
    },
    Notice(Notice),
    /// Worth a line in the console, and no more.
    Remark(String),
    /// The editor that started the window has finished debugging.
    EditorLeft,
}

/// The window's end of the thread.
pub struct Worker {
    requests: Sender<Request>,
    messages: Receiver<Message>,
    latest: Arc<Mutex<Option<TimedView>>>,
    /// The commands that have not been answered yet.
    pending: HashMap<RequestId, Command>,
    last_id: u64,
    options: Options,
    thread: Option<thread::JoinHandle<()>>,
}

impl Worker {
    /// Also gives the first view. `wake` is called whenever there is something new to show.
    pub fn start(
        config: Config,
        options: Options,
        wake: impl Fn() + Send + 'static,
    ) -> (Self, View) {
        let mut session = Session::new(config);
        session.read_date = Some(|| chrono::Local::now().naive_local());
        let mut runner = Runner::new(session, options.runner);
        let view = runner.session.view();
        let (requests, inbox) = mpsc::channel();
        let (outbox, messages) = mpsc::channel();
        let latest = Arc::default();
        let link = Link {
            requests: requests.clone(),
            outbox,
            latest: Arc::clone(&latest),
            wake: Box::new(wake),
        };
        let thread = thread::Builder::new()
            .name("machine".into())
            .stack_size(16 << 20)
            .spawn(move || Engine::new(runner, options, link).serve(&inbox))
            .expect("the system can start a thread");
        let worker = Self {
            requests,
            messages,
            latest,
            pending: HashMap::new(),
            last_id: 0,
            options,
            thread: Some(thread),
        };
        (worker, view)
    }

    pub fn submit(&mut self, command: Command) {
        self.last_id += 1;
        let id = RequestId(self.last_id);
        self.pending.insert(id, command.clone());
        _ = self.requests.send(Request::Command(id, command));
    }

    /// From now on, an editor on standard input and output drives the machine too.
    pub fn serve_editor(&self) {
        let requests = self.requests.clone();
        _ = requests.send(Request::ServeEditor);
        dhr_dap::listen(move |incoming| _ = requests.send(Request::FromEditor(incoming)));
    }

    /// Passes on the user's keys, buttons or joystick.
    pub fn control(&self, input: Input) {
        _ = self.requests.send(Request::Control(input));
    }

    /// The same for another thread. The function returns false once the worker has ended.
    pub fn remote_control(&self) -> impl Fn(Input) -> bool + Send + 'static {
        let requests = self.requests.clone();
        move |input| requests.send(Request::Control(input)).is_ok()
    }

    pub fn set_options(&mut self, options: Options) {
        if self.options != options {
            self.options = options;
            _ = self.requests.send(Request::Options(options));
        }
    }

    pub fn reports(&mut self) -> Vec<Report> {
        let mut reports = Vec::new();
        for message in self.messages.try_iter() {
            match message {
                Message::Event(Event::Answered { id, result }) => {
                    let command = id.and_then(|id| self.pending.remove(&id));
                    reports.push(Report::Answered { command, result });
                }
                Message::Event(Event::Cancelled(id)) => _ = self.pending.remove(&id),
                Message::Event(Event::Notice(notice)) => reports.push(Report::Notice(notice)),
                Message::EditorLeft => reports.push(Report::EditorLeft),
                Message::Remark(text) => reports.push(Report::Remark(text)),
            }
        }
        reports
    }

    pub fn new_view(&self) -> Option<TimedView> {
        self.latest.lock().ok()?.take()
    }

    pub fn has_died(&self) -> bool {
        self.thread
            .as_ref()
            .is_none_or(thread::JoinHandle::is_finished)
    }

    /// Waits until the thread has saved its disks and recording, and ended.
    pub fn stop(&mut self) {
        _ = self.requests.send(Request::Exit);
        if let Some(thread) = self.thread.take() {
            _ = thread.join();
        }
    }
}
