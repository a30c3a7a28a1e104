//! What the worker has to say, and where the user hears it.

use dhr_debugger::{Command, Error, Output, Reply, Stop};

use super::{Workbench, dialogs::Dialog};
use crate::{dock::Tab, panels::console::Kind, worker::Event};

impl Workbench {
    pub(super) fn hear_worker(&mut self) {
        // The view is taken after the events, so that it is no older than any warning among them.
        let events = self.worker.events();
        if let Some((view, taken)) = self.worker.new_view() {
            self.view_taken = taken;
            let old = std::mem::replace(&mut self.view, view);
            if old.title != self.view.title {
                self.show_title();
                // A dump or a binary has no source to follow.
                let has_source = self.view.symbols.programs().next().is_some();
                let (useful, other) = if has_source {
                    (Tab::Source, Tab::Disassembly)
                } else {
                    (Tab::Disassembly, Tab::Source)
                };
                if self.layout.is_open(useful) && self.layout.is_in_front(other) {
                    self.layout.reveal(useful);
                }
            }
        }
        for event in events {
            match event {
                Event::Done {
                    command,
                    reply,
                    text,
                } => self.done(command, &reply, text),
                Event::Failed { command, error } => self.failed(&command, error),
                // The source panel shows the assembler's warnings at their lines.
                Event::Warning(text)
                    if self
                        .view
                        .diagnostics
                        .iter()
                        .any(|warning| warning.to_string() == text) =>
                {
                    self.panels.console.print(Kind::Remark, &text);
                }
                Event::Warning(text) => {
                    self.panels.console.print(Kind::Failure, &text);
                    self.messages.complain(text);
                }
                Event::Remark(text) => self.panels.console.print(Kind::Remark, &text),
                Event::Saved(Ok(())) => self.has_quit = true,
                Event::Saved(Err(error)) => {
                    self.dialog = Some(Dialog::QuitAnyway(error.to_string()))
                }
            }
        }
        if self.worker.has_died() {
            self.messages.complain(
                "The machine has stopped with an internal error. Save your source and start again."
                    .into(),
            );
        }
    }

    fn done(&mut self, command: Command, reply: &Reply, text: String) {
        // What a button or a click has done shows in the panels, without filling the console.
        let is_news = !matches!(
            reply,
            Reply::Stopped(Stop::Done) | Reply::Who(_) | Reply::Registers | Reply::Added(_)
        );
        if is_news || matches!(command, Command::Line(_)) {
            self.panels.console.print(Kind::Reply, &text);
        }
        if let Some(refusal) = self.refusal.take_if(|_| matches!(reply, Reply::Started(_))) {
            self.messages.withdraw(&refusal);
        }
        if let Reply::Stopped(Stop::MissingRom(_) | Stop::MissingProDos | Stop::Limit(_)) = reply {
            self.refuse(text);
        }
        match command {
            Command::Open(paths) if paths.first() == self.quick_snapshot().as_ref() => {
                self.messages.notify("Restored the quick snapshot.".into());
            }
            Command::Open(paths) => paths.iter().for_each(|path| self.settings.remember(path)),
            Command::OpenBinary { path, .. } => self.settings.remember(&path),
            Command::Roms(paths) => {
                self.settings.roms = paths
                    .iter()
                    .filter_map(|path| std::path::absolute(path).ok())
                    .collect();
            }
            Command::Write(Output::Snapshot, path)
                if Some(&path) == self.quick_snapshot().as_ref() =>
            {
                self.messages.notify("Saved the quick snapshot.".into());
            }
            Command::Write(_, path) | Command::SaveDiskAs(_, path) => {
                self.messages.notify(format!("Saved {}", path.display()));
            }
            Command::Record(None) => self.messages.notify("Saved the recording.".into()),
            _ => {}
        }
    }

    fn failed(&mut self, command: &Command, error: Error) {
        let text = match (command, error) {
            (_, Error::NeedsAddress(path)) => {
                return self.dialog = Some(Dialog::Address {
                    path,
                    text: String::new(),
                });
            }
            (Command::Paste(_), error @ Error::Paste(_)) => {
                format!("Nothing of the paste was applied: {error}")
            }
            (_, Error::Build(diagnostics)) => {
                self.panels
                    .console
                    .print(Kind::Failure, &diagnostics.to_string());
                self.reveal(Tab::Source);
                return self.refuse(
                    "The source has errors, marked at their lines. What was running is untouched."
                        .into(),
                );
            }
            (_, error) => error.to_string(),
        };
        self.panels.console.print(Kind::Failure, &text);
        match command {
            Command::Line(_) => {}
            Command::Eject { drive, .. } => self.dialog = Some(Dialog::EjectAnyway(*drive, text)),
            Command::Open(_)
            | Command::Paste(_)
            | Command::Reload
            | Command::Restart
            | Command::Assemble { .. } => {
                self.refuse(text);
            }
            _ => self.messages.complain(text),
        }
    }

    /// Complains until a program has started after all.
    fn refuse(&mut self, text: String) {
        if let Some(old) = self.refusal.replace(text.clone()) {
            self.messages.withdraw(&old);
        }
        self.messages.complain(text);
    }
}
