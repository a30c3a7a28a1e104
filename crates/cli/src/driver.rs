//! Takes each command to its end, with the output, progress and recordings that were asked for.

use std::{
    fs::File,
    io::{self, BufWriter, IsTerminal, StdoutLock, Write},
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use anyhow::{Context, bail};
use dhr_debugger::{Command, Debugger, Reply, Screen, Speaker, Stop};
use dhr_machine::{CYCLES_PER_FRAME, CYCLES_PER_SECOND};
use indicatif::{ProgressBar, ProgressStyle};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::run::Options;

const SAMPLE_RATE: u32 = 44_100;
/// Long enough to cost nothing, and short enough for a disk to be saved soon after its drive stops.
const SLICE: u64 = CYCLES_PER_SECOND;
const PATIENCE: Duration = Duration::from_millis(500);
const PROGRESS_STEPS: u64 = 1000;

pub struct Driver {
    pub debugger: Debugger,
    json: bool,
    out: BufWriter<StdoutLock<'static>>,
    is_watched: bool,
    screen: Option<Screen>,
    wav: Option<(PathBuf, hound::WavWriter<BufWriter<File>>)>,
    interrupted: Arc<AtomicBool>,
}

impl Driver {
    pub fn new(options: &Options) -> anyhow::Result<Self> {
        let mut debugger = Debugger::new();
        debugger.max_cycles = options.max_cycles;
        debugger.set_scanning(options.draw_frames);
        debugger.speaker = options
            .wav
            .as_ref()
            .map(|_| Speaker::new(SAMPLE_RATE.into()));
        let format = hound::WavSpec {
            channels: 1,
            sample_rate: SAMPLE_RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let create = |path: PathBuf| {
            anyhow::Ok((
                path.clone(),
                hound::WavWriter::create(&path, format).context(path.display().to_string())?,
            ))
        };
        let interrupted = Arc::<AtomicBool>::default();
        for signal in [SIGINT, SIGTERM] {
            // The first signal stops the run and saves the disks; a second does not wait.
            signal_hook::flag::register_conditional_default(signal, interrupted.clone())?;
            signal_hook::flag::register(signal, interrupted.clone())?;
        }
        Ok(Self {
            debugger,
            json: options.json,
            out: BufWriter::new(io::stdout().lock()),
            is_watched: io::stdout().is_terminal(),
            screen: options.draw_frames.then(Screen::default),
            wav: options.wav.clone().map(create).transpose()?,
            interrupted,
        })
    }

    /// Carries out a command that is not one of the user's lines, and so has no reply in JSON.
    pub fn prepare(&mut self, command: Command) -> anyhow::Result<()> {
        let shows_output = !self.json && matches!(command, Command::Open(_));
        let reply = self.finish(command)?;
        if shows_output {
            self.print(&reply)?;
        }
        check(&reply)
    }

    pub fn answer(&mut self, command: Command) -> anyhow::Result<()> {
        let reply = self.finish(command)?;
        self.print(&reply)?;
        check(&reply)
    }

    pub fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }

    pub fn close(mut self) -> anyhow::Result<()> {
        self.debugger.let_snapshot_disks_go();
        let saved = self.debugger.save_all();
        if saved.is_ok() {
            self.debugger
                .take_notices()
                .iter()
                .for_each(|notice| eprintln!("{notice}"));
        }
        if let Some((path, wav)) = self.wav.take() {
            wav.finalize().context(path.display().to_string())?;
        }
        saved?;
        Ok(self.flush()?)
    }

    fn finish(&mut self, command: Command) -> anyhow::Result<Reply> {
        let (began, mut bar) = (Instant::now(), None);
        let mut reply = self.debugger.execute(command)?;
        while matches!(reply, Reply::Busy) && !self.interrupted.load(Ordering::Relaxed) {
            reply = self.advance()?.unwrap_or(Reply::Busy);
            if began.elapsed() > PATIENCE {
                self.flush()?;
                self.show_progress(bar.get_or_insert_with(progress_bar));
            }
        }
        bar.iter().for_each(ProgressBar::finish_and_clear);
        for notice in self.debugger.take_notices() {
            self.flush()?;
            eprintln!("{notice}");
        }
        if self.interrupted.swap(false, Ordering::Relaxed) {
            self.debugger.execute(Command::Pause)?;
            bail!("interrupted at cycle {}", self.debugger.machine().cycles());
        }
        Ok(reply)
    }

    fn advance(&mut self) -> anyhow::Result<Option<Reply>> {
        let to_next_frame = CYCLES_PER_FRAME - self.debugger.machine().cycles() % CYCLES_PER_FRAME;
        let reply = self.debugger.advance(if self.screen.is_some() {
            to_next_frame
        } else {
            SLICE
        })?;
        if let Some(screen) = &mut self.screen {
            self.debugger.draw(screen);
        }
        if let (Some((path, wav)), Some(speaker)) = (&mut self.wav, &mut self.debugger.speaker) {
            let written = speaker
                .take_samples()
                .into_iter()
                .try_for_each(|sample| wav.write_sample(sample));
            written.with_context(|| path.display().to_string())?;
        }
        Ok(reply)
    }

    fn show_progress(&self, bar: &ProgressBar) {
        if !bar.is_hidden() {
            bar.set_position((self.debugger.progress() * PROGRESS_STEPS as f32) as u64);
            bar.set_message(format!(
                "{} emulated seconds",
                self.debugger.machine().cycles() / CYCLES_PER_SECOND
            ));
        }
    }

    fn print(&mut self, reply: &Reply) -> io::Result<()> {
        let text = match reply {
            _ if self.json => self.debugger.to_json(reply).to_string(),
            Reply::Stopped(stop) if is_failure(stop) => self.debugger.describe(&Reply::Registers),
            _ => self.debugger.describe(reply),
        };
        if !text.is_empty() {
            writeln!(self.out, "{text}")?;
        }
        if self.is_watched {
            self.flush()
        } else {
            Ok(())
        }
    }
}

fn check(reply: &Reply) -> anyhow::Result<()> {
    match reply {
        Reply::Stopped(stop) if is_failure(stop) => bail!("{stop}"),
        _ => Ok(()),
    }
}

fn is_failure(stop: &Stop) -> bool {
    matches!(
        stop,
        Stop::Limit(_) | Stop::MissingRom(_) | Stop::MissingProDos
    )
}

/// It draws only on a terminal.
fn progress_bar() -> ProgressBar {
    ProgressBar::new(PROGRESS_STEPS)
        .with_style(ProgressStyle::with_template("{bar:40} {msg}").expect("the template is valid"))
}
