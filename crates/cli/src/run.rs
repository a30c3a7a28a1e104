//! `dhr run`

use std::path::{Path, PathBuf};

use anyhow::Context;
use dhr_debugger::{Command, Goal, Output};
use dhr_machine::CYCLES_PER_SECOND;
use dhr_ntsc::Look;

use crate::{driver::Driver, interactive};

const SCRIPT_LIMIT: u64 = 64 * dhr_host::MEGABYTE;
const DEFAULT_RUN: u64 = 10 * CYCLES_PER_SECOND;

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
    /// Dumps, sources, binaries (NAME@6000), pictures, disks or a snapshot
    files: Vec<PathBuf>,
    /// Open a built-in demo
    #[arg(long, value_name = "NAME")]
    demo: Option<String>,
    /// Use a system, video or Disk II ROM in place of the built-in one
    #[arg(long, value_name = "FILE")]
    rom: Vec<PathBuf>,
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
    pub json: bool,
    /// Fail a run that has not ended after this many cycles; 'run N' is exempt
    #[arg(long, value_name = "N", default_value_t = 1_000_000_000)]
    pub max_cycles: u64,
    /// Decode every frame to RGB, as the window would
    #[arg(long)]
    pub draw_frames: bool,
    /// Record the speaker
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Record the screen as an animated GIF
    #[arg(long, value_name = "FILE")]
    gif: Option<PathBuf>,
    /// Save the screen as a PNG at the end
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    let mut driver = Driver::new(options)?;
    let outcome = carry_out(options, &mut driver);
    // What the guest wrote to its disks is saved however the run ended.
    match (outcome, driver.close()) {
        (Err(error), Err(closing)) if !closing.is::<std::io::Error>() => {
            Err(anyhow::anyhow!("{error:#}\n{closing:#}"))
        }
        (outcome, closing) => outcome.and(closing),
    }
}

fn carry_out(options: &Options, driver: &mut Driver) -> anyhow::Result<()> {
    let script = options.script.as_deref().map(read_script).transpose()?;
    let opening = ((!options.rom.is_empty())
        .then(|| Command::Roms(options.rom.clone()))
        .into_iter())
    .chain(options.demo.clone().map(Command::Demo))
    .chain((!options.files.is_empty()).then(|| Command::Open(options.files.clone())))
    .chain(options.symbols.iter().cloned().map(Command::Symbols))
    .chain(options.gif.clone().map(|path| Command::Record(Some(path))));
    for command in opening {
        driver.prepare(command)?;
    }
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
        interactive::converse(driver)?;
    } else if options.lines.is_empty() && options.script.is_none() {
        let goal = if options.max_cycles < DEFAULT_RUN {
            Goal::Forever
        } else {
            Goal::Cycles(DEFAULT_RUN)
        };
        driver.answer(Command::Run(goal))?;
    }
    if let Some(path) = &options.screenshot {
        driver.prepare(Command::Write(
            Output::screenshot(Look::Composite),
            path.clone(),
        ))?;
    }
    Ok(())
}

fn read_script(path: &Path) -> anyhow::Result<String> {
    let bytes = if path == "-" {
        dhr_host::read_stdin(SCRIPT_LIMIT)
    } else {
        dhr_host::read(path, SCRIPT_LIMIT)
    }?;
    Ok(dhr_host::text::decode(&bytes))
}
