//! The adapter on standard input and output.

use std::{
    io,
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Instant,
};

use dhr_session::{Command, Runner};

use crate::{
    adapter::Adapter,
    framing::{self, Incoming},
};

/// Starts a thread that hands on each message from standard input, and last of all [`Incoming::End`].
pub fn listen(receive: impl Fn(Incoming) + Send + 'static) {
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        loop {
            let incoming = framing::read(&mut input);
            let is_last = incoming == Incoming::End;
            receive(incoming);
            if is_last {
                return;
            }
        }
    });
}

/// Serves an editor until it leaves, and then saves the disks.
pub fn serve(mut runner: Runner) -> Result<(), dhr_session::Error> {
    let (sender, inbox) = mpsc::channel();
    listen(move |incoming| _ = sender.send(incoming));
    let mut adapter = Adapter::new(io::stdout());
    while !adapter.has_ended() {
        let incoming = match runner.next_poll() {
            Some(due) => inbox.recv_timeout(due.saturating_duration_since(Instant::now())),
            None => inbox.recv().map_err(RecvTimeoutError::from),
        };
        match incoming {
            Ok(incoming) => adapter.receive(incoming, &mut runner),
            Err(RecvTimeoutError::Timeout) => _ = runner.poll(Instant::now()),
            Err(RecvTimeoutError::Disconnected) => break,
        }
        adapter.take_events(&mut runner);
    }
    runner.finish(Command::SaveAll).map(drop)
}
