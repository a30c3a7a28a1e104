//! Tells the user how commands ended: in the console, as a message or with a dialog.

use std::path::PathBuf;

use dhr_debugger::{Command, Error, Output, Reply, Stop};

use crate::{
    context::{Action, Context, Tab},
    dialogs,
    panels::{
        console::{self, Kind},
        source,
    },
    worker::Event,
};

pub struct Replies {
    quick_snapshot: Option<PathBuf>,
    /// Why the last program or paste was refused. It is withdrawn when a program starts.
    refusal: Option<String>,
}

impl Replies {
    pub fn new(quick_snapshot: Option<PathBuf>) -> Self {
        Self {
            quick_snapshot,
            refusal: None,
        }
    }

    pub fn handle(&mut self, event: Event, context: &mut Context) {
        let mut diagnostics = context.view.diagnostics.iter();
        match event {
            Event::Done {
                command,
                reply,
                text,
            } => self.done(command, &reply, text, context),
            Event::Failed { command, error } => self.failed(&command, error, context),
            // The source panel shows the assembler's warnings at their lines.
            Event::Warning(text) if diagnostics.any(|warning| warning.to_string() == text) => {
                console::print(Kind::Remark, text, context);
            }
            Event::Warning(text) => {
                console::print(Kind::Failure, text.clone(), context);
                context.complain(text);
            }
            Event::Remark(text) => console::print(Kind::Remark, text, context),
            Event::Saved(Ok(())) => context.out.push(Action::Exit),
            Event::Saved(Err(error)) => {
                dialogs::confirm_loss(error.to_string(), "Quit and lose it", Action::Exit, context);
            }
        }
    }

    fn done(&mut self, command: Command, reply: &Reply, text: String, context: &mut Context) {
        // These results of a button or a click show in the panels, and would only fill the console.
        let is_shown = matches!(
            reply,
            Reply::Stopped(Stop::Done) | Reply::Who(_) | Reply::Registers | Reply::Added(_)
        );
        if !is_shown || matches!(command, Command::Line(_)) {
            console::print(Kind::Reply, text.clone(), context);
        }
        match reply {
            Reply::Started(_) => context
                .out
                .extend(self.refusal.take().map(Action::Withdraw)),
            Reply::Stopped(Stop::MissingRom(_) | Stop::MissingProDos | Stop::Limit(_)) => {
                self.refuse(text, context);
            }
            _ => {}
        }
        let quick = self.quick_snapshot.as_ref();
        match command {
            Command::Open(paths) if paths.first() == quick => {
                context.notify("Restored the quick snapshot.");
            }
            Command::Open(paths) => paths
                .iter()
                .for_each(|path| context.settings.remember(path)),
            Command::OpenBinary { path, .. } => context.settings.remember(&path),
            Command::Roms(paths) => {
                context.settings.roms = paths
                    .iter()
                    .filter_map(|path| std::path::absolute(path).ok())
                    .collect();
            }
            Command::Write(Output::Snapshot, path) if Some(&path) == quick => {
                context.notify("Saved the quick snapshot.");
            }
            Command::Write(_, path) | Command::SaveDiskAs(_, path) => {
                context.notify(format!("Saved {}", path.display()));
            }
            // The program that has just started gets the keyboard.
            Command::Assemble { .. } => source::release_focus(context.egui),
            Command::Record(None) => context.notify("Saved the recording."),
            _ => {}
        }
    }

    fn failed(&mut self, command: &Command, error: Error, context: &mut Context) {
        let text = match (command, error) {
            (_, Error::NeedsAddress(path)) => return dialogs::ask_address(path, context),
            (Command::Paste(_), error @ Error::Paste(_)) => {
                format!("Nothing of the paste was applied: {error}")
            }
            (_, Error::Build(diagnostics)) => {
                console::print(Kind::Failure, diagnostics.to_string(), context);
                context.reveal(Tab::SOURCE);
                let text =
                    "The source has errors, marked at their lines. What was running is untouched.";
                return self.refuse(text.into(), context);
            }
            (_, error) => error.to_string(),
        };
        console::print(Kind::Failure, text.clone(), context);
        match *command {
            Command::Line(_) => {}
            Command::Eject { drive, .. } => {
                let eject = Action::Debugger(Command::Eject {
                    drive,
                    discard: true,
                });
                dialogs::confirm_loss(text, "Eject and lose it", eject, context);
            }
            Command::Open(_)
            | Command::Paste(_)
            | Command::Reload
            | Command::Restart
            | Command::Assemble { .. } => {
                self.refuse(text, context);
            }
            _ => context.complain(text),
        }
    }

    fn refuse(&mut self, text: String, context: &mut Context) {
        context
            .out
            .extend(self.refusal.replace(text.clone()).map(Action::Withdraw));
        context.complain(text);
    }
}
