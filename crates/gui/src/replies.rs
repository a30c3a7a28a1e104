//! Tells the user how commands ended: in the console, as a message or with a dialog.

use std::path::PathBuf;

use dhr_debugger::{Logged, Stop};
use dhr_session::{Answer, Command, Describe, Error, FileKind, Notice, Reply};

use crate::{
    context::{Action, Context, Remedy, Tab},
    dialogs, files,
    panels::{
        art,
        console::{self, Kind},
        source,
    },
    settings::Layout,
    worker::Report,
};

/// The most messages of breakpoints that the console takes from one slice of a run.
const MOST_LOGGED: usize = 500;

pub struct Replies {
    quick_snapshot: Option<PathBuf>,
    /// Set while the last run's program is being opened again, which keeps the layout that it had.
    is_reopening: bool,
    /// Why the last program or paste was refused. It is withdrawn when a program starts.
    refusal: Option<String>,
    /// The session's ProDOS disk when last seen, and why one was asked for.
    prodos: Option<PathBuf>,
    need_of_prodos: Option<String>,
}

impl Replies {
    pub fn new(quick_snapshot: Option<PathBuf>, is_reopening: bool) -> Self {
        Self {
            quick_snapshot,
            is_reopening,
            refusal: None,
            prodos: None,
            need_of_prodos: None,
        }
    }

    pub fn handle(&mut self, report: Report, context: &mut Context) {
        match report {
            Report::Answered {
                command,
                result: Ok(answer),
            } => {
                self.answered(command.as_ref(), &answer, context);
                self.follow_prodos(context);
                if let Some(command) = command {
                    self.succeeded(command, context);
                }
            }
            Report::Answered {
                command,
                result: Err(error),
            } => self.failed(command.as_ref(), error, context),
            // The source panel shows the assembler's warnings at their lines.
            Report::Notice(notice @ Notice::Diagnostic(_)) => {
                console::print(Kind::Remark, notice.describe(), context);
            }
            Report::Notice(Notice::Log(log)) => print_log(&log, context),
            Report::Notice(Notice::Warning(text)) => {
                console::print(Kind::Failure, text.clone(), context);
                context.complain(text);
            }
            Report::Notice(notice @ Notice::NeedsProDos(_)) => {
                console::print(Kind::Failure, notice.describe(), context);
                self.ask_for_prodos(notice.describe(), context);
            }
            Report::EditorLeft => context.out.push(Action::Quit),
            Report::Remark(text) => console::print(Kind::Remark, text, context),
        }
    }

    fn answered(&mut self, command: Option<&Command>, answer: &Answer, context: &mut Context) {
        // These results of a button or a click show in the panels, and would only fill the console.
        let is_shown = matches!(
            answer.reply,
            Reply::Stopped(Stop::Done | Stop::Paused)
                | Reply::Who(_)
                | Reply::Registers
                | Reply::Timeline(_)
                | Reply::Heat(_)
                | Reply::Added(_)
                | Reply::Watches(_)
        );
        if !is_shown || matches!(command, Some(Command::Line(_))) {
            console::print(Kind::Reply, answer.describe(), context);
        }
        if matches!(command, Some(Command::Paste(_))) && !context.visible.contains(&Tab::CONSOLE) {
            context.notify(
                answer
                    .describe()
                    .lines()
                    .take(2)
                    .collect::<Vec<_>>()
                    .join(" "),
            );
        }
        match &answer.reply {
            Reply::Started(_) => context
                .out
                .extend(self.refusal.take().map(Action::Withdraw)),
            Reply::Stopped(Stop::MissingRom(_)) => {
                self.refuse(answer.describe(), context);
                let remedy = Remedy {
                    label: "Choose a ROM file…",
                    run: files::add_roms,
                };
                context
                    .out
                    .push(Action::ComplainAndOffer(answer.describe(), remedy));
            }
            Reply::Stopped(Stop::MissingProDos) => {
                self.refuse(answer.describe(), context);
                self.ask_for_prodos(answer.describe(), context);
            }
            // The status bar has no room for all of this.
            Reply::Stopped(stop @ (Stop::Watchpoint { .. } | Stop::UnwrittenRead { .. })) => {
                context.notify(stop.describe());
            }
            Reply::Stopped(stop) if stop.is_failure() => self.refuse(answer.describe(), context),
            Reply::Saved(path) if Some(path) == self.quick_snapshot.as_ref() => {
                context.notify("Saved the quick snapshot.");
            }
            Reply::Saved(path) => context.notify(format!("Saved {}", path.display())),
            _ => {}
        }
    }

    fn ask_for_prodos(&mut self, need: String, context: &mut Context) {
        let remedy = Remedy {
            label: "Choose a ProDOS disk…",
            run: files::choose_prodos,
        };
        self.need_of_prodos = Some(need.clone());
        context.out.push(Action::ComplainAndOffer(need, remedy));
    }

    /// Remembers the disk, whether it came from the menu, the console or the command line.
    fn follow_prodos(&mut self, context: &mut Context) {
        if self.prodos != context.view.prodos {
            self.prodos.clone_from(&context.view.prodos);
            context.settings.prodos.clone_from(&self.prodos);
            context
                .out
                .extend(self.need_of_prodos.take().map(Action::Withdraw));
        }
    }

    fn succeeded(&mut self, command: Command, context: &mut Context) {
        match command {
            Command::Open(paths) if paths.first() == self.quick_snapshot.as_ref() => {
                context.notify("Restored the quick snapshot.");
            }
            Command::Open(paths) => {
                paths
                    .iter()
                    .for_each(|path| context.settings.remember(path));
                if !std::mem::take(&mut self.is_reopening) {
                    context.settings.layout = layout_for(&paths, context.settings.layout);
                }
            }
            Command::OpenBinary { path, .. } => context.settings.remember(&path),
            Command::Configure(config) => context.settings.machine = config,
            Command::Roms(paths) => {
                context.settings.roms = paths
                    .iter()
                    .filter_map(|path| std::path::absolute(path).ok())
                    .collect();
            }
            Command::ProDos(None) => context.settings.prodos = None,
            // The program that has just started gets the keyboard.
            Command::Assemble { .. } => source::release_focus(context.egui),
            Command::SaveAll => context.out.push(Action::Exit),
            _ => {}
        }
    }

    fn failed(&mut self, command: Option<&Command>, error: Error, context: &mut Context) {
        if let Some(Command::Open(_)) = command {
            self.is_reopening = false;
        }
        if let Error::NeedsForce(why) = &error
            && let Some(forced) = command.cloned().and_then(forced)
        {
            return dialogs::confirm_replace(why.clone(), |context| context.send(forced), context);
        }
        let text = match error {
            Error::NeedsAddress(path) => return dialogs::ask_address(path, context),
            Error::Paste(_) if matches!(command, Some(Command::Paste(_))) => {
                format!("Nothing of the paste was applied: {error}")
            }
            Error::Build(diagnostics) => {
                console::print(Kind::Failure, diagnostics.to_string(), context);
                // A build that follows the saving of art must not take the user from the drawing.
                if !art::has_focus(context.egui) {
                    context.reveal(Tab::SOURCE);
                }
                let text =
                    "The source has errors, marked at their lines. What was running is untouched.";
                return self.refuse(text.into(), context);
            }
            error => error.to_string(),
        };
        console::print(Kind::Failure, text.clone(), context);
        match command {
            Some(Command::Line(_)) => {}
            Some(Command::SaveAll) => {
                dialogs::confirm_loss(text, "Quit and lose it", Action::Exit, context);
            }
            Some(&Command::Eject { drive, .. }) => {
                let eject = Action::Debugger(Command::Eject {
                    drive,
                    discard: true,
                });
                dialogs::confirm_loss(text, "Eject and lose it", eject, context);
            }
            None
            | Some(
                Command::Open(_) | Command::Paste(_) | Command::Restart | Command::Assemble { .. },
            ) => self.refuse(text, context),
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

fn print_log(log: &[Logged], context: &mut Context) {
    let (left_out, last) = log.split_at(log.len().saturating_sub(MOST_LOGGED));
    if !left_out.is_empty() {
        console::print(
            Kind::Remark,
            format!("({} messages came too fast to show)", left_out.len()),
            context,
        );
    }
    let lines: Vec<_> = last.iter().map(|logged| logged.text.as_str()).collect();
    console::print(Kind::Reply, lines.join("\n"), context);
}

/// Disks are for playing, and source needs the editor.
fn layout_for(paths: &[PathBuf], current: Layout) -> Layout {
    let mut kinds = paths.iter().map(|path| FileKind::of(path));
    if kinds.clone().all(|kind| kind == FileKind::Disk) {
        Layout::Play
    } else if current == Layout::Play
        && kinds.any(|kind| matches!(kind, FileKind::Source | FileKind::Basic))
    {
        Layout::Code
    } else {
        current
    }
}

/// The same command, with leave to replace any file. `None` if it names no output.
fn forced(mut command: Command) -> Option<Command> {
    match &mut command {
        Command::Write(_, to) | Command::SaveDiskAs(_, to) | Command::Record(Some(to)) => {
            to.force = true;
        }
        _ => return None,
    }
    Some(command)
}
