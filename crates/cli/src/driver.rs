//! Takes each command to its end, and prints what comes of it.

use std::{
    collections::VecDeque,
    io::{self, BufWriter, IsTerminal, StdoutLock, Write},
    time::{Duration, Instant},
};

use anyhow::bail;
use dhr_debugger::{Logged, Stop};
use dhr_host::printable;
use dhr_session::{Answer, Command, Describe, Event, Notice, Reply, Runner, console};
use indicatif::{ProgressBar, ProgressStyle};

use crate::signals::Signals;

/// How long a command runs before it gets a progress bar.
const PATIENCE: Duration = Duration::from_millis(500);
const PROGRESS_STEPS: u64 = 1000;
/// The most messages of breakpoints that one JSON answer holds.
const MOST_LOGGED: usize = 100_000;

pub struct Driver {
    pub runner: Runner,
    pub signals: Signals,
    printer: Printer,
}

struct Printer {
    json: bool,
    out: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
    /// What breakpoints have printed since the last JSON answer, and how many older messages were dropped.
    log: VecDeque<Logged>,
    dropped: usize,
}

impl Driver {
    pub fn new(runner: Runner, json: bool) -> anyhow::Result<Self> {
        Ok(Self {
            runner,
            signals: Signals::catch()?,
            printer: Printer {
                json,
                out: BufWriter::new(io::stdout().lock()),
                is_terminal: io::stdout().is_terminal(),
                log: VecDeque::new(),
                dropped: 0,
            },
        })
    }

    /// Carries out a command that is not one of the user's lines, and so has no reply in JSON.
    pub fn prepare(&mut self, command: Command) -> anyhow::Result<()> {
        let shows_output = !self.printer.json && matches!(command, Command::Open(_));
        self.carry_out(command, shows_output)
    }

    pub fn answer(&mut self, command: Command) -> anyhow::Result<()> {
        self.carry_out(command, true)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.printer.out.flush()
    }

    pub fn print_notices(&mut self) -> io::Result<()> {
        self.printer.print_notices(&mut self.runner)
    }

    fn carry_out(&mut self, command: Command, shows_output: bool) -> anyhow::Result<()> {
        let began = Instant::now();
        let mut bar = None;
        let mut printed = Ok(());
        let result = self.runner.finish_while(command, |runner| {
            printed = self.printer.print_notices(runner);
            if began.elapsed() > PATIENCE {
                // A failure to write shows when the answer is printed.
                _ = self.printer.out.flush();
                show_progress(bar.get_or_insert_with(progress_bar), runner);
            }
            self.signals.caught().is_none() && printed.is_ok()
        });
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }
        printed?;
        self.print_notices()?;
        let mut answer = result?;
        if self.signals.caught().is_some() {
            bail!("interrupted at cycle {}", answer.status.next.cycles);
        }
        let failure: Option<Stop> = match &answer.reply {
            Reply::Stopped(stop) if stop.is_failure() => Some(stop.clone()),
            _ => None,
        };
        // The cause goes to standard error, so the text here is only where the machine stands.
        if failure.is_some() && !self.printer.json {
            answer.reply = Reply::Registers;
        }
        if shows_output {
            self.printer.print(&answer)?;
        }
        match failure {
            Some(stop) => bail!("{}", stop.describe()),
            None => Ok(()),
        }
    }
}

impl Printer {
    fn print_notices(&mut self, runner: &mut Runner) -> io::Result<()> {
        for event in runner.take_events() {
            match event {
                Event::Notice(Notice::Log(log)) if self.json => {
                    self.log.extend(log);
                    self.dropped += self
                        .log
                        .drain(..self.log.len().saturating_sub(MOST_LOGGED))
                        .len();
                }
                Event::Notice(notice @ Notice::Log(_)) => {
                    writeln!(self.out, "{}", printable(&notice.describe()))?;
                }
                Event::Notice(notice) => {
                    self.out.flush()?;
                    eprintln!("{}", printable(&notice.describe()));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn print(&mut self, answer: &Answer) -> io::Result<()> {
        if self.json {
            let mut object = console::json(answer);
            if !self.log.is_empty() {
                object["log"] = self
                    .log
                    .drain(..)
                    .map(|logged| console::logged_json(&logged))
                    .collect();
                object["log_dropped"] = std::mem::take(&mut self.dropped).into();
            }
            writeln!(self.out, "{object}")?;
        } else if let text = answer.describe()
            && !text.is_empty()
        {
            writeln!(self.out, "{}", printable(&text))?;
        }
        if self.is_terminal {
            self.out.flush()
        } else {
            Ok(())
        }
    }
}

/// It draws only on a terminal.
fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {msg}").expect("the template is valid");
    ProgressBar::new(PROGRESS_STEPS).with_style(style)
}

fn show_progress(bar: &ProgressBar, runner: &Runner) {
    if !bar.is_hidden() {
        let (debugger, machine) = (&runner.session.debugger, runner.session.debugger.machine());
        bar.set_position((debugger.progress() * PROGRESS_STEPS as f32) as u64);
        bar.set_message(format!(
            "{:.0} emulated seconds",
            machine.timing().seconds(machine.cycles())
        ));
    }
}
