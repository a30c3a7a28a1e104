//! Takes each command to its end, and prints what comes of it.

use std::{
    io::{self, BufWriter, IsTerminal, StdoutLock, Write},
    time::{Duration, Instant},
};

use anyhow::bail;
use dhr_debugger::Stop;
use dhr_host::printable;
use dhr_session::{Answer, Command, Describe, Event, Reply, Runner, console};
use indicatif::{ProgressBar, ProgressStyle};

use crate::signals::Signals;

/// How long a command runs before it gets a progress bar.
const PATIENCE: Duration = Duration::from_millis(500);
const PROGRESS_STEPS: u64 = 1000;

pub struct Driver {
    pub runner: Runner,
    pub signals: Signals,
    json: bool,
    out: BufWriter<StdoutLock<'static>>,
    is_terminal: bool,
}

impl Driver {
    pub fn new(runner: Runner, json: bool) -> anyhow::Result<Self> {
        Ok(Self {
            runner,
            signals: Signals::catch()?,
            json,
            out: BufWriter::new(io::stdout().lock()),
            is_terminal: io::stdout().is_terminal(),
        })
    }

    /// Carries out a command that is not one of the user's lines, and so has no reply in JSON.
    pub fn prepare(&mut self, command: Command) -> anyhow::Result<()> {
        let shows_output = !self.json && matches!(command, Command::Open(_));
        self.carry_out(command, shows_output)
    }

    pub fn answer(&mut self, command: Command) -> anyhow::Result<()> {
        self.carry_out(command, true)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn print_notices(&mut self) -> io::Result<()> {
        for event in self.runner.take_events() {
            if let Event::Notice(notice) = event {
                self.flush()?;
                eprintln!("{}", printable(&notice.describe()));
            }
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command, shows_output: bool) -> anyhow::Result<()> {
        let began = Instant::now();
        let mut bar = None;
        let result = self.runner.finish_while(command, |runner| {
            if began.elapsed() > PATIENCE {
                // A failure to write shows when the answer is printed.
                _ = self.out.flush();
                show_progress(bar.get_or_insert_with(progress_bar), runner);
            }
            self.signals.caught().is_none()
        });
        if let Some(bar) = bar {
            bar.finish_and_clear();
        }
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
        if failure.is_some() && !self.json {
            answer.reply = Reply::Registers;
        }
        if shows_output {
            self.print(&answer)?;
        }
        match failure {
            Some(stop) => bail!("{}", stop.describe()),
            None => Ok(()),
        }
    }

    fn print(&mut self, answer: &Answer) -> io::Result<()> {
        if self.json {
            writeln!(self.out, "{}", console::json(answer))?;
        } else if let text = answer.describe()
            && !text.is_empty()
        {
            writeln!(self.out, "{}", printable(&text))?;
        }
        if self.is_terminal {
            self.flush()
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
