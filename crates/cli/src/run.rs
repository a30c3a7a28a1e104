//! `dhr run`

use std::path::{Path, PathBuf};

use anyhow::Context;
use dhr_debugger::Goal;
use dhr_host::{Kind, MEGABYTE};
use dhr_session::{Command, Destination, Runner, Session};
use dhr_toolchains::Build;

use crate::{driver::Driver, equipment::Equipment, interactive};

const SCRIPT_LIMIT: u64 = 64 * MEGABYTE;
const DEFAULT_RUN_SECONDS: u64 = 10;

const EXAMPLES: &str =
    "With no line to carry out, the program runs until it returns, meets BRK or has had ten emulated seconds.
Exit status: 0; 1 for bad input, missing ROM or reaching --max-cycles; 2 for wrong usage.

Examples:
  dhr run dump.txt --screenshot shot.png
  dhr run GAME.S -e 'lap FRAME' -e 'run 600 frames' -e lap
  dhr run --demo wave -e 'run 300 frames' --gif wave.gif
  dhr run -e help";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Dumps, sources, binaries (NAME@6000), pictures, disks, folders or a snapshot
    files: Vec<PathBuf>,
    /// Open a built-in demo
    #[arg(long, value_name = "NAME")]
    demo: Option<String>,
    /// Use a system, video or Disk II ROM in place of the built-in one
    #[arg(long, value_name = "FILE")]
    rom: Vec<PathBuf>,
    #[command(flatten)]
    equipment: Equipment,
    /// Start the program under the ProDOS of this disk
    #[arg(long, value_name = "DISK")]
    prodos: Option<PathBuf>,
    /// First run this command, such as make, and stop if it fails
    #[arg(long, value_name = "COMMAND")]
    build: Option<String>,
    /// Attach an ld65 debug file, an ACME report, VICE labels or Merlin source
    #[arg(long, value_name = "FILE")]
    symbols: Vec<PathBuf>,
    /// Carry out a console line
    #[arg(
        short = 'e',
        long = "execute",
        value_name = "LINE",
        allow_hyphen_values = true
    )]
    lines: Vec<String>,
    /// Carry out each line of a file, after any -e lines
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Then take lines from the keyboard or standard input
    #[arg(short, long)]
    interactive: bool,
    /// Answer each line with one JSON object
    #[arg(long)]
    json: bool,
    /// Fail a run that has not ended after this many cycles; 'run N' is exempt
    #[arg(long, value_name = "N", default_value_t = 1_000_000_000)]
    max_cycles: u64,
    /// Decode every frame to RGB, as the window would
    #[arg(long)]
    draw_frames: bool,
    /// Record the sound, in stereo
    #[arg(long, value_name = "FILE")]
    wav: Option<PathBuf>,
    /// Record the screen as an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Save the screen as a PNG at the end
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Let --wav, --gif and --screenshot replace an input or a file of another kind
    #[arg(long)]
    force: bool,
}

impl Options {
    fn destination(&self, path: Option<&PathBuf>) -> Option<Destination> {
        Some(Destination {
            path: path?.clone(),
            force: self.force,
        })
    }
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    if let Some(command) = &options.build {
        let build =
            Build::run(command, Path::new(".")).context("the build command did not start")?;
        eprint!("{}", build.output);
        anyhow::ensure!(build.has_succeeded, "the build command failed");
    }
    let script = options.script.as_deref().map(read_script).transpose()?;
    let config = options.equipment.config();
    let mut session = Session::new(config);
    session.debugger.max_cycles = options.max_cycles;
    let pacing = dhr_session::Options {
        draws_every_frame: options.draw_frames,
        look: dhr_session::monitor_for(config),
        ..Default::default()
    };
    let mut driver = Driver::new(Runner::new(session, pacing), options.json)?;

    let outcome = open(options, &mut driver)
        .and_then(|()| carry_out(options, script.as_deref(), &mut driver));
    let closing = close(options, &mut driver, outcome.is_ok());
    match (outcome, closing) {
        (Err(error), Err(closing)) if !closing.is::<std::io::Error>() => {
            Err(anyhow::anyhow!("{error:#}\n{closing:#}"))
        }
        (outcome, closing) => outcome.and(closing),
    }
}

/// Checks the outputs before anything runs, and opens the inputs.
fn open(options: &Options, driver: &mut Driver) -> anyhow::Result<()> {
    let session = &mut driver.runner.session;
    for input in options
        .files
        .iter()
        .chain(&options.rom)
        .chain(&options.symbols)
        .chain(&options.script)
    {
        session.spare(input);
    }
    if let Some(wav) = options.destination(options.wav.as_ref()) {
        session.record_sound(wav)?;
    }
    if !options.rom.is_empty() {
        driver.prepare(Command::Roms(options.rom.clone()))?;
    }
    if options.prodos.is_some() {
        driver.prepare(Command::ProDos(options.prodos.clone()))?;
    }
    if let Some(name) = &options.demo {
        driver.prepare(Command::Demo(name.clone()))?;
    }
    if !options.files.is_empty() {
        driver.prepare(Command::Open(options.files.clone()))?;
    }
    if let Some(warning) = options
        .equipment
        .warning(driver.runner.session.debugger.machine().config())
    {
        eprintln!("{warning}");
    }
    for path in &options.symbols {
        driver.prepare(Command::Symbols(path.clone()))?;
    }
    if let Some(gif) = options.destination(options.gif.as_ref()) {
        driver.prepare(Command::Record(Some(gif)))?;
    }
    if let Some(screenshot) = options.destination(options.screenshot.as_ref()) {
        driver.runner.session.check_output(&screenshot, Kind::PNG)?;
    }
    Ok(())
}

fn carry_out(options: &Options, script: Option<&str>, driver: &mut Driver) -> anyhow::Result<()> {
    for (number, line) in (1..).zip(&options.lines) {
        driver
            .answer(Command::Line(line.clone()))
            .with_context(|| format!("-e:{number}"))?;
    }
    if let (Some(path), Some(script)) = (&options.script, script) {
        for (number, line) in (1..).zip(script.lines()) {
            driver
                .answer(Command::Line(line.into()))
                .with_context(|| format!("{}:{number}", path.display()))?;
        }
    }
    if options.interactive {
        return interactive::run_console(driver);
    }
    if options.lines.is_empty() && script.is_none() {
        let timing = driver.runner.session.debugger.machine().timing();
        let cycles = DEFAULT_RUN_SECONDS * timing.cycles_per_second();
        let goal = if options.max_cycles < cycles {
            Goal::Forever
        } else {
            Goal::Cycles(cycles)
        };
        driver.answer(Command::run(goal))?;
    }
    Ok(())
}

/// What the guest wrote to its disks is saved however the run ended. A run that failed leaves its outputs as they
/// were, but one that was interrupted keeps what it has recorded.
fn close(options: &Options, driver: &mut Driver, has_succeeded: bool) -> anyhow::Result<()> {
    let session = &mut driver.runner.session;
    session.discard_writes_to_snapshot_disks();
    let disks = session.save_disks();
    if driver.signals.caught().is_some() || options.interactive && !has_succeeded {
        session.save_recordings(None)?;
    } else if has_succeeded && disks.is_ok() {
        session.save_recordings(options.destination(options.screenshot.as_ref()))?;
    }
    disks?;
    driver.print_notices()?;
    Ok(driver.flush()?)
}

fn read_script(path: &Path) -> anyhow::Result<String> {
    let bytes = if path == "-" {
        dhr_host::read_stdin(SCRIPT_LIMIT)
    } else {
        dhr_host::read(path, SCRIPT_LIMIT)
    }?;
    Ok(dhr_host::text::decode(&bytes))
}
